"""Chinese punctuation for the keys of ASCII's."""

_MARKS = dict(zip(",.?!:;()[]<>\\$~^_", [*"，。？！：；（）【】《》、￥～", "……", "——"], strict=True))
_QUOTES = {'"': ("“", "”"), "'": ("‘", "’")}


def punctuate(key: str, before: str, zhuyin: bool) -> str:
    """A quote closes one that is open in the text before. 3.14, 1,000 and 8:30 stay as they are."""
    if zhuyin and key in "<>":  # the same keys without Shift spell
        return "，" if key == "<" else "。"
    if key in _QUOTES:
        opening, closing = _QUOTES[key]
        return closing if before.rfind(opening) > before.rfind(closing) else opening
    return key if key in ".,:" and "0" <= before[-1:] <= "9" else _MARKS.get(key, key)
