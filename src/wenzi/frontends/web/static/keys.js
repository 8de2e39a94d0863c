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
// Whether `replay` can do what a field would. Moving the focus and shortcuts are the browser's alone.
export const canWait = (key) => !/(Alt|Control|Super)\+|Tab$|Insert$/.test(key);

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

const hasFocus = (field) => field.getRootNode().activeElement === field;

// `execCommand` is the only way to edit that keeps the undo history. It needs the focus.
export function insert(field, text) {
  if (!(hasFocus(field) && document.execCommand("insertText", false, text))) insertAt(field, text);
}

// At a place, the selection stays as it is.
export function insertAt(field, text, place) {
  const range = place === undefined ? [field.selectionStart, field.selectionEnd, "end"] : [place, place, "preserve"];
  field.setRangeText(text, ...range);
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText", data: text }));
}

// The page hears the key first, and may take it.
export function replay(field, key) {
  if (isCharacter(key)) return insert(field, key);
  const [shiftKey, name] = [key.startsWith("Shift+"), key.replace("Shift+", "")];
  const own = Object.keys(NAMES).find((each) => NAMES[each] === name) ?? name;
  const options = { key: own, code: own, keyCode: name === "Return" ? 13 : 0, bubbles: true, cancelable: true };
  if (name.startsWith("Shift_") || !field.dispatchEvent(new KeyboardEvent("keydown", { ...options, shiftKey }))) return;
  if (name === "Return") field.tagName === "INPUT" ? field.form?.requestSubmit() : insert(field, "\n");
  else if (hasFocus(field) && name in DELETIONS) document.execCommand(DELETIONS[name]);
  else if (hasFocus(field) && name in MOVES) getSelection().modify(shiftKey ? "extend" : "move", ...MOVES[name]);
}
