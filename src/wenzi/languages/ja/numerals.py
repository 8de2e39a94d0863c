"""Whole numbers as they are written in Japanese, and back."""

import re

NUMERAL = "[0-9〇一二三四五六七八九十百千万億兆]+"
is_numeral = re.compile(NUMERAL).fullmatch

_DIGITS = "〇一二三四五六七八九"
_MYRIADS = {"兆": 10**12, "億": 10**8, "万": 10**4, "": 1}
_UNITS = {"千": 1000, "百": 100, "十": 10, "": 1}
_AS_DIGITS = str.maketrans(_DIGITS, "0123456789")
_DAIJI = str.maketrans("一二三十万", "壱弐参拾萬")
_IN_MYRIADS = re.compile("(?:([^兆億万]+)兆)?(?:([^兆億万]+)億)?(?:([^兆億万]+)万)?([^兆億万]+)?")
_IN_UNITS = re.compile("(?:([1-9]?)千)?(?:([1-9]?)百)?(?:([1-9]?)十)?([1-9])?")
_LIMIT = 10**16


def value_of(numeral: str) -> int | None:
    """It may be in kanji, in digits, or in both, as 1万5000 is. Anything else has no value."""
    digits = numeral.translate(_AS_DIGITS)
    if numeral.isascii():
        return int(digits) if digits.isdigit() and int(digits) < _LIMIT else None
    groups = _IN_MYRIADS.fullmatch(digits)
    if not groups or (digits.isascii() and len(digits) == 2):  # 二三 means "two or three".
        return None
    total = 0
    for group, myriad in zip(groups.groups("0"), _MYRIADS.values(), strict=True):
        if group.isascii() and len(group) <= 4:
            total += int(group) * myriad
        elif units := _IN_UNITS.fullmatch(group):
            counts = (int(count or 1) for count in units.groups("0"))
            total += sum(count * unit for count, unit in zip(counts, _UNITS.values(), strict=True)) * myriad
        else:
            return None
    return total


def in_myriads(value: int) -> str:
    """As newspapers write it, so that 15,000 is 1万5000."""
    return "".join(f"{count}{name}" for count, name in _parts(value, _MYRIADS)) or "0"


def in_kanji(value: int) -> str:
    """一 is left out before 十, 百 and 千, except in 一千万 and the like."""
    numeral = re.sub("一(?=[十百])|一(?=千(?![万億兆]))", "", _with_every_digit(value))
    return numeral or "零"


def in_daiji(value: int) -> str:
    """As on a receipt, where no stroke can be added."""
    return _with_every_digit(value).replace("一十", "十").translate(_DAIJI)


def _with_every_digit(value: int) -> str:
    def group(count: int) -> str:
        return "".join(_DIGITS[digit] + unit for digit, unit in _parts(count, _UNITS))

    return "".join(group(count) + name for count, name in _parts(value, _MYRIADS))


def _parts(value: int, units: dict[str, int]) -> list[tuple[int, str]]:
    parts = []
    for name, unit in units.items():
        count, value = divmod(value, unit)
        if count:
            parts.append((count, name))
    return parts
