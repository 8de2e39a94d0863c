"""Keyboard layouts, which say what keys spell each syllable: full pinyin, the kinds of Shuangpin, and Zhuyin.

The tables are in `layouts.toml`, which also describes their format.
"""

import re
import string
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_INITIAL_AND_FINAL = re.compile(r"([zcs]h|[^aeiouv]|)(.*)")
_TONE_DIGITS = {"0": 0, "1": 1, "2": 2, "3": 3, "4": 4, "5": 0}  # The neutral tone, 0 or 5, is read as any tone.
_INITIALS_BEFORE_UMLAUT = ("j", "q", "x", "y")  # After these, a written u is really ü, which is typed as v.


def split_syllable(syllable: str) -> tuple[str, str]:
    """A syllable's initial, which may be empty, and its final."""
    initial, final = _INITIAL_AND_FINAL.findall(syllable)[0]
    return initial, final


class Layout:
    """One layout. `keys` are all the keys that spell a part of a syllable."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.is_full_pinyin = name == "pinyin"
        self._table = _table_of(name)
        self.tones: dict[str, int] = self._table.get("tones", {})  # The tone of each key that ends a syllable.
        self.tone_digits = _TONE_DIGITS
        self.care: float = self._table.get("care", 1)  # Every habit is this many times rarer than usual.

        # Only Zhuyin has symbols of its own on the keys.
        symbols, keys = self._table.get("keyboard", ("", ""))
        self.to_keys = str.maketrans(symbols, keys)
        self.to_symbols = str.maketrans(keys, symbols)
        # This has what each key stands for on the user's own keyboard. All else goes by the standard one.
        own_keys = self._table.get("keys", "").split()
        self.meanings = {word[0]: word[1:] for word in own_keys} or dict(zip(keys, symbols, strict=True))
        if not keys:
            keys = string.ascii_lowercase + "".join(self._table["finals"].values())
        self.keys = "".join(sorted(set(keys) - {" ", *self.tones}))

    def spellings(self, syllable: str) -> list[str]:
        """The right ways to type a syllable, the usual one first."""
        listed = self._table["syllables"].get(syllable, "").split()
        spellings = listed or self._spell_by_parts(syllable)
        return [spelling.translate(self.to_keys) for spelling in spellings]

    def _spell_by_parts(self, syllable: str) -> list[str]:
        initial, final = split_syllable(syllable)
        finals = [final]
        if initial in _INITIALS_BEFORE_UMLAUT and final.startswith("u"):
            finals.append("v" + final[1:])
        beginning = self._table["initials"].get(initial, initial)
        endings = [ending for final in finals for ending in self._table["finals"].get(final, final).split(" ")]
        return [beginning + ending for ending in dict.fromkeys(endings)]


@cache
def _table_of(name: str) -> dict[str, Any]:
    """A layout's table, with all that it inherits from the layout that it is `like`."""
    own: dict[str, Any] = _all_tables()[name]
    inherited = _table_of(own["like"]) if "like" in own else {}
    table = inherited | own
    for part in ("initials", "finals", "syllables"):
        table[part] = inherited.get(part, {}) | own.get(part, {})
    return table


@cache
def _all_tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
