// A browser's keys under the names that a session takes, and what a field does with those that are handed back.

import { hasFocus, insert } from "./editing.js";

const NAMES = {
  Enter: "Return",
  Backspace: "BackSpace",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
  PageUp: "Page_Up",
  PageDown: "Page_Down",
  Convert: "Henkan",
  NonConvert: "Muhenkan",
  ZenkakuHankaku: "Zenkaku_Hankaku",
};
const MOVES = {
  Left: ["backward", "character"],
  Right: ["forward", "character"],
  Up: ["backward", "line"],
  Down: ["forward", "line"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};
const DELETIONS = { BackSpace: "delete", Delete: "forwardDelete" };
const TAKES_TEXT = /^(text|search|tel|url|email|password|date|month|week|time|datetime-local|number)$/;

const SHIFTED_SPACE = "Shift+ "; // It types a space that is never wide.

export const characterOf = (key) => (key === SHIFTED_SPACE ? " " : key);
export const isCharacter = (key) => [...characterOf(key)].length === 1;
// Whether `replay` can do what a field would. Moving the focus and shortcuts are the browser's alone.
export const canWait = (key) => !/(Alt|Control|Super)\+|Tab$|Insert$/.test(key);

// Nothing for a modifier, or for a key whose text comes later, as those of a phone do.
export function nameOf(event) {
  const { key, code } = event;
  if (event.isComposing || !key || /^(Shift|Control|Alt|Meta|Dead|Process|Unidentified)|Lock$/.test(key)) return "";
  const held = Object.entries({ Alt: event.altKey, Control: event.ctrlKey, Super: event.metaKey });
  const modifiers = event.getModifierState("AltGraph") ? [] : held.filter(([, isOn]) => isOn).map(([name]) => name);
  if (isCharacter(key) && !modifiers.length) return key === " " && event.shiftKey ? SHIFTED_SPACE : key;
  const last = /^Digit\d$/.test(code) ? code.at(-1) : isCharacter(key) ? key.toLowerCase() : (NAMES[key] ?? key);
  return [...[...modifiers, ...(event.shiftKey ? ["Shift"] : [])].sort(), last].join("+");
}

function deleteWord(field) {
  if (field.selectionStart === field.selectionEnd) getSelection().modify("extend", "backward", "word");
  document.execCommand("delete");
}

// HTML's implicit submission, which Enter in a field of one line causes.
function submit(form) {
  const controls = [...(form?.getRootNode().querySelectorAll("button, input") ?? [])].filter(
    (each) => each.form === form,
  );
  const button = controls.find((each) => ["submit", "image"].includes(each.type));
  if (button) button.click();
  else if (controls.filter((each) => TAKES_TEXT.test(each.type)).length === 1) form.requestSubmit();
}

// The page hears the key first, and may take it.
export function replay(field, key) {
  if (isCharacter(key)) return insert(field, characterOf(key));
  if (key === "Control+BackSpace" && hasFocus(field)) return deleteWord(field);
  const [shiftKey, name] = [key.startsWith("Shift+"), key.replace("Shift+", "")];
  const own = Object.keys(NAMES).find((each) => NAMES[each] === name) ?? name;
  const options = { key: own, code: own, keyCode: name === "Return" ? 13 : 0, bubbles: true, cancelable: true };
  if (name.startsWith("Shift_") || !field.dispatchEvent(new KeyboardEvent("keydown", { ...options, shiftKey }))) return;
  if (name === "Return") field.tagName === "INPUT" ? submit(field.form) : insert(field, "\n");
  else if (hasFocus(field) && name in DELETIONS) document.execCommand(DELETIONS[name]);
  else if (hasFocus(field) && name in MOVES) getSelection().modify(shiftKey ? "extend" : "move", ...MOVES[name]);
}
