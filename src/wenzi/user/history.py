"""What the user has written lately, as fading counts of strings of up to three characters, and the score that it gives.

This is a cache language model (Kuhn and De Mori 1990). Time is counted in committed characters, so a pause fades
nothing. The decoder's kernel adds the score to each path, as it does that of the word vectors.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel, widen
from wenzi.core.hashtable import ABSENT, look_up, put

LONGEST = 3
FADING = 30_000  # A count falls to 1/e over so many characters.
SPAN = 60_000  # A string is dropped after so many characters without it, which bounds the number of strings.
# These stand for all that is not the language's own letters. A string may start with one, and holds no other.
BREAK, NUMBER, LATIN = "。", "＃", "＠"
MARKS = BREAK + NUMBER + LATIN

_BITS = 21  # A code point has so many, so a string's code is exact.
_LAST_CHARACTER, _LAST_PAIR = (1 << _BITS) - 1, (1 << 2 * _BITS) - 1
_LEAST_ROOM = 8192
_RECORD = np.dtype([("count", "f8"), ("time", "f8")])
_STATE = np.dtype([("clock", "f8"), ("size", "i8")])


class Seen(NamedTuple):
    """One string of the history."""

    text: str
    weight: float  # This is its faded count, as it was at `time`.
    time: int  # It was last committed then.


class Weights(NamedTuple):
    """How much each kind of evidence counts, in log10. `benchmarks/bursts.py --fit` fits them on simulated typists."""

    word: float  # This weighs what a word gains when the cache is mixed into its probability.
    character: float  # This is for a character that was just written.
    pair: float  # These two are for strings that were just written, and that span two words.
    triple: float


_CACHE_SHARE, _COUNT_SHARE = 0.012, 0.036  # The cache's probability is these times a word's recency and its frequency.
_WORD_AGE, _CHARACTER_AGE, _STRING_AGE = 20.0, 30.0, 200.0  # At these ages, the evidence has halved.
_LEAST_TOTAL = 1000.0  # This keeps the frequencies of a new user small.


class History(NamedTuple):
    table: Array  # This hash table leads from the code of a string to its record.
    records: Array
    state: Array
    weights: Array

    @classmethod
    def of(cls, strings: Sequence[Seen], clock: int, weights: Weights) -> History:
        room = 3 * len(strings) // 2 + _LEAST_ROOM if strings else 0
        table = np.full((1 << (2 * room).bit_length(), 2), ABSENT)
        history = cls(table, np.empty(room, _RECORD), np.zeros(1, _STATE), np.array(weights, np.float64))
        history.update(strings, clock)
        return history

    def holds(self, text: str) -> bool:
        """Whether it has every string of a text, as it has if the text was committed lately."""
        return bool(len(self.records) and _holds(self.table, np.frombuffer(text.encode("utf-32-le"), np.int32)))

    def has_room_for(self, strings: Sequence[Seen]) -> bool:
        return bool(self.state[0]["size"] + len(strings) <= len(self.records))

    def update(self, strings: Sequence[Seen], clock: int) -> None:
        """In place, so threads that are searching see it at once."""
        self.state[0]["clock"] = clock
        if strings:
            texts, weights, times = zip(*strings, strict=True)
            points = np.array(texts, f"U{LONGEST}").view(np.int32)
            _store(self.table, self.records, self.state, points, np.array([weights, times], np.float64))


def strings_of(lead: str, text: str) -> Counter[str]:
    """The strings that end in `text`, which follows `lead`. Both hold only the language's letters and `MARKS`."""
    whole, strings = lead + text, Counter[str]()
    for end in range(len(lead) + 1, len(whole) + 1):
        if whole[end - 1] in MARKS:
            continue
        for start in range(end - 1, max(end - LONGEST, 0) - 1, -1):
            strings[whole[start:end]] += 1
            if whole[start] in MARKS:
                break
    return strings


def code_of_lead(lead: str) -> int:
    """The code of the last two characters before a line, or of the mark that stands last."""
    if len(lead) == 1 or lead[-1] in MARKS:
        return ord(lead[-1])
    return ord(lead[-2]) << _BITS | ord(lead[-1])


@inline
def last_of_lead(lead: int) -> int:
    return lead & _LAST_CHARACTER


def faded(weight: float, age: float) -> float:
    return weight * math.exp(-age / FADING)


@inline
def code_of(points: Array) -> int:
    """The code of the first characters of a string, after which it may be padded with zeros."""
    code = 0
    for place in range(min(len(points), LONGEST)):
        if points[place]:
            code = code << _BITS | widen(points[place])
    return code


@inline
def score_word(history: History, lead: int, text: Array, logprob: float) -> tuple[float, int]:
    """The history's score for a word that the model gives `logprob`, and the lead for the next word.

    A lead is the code of the two characters before. A word with no text leaves its keys as they are, and has no score.
    """
    if len(text) == 0:
        return 0.0, ord(BREAK)
    word_weight, character_weight, pair_weight, triple_weight = history.weights
    if len(text) == 1 and text[0] == last_of_lead(lead):  # That 市 was just written is no reason to write 市市.
        word_weight = character_weight = 0.0
    score = word_weight * np.log10(1 + _cache_probability(history, code_of(text)) / 10.0**logprob)
    for place in range(len(text)):
        triple = lead << _BITS | widen(text[place])
        pair = triple & _LAST_PAIR
        score += character_weight * _recency(history, widen(text[place]), _CHARACTER_AGE)
        if place == 0:
            score += pair_weight * _recency(history, pair, _STRING_AGE)
        if place <= 1 and triple != pair:
            score += triple_weight * _recency(history, triple, _STRING_AGE)
        lead = pair
    return score, lead


@inline
def _cache_probability(history: History, code: int) -> float:
    number = look_up(history.table, code)
    if number == ABSENT:
        return 0.0
    clock, record = history.state[0].clock, history.records[number]
    age = max(clock - record.time, 0.0)
    total = FADING * (1 - np.exp(-clock / FADING)) + _LEAST_TOTAL
    probability: float = _CACHE_SHARE / (_WORD_AGE + age) + _COUNT_SHARE * record.count * np.exp(-age / FADING) / total
    return probability


@inline
def _recency(history: History, code: int, half_age: float) -> float:
    """It is 1 for a string that was just committed, and 0 for one that never was."""
    number = look_up(history.table, code)
    if number == ABSENT:
        return 0.0
    age: float = max(history.state[0].clock - history.records[number].time, 0.0)
    return half_age / (half_age + age)


@kernel
def _holds(table: Array, points: Array) -> bool:
    start = 0
    while start + LONGEST <= len(points) and look_up(table, code_of(points[start:])) != ABSENT:
        start += 1
    return start + LONGEST > len(points)


@kernel
def _store(table: Array, records: Array, state: Array, points: Array, columns: Array) -> None:
    for row in range(columns.shape[1]):
        code = code_of(points[LONGEST * row :])
        number = look_up(table, code)
        if number == ABSENT:
            number = state[0].size
            state[0].size += 1
        records[number].count, records[number].time = columns[0, row], columns[1, row]
        put(table, code, number)
