"""Ways to write a whole number that are the same in Chinese and Japanese."""

_ROMAN = "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ"
_CIRCLED = "".join(
    chr(ord(first) + offset) for first, count in [("①", 20), ("㉑", 15), ("㊱", 15)] for offset in range(count)
)


def ordinal_forms(value: int) -> dict[str, str]:
    """Those that have no character for the number are empty."""
    return {"circled": _CIRCLED[value - 1 : value], "roman": _ROMAN[value - 1 : value]}
