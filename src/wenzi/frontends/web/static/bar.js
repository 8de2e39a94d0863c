// The candidate bar: what it lists, and where it goes.

import { element } from "./dom.js";

const CONTROLS =
  "a[href], button, input, select, textarea, summary, label, iframe, [tabindex], [contenteditable], [onclick]";
const [GAP, EDGE, INDENT] = [6, 8, 14]; // px: from the text, from the window's side, and before the first candidate

export const BAR_STYLE = `
  .bar {
    position: fixed; display: flex; align-items: start; box-sizing: border-box; padding: 4px; width: max-content;
    max-width: min(100vw - 16px, 46em); border: 1px solid light-dark(#d9d5cc, #45484f); border-radius: 9px;
    background: light-dark(#fff, #26282d); color: light-dark(#1c1b19, #eceae5); box-shadow: 0 6px 22px #0003;
    font: 18px/1.5 system-ui, sans-serif; user-select: none;
  }
  .options { display: flex; flex: auto; flex-wrap: wrap; gap: 2px; }
  .pager { display: flex; }
  [role=option], [role=button] { padding: 3px 9px; border-radius: 6px; cursor: pointer; overflow-wrap: anywhere; }
  [role=option]:hover, [role=button]:hover { background: #8882; }
  [role=option][aria-selected=true] { background: var(--wenzi-accent, #b23a26); color: #fff; }
  [role=button][aria-disabled=true] { opacity: .25; cursor: default; background: none; }
  small { margin-right: .4em; font-size: 12px; opacity: .75; }
  .note { margin: 0 0 0 .4em; }
`;

export class Bar {
  root = element("div", { class: "bar", role: "listbox", "aria-label": "Candidates", hidden: "" });
  #field;
  #send;
  #view;
  #options = element("div", { class: "options" });
  #arrows = [this.#arrow("previous page", "‹"), this.#arrow("next page", "›")];
  #pager = element("div", { class: "pager" }, ...this.#arrows);

  // `send` takes the message for a click.
  constructor(field, send) {
    [this.#field, this.#send] = [field, send];
    this.root.append(this.#options, this.#pager);
    this.root.onmousedown = (event) => event.preventDefault(); // the field keeps the focus
  }

  show(view) {
    if (view.preedit !== this.#view?.preedit) this.release();
    this.#view = view;
    this.root.hidden = !view.candidates.length;
    this.#options.replaceChildren(...this.#candidates(view), ...this.#hint(view));
    this.#pager.hidden = !view.page && !view.has_more;
    this.#arrows[0].ariaDisabled = !view.page;
    this.#arrows[1].ariaDisabled = !view.has_more;
  }

  // Once an arrow is clicked, the bar keeps its place and its width until this is called.
  release() {
    this.root.style.width = "";
  }

  // Below the text or else above it. Predictions were not asked for, so they are shown only where they cover no control.
  place(start, caret) {
    const { style, offsetWidth: width, offsetHeight: height } = this.root;
    if (style.width) return;
    const room = visualViewport;
    const left = Math.max(Math.min(start.left - INDENT, room.offsetLeft + room.width - width - EDGE), EDGE);
    const [below, above] = [Math.max(start.bottom, caret.bottom) + GAP, start.top - height - GAP];
    const spots = [below, above].map((top) => new DOMRect(left, top, width, height));
    const beside = new DOMRect(caret.right + INDENT, (caret.top + caret.bottom - height) / 2, width, height);
    const fits = (spot) =>
      spot.top >= 0 && spot.bottom < room.offsetTop + room.height && spot.right <= room.offsetLeft + room.width;
    const spot = this.#view.preedit
      ? (spots.find(fits) ?? spots[0])
      : [...spots, beside].find((each) => fits(each) && !this.#coversControl(each));
    style.visibility = spot ? "" : "hidden";
    if (spot) Object.assign(style, { left: `${spot.left}px`, top: `${spot.top}px` });
  }

  #coversControl(spot) {
    const overlaps = (box) =>
      box.left < spot.right && spot.left < box.right && box.top < spot.bottom && spot.top < box.bottom;
    const controls = [...new Set([document, this.#field.getRootNode()])].flatMap((root) => [
      ...root.querySelectorAll(CONTROLS),
    ]);
    return controls.some(
      (each) => !each.contains(this.#field) && overlaps(each.getBoundingClientRect()) && each.checkVisibility(),
    );
  }

  #candidates(view) {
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

  #arrow(action, sign) {
    const onclick = () => {
      this.root.style.width = `${this.root.getBoundingClientRect().width}px`;
      this.#send({ action });
    };
    return element("div", { role: "button", "aria-label": action, onclick }, sign);
  }
}
