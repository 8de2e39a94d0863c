// An input method for a <textarea> or an <input>. Loading this attaches it to each that has data-wenzi="LANGUAGE".

import { Connection } from "./connection.js";
import { editAt, erase, hasFocus, insert } from "./editing.js";
import { canWait, isCharacter, nameOf, replay } from "./keys.js";
import { Overlay } from "./overlay.js";

const BLANK = { preedit: "", commit: "", erase: 0, candidates: [], handled: false };
const CONTEXT = 500;
const TAP = 500; // ms. A Shift that is held for longer was for the mouse.
const [LOOKS, LOOK] = [6, 300]; // how often, and after how many ms
const LETTERS = /^[a-z']+ ?$/i;
const PHONE_KEYS = { deleteContentBackward: "BackSpace", insertLineBreak: "Return" };

// Fires "view" after each answer, and "status" when `isConnected` or `trouble` changes. A page that shows the trouble
// itself cancels that event.
export class Wenzi extends EventTarget {
  view = { ...BLANK, bound: [] };
  isConnected = false;
  trouble = ""; // why there is no session, and the cure
  #field;
  #modes;
  #connection;
  #overlay;
  #stop = new AbortController();
  #pending = 0; // messages that are not yet answered
  #owed = 0; // those of them whose answers may change the text
  #place = {}; // of those. Once the caret may have left it, it has the text `before` it.
  #notice = "";
  #submit = null;
  #looking;
  #looks = 0;
  #shiftSince = -Infinity;
  #left = new Set(); // the places that the caret has left, while answers are owed
  #isEditing = false;
  #isReplaying = false;

  constructor(field, { server = new URL(".", import.meta.url), token = "", ...modes } = {}) {
    super();
    if (field.type === "password" || field.selectionStart == null)
      throw new TypeError("Wenzi needs a field of plain text");
    this.#field = field;
    this.#modes = modes;
    this.#overlay = new Overlay(field, (message) => this.#send(message), this.#stop.signal);
    this.#connection = new Connection(server, token, {
      greeting: () => this.#send(this.#modes),
      opened: () => this.#setStatus(true, ""),
      lost: () => this.#lose(),
      refused: (trouble) => this.#setStatus(false, trouble),
    });
    Object.assign(field, { autocapitalize: "off", spellcheck: false });
    const { signal } = this.#stop;
    const on = (name, listener) => field.addEventListener(name, listener, { capture: true, signal });
    on("keydown", (event) => this.#keyDown(event));
    on("keyup", (event) => this.#keyUp(event));
    on("beforeinput", (event) => this.#beforeInput(event));
    on("compositionend", (event) => this.#takeComposed(event.data));
    on("focus", () => this.#focus());
    on("blur", () => this.#blur());
    for (const name of ["mousedown", "paste", "drop"]) on(name, () => this.#settle());
    // A click that will move the focus commits first, so that the field's own `change` event has all its text.
    addEventListener("mousedown", (event) => event.defaultPrevented || this.#settle(), { signal });
    addEventListener("pagehide", () => this.#settle(), { capture: true, signal });
    field.form?.addEventListener("submit", (event) => this.#hold(event), { capture: true, signal });
    field.form?.addEventListener("reset", () => this.#discard(), { signal });
    this.#connection.open();
  }

  // Any of lang, script, layout, english, punctuation and private.
  set(modes) {
    if (this.#stop.signal.aborted) return;
    Object.assign(this.#modes, modes);
    this.#connection.isUp ? this.#send(modes) : this.#connection.open();
  }

  // Starts a new session with another token or secret. The field keeps its text.
  setToken(token) {
    if (this.#stop.signal.aborted) return;
    this.#connection.setToken(token);
    this.#connection.open();
  }

  // For the keys that the candidates are for. It gives nothing if the server is out of reach.
  explain() {
    return new Promise((resolve) =>
      this.#connection.send({ action: "explain" }, (reply) => resolve(reply?.explanation)),
    );
  }

  // Text that is on its way still arrives.
  detach() {
    this.#settle();
    this.#show({ ...this.view, ...BLANK });
    this.#stop.abort();
    this.#connection.send({}, () => this.#connection.close());
    if (!this.#owed) this.#connection.close();
  }

  // A form that is reset takes no late text.
  #discard() {
    this.#settle();
    for (const place of this.#left) place.isGone = true;
  }

  #focus() {
    this.#connection.open();
    this.#overlay.tell(this.#notice);
  }

  // The field cannot be edited while it is losing the focus.
  #blur() {
    this.#overlay.tell("");
    if (this.#owed || !this.view.preedit) return this.#settle();
    setTimeout(() => this.#settle());
  }

  #lose() {
    this.#show({ ...this.view, ...BLANK, commit: this.view.preedit, bound: [] });
    this.#setStatus(false, this.trouble);
  }

  #setStatus(isConnected, trouble) {
    if (isConnected === this.isConnected && trouble === this.trouble) return;
    Object.assign(this, { isConnected, trouble });
    const isOursToShow = this.dispatchEvent(new Event("status", { cancelable: true }));
    this.#notice = isOursToShow && trouble ? `Wenzi: ${trouble}` : "";
    this.#overlay.tell(hasFocus(this.#field) ? this.#notice : "");
  }

  // A form is sent once all its text has arrived, as it has when an Enter is replayed.
  #hold(event) {
    if (this.#isReplaying) return;
    this.#settle();
    if (!this.#owed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#submit = () => event.target.requestSubmit(event.submitter);
  }

  #keyDown(event) {
    if (this.#isReplaying) return;
    const isLoneShift = event.key === "Shift" && !(event.ctrlKey || event.altKey || event.metaKey || event.repeat);
    this.#shiftSince = isLoneShift ? event.timeStamp : -Infinity;
    const key = nameOf(event);
    if (key && event.getModifierState("CapsLock") && !this.#pending && !this.view.preedit) this.#passNext();
    else if (key && this.#take(key)) {
      event.preventDefault();
      if (this.view.preedit || !isCharacter(key)) event.stopImmediatePropagation(); // an Enter may be ours alone
    } else if (key) this.#passNext();
  }

  #keyUp(event) {
    const key = event.location === KeyboardEvent.DOM_KEY_LOCATION_RIGHT ? "Shift_R" : "Shift_L";
    if (event.key === "Shift" && event.timeStamp - this.#shiftSince < TAP) this.#take(key);
    this.#shiftSince = -Infinity;
  }

  // Lets the field act on a key itself.
  #passNext() {
    this.#settle();
    this.#isEditing = true;
    setTimeout(() => (this.#isEditing = false));
  }

  // A phone's keyboard gives text, and no keys.
  #beforeInput(event) {
    const keys = event.inputType === "insertText" ? [...(event.data ?? "")] : [PHONE_KEYS[event.inputType]];
    const isProse = keys.length > 1 && !LETTERS.test(event.data); // as from dictation
    if (this.#isEditing || !event.cancelable || !keys[0]) return;
    if (isProse || !this.#wants(keys[0])) return this.#settle();
    event.preventDefault();
    keys.forEach((key) => this.#send({ key }));
  }

  // Some compose whole words of Latin letters. Those are taken back out of the field, and typed.
  #takeComposed(text) {
    const [field, end] = [this.#field, this.#field.selectionEnd];
    if (!LETTERS.test(text) || !field.value.slice(0, end).endsWith(text) || !this.#wants(text[0])) return;
    this.#edit(() => erase(field, text.length));
    [...text].forEach((key) => this.#send({ key }));
  }

  // A browser must be told at once whether a key is taken. One that the session then hands back is replayed.
  #wants(key) {
    if (this.#field.readOnly || this.#field.type === "password" || this.#connection.isOutOfReach) return false;
    this.#connection.open();
    const isBound = this.view.bound.includes(key);
    return this.#pending
      ? canWait(key) || (isBound && !key.endsWith("Tab"))
      : isBound || (isCharacter(key) && !this.view.english);
  }

  #take(key) {
    const isWanted = this.#wants(key);
    if (isWanted) this.#send({ key });
    return isWanted;
  }

  // Commits what is shown before the caret or the text is changed by something else.
  #settle() {
    this.#shiftSince = -Infinity;
    if (this.#owed) {
      this.#send({ action: "reset" });
      this.#place.before = this.#field.value.slice(0, this.#field.selectionEnd);
      this.#left.add(this.#place);
      this.#place = {};
      return;
    }
    if (!this.view.preedit && !this.view.candidates.length) return;
    this.#show({ ...this.view, ...BLANK, commit: this.view.preedit });
    this.#send({ action: "reset" }, true);
  }

  #send(message, isCommitted = false) {
    const { value, selectionStart: end, selectionEnd } = this.#field;
    const isFresh = message.key && !this.#pending && !this.view.preedit;
    const context = value.slice(Math.max(end - CONTEXT, 0), end);
    const surroundings = { context, selection: value.slice(end, selectionEnd).slice(0, CONTEXT), can_erase: true };
    const place = this.#place;
    this.#looks = 0;
    this.#pending += 1;
    this.#owed += isCommitted ? 0 : 1;
    this.#connection.send({ ...message, ...(isFresh && surroundings) }, (view) => {
      this.#pending -= 1;
      this.#owed -= isCommitted ? 0 : 1;
      if (view?.error) console.error(`Wenzi: ${view.error}`);
      else if (view) this.#show(isCommitted ? { ...view, commit: "" } : view, place);
      if (message.key && !view?.handled && !this.view.preedit) this.#handBack(message.key, place);
      if (!this.#owed) this.#left.clear();
      const submit = !this.#owed && this.#submit;
      if (submit) ((this.#submit = null), submit());
    });
  }

  #handBack(key, place) {
    this.#isReplaying = true;
    this.#editAt(place, () => replay(this.#field, key));
    this.#isReplaying = false;
  }

  // An edit goes where its keys were typed, and never over a selection that was made since.
  #editAt(place, change) {
    const field = this.#field;
    if (place.isGone) return;
    if (place.before === undefined) return this.#edit(change);
    const at = field.value.startsWith(place.before) ? place.before.length : field.selectionEnd;
    this.#edit(() => {
      const caret = editAt(field, at, change);
      place.before = field.value.slice(0, caret);
    });
  }

  #show(view, place = {}) {
    this.view = view;
    if (view.lang && !this.#pending) Object.assign(this.#modes, { lang: view.lang, english: view.english });
    if (view.erase) this.#editAt(place, () => erase(this.#field, view.erase));
    if (view.commit) this.#editAt(place, () => insert(this.#field, view.commit));
    if (place.before === undefined) this.#overlay.show(view);
    else if (!view.preedit) this.#overlay.show({ ...view, candidates: [] });
    this.dispatchEvent(new Event("view"));
    clearTimeout(this.#looking);
    if (view.preedit && view.hint === "" && this.#looks < LOOKS) this.#looking = setTimeout(() => this.#look(), LOOK);
  }

  // For a neural model's hint, which the server works out in a pause.
  #look() {
    this.#looks += 1;
    this.#connection.send({}, (view) => view?.preedit && !this.#pending && this.#show(view));
  }

  #edit(change) {
    this.#isEditing = true;
    change();
    this.#isEditing = false;
    this.#overlay.reveal();
  }
}

for (const field of document.querySelectorAll("[data-wenzi]")) {
  try {
    field.wenzi = new Wenzi(field, { lang: field.dataset.wenzi || "zh", token: field.dataset.wenziToken });
  } catch (error) {
    console.error(error); // the other fields still get theirs
  }
}
