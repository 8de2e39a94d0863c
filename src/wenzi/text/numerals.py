"""Whole numbers in Chinese."""

_DIGITS = "零一二三四五六七八九"
_UNITS = (("亿", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10))


def in_words(value: int) -> str:
    spelled = in_full(value) or "零"
    return spelled[1:] if spelled.startswith("一十") else spelled


def in_full(value: int) -> str:
    """Ten is 一十, and zero is nothing."""
    for name, unit in _UNITS:
        if value >= unit:
            high, low = divmod(value, unit)
            return in_full(high) + name + "零" * (0 < low < unit // 10) + in_full(low)
    return _DIGITS[value] if value else ""


def value_of(numeral: str) -> int:
    """Of a well-formed numeral. Any other gives some number that is spelled otherwise."""
    for name, unit in _UNITS:
        high, found, low = numeral.rpartition(name)
        if found:
            return (value_of(high) or 1) * unit + value_of(low)
    return max(_DIGITS.find(numeral[-1:]), 0)
