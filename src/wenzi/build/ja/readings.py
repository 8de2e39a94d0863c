"""The readings that people type and an analyser hides: it gives one for each word, and not always the usual one."""

from collections.abc import Iterator
from pathlib import Path

_OTHER = 0.1
_ROWS = [row.split() for row in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()[1:]]
_SHARES = {
    text: {usual: 1.0} | {each.partition(":")[0]: float(each.partition(":")[2] or _OTHER) for each in others}
    for text, usual, *others in _ROWS
}
NUMERALS = {text: list(_SHARES[text]) for text in "一二三四五六七八九十百千万億兆〇零何数幾"}
_ALWAYS = {
    "私": "わたくし",
    "日本": "にっぽん",
    "言う": "ゆう",
    "明日": "あす",
    "日本人": "にっぽんじん",
    "日本語": "にっぽんご",
}
_VOICED = dict(zip("かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ", strict=True))
_H, _B, _P = "はひふへほ", "ばびぶべぼ", "ぱぴぷぺぽ"


def usual_reading(text: str, reading: str) -> str:
    return next(iter(_SHARES[text])) if _ALWAYS.get(text) == reading else reading


def other_readings(text: str, reading: str, is_counter: bool, is_suffix: bool) -> Iterator[tuple[str, float]]:
    """Each with its probability, beside 1 for the reading itself."""
    if reading in _SHARES.get(text, {}):
        yield from ((other, min(share, 0.6)) for other, share in _SHARES[text].items() if other != reading)
    if text[0] == reading[0] or not (is_counter or is_suffix):
        return
    for row in zip(_H, _B, _P, strict=True):  # 本 changes in 一本 and 三本, but 秒 is always びょう.
        if reading[0] in row and reading[0] not in _B:
            yield from ((each + reading[1:], 0.3 if is_counter else 0.05) for each in row if each != reading[0])
    if reading[0] in _VOICED and reading[0] not in _H:  # 三階, and 本棚 as against 棚
        yield _VOICED[reading[0]] + reading[1:], 0.03
