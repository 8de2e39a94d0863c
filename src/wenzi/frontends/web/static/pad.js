// A pad to draw a character on, with a mouse, a finger or a pen.

import { element } from "./dom.js";

const STEP = 1; // of the pad's 100 units: a shorter move adds no point

// `recognise` takes the strokes, and gives a promise of the server's answer. `commit` takes the text that is picked.
export class Pad {
  #strokes = [];
  #pointer = null; // that is drawing; any other, such as a resting palm, is ignored
  #asked = 0;
  #parts;
  #recognise;
  #commit;

  constructor(root, recognise, commit) {
    const [paper, ink, list, said, undo, clear] = ["svg", "g", "ol", "output", ".undo", ".clear"].map((name) =>
      root.querySelector(name),
    );
    [this.#parts, this.#recognise, this.#commit] = [{ paper, ink, list, said }, recognise, commit];
    paper.addEventListener("pointerdown", (event) => this.#begin(event));
    paper.addEventListener("pointermove", (event) => this.#move(event));
    paper.addEventListener("lostpointercapture", (event) => this.#end(event));
    undo.addEventListener("click", () => this.#keep(this.#strokes.slice(0, -1)));
    clear.addEventListener("click", () => this.#keep([]));
  }

  // An answer that comes after a later stroke is dropped.
  async refresh() {
    const asked = ++this.#asked;
    const isDrawn = this.#strokes.some((stroke) => stroke.length > 1);
    const { candidates = [], detail } = isDrawn ? await this.#recognise(this.#strokes) : {};
    if (asked !== this.#asked) return;
    const pick = (text) => () => (this.#commit(text), this.#keep([]));
    const items = candidates.map(({ text }) => element("li", {}, element("button", { onclick: pick(text) }, text)));
    this.#parts.list.replaceChildren(...items);
    this.#parts.said.textContent = detail ? `Cannot read the drawing: ${detail}.` : "";
  }

  #begin(event) {
    if (this.#pointer !== null || event.button) return;
    event.preventDefault();
    this.#parts.paper.setPointerCapture((this.#pointer = event.pointerId));
    this.#strokes.push([this.#place(event)]);
    this.#draw();
  }

  #move(event) {
    if (event.pointerId !== this.#pointer) return;
    const [stroke, moves] = [this.#strokes.at(-1), event.getCoalescedEvents?.() ?? []];
    for (const [x, y] of (moves.length ? moves : [event]).map((move) => this.#place(move)))
      if (Math.hypot(x - stroke.at(-1)[0], y - stroke.at(-1)[1]) >= STEP) stroke.push([x, y]);
    this.#draw();
  }

  #end(event) {
    if (event.pointerId === this.#pointer) this.#keep(this.#strokes);
  }

  #keep(strokes) {
    [this.#strokes, this.#pointer] = [strokes, null];
    this.#draw();
    this.refresh();
  }

  #place({ clientX, clientY }) {
    const { left, top, width } = this.#parts.paper.getBoundingClientRect();
    return [clientX - left, clientY - top].map((pixels) => Math.round((1000 * pixels) / width) / 10);
  }

  #draw() {
    const paths = this.#strokes.map((stroke) => element("path", { d: `M${stroke[0]}L${stroke.join(" ")}` }));
    this.#parts.ink.replaceChildren(...paths);
  }
}
