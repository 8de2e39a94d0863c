"""Finds the phrases of aligned sentences, and the rules that they give (Chiang 2007).

A span is a phrase if no word outside it is linked into its Chinese span. A rule is a phrase with up to two smaller ones
left out as gaps.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline, kernel, routine
from wenzi.translate.model import FIRST_GAP
from wenzi.translate.patterns import shapes_for
from wenzi.translate.training.faults import english_traits, is_faulty

WIDTH = 8  # Chinese words and gaps of a rule, at most
_WIDEST = 14  # English words of a phrase
_MULTIPLIER = 0x2545F4914F6CDD1D
# `lexical` is the log10 probability of each side's words, given those that they are linked to.
RULE = np.dtype([("key", "i8"), ("code", "i8"), ("side", "u2", WIDTH), ("lexical", "f4", 2), ("shape", "i4")])


class Aligned(NamedTuple):
    english: list[str]
    chinese: Array
    links: Array
    lexical: tuple[Array, Array]  # the running sums, for each side


def with_lexical_scores(
    words: Sequence[list[str]],
    english: Sequence[Sequence[int]],
    chinese: Sequence[Sequence[int]],
    links: Sequence[Array],
) -> list[Aligned]:
    sides = _lexical_scores(english, chinese, links), _lexical_scores(chinese, english, [own.T for own in links])
    return list(map(Aligned, words, map(np.array, chinese), links, zip(*sides, strict=True)))


def _lexical_scores(
    ours: Sequence[Sequence[int]], theirs: Sequence[Sequence[int]], links: Sequence[Array]
) -> list[Array]:
    """A word has the mean of P(word | source) over its links. One with none has the source -1."""
    rows, first = [], 0
    for words, sources, own in zip(ours, theirs, links, strict=True):
        places, others = np.nonzero(np.column_stack([own, ~own.any(axis=1)]))
        rows.append([first + places, np.array(words)[places], np.array([*sources, -1])[others] + 1])
        first += len(words)
    tokens, outcomes, given = np.hstack(rows)
    _, pairs, counts = np.unique(given << 32 | outcomes, return_inverse=True, return_counts=True)
    scores = np.log10(np.bincount(tokens, counts[pairs] / np.bincount(given)[given]) / np.bincount(tokens))
    return [np.append(0, np.cumsum(own)) for own in np.split(scores, np.cumsum(list(map(len, ours)))[:-1])]


def extract(pair: Aligned, traits: Array) -> Array:
    """Each different rule of a pair of sentences that is not faulty. `traits` are those of the Chinese words."""
    shapes = shapes_for(len(pair.english))
    rules = _extract(shapes.spans, shapes.codes(pair.english), pair.chinese, pair.links, pair.lexical)
    sides = english_traits(pair.english)[shapes.slots[rules["shape"]]], traits[rules["side"]]
    rules = rules[~is_faulty(*(np.bitwise_or.reduce(side, axis=1) for side in sides))]
    return np.asarray(rules[np.unique(rules["key"], return_index=True)[1]])


@kernel
def _extract(spans: Array, codes: Array, chinese: Array, links: Array, lexical: tuple[Array, Array]) -> Array:
    """A phrase with no gap may also take in a Chinese word beside it that has no link."""
    phrases, is_linked = _phrases(links)
    rules, size = np.zeros(len(spans) + 2 * len(links) * _WIDEST, RULE), 0
    for shape, span in enumerate(spans):
        (low, high), gaps = phrases[span[0], span[1]], (phrases[span[2], span[3]], phrases[span[4], span[5]])
        are_phrases = low < high and (gaps[0][1] or not span[3]) and (gaps[1][1] or not span[5])
        if not are_phrases or (span[5] and span[3] == span[4]):
            continue
        for start, stop, extra in ((low, high, -1), (low - 1, high, low - 1), (low, high + 1, high)):
            if (start, stop) == (low, high) or (not span[3] and 0 <= extra < len(chinese) and not is_linked[extra]):
                rule = rules[size]
                rule.shape, rule.code = shape, codes[shape]
                rule.lexical[0] = _outside_gaps(lexical[0], span[0], span[1], (span[2:4], span[4:]))
                rule.lexical[1] = _outside_gaps(lexical[1], start, stop, gaps)
                size += _write(rule, chinese, start, stop, gaps)
    return rules[:size]


@routine
def _phrases(links: Array) -> tuple[Array, Array]:
    """The Chinese span of each English one, which is empty if that is no phrase; and which Chinese words have links."""
    size, counts = len(links), np.zeros(links.shape[1], np.int64)
    for i, j in np.ndindex(links.shape):
        counts[j] += links[i, j]
    phrases = np.zeros((size + 1, size + 1, 2), np.int64)
    for start in range(size):
        low, high, inside = len(counts), 0, 0
        for end in range(start + 1, min(start + _WIDEST, size) + 1):
            for j, is_linked in enumerate(links[end - 1]):
                low, high, inside = (min(low, j), max(high, j + 1), inside + 1) if is_linked else (low, high, inside)
            if inside and counts[low:high].sum() == inside:
                phrases[start, end, 0], phrases[start, end, 1] = low, high
    return phrases, counts > 0


@inline
def _outside_gaps(sums: Array, start: int, stop: int, gaps: tuple[Array, Array]) -> float:
    return float(sums[stop] - sums[start] - sums[gaps[0][1]] + sums[gaps[0][0]] - sums[gaps[1][1]] + sums[gaps[1][0]])


@inline
def _write(rule: Record, chinese: Array, place: int, stop: int, gaps: tuple[Array, Array]) -> bool:
    """Sets a rule's side and its key, if the side fits."""
    rule.key = rule.code
    for slot in range(WIDTH):
        word, after = (chinese[place], place + 1) if place < stop else (0, place)
        for number, gap in enumerate(gaps):
            word, after = (FIRST_GAP + number, gap[1]) if place == gap[0] < gap[1] else (word, after)
        rule.side[slot], rule.key, place = word, (rule.key ^ rule.key >> 31) * _MULTIPLIER + word, after
    return place == stop
