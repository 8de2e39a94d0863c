"""Romaji to kana and back, by the rules in `romaji.tsv`.

This gives the one reading that the composer shows as each key is typed. The channel also considers slips.
"""

import re
from functools import lru_cache
from pathlib import Path


def _read_spellings() -> dict[str, list[str]]:
    _heading, *lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    return {mora: spellings.split() for mora, spellings in rows}


SPELLINGS = _read_spellings()  # The spellings of each mora, the usual one first.
DOUBLED = "bcdfghjklpqrstvwxyz"  # Each of these spells っ when it comes before itself.
NUMBER = "[0-9]+(?:[.,:-][0-9]+)*%?"
# These spell a symbol, or more than a mora, or have an apostrophe. The channel reads them as what they stand for.
SHORTHANDS = {
    "zh": "←",
    "zj": "↓",
    "zk": "↑",
    "zl": "→",
    "z.": "…",
    "z,": "‥",
    "z/": "・",
    "z-": "〜",
    "z[": "『",
    "z]": "』",
}
SHORTHANDS |= {"t'i": "てぃ", "t'yu": "てゅ", "t'u": "とぅ", "d'i": "でぃ", "d'yu": "でゅ", "d'u": "どぅ"}
SHORTHANDS |= {"kwu": "くぅ", "gwu": "ぐぅ", "swu": "すぅ", "zwu": "ずぅ"}

_AS_SHOWN = {"ゕ": "ヵ", "ゖ": "ヶ"}  # These two are only ever written in katakana.
_MORA_OF = {spelling: _AS_SHOWN.get(mora, mora) for mora, spellings in SPELLINGS.items() for spelling in spellings}
_MORA_OF |= SHORTHANDS
_USUAL_KEYS = {each: spellings[0] for mora, spellings in SPELLINGS.items() for each in (mora, _AS_SHOWN.get(mora))}
_SPELLING_LENGTHS = (2, 1, 3, 4)  # The commonest is tried first. Any order would do, as no spelling begins another.
_TWO_KANA_MORAE = "|".join(mora for mora in SPELLINGS if len(mora) > 1)
_MORA = re.compile(f"{_TWO_KANA_MORAE}|.", re.DOTALL)
_NASAL = re.compile(r"n'|n(?=[^aeiouyn])|m(?=[bmp])")
_GEMINATE = re.compile(f"(?!ww(?![aeiouhy]))([{DOUBLED}])(?=\\1)|t(?=ch)")  # The www of laughter stays.
_LATIN_OR_NUMBER = re.compile(f"[A-Z]{{2,}}|[A-Z][A-Za-z]*|{NUMBER}")
_CUT_OFF_KEY = re.compile("[a-z]'")  # An apostrophe keeps a key from joining the next.
_JAPANESE_MARKS = {"!": "！", "?": "？", "(": "（", ")": "）", "~": "〜"}


def morae(kana: str) -> list[str]:
    """Cut kana into morae. Any other character stands alone."""
    return _MORA.findall(kana)


def chunks(keys: str) -> list[tuple[str, str]]:
    """The keys of each mora, with its kana. What spells nothing yet, or starts with a capital, stays as it is."""
    found = []
    start = 0
    while start < len(keys):
        spelling, kana = _chunk_at(keys, start)
        found.append((spelling, kana))
        start += len(spelling)
    return found


def _chunk_at(keys: str, start: int) -> tuple[str, str]:
    for length in _SPELLING_LENGTHS:
        spelling = keys[start : start + length]
        if spelling in _MORA_OF:
            return spelling, _MORA_OF[spelling]
    if found := _NASAL.match(keys, start):
        return found[0], "ん"
    if found := _GEMINATE.match(keys, start):
        return found[0], "っ"
    if found := _LATIN_OR_NUMBER.match(keys, start):
        return found[0], found[0]
    key = keys[start]
    if found := _CUT_OFF_KEY.match(keys, start):
        return found[0], key
    return key, _JAPANESE_MARKS.get(key, key)


@lru_cache(maxsize=4)  # A session asks several times at each key.
def kana_so_far(keys: str) -> str:
    """The kana of keys that more may follow, so that a last n stays a letter."""
    return "".join([kana for _, kana in chunks(keys)])


def to_kana(keys: str) -> str:
    """The kana of keys that are complete, so that a last n is ん."""
    if keys.endswith("n"):
        return kana_so_far(keys + "'").removesuffix("'")
    return kana_so_far(keys)


def to_keys(kana: str) -> str:
    """The usual romaji of some kana. Any other character stays as it is."""
    return "".join([_USUAL_KEYS.get(mora, mora) for mora in morae(kana)])
