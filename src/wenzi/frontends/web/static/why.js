// Draws an explanation: the lattice, and each candidate's score in its three terms.

import { element } from "./dom.js";

const [ROW, TOP, MARGIN, LETTER, MOST_ROWS] = [34, 52, 14, 17, 6];
const TERMS = ["typing", "language", "learning"];
const idOf = ({ text, start, end }) => `${start} ${end} ${text}`;
const signed = (value) =>
  value === null ? "—" : Math.abs(value) < 0.005 ? "0" : value.toFixed(2).replace(/^\d/, "+$&");

export function drawWhy(latticeBox, tableBody, { keys, candidates, lattice }) {
  const [svg, words] = drawLattice([...keys], lattice, candidates, latticeBox.clientWidth);
  const scale = Math.max(...candidates.map((each) => -(each.typing + each.language) || -each.score));
  const rows = candidates.map((candidate) => drawRow(candidate, scale, () => trace(candidate)));
  function trace(candidate) {
    const path = new Set(candidate.path.map(idOf));
    words.forEach((word, id) => word.classList.toggle("traced", path.has(id)));
    rows.forEach((row, number) => row.classList.toggle("traced", candidates[number] === candidate));
  }
  latticeBox.replaceChildren(svg);
  tableBody.replaceChildren(...rows);
  trace(candidates[0]);
}

function drawRow(candidate, scale, trace) {
  const bars = TERMS.map((term) => {
    const bar = element("i", { class: term });
    bar.style.width = `${(100 * Math.abs(candidate[term])) / scale}%`;
    return bar;
  });
  const figures = [...TERMS, "score"].map((term) => element("td", {}, signed(candidate[term]).replace("-", "−")));
  const name = element("th", { scope: "row" }, candidate.text, element("span", { class: "bars" }, ...bars));
  return element("tr", { tabindex: 0, onfocus: trace, onpointerenter: trace, onclick: trace }, name, ...figures);
}

// Each word takes the first row in which its keys are free. Words that no candidate uses only fill the first few.
function arrange(lattice, candidates) {
  const [used, rows] = [new Set(candidates.flatMap((each) => each.path.map(idOf))), []];
  return lattice.flatMap((edge) => {
    let row = 0;
    while (rows[row]?.some((other) => other.start < edge.end && edge.start < other.end)) row += 1;
    if (row >= MOST_ROWS && !used.has(idOf(edge))) return [];
    (rows[row] ??= []).push(edge);
    return [{ ...edge, row }];
  });
}

// The place of each boundary between keys. Keys are spread out until their words fit, and then to fill the room.
function spread(keys, edges, room) {
  const places = [0];
  for (let end = 1; end <= keys.length; end += 1) {
    const needs = edges.filter((edge) => edge.end === end).map((edge) => places[edge.start] + widthOf(edge) + 30);
    const last = Math.max(0, ...edges.filter((edge) => edge.end < end).map((edge) => edge.end));
    places[end] = Math.max(places[end - 1] + LETTER, ...needs);
    for (let key = last + 1; key < end; key += 1) {
      places[key] = places[last] + ((places[end] - places[last]) * (key - last)) / (end - last);
    }
  }
  const stretch = Math.min(Math.max((room - 2 * MARGIN) / places.at(-1), 1), 2.2);
  return places.map((place) => MARGIN + place * stretch);
}

const widthOf = (edge) => [...edge.text].reduce((sum, letter) => sum + (letter < "\u0100" ? 10 : LETTER), 14);

function drawLattice(keys, lattice, candidates, room) {
  const edges = arrange(lattice, candidates);
  const places = spread(keys, edges, room);
  const words = new Map(edges.map((edge) => [idOf(edge), drawWord(edge, places)]));
  const letters = keys.map((key, at) =>
    element("text", { class: "key", x: (places[at] + places[at + 1]) / 2, y: 16 }, key),
  );
  const nodes = [...new Set(edges.flatMap((edge) => [edge.start, edge.end]))];
  const covers = (edge, x) => !edge.row && Math.abs(places[edge.start] + places[edge.end] - 2 * x) < widthOf(edge) + 8;
  const dots = nodes
    .filter((node) => !edges.some((edge) => covers(edge, places[node])))
    .map((node) => element("circle", { cx: places[node], cy: TOP, r: 4 }));
  const height = TOP + ROW * Math.max(0, ...edges.map((edge) => edge.row)) + 20;
  const attributes = { width: places.at(-1) + MARGIN, height, role: "img", "aria-label": "The lattice of words" };
  return [element("svg", attributes, ...letters, ...[...words.values()].reverse(), ...dots), words];
}

function drawWord(edge, places) {
  const [left, right, y, width] = [places[edge.start], places[edge.end], TOP + ROW * edge.row, widthOf(edge)];
  const [middle, bend] = [(left + right) / 2, Math.min(26, (right - left - width) / 2)];
  const d = `M${left} ${TOP} C${left + bend / 2} ${TOP} ${left} ${y} ${left + bend} ${y}
    H${right - bend} C${right} ${y} ${right - bend / 2} ${TOP} ${right} ${TOP}`;
  const pill = element("rect", { x: middle - width / 2, y: y - 13, width, height: 26, rx: 7 });
  return element("g", {}, element("path", { d }), pill, element("text", { x: middle, y: y + 6 }, edge.text));
}
