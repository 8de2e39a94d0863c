"""X11 key events, as the names that a session takes."""

import time

NAMES = {
    first + offset: name
    for first, names in {
        0xFE20: "Tab",  # ISO_Left_Tab, which comes with Shift
        0xFF08: "BackSpace Tab",
        0xFF0D: "Return",
        0xFF1B: "Escape",
        0xFF22: "Muhenkan Henkan Romaji Hiragana Katakana Hiragana_Katakana Zenkaku Hankaku Zenkaku_Hankaku",
        0xFF50: "Home Left Up Right Down Page_Up Page_Down End",
        0xFF63: "Insert",
        0xFF8D: "KP_Enter",
        0xFF95: "Home Left Up Right Down Page_Up Page_Down End",  # on the keypad
        0xFF9E: "Insert Delete",
        0xFFAA: "KP_Multiply KP_Add KP_Separator KP_Subtract KP_Decimal KP_Divide",
        0xFFB0: " ".join(f"KP_{digit}" for digit in range(10)),
        0xFFBE: " ".join(f"F{number}" for number in range(1, 13)),
        0xFFFF: "Delete",
    }.items()
    for offset, name in enumerate(names.split())
}
_SHIFTS = {0xFFE1: "Shift_L", 0xFFE2: "Shift_R"}
_MODIFIER_KEYS = {*range(0xFFE1, 0xFFEF), *range(0xFE01, 0xFE14), 0xFF7E, 0xFF7F}
_UNICODE = 0x1000000
SHIFT, LOCK, CONTROL, ALT, SUPER, RELEASE = 1, 2, 4, 8, 1 << 6 | 1 << 26, 1 << 30
_TAP = 0.5  # seconds. A Shift that is held for longer was for the mouse.


class Keyboard:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._shift, self._since = 0, 0.0

    def name(self, keysym: int, state: int) -> str:
        """Nothing for a modifier or a release, except for a Shift that was tapped alone."""
        held = [name for name, mask in [("Control", CONTROL), ("Alt", ALT), ("Super", SUPER)] if state & mask]
        tapped = keysym == self._shift and time.monotonic() - self._since < _TAP
        self.forget()
        if state & RELEASE:
            return _SHIFTS.get(keysym, "") if tapped else ""
        if keysym in _SHIFTS and not held:
            self._shift, self._since = keysym, time.monotonic()
        if keysym in _MODIFIER_KEYS:
            return ""
        is_character = 0x20 <= keysym < 0x100 or _UNICODE + 0x100 <= keysym < _UNICODE + 0x110000
        key = chr(keysym % _UNICODE) if is_character else NAMES.get(keysym, f"0x{keysym:x}")
        if is_character and not held and not (key == " " and state & SHIFT):
            return key
        if state & SHIFT:
            held.append("Shift")
        return "+".join([*held, key.lower() if is_character else key])
