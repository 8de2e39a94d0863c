"""SKK's dictionaries. A row is a reading, a space and candidates between slashes: `かんじ /漢字/幹事;an annotation/`.

In an okuri-ari row, such as `おおk /多/大/[く/多/]/`, the candidates are stems. The letter starts the kana that follow
them, and a block in brackets lists the stems that were used with certain kana.
"""

import re
from pathlib import Path

from wenzi.user.lists.entries import Entry, Spelling, WordList, first_rows, mostly

_ROW = re.compile(r"(\S+)\s+/(.*)/")
_OKURI_ARI = re.compile(r"([^!-~]+)([a-z])")
_BLOCK = re.compile(r"\[([ぁ-ん]+)/(.*?)/\](?:/|$)")
_VOWELS = dict(zip("aiueo", "あいうえお", strict=True))
_NUMBER_SLOT = re.compile(r"#\d")
_LISP = re.compile(r"\([a-z][-a-z0-9]+( .*)?\)")
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_CONCAT = re.compile(rf"\(concat(?: +{_STRING.pattern})+ *\)")
_ESCAPE = re.compile(r"\\([0-7]{1,3}|.)")


def recognises(path: Path, lines: list[str]) -> bool:
    return mostly([bool(_ROW.fullmatch(row)) for row in first_rows(lines, ";")])


def read(path: Path, lines: list[str]) -> WordList:
    words = WordList(path, spelling=Spelling.READINGS_OR_CODES)
    for number, line in enumerate(lines, 1):
        if line.startswith(";") or not line.strip():
            continue
        row = _ROW.fullmatch(line.strip())
        if not row:
            fault = "expected a reading, a space, and words between slashes; mend or remove the row"
            words.entries.append(Entry(number, line, fault=fault))
            continue
        found = []
        for reading, candidate, okurigana in _candidates(row[1], row[2]):
            text = _evaluated(candidate.partition(";")[0])
            if text is None:
                words.note("passed over, as it is a Lisp program that only SKK can run", number, candidate)
            elif "#" in reading and _NUMBER_SLOT.search(text):
                words.note("passed over, as it is a pattern for numbers and no word", number, candidate)
            elif text:
                found.append(Entry(number, text + okurigana, reading + okurigana, lang="ja"))
        words.entries += dict.fromkeys(found)
    return words


def _candidates(reading: str, listed: str) -> list[tuple[str, str, str]]:
    """Each with its reading and the kana that follow both. A consonant tells no kana, so it stays in the reading."""
    okuri_ari = _OKURI_ARI.fullmatch(reading)
    if not okuri_ari:
        return [(reading, candidate, "") for candidate in listed.split("/")]
    stem, letter = okuri_ari.groups()
    outside = _BLOCK.sub("", listed).split("/")
    if letter in _VOWELS:
        candidates = [(stem, candidate, _VOWELS[letter]) for candidate in outside]
    else:
        candidates = [(reading, candidate, "") for candidate in outside]
    for okurigana, inside in _BLOCK.findall(listed):
        candidates += [(stem, candidate, okurigana) for candidate in inside.split("/")]
    return candidates


def _evaluated(candidate: str) -> str | None:
    """A slash or a semicolon in a word is written in Lisp, as in `(concat "I\\057O")`. None for any other program."""
    if _CONCAT.fullmatch(candidate):
        return _ESCAPE.sub(_unescaped, "".join(_STRING.findall(candidate)))
    return None if _LISP.fullmatch(candidate) else candidate


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1][0] in "01234567":
        return chr(int(escape[1], 8))
    return {"n": "\n", "r": "\r", "t": "\t"}.get(escape[1], escape[1])
