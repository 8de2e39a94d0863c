// The page's controls, around one widget.

import { authorization } from "./connection.js";
import { loadDraft, saveDraft } from "./draft.js";
import { insert } from "./editing.js";
import { Pad } from "./pad.js";
import { drawWhy } from "./why.js";
import { Wenzi } from "./widget.js";
import { Words } from "./words.js";

const [text, controls, why, status, guestNotice, wordsPanel] = [
  "text",
  "controls",
  "why",
  "status",
  "guest",
  "words",
].map((id) => document.getElementById(id));
// Each language's label in the page holds its hint, and any tag for its traditional characters.
const languages = new Map([...controls.querySelectorAll("[data-hint]")].map((label) => [label.lang, label.dataset]));
const askedLang = new URLSearchParams(location.search).get("lang");
// The secret stays in the address, so that a reload keeps it. A plus in a token is no space.
const token = () => new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token") ?? "";

const draft = loadDraft();
// These are what the user has chosen here. All else follows the server's settings.
const choices = { lang: document.body.dataset.lang, ...draft.choices };
if (languages.has(askedLang) && askedLang !== draft.askedLang) choices.lang = askedLang;
text.value = draft.text ?? "";
text.setSelectionRange(draft.caret, draft.caret);

const wenzi = new Wenzi(text, { token: token(), ...choices });
const pad = new Pad(document.getElementById("pad"), recognise, (character) => {
  if (matchMedia("(pointer: fine)").matches) text.focus(); // a phone would open its keyboard
  insert(text, character);
});
const words = new Words(wordsPanel, post, () => document.body.dataset.lang);
let wordWidget; // It types in the field for a new word, and is made when that is first used.
let [isAsking, isStale, isByKey] = [false, false, false];

controls.addEventListener("change", ({ target: { name, type, checked, value } }) => {
  const mode = value === "en" ? { english: true } : { lang: value, english: false };
  const modes = name === "mode" ? mode : { [name]: type === "checkbox" ? checked : value };
  Object.assign(choices, modes);
  wenzi.set(modes);
  pad.refresh();
  if (!isByKey) text.focus(); // Arrow keys go on to the next choice.
});
controls.addEventListener("keydown", () => (isByKey = true));
controls.addEventListener("pointerdown", () => (isByKey = false));
controls.addEventListener(
  "click",
  (event) => event.detail && event.target.closest("label:has(input)") && setTimeout(() => text.focus()),
);
text.addEventListener("focus", () => (isByKey = false));
text.addEventListener("input", keepDraft);
document.getElementById("copy").addEventListener("click", copy);
why.addEventListener("toggle", explain);
why.addEventListener("mousedown", (event) => wenzi.view.preedit && event.preventDefault()); // the composition stays
wordsPanel.querySelector("[name=text]").addEventListener("focus", ({ target }) => {
  wordWidget ??= new Wenzi(target, { token: token(), ...choices, private: true });
  wordWidget.set(choices);
});
addEventListener("hashchange", () => [wenzi, wordWidget].forEach((widget) => widget?.setToken(token())));

wenzi.addEventListener("status", (event) => {
  event.preventDefault();
  if (!wenzi.isConnected) guestNotice.hidden = true;
  status.textContent = wenzi.trouble && `No session. ${wenzi.trouble} This address must end in its #token=….`;
  if (wenzi.isConnected) pad.refresh();
});

wenzi.addEventListener("view", () => {
  const { lang, script, layout, english, punctuation, role, commit } = wenzi.view;
  if (!lang) return;
  guestNotice.hidden = role !== "guest" || !wenzi.isConnected;
  wordsPanel.hidden = role !== "owner";
  controls.elements.mode.value = english ? "en" : lang;
  controls.elements.script.value = script;
  controls.elements.layout.value = layout;
  controls.elements.punctuation.checked = punctuation;
  document.body.dataset.lang = lang;
  const isZhuyin = ["zhuyin", "hsu", "eten"].includes(layout);
  document.body.classList.toggle("zhuyin", isZhuyin);
  const { hint, zhuyinHint, traditional = lang } = languages.get(lang);
  text.lang =
    document.querySelector("#pad ol").lang =
    why.querySelector("#drawn").lang =
      script === "simplified" ? lang : traditional;
  text.placeholder = english ? "" : isZhuyin ? zhuyinHint : hint;
  choices.english = english;
  if (!wenzi.view.preedit) keepDraft();
  if (commit) words.refresh();
  explain();
});

// A browser may write a tab's storage to the disk, so nothing private goes there.
function keepDraft() {
  const written = wenzi.view.private ? {} : { text: text.value, caret: text.selectionEnd };
  saveDraft({ ...written, choices, askedLang });
}

// One question at a time, so that keys never queue behind many. The last drawing stays after a commit.
async function explain() {
  isStale = isAsking;
  if (isAsking || !why.open || !wenzi.view.preedit) return;
  isAsking = true;
  const explanation = await wenzi.explain();
  isAsking = false;
  if (explanation?.keys) {
    why.classList.add("drawn");
    drawWhy(why.querySelector("#lattice"), why.querySelector("tbody"), explanation);
  }
  if (isStale) explain();
}

// A failure gives an answer with its `detail`.
function post(path, body) {
  const headers = { "Content-Type": "application/json", ...authorization(token()) };
  return fetch(path, { method: "POST", headers, body: JSON.stringify(body) })
    .then((response) => response.json())
    .catch(() => ({ detail: "the server does not answer" }));
}

function recognise(strokes) {
  const { mode, script } = controls.elements;
  const lang = mode.value === "en" ? document.body.dataset.lang : mode.value;
  const context = text.value.slice(0, text.selectionStart).slice(-50).toWellFormed();
  return post("v1/strokes", { strokes, lang, script: script.value, context });
}

function copy({ target }) {
  if (!text.value) return;
  const { selectionStart, selectionEnd } = text;
  text.select();
  target.textContent = document.execCommand("copy") ? "Copied" : "Cannot copy"; // the Clipboard API needs HTTPS
  text.setSelectionRange(selectionStart, selectionEnd);
  setTimeout(() => (target.textContent = "Copy"), 1200);
}
