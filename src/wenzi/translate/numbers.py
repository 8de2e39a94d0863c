"""Numbers, in digits or in English words. A rule knows only the kind of a number, and copies it."""

import re

from wenzi.text.numerals import in_words

AMOUNT, YEAR, TIME = KINDS = "0", "0000", "0:00"
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_VALUES = {word: value for value, word in enumerate([*_SMALL.split(), "seventeen", "eighteen", "nineteen"])}
_VALUES |= {
    f"{stem}ty": 10 * n for n, stem in enumerate(["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"], 2)
}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_UNIT = "|".join(word for word, value in _VALUES.items() if 0 < value < 10)
_TENS = "|".join(word for word, value in _VALUES.items() if value >= 20)
_BELOW_100 = rf"(?:(?:{_TENS})[ -](?:{_UNIT})|{'|'.join(_VALUES)})\b"
_GROUP = rf"(?:(?:{_BELOW_100}|a) hundred\b(?: (?:and )?{_BELOW_100})?|{_BELOW_100})"
_LARGE = rf"(?:{_GROUP}|a) (?:thousand|million|billion)\b"
DIGITS = r"(?:(?<![\w)%-])[-−](?=\d)|(?<![\w.])\.(?=\d))?[0-9]+(?:[.,:/-][0-9]+)*%?"
PATTERN = rf"{DIGITS}[A-Za-z²³]*|(?i:{_LARGE}(?: {_LARGE}){{0,2}}(?: (?:and )?{_GROUP})?|{_GROUP})"
_IS_NUMBER = re.compile(PATTERN).fullmatch


def kind_of(token: str) -> str:
    """Or nothing. One and two are ordinary words, as their Chinese depends on what they count."""
    if not _IS_NUMBER(token) or token.lower() in ("one", "two"):
        return ""
    return YEAR if re.fullmatch(r"(1[5-9]|20)\d\d", token) else TIME if re.fullmatch(r"\d\d?:\d\d", token) else AMOUNT


def in_chinese(token: str) -> str:
    """Digits stay as they are."""
    if not token[0].isalpha():
        return token
    total = group = 0
    for word in re.findall(r"\w+", token.lower()):
        scale = _SCALES.get(word, 1)
        group = max(group, 1) * scale if scale > 1 else group + _VALUES.get(word, 0)
        total, group = (total + group, 0) if scale > 100 else (total, group)
    return re.sub("^二(?=[百千万亿])", "两", in_words(total + group))
