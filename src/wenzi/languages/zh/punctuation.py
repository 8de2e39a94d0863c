"""Chinese punctuation for the keys of ASCII's. A style gives each key a mark, or a pair of quotes."""

from collections.abc import Mapping

Style = Mapping[str, str | tuple[str, str]]

_MARKS = dict(zip(",.?!:;()[]<>\\$~^_", [*"，。？！：；（）【】《》、￥～", "……", "——"], strict=True))
MAINLAND: Style = {**_MARKS, '"': ("“", "”"), "'": ("‘", "’")}
HONG_KONG: Style = {**_MARKS, **dict(zip("[]{}$", "「」『』$", strict=True)), '"': ("「", "」"), "'": ("『", "』")}
ZHUYIN: Style = {**HONG_KONG, "<": "，", ">": "。", '"': "；", "'": "、"}  # The keys of those marks spell.


def punctuate(key: str, before: str, style: Style) -> str:
    """A quote closes one that is open in the text before. 3.14, 1,000 and 8:30 stay as they are."""
    mark = style.get(key, key)
    if isinstance(mark, tuple):
        opening, closing = mark
        return closing if before.rfind(opening) > before.rfind(closing) else opening
    return key if key in ".,:" and "0" <= before[-1:] <= "9" else mark
