// Draws the preedit and the candidate bar. The field holds only committed text: while there is a preedit, its text is
// hidden and a copy with the preedit is drawn over it. So its value and its undo history stay clean.

import { element } from "./dom.js";

const COPIED = `font letterSpacing wordSpacing lineHeight textAlign textIndent textTransform tabSize direction color
  paddingTop paddingRight paddingBottom paddingLeft`.split(/\s+/);
const STYLE = new CSSStyleSheet();
STYLE.replaceSync(`
  :host { position: fixed; inset: 0 auto auto 0; margin: 0; padding: 0; border: 0; overflow: visible; background: none; }
  .copy { position: fixed; box-sizing: border-box; overflow: hidden; overflow-wrap: break-word; pointer-events: none; }
  .preedit { text-decoration: underline 1.5px; text-underline-offset: .2em; }
  .part { background: #3b82f640; border-radius: 2px; }
  .caret { outline: .5px solid; }
  .bar {
    position: fixed; display: flex; flex-wrap: wrap; gap: 2px; box-sizing: border-box; padding: 4px; width: max-content;
    max-width: min(100vw - 16px, 46em); border: 1px solid light-dark(#d9d5cc, #45484f); border-radius: 9px;
    background: light-dark(#fff, #26282d); color: light-dark(#1c1b19, #eceae5); box-shadow: 0 6px 22px #0003;
    font: 18px/1.5 system-ui, sans-serif; user-select: none;
  }
  .bar[hidden] { display: none; }
  .pager { display: flex; }
  .bar [role] { padding: 3px 9px; border-radius: 6px; cursor: pointer; overflow-wrap: anywhere; }
  .bar [role]:hover { background: #8882; }
  .bar [role][aria-selected=true] { background: var(--wenzi-accent, #b23a26); color: #fff; }
  .bar [role][aria-disabled=true] { opacity: .25; cursor: default; background: none; }
  small { margin-right: .4em; font-size: 12px; opacity: .75; }
  .note { margin: 0 0 0 .4em; }
  .split { padding-left: .3em; }
  .said { position: fixed; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
`);

export class Overlay {
  #field;
  #send;
  #view = null;
  #ownStyle = null;
  #host = element("div", { class: "wenzi-overlay", popover: "manual" });
  #copy = element("div", { class: "copy", "aria-hidden": true });
  #bar = element("div", { class: "bar", role: "listbox", "aria-label": "Candidates", hidden: "" });
  #said = element("div", { class: "said", "aria-live": "polite" });

  // `send` takes the message for a click.
  constructor(field, send, signal) {
    this.#field = field;
    this.#send = send;
    const root = this.#host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [STYLE];
    root.append(this.#copy, this.#bar, this.#said);
    this.#bar.onmousedown = (event) => event.preventDefault(); // the field keeps the focus
    for (const name of ["scroll", "resize"]) addEventListener(name, () => this.#place(), { capture: true, signal });
    signal.addEventListener("abort", () => this.#host.remove());
  }

  show(view) {
    const isShown = Boolean(view.preedit || view.candidates.length);
    this.#view = isShown ? view : null;
    this.#hideText(Boolean(view.preedit));
    this.#bar.hidden = !view.candidates.length;
    this.#bar.replaceChildren(...this.#options(view), ...this.#arrows(view), ...this.#hint(view));
    this.#said.textContent = view.candidates[view.highlight]?.text ?? "";
    if (!this.#host.isConnected && !isShown) return;
    if (!this.#host.isConnected) (this.#field.closest("dialog") ?? document.body).append(this.#host);
    this.#host.togglePopover(isShown);
    this.#place();
  }

  #options(view) {
    return view.candidates.map(({ text, label, note }, pick) => {
      const isChosen = Boolean(view.preedit) && pick === view.highlight;
      const attributes = { role: "option", "aria-selected": isChosen, onclick: () => this.#send({ pick }) };
      const notes = note ? [element("small", { class: "note" }, note)] : [];
      return element("div", attributes, element("small", {}, label), element("span", {}, text), ...notes);
    });
  }

  #hint({ hint }) {
    const attributes = { role: "option", "aria-selected": false, onclick: () => this.#send({ action: "hint" }) };
    return hint ? [element("div", attributes, element("small", {}, "Tab"), element("span", {}, hint))] : [];
  }

  #arrows(view) {
    const arrow = (action, sign, isOn) => {
      const attributes = { role: "button", "aria-label": action, "aria-disabled": !isOn };
      return element("div", { ...attributes, onclick: () => this.#send({ action }) }, sign);
    };
    if (!view.page && !view.has_more) return [];
    const arrows = [arrow("previous page", "‹", view.page > 0), arrow("next page", "›", view.has_more)];
    return [element("div", { class: "pager" }, ...arrows)];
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

  #place() {
    if (!this.#view) return;
    const [field, copy, view] = [this.#field, this.#copy, this.#view];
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
    this.#host.style.colorScheme = computed.colorScheme;
    this.#host.lang = view.lang;
    const { caret, start } = this.#write(view);
    copy.scrollTo(field.scrollLeft, field.scrollTop);
    const [inner, mark] = [copy.getBoundingClientRect(), caret.getBoundingClientRect()];
    copy.scrollBy(Math.max(mark.right + 4 - inner.right, 0), Math.max(mark.bottom + 4 - inner.bottom, 0));
    this.#placeBar(start.getBoundingClientRect(), caret.getBoundingClientRect());
  }

  // Places in a view count characters, and not UTF-16 units.
  #write({ preedit, cursor, focus: [low, high], splits = [] }) {
    const { value, selectionStart, selectionEnd } = this.#field;
    const isPart = (place) => high - low < [...preedit].length && low <= place && place < high;
    const classOf = (place) => `${isPart(place) ? "part" : ""} ${splits.includes(place) ? "split" : ""}`.trim();
    const letters = [...preedit].map((letter, place) => element("span", { class: classOf(place) }, letter));
    const caret = element("span", { class: "caret" }, "\u2060");
    const typed = element("span", { class: "preedit" }, ...letters.toSpliced(cursor, 0, caret));
    this.#copy.replaceChildren(value.slice(0, selectionStart), typed, value.slice(selectionEnd), "\n");
    return { caret, start: letters[low] ?? caret };
  }

  #placeBar(start, caret) {
    const { offsetWidth: width, offsetHeight: height } = this.#bar;
    const [below, room] = [Math.max(start.bottom, caret.bottom) + 6, visualViewport];
    const fits = below + height < room.offsetTop + room.height || start.top < height + 6;
    this.#bar.style.left = `${Math.max(Math.min(start.left - 14, room.offsetLeft + room.width - width - 8), 8)}px`;
    this.#bar.style.top = `${fits ? below : start.top - height - 6}px`;
  }
}
