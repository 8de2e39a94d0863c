// Draws the preedit, the candidate bar and any notice. The field holds only committed text: while there is a preedit,
// its text is hidden and a copy with the preedit is drawn over it. So its value and its undo history stay clean.

import { Bar, BAR_STYLE } from "./bar.js";
import { element } from "./dom.js";

const COPIED = `font letterSpacing wordSpacing lineHeight textAlign textIndent textTransform tabSize direction color
  paddingTop paddingRight paddingBottom paddingLeft`.split(/\s+/);
const NOTHING = { preedit: "", cursor: 0, focus: [0, 0], candidates: [] };
const SLACK = 4; // px, between the caret and the field's edge
const STYLE = new CSSStyleSheet();
// In a shadow tree, an important rule wins over any rule of the page's.
STYLE.replaceSync(`
  :host { all: initial !important; position: fixed !important; }
  :host(:not(:popover-open)), :host::backdrop, :host::before, :host::after, [hidden] { display: none !important; }
  .copy { position: fixed; box-sizing: border-box; overflow: hidden; overflow-wrap: break-word; pointer-events: none; }
  .preedit { text-decoration: underline 1.5px; text-underline-offset: .2em; }
  .part { background: #3b82f640; border-radius: 2px; }
  .caret { outline: .5px solid; }
  .split { padding-left: .3em; }
  .said { position: fixed; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .notice {
    position: fixed; max-width: 24em; margin: 4px 8px 0 0; padding: 4px 8px; border: 1px solid #b23a26; border-radius: 6px;
    background: Canvas; color: CanvasText; font: 13px/1.4 system-ui, sans-serif; pointer-events: none;
  }
  ${BAR_STYLE}
`);

export class Overlay {
  #field;
  #bar;
  #signal;
  #view = NOTHING;
  #ownStyle = null;
  #host = element("wenzi-overlay", { class: "wenzi-overlay", popover: "manual" });
  #layer = element("div");
  #copy = element("div", { class: "copy", "aria-hidden": true });
  #said = element("div", { class: "said", "aria-live": "polite" });
  #notice = element("div", { class: "notice", role: "alert", lang: "en", hidden: "" });

  // `send` takes the message for a click.
  constructor(field, send, signal) {
    this.#field = field;
    this.#bar = new Bar(field, send);
    const root = this.#host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [STYLE];
    root.append(this.#layer);
    this.#layer.append(this.#copy, this.#bar.root, this.#said, this.#notice);
    const follow = () => (this.#bar.release(), this.#refresh());
    for (const name of ["scroll", "resize"]) addEventListener(name, follow, { capture: true, signal });
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#host.remove());
  }

  show(view) {
    this.#view = view.preedit || view.candidates.length ? view : NOTHING;
    this.#hideText(Boolean(view.preedit));
    this.#bar.show(view);
    this.#said.textContent = view.candidates[view.highlight]?.text ?? "";
    this.#refresh();
  }

  tell(notice) {
    Object.assign(this.#notice, { textContent: notice, hidden: !notice });
    this.#refresh();
  }

  // Scrolls the field to its caret, which a browser does not do after a script's edit.
  reveal() {
    if (!this.#open(true)) return;
    this.#draw(NOTHING);
    this.#field.scrollTo({ left: this.#copy.scrollLeft, top: this.#copy.scrollTop, behavior: "instant" });
    this.#refresh();
  }

  // A click outside a dialog or a popover would close it, so the overlay goes inside.
  #open(isOpen) {
    if (this.#signal.aborted) return false;
    const parent = this.#field.closest("dialog, [popover]") ?? document.body;
    if (isOpen && this.#host.parentNode !== parent) parent.append(this.#host);
    return this.#host.isConnected && this.#host.togglePopover(isOpen);
  }

  #refresh() {
    if (!this.#open(this.#view !== NOTHING || !this.#notice.hidden)) return;
    const { start, caret } = this.#draw(this.#view);
    const { left, bottom } = this.#field.getBoundingClientRect();
    Object.assign(this.#notice.style, { left: `${left}px`, top: `${bottom}px` });
    if (this.#view.candidates.length) this.#bar.place(start.getBoundingClientRect(), caret.getBoundingClientRect());
  }

  #hideText(isHidden) {
    const { style } = this.#field;
    if (isHidden && !this.#ownStyle) {
      this.#ownStyle = { webkitTextFillColor: style.webkitTextFillColor, caretColor: style.caretColor };
      Object.assign(style, { webkitTextFillColor: "transparent", caretColor: "transparent" });
    } else if (!isHidden && this.#ownStyle) {
      Object.assign(style, this.#ownStyle);
      this.#ownStyle = null;
    }
  }

  // Lays the copy over the field, with its caret in view.
  #draw(view) {
    const [field, copy] = [this.#field, this.#copy];
    const [box, computed] = [field.getBoundingClientRect(), getComputedStyle(field)];
    const isLine = field.tagName === "INPUT";
    for (const name of COPIED) copy.style[name] = computed[name];
    Object.assign(copy.style, {
      left: `${box.left + field.clientLeft}px`,
      top: `${box.top + field.clientTop}px`,
      width: `${field.clientWidth}px`,
      height: `${field.clientHeight}px`,
      whiteSpace: isLine ? "pre" : computed.whiteSpace,
      alignContent: isLine ? "center" : "",
      visibility: view.preedit ? "visible" : "hidden",
    });
    this.#layer.style.colorScheme = computed.colorScheme;
    this.#layer.lang = view.lang ?? "";
    const marks = this.#write(view);
    copy.scrollTo(field.scrollLeft, field.scrollTop);
    const [inner, mark] = [copy.getBoundingClientRect(), marks.caret.getBoundingClientRect()];
    const past = (before, after) => Math.min(before - SLACK, 0) || Math.max(after + SLACK, 0);
    copy.scrollBy(
      past(mark.left - inner.left, mark.right - inner.right),
      past(mark.top - inner.top, mark.bottom - inner.bottom),
    );
    return marks;
  }

  // Places in a view count characters, and not UTF-16 units.
  #write({ preedit, cursor, focus: [low, high], splits = [] }) {
    const { value, selectionStart, selectionEnd } = this.#field;
    const isPart = (place) => high - low < [...preedit].length && low <= place && place < high;
    const classOf = (place) => `${isPart(place) ? "part" : ""} ${splits.includes(place) ? "split" : ""}`.trim();
    const letters = [...preedit].map((letter, place) => element("span", { class: classOf(place) }, letter));
    const caret = element("span", { class: "caret" }, "\u2060");
    const typed = element("span", { class: "preedit" }, ...letters.toSpliced(cursor, 0, caret));
    this.#copy.replaceChildren(
      value.slice(0, selectionStart),
      typed,
      value.slice(preedit ? selectionEnd : selectionStart),
      "\n",
    );
    return { caret, start: letters[low] ?? caret };
  }
}
