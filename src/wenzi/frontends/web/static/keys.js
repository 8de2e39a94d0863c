// A browser's keys under the names that a session takes, and what a field does with those that are handed back.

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

export const isCharacter = (key) => [...key].length === 1;
export const isShortcut = (key) => /^(Alt|Control|Super)\+|\+Super\+/.test(key);

// Nothing for a modifier, or for a key whose text comes later, as those of a phone do.
export function nameOf(event) {
  const { key, code } = event;
  if (event.isComposing || !key || /^(Shift|Control|Alt|Meta|Dead|Process|Unidentified)|Lock$/.test(key)) return "";
  const held = Object.entries({ Alt: event.altKey, Control: event.ctrlKey, Super: event.metaKey });
  const modifiers = event.getModifierState("AltGraph") ? [] : held.filter(([, isOn]) => isOn).map(([name]) => name);
  if (isCharacter(key) && !modifiers.length) return key;
  const last = /^Digit\d$/.test(code) ? code.at(-1) : isCharacter(key) ? key.toLowerCase() : (NAMES[key] ?? key);
  return [...[...modifiers, ...(event.shiftKey ? ["Shift"] : [])].sort(), last].join("+");
}

// `execCommand` is the only way to edit that keeps the undo history. It needs the focus.
export function insert(field, text) {
  if (field.getRootNode().activeElement === field && document.execCommand("insertText", false, text)) return;
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText", data: text }));
}

export function replay(field, key) {
  if (isCharacter(key)) insert(field, key);
  else if (key === "Return") field.tagName === "INPUT" ? field.form?.requestSubmit() : insert(field, "\n");
  else if (field.getRootNode().activeElement !== field) return;
  else if (key in DELETIONS) document.execCommand(DELETIONS[key]);
  else if (key in MOVES) getSelection().modify("move", ...MOVES[key]);
}
