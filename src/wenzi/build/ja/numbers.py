"""Numbers in Arabic digits, under their readings. The language model then chooses between 30分 and 三十分."""

import math
from collections.abc import Iterator

from wenzi.channels.kana.romaji import morae
from wenzi.lexicon.table import Entry, Role

_LARGEST = 9999  # A larger number is written with 万, which is a word of its own.
_DIGITS = ["", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう"]
_UNITS = {1000: "せん", 100: "ひゃく", 10: "じゅう"}
_SOUND_CHANGES = {300: "さんびゃく", 600: "ろっぴゃく", 800: "はっぴゃく", 3000: "さんぜん", 8000: "はっせん"}
# These are the other forms that the end of a number takes before some counters.
_OTHER_ENDINGS = {
    "いち": ["いっ"],
    "よん": ["よ", "し"],
    "ろく": ["ろっ"],
    "なな": ["しち"],
    "はち": ["はっ"],
    "きゅう": ["く"],
    "じゅう": ["じゅっ", "じっ"],
    "ゃく": ["ゃっ"],
}
_OTHER_ENDING_COST = 0.3
# A single digit is mostly typed as a digit, and so costs more. A longer number is seldom meant in kanji.
_SINGLE_DIGIT_COST, _LONGER_COST = 0.2, -0.4
_ROUNDNESS = 5  # Each zero at its end makes a number this many times likelier.
_YEARS, _YEAR_GAIN = range(1868, 2050), 10
# These come before か, which counts days. The first day has a name that cannot be cut.
_DAY_STEMS = {2: "ふつ", 3: "みっ", 4: "よっ", 5: "いつ", 6: "むい", 7: "なの", 8: "よう", 9: "ここの", 10: "とお"}
_DAY_STEMS |= {14: "じゅうよっ", 20: "はつ", 24: "にじゅうよっ"}
_FIRST_DAY, _FIRST_DAY_COST = "ついたち", 1.7


def number_entries(word: int) -> Iterator[Entry]:
    """`word` stands for all numbers in the language model."""
    weights = {value: _weight(value) for value in range(1, _LARGEST + 1)}
    total = sum(weights.values())
    for value, weight in weights.items():
        cost = (_SINGLE_DIGIT_COST if value < 10 else _LONGER_COST) - math.log10(weight / total)
        usual, *others = readings_of(value)
        for reading in [usual, *others]:
            extra = 0.0 if reading == usual else _OTHER_ENDING_COST
            yield Entry(tuple(morae(reading)), word, cost + extra, str(value), role=Role.RUNS_ON)
        if value in _DAY_STEMS:
            yield Entry(tuple(morae(_DAY_STEMS[value])), word, cost, str(value), role=Role.RUNS_ON)
    yield Entry(tuple(morae(_FIRST_DAY)), word, _FIRST_DAY_COST, "1日")


def readings_of(value: int) -> list[str]:
    """The usual reading comes first."""
    usual = ""
    for unit, name in _UNITS.items():
        count, value = divmod(value, unit)
        if count:
            usual += _SOUND_CHANGES.get(count * unit) or (_DIGITS[count] if count > 1 else "") + name
    usual += _DIGITS[value]
    for ending, others in _OTHER_ENDINGS.items():
        if usual.endswith(ending):
            return [usual, *(usual.removesuffix(ending) + other for other in others)]
    return [usual]


def _weight(value: int) -> float:
    zeros = len(str(value)) - len(str(value).rstrip("0"))
    gain = _YEAR_GAIN if value in _YEARS else 1
    return float(gain * _ROUNDNESS**zeros / value**1.1)
