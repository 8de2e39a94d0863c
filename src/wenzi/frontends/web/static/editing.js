// Edits a field as typing would. Only `execCommand` keeps its undo history, its `maxlength` and its `change` event.

const FOCUS_EVENTS = ["focus", "blur", "focusin", "focusout"];

export const hasFocus = (field) => field.getRootNode().activeElement === field;

export function insert(field, text) {
  const isDone = withFocus(field, () => document.execCommand(text ? "insertText" : "delete", false, text));
  if (!isDone) overwrite(field, text);
}

// Deletes so many characters before the caret.
export function erase(field, count) {
  const end = field.selectionStart;
  const start = end - [...field.value.slice(0, end)].slice(-count).join("").length;
  field.setSelectionRange(start, end);
  insert(field, "");
}

// Makes an edit with the caret at a place, and returns where the caret ends. The selection stays on its own text.
export function editAt(field, place, edit) {
  const { selectionStart: start, selectionEnd: end, selectionDirection, value } = field;
  field.setSelectionRange(place, place);
  if (!withFocus(field, () => (edit(), true))) edit();
  const [caret, growth] = [field.selectionEnd, field.value.length - value.length];
  const moved = (own) => (own > place ? own + growth : Math.min(own, caret));
  if (start !== place || end !== place) field.setSelectionRange(moved(start), moved(end), selectionDirection);
  return caret;
}

// The focus is borrowed if need be, unseen by the page and by a phone's keyboard. It is never taken from another window.
function withFocus(field, edit) {
  if (hasFocus(field)) return edit();
  if (!document.hasFocus()) return false;
  let holder = document.activeElement;
  while (holder.shadowRoot?.activeElement) holder = holder.shadowRoot.activeElement;
  const [hush, { inputMode }] = [new AbortController(), field];
  for (const name of FOCUS_EVENTS)
    addEventListener(name, (event) => event.stopImmediatePropagation(), { capture: true, signal: hush.signal });
  field.inputMode = "none";
  field.focus({ preventScroll: true });
  const isDone = hasFocus(field) && edit();
  field.blur();
  holder.focus({ preventScroll: true });
  field.inputMode = inputMode;
  hush.abort();
  return isDone;
}

// This is for a field that cannot get the focus, as when it has been hidden.
function overwrite(field, text) {
  const { selectionStart: start, selectionEnd: end, maxLength, value } = field;
  const data = maxLength < 0 ? text : text.slice(0, Math.max(maxLength - value.length + end - start, 0));
  field.setRangeText(data, start, end, "end");
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText", data }));
  if (!hasFocus(field)) field.dispatchEvent(new Event("change", { bubbles: true }));
}
