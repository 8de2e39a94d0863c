"""Whole numbers as Chinese numerals and back, for number candidates and for translation."""

_DIGITS = "零一二三四五六七八九"
_ONE_BY_ONE = str.maketrans("0123456789", "〇一二三四五六七八九")
_UNITS = (("亿", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10))


def in_words(value: int) -> str:
    """A number as it is said, so that ten is 十 and zero is 零."""
    numeral = in_full(value) or "零"
    return numeral[1:] if numeral.startswith("一十") else numeral


def digit_by_digit(digits: str) -> str:
    """As a year is written, so that 2025 is 二〇二五."""
    return digits.translate(_ONE_BY_ONE)


def in_full(value: int) -> str:
    """A number as it is written inside a larger one, so that ten is 一十 and zero is nothing."""
    for name, unit in _UNITS:
        if value >= unit:
            count, rest = divmod(value, unit)
            skips_a_place = 0 < rest < unit // 10
            zero = "零" if skips_a_place else ""
            return in_full(count) + name + zero + in_full(rest)
    return _DIGITS[value] if value else ""


def value_of(numeral: str) -> int:
    """The value of a well-formed numeral. Any other text gives some number whose numeral is not that text."""
    for name, unit in _UNITS:
        count, found, rest = numeral.rpartition(name)
        if found:
            return (value_of(count) or 1) * unit + value_of(rest)
    last = numeral[-1:]
    return _DIGITS.index(last) if last in _DIGITS else 0
