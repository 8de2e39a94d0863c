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

const hasFocus = (field) => field.getRootNode().activeElement === field;

// `execCommand` is the only way to edit that keeps the undo history. It needs the focus.
export function insert(field, text) {
  if (!(hasFocus(field) && document.execCommand("insertText", false, text))) insertAt(field, text);
}

// Deletes so many characters before the caret.
export function erase(field, count) {
  const end = field.selectionStart;
  const start = end - [...field.value.slice(0, end)].slice(-count).join("").length;
  field.setSelectionRange(start, end);
  if (!(hasFocus(field) && document.execCommand("delete"))) insertAt(field, "");
}

// At a place, the selection stays as it is.
export function insertAt(field, text, place) {
  const range = place === undefined ? [field.selectionStart, field.selectionEnd, "end"] : [place, place, "preserve"];
  field.setRangeText(text, ...range);
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText", data: text }));
}

function deleteWord(field) {
  if (field.selectionStart === field.selectionEnd) getSelection().modify("extend", "backward", "word");
  document.execCommand("delete");
}

// The page hears the key first, and may take it.
export function replay(field, key) {
  if (isCharacter(key)) return insert(field, characterOf(key));
  if (key === "Control+BackSpace" && hasFocus(field)) return deleteWord(field);
  const [shiftKey, name] = [key.startsWith("Shift+"), key.replace("Shift+", "")];
  const own = Object.keys(NAMES).find((each) => NAMES[each] === name) ?? name;
  const options = { key: own, code: own, keyCode: name === "Return" ? 13 : 0, bubbles: true, cancelable: true };
  if (name.startsWith("Shift_") || !field.dispatchEvent(new KeyboardEvent("keydown", { ...options, shiftKey }))) return;
  if (name === "Return") field.tagName === "INPUT" ? field.form?.requestSubmit() : insert(field, "\n");
  else if (hasFocus(field) && name in DELETIONS) document.execCommand(DELETIONS[name]);
  else if (hasFocus(field) && name in MOVES) getSelection().modify(shiftKey ? "extend" : "move", ...MOVES[name]);
}
