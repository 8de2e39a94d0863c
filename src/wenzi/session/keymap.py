"""The names of keys, and what each does. The usual map is in `keys.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from wenzi.core.errors import WenziError

_NAMES = """exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft parenright asterisk plus comma
minus period slash colon semicolon less equal greater question at bracketleft backslash bracketright asciicircum
underscore grave braceleft bar braceright asciitilde"""
_ALIASES = {
    **dict(zip(_NAMES.split(), "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", strict=True)),
    **{f"KP_{digit}": digit for digit in "0123456789"},
    "space": " ",
    "\n": "Return",
    "\r": "Return",
    "KP_Enter": "Return",
    "\t": "Tab",
    "ISO_Left_Tab": "Shift+Tab",
    "\b": "BackSpace",
    "\x7f": "BackSpace",
    "\x1b": "Escape",
    "Esc": "Escape",
    "Enter": "Return",
    "Prior": "Page_Up",
    "Next": "Page_Down",
}


def plain_name(key: str) -> str:
    """One name for each key: its character if it has one, after its modifiers in alphabetical order."""
    if len(key) == 1 or "+" not in key[:-1]:
        return _ALIASES.get(key, key)
    *modifiers, last = [*key[:-2].split("+"), "+"] if key.endswith("++") else key.split("+")
    last = _ALIASES.get(last, last)
    is_capital = modifiers == ["Shift"] and len(last) == 1 and last != " "
    return last.upper() if is_capital else "+".join([*sorted(modifiers), last])


def read_keymap(changes: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """For each state, each key's action. An empty action unbinds a key."""
    keymap: dict[str, dict[str, str]] = {}
    actions = {action for table in _usual().values() for key, action in table.items() if key != "like"}
    for state, table in changes.items():
        if state not in _usual() or not isinstance(table, dict):
            raise WenziError(f"settings: no such table: keys.{state}; choose from {', '.join(_usual())}")
        for key, action in table.items():
            if action != "" and (not isinstance(action, str) or action not in actions):
                raise WenziError(f"settings: keys.{state}.{key} cannot be {action!r}; name an action of the usual map")
    for state, usual in _usual().items():
        own = {plain_name(key): action for key, action in (usual | changes.get(state, {})).items() if key != "like"}
        keymap[state] = {key: action for key, action in (keymap.get(usual.get("like"), {}) | own).items() if action}
    return keymap


@cache
def _usual() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("keys.toml").read_text("utf-8"))
