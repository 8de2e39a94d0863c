"""Romaji to kana and back, one way only and as each key is typed. The rules are in `romaji.tsv`."""

import re
from pathlib import Path

_ROWS = [line.split("\t") for line in Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()[1:]]
SPELLINGS = {mora: spellings.split() for mora, spellings in _ROWS}
DOUBLED = "bcdfghjklpqrstvwxyz"  # before itself, each is っ
_MORAE = {spelling: mora for mora, spellings in SPELLINGS.items() for spelling in spellings}
_PAIRS = "|".join(mora for mora in SPELLINGS if len(mora) > 1)
_MORA = re.compile(f"{_PAIRS}|.", re.DOTALL)
_NASAL = re.compile(r"n'|n(?=[^aeiouyn])|m(?=[bmp])")
_GEMINATE = re.compile(f"([{DOUBLED}])(?=\\1)|t(?=ch)")
NUMBER = "[0-9]+(?:[.,:-][0-9]+)*%?"
_LATIN = re.compile(f"[A-Z]{{2,}}|[A-Z][A-Za-z]*|{NUMBER}")
_STRANDED = re.compile("[a-z]'")  # a key that is cut off from the next
_WIDE = {"!": "！", "?": "？", "(": "（", ")": "）", "~": "〜"}


def morae(kana: str) -> list[str]:
    return _MORA.findall(kana)


def chunks(keys: str) -> list[tuple[str, str]]:
    """The keys of each mora, with its kana. What spells nothing yet, or starts with a capital, stays as it is."""
    found, start = [], 0
    while start < len(keys):
        for size in (2, 1, 3, 4):  # no spelling begins another
            if kana := _MORAE.get(spelled := keys[start : start + size]):
                break
        else:
            spelled, kana = _other(keys, start)
        found.append((spelled, kana))
        start += len(spelled)
    return found


def _other(keys: str, start: int) -> tuple[str, str]:
    for pattern, kana in ((_NASAL, "ん"), (_GEMINATE, "っ"), (_LATIN, "")):
        if found := pattern.match(keys, start):
            return found[0], kana or found[0]
    if found := _STRANDED.match(keys, start):
        return found[0], keys[start]
    return keys[start], _WIDE.get(keys[start], keys[start])


def to_kana(keys: str) -> str:
    """Of keys that are all typed, so that a last n is ん."""
    return "".join([kana for _, kana in chunks(keys + "'" * keys.endswith("n"))]).removesuffix("'" * keys.endswith("n"))


def to_keys(kana: str) -> str:
    return "".join([SPELLINGS.get(mora, [mora])[0] for mora in morae(kana)])
