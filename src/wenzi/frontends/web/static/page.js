// The page's controls, around one widget.

import { insert } from "./keys.js";
import { Pad } from "./pad.js";
import { drawWhy } from "./why.js";
import { Wenzi } from "./widget.js";

const [text, controls, why, status] = ["text", "controls", "why", "status"].map((id) => document.getElementById(id));
const guestNotice = document.getElementById("guest");
// Each language's label in the page holds its hint, and any tag for its traditional characters.
const languages = new Map([...controls.querySelectorAll("[data-hint]")].map((label) => [label.lang, label.dataset]));
const askedLang = new URLSearchParams(location.search).get("lang");
// The secret stays in the address, so that a reload keeps it. A plus in a token is no space.
const token = () => new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token") ?? "";
const wenzi = new Wenzi(text, {
  token: token(),
  lang: languages.has(askedLang) ? askedLang : document.body.dataset.lang,
});
const pad = new Pad(document.getElementById("pad"), recognise, (character) => {
  if (matchMedia("(pointer: fine)").matches) text.focus(); // a phone would open its keyboard
  insert(text, character);
});
let [isAsking, isStale] = [false, false];

controls.addEventListener("change", ({ target: { name, type, checked, value } }) => {
  const mode = value === "en" ? { english: true } : { lang: value, english: false };
  wenzi.set(name === "mode" ? mode : { [name]: type === "checkbox" ? checked : value });
  pad.refresh();
});
controls.addEventListener(
  "click",
  (event) => event.detail && event.target.closest("label:has(input)") && setTimeout(() => text.focus()),
);
document.getElementById("copy").addEventListener("click", copy);
why.addEventListener("toggle", explain);
addEventListener("hashchange", () => wenzi.setToken(token())); // a reload would lose the text

wenzi.addEventListener("status", () => {
  const cure = "Check that `wenzi serve` is running, and that this address ends in its #token=….";
  if (!wenzi.isConnected) guestNotice.hidden = true;
  status.textContent = wenzi.isConnected ? "" : `No session, so keys are typed as they are. ${cure}`;
});

wenzi.addEventListener("view", () => {
  const { lang, script, layout, english, punctuation, role } = wenzi.view;
  if (!lang) return;
  guestNotice.hidden = role !== "guest";
  controls.elements.mode.value = english ? "en" : lang;
  controls.elements.script.value = script;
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
  explain();
});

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

async function recognise(strokes) {
  const [{ mode, script }, end] = [controls.elements, text.selectionStart];
  const lang = mode.value === "en" ? document.body.dataset.lang : mode.value;
  const body = JSON.stringify({
    strokes,
    lang,
    script: script.value,
    context: text.value.slice(0, end).slice(-50).toWellFormed(),
  });
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token()}` };
  const answer = await fetch("v1/strokes", { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ detail: "the server does not answer" }));
  if (answer.detail || wenzi.isConnected)
    status.textContent = answer.detail ? `Cannot read the drawing: ${answer.detail}.` : "";
  return answer.candidates?.map((candidate) => candidate.text) ?? [];
}

function copy({ target }) {
  const { selectionStart, selectionEnd } = text;
  text.select();
  target.textContent = document.execCommand("copy") ? "Copied" : "Cannot copy"; // the Clipboard API needs HTTPS
  text.setSelectionRange(selectionStart, selectionEnd);
  setTimeout(() => (target.textContent = "Copy"), 1200);
}
