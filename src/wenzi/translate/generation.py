"""Generation: the best sentences of a forest of Chinese trees under the language models, by cube pruning (Chiang 2007).

Each span keeps its few best phrases. A phrase's first two words lack their history, so their cost is an estimate, which
is taken back when the phrase goes into a larger one.
"""

import heapq
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, inline, kernel, widen
from wenzi.lm.query import advance
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vocabulary import EOS
from wenzi.translate.model import COPIED, FIRST_GAP, SECOND_GAP, Rules
from wenzi.translate.transfer import Transfers

# `left` and `right` are the phrases in its gaps. Phrase 0 is none.
PHRASE = np.dtype(
    [("cost", "f8"), ("estimate", "f8"), ("text", "i8"), ("power", "i8")]
    + [(name, "i4") for name in ("edge", "rule", "left", "right", "size", "first", "second", "before", "last")],
    align=True,
)
_REMEMBERED = np.dtype([("key", "i8"), ("cost", "f8")])
_MULTIPLIER, _MEMORY = 0x2545F4914F6CDD1D, 1 << 13


class Judges(NamedTuple):
    """The language models."""

    own: Trie
    general: Trie
    numbers: Array  # the general model's number for each word
    weights: Array


class _Work(NamedTuple):
    phrases: Array  # the kept ones of each span lie together, cheapest first
    bounds: Array  # of each span's
    memory: Array  # of the costs of trigrams
    states: Array


@kernel
def generate(forest: Transfers, rules: Rules, judges: Judges, beam: int, n: int) -> tuple[Array, int]:
    """All phrases, and the first of those that are whole sentences. Up to `n` of these come last."""
    words, edges = forest.spans[-1, 1], len(forest.spans)
    phrases = np.zeros(words * (words + 1) // 2 * beam + n + 1, PHRASE)
    bounds = np.zeros((words + 1, words + 1, 2), np.int64)
    states = np.empty((2, len(judges.general.layout) + 2), np.int64)
    work = _Work(phrases, bounds, np.zeros(_MEMORY, _REMEMBERED), states)
    rivals, edge, size = np.zeros(edges + 30 * max(beam, n), PHRASE), 0, 1
    while edge < edges:
        start, end, first, made, queue = forest.spans[edge, 0], forest.spans[edge, 1], size, 0, [(0.0, 0)][:0]
        is_whole = end - start == words
        while edge < edges and forest.spans[edge, 0] == start and forest.spans[edge, 1] == end:
            span = forest.spans[edge]
            choice = edge, forest.firsts[edge], bounds[span[2], span[3], 0], bounds[span[4], span[5], 0]
            heapq.heappush(queue, (_make(forest, rules, judges, work, rivals[made], choice, is_whole), made))
            edge, made = edge + 1, made + 1
        most = n if is_whole else beam
        for _ in range(10 * max(beam, n) if is_whole else 2 * beam):
            if not queue or (size - first == most and queue[0][0] > phrases[size - 1].cost + is_whole):
                break
            best = rivals[heapq.heappop(queue)[1]]
            size = first + _keep(phrases[first : first + most], size - first, best, is_whole)
            for axis in range(3):
                choice = widen(best.edge), best.rule + (axis == 0), best.left + (axis == 1), best.right + (axis == 2)
                if _is_next(forest, bounds, choice, axis):
                    heapq.heappush(queue, (_make(forest, rules, judges, work, rivals[made], choice, is_whole), made))
                    made += 1
        bounds[start, end, 0], bounds[start, end, 1] = first, size
    return phrases[:size], bounds[0, words, 0]


@inline
def _is_next(forest: Transfers, bounds: Array, choice: tuple[int, int, int, int], axis: int) -> bool:
    """Whether a step along an axis stays in the cube. It is taken only if no later axis has moved, and so only once."""
    edge, rule, left, right = choice
    span = forest.spans[edge]
    lefts, rights = bounds[span[2], span[3]], bounds[span[4], span[5]]
    if axis == 2:
        return bool(right < rights[1])
    return bool(right == rights[0] and (left < lefts[1] if axis else left == lefts[0] and rule < forest.stops[edge]))


@inline
def _keep(kept: Array, size: int, new: Record, is_whole: bool) -> int:
    """Of phrases with the same ends, or of sentences with the same text, only the cheapest stays."""
    place = size
    for number in range(size):
        old = kept[number]
        has_same_ends = (old.first, old.second, old.before, old.last) == (new.first, new.second, new.before, new.last)
        place = number if (old.text == new.text if is_whole else has_same_ends) else place
    place = min(place, len(kept) - 1)
    if place < size and kept[place].cost <= new.cost:
        return size
    size = max(size, place + 1)
    while place and kept[place - 1].cost > new.cost:
        kept[place], place = kept[place - 1], place - 1
    kept[place] = new
    return size


@inline
def _make(
    forest: Transfers,
    rules: Rules,
    judges: Judges,
    work: _Work,
    new: Record,
    choice: tuple[int, int, int, int],
    is_whole: bool,
) -> float:
    edge, rule, left, right = choice
    new.edge, new.rule, new.left, new.right = choice
    new.cost, new.estimate, new.text, new.power, new.size = forest.costs[edge] + rules.costs[rule], 0, 0, 1, 0
    new.first = new.second = new.before = MISSING
    new.last = EOS if is_whole else MISSING
    for word in rules.words[rules.word_bounds[rule] : rules.word_bounds[rule + 1]]:
        if FIRST_GAP <= word <= SECOND_GAP:
            _append(judges, work, new, work.phrases[left if word == FIRST_GAP else right])
        else:
            _say(judges, work, new, widen(word))
            new.text = new.text * _MULTIPLIER + (-1 - forest.spans[edge, 0] if word == COPIED else word)
            new.power *= _MULTIPLIER
    if is_whole:
        _say(judges, work, new, EOS)
    return float(new.cost)


@inline
def _append(judges: Judges, work: _Work, new: Record, old: Record) -> None:
    new.cost = new.cost + old.cost - old.estimate
    new.text, new.power = new.text * old.power + old.text, new.power * old.power
    for place in range(min(old.size, 2)):
        _say(judges, work, new, widen(old.second if place else old.first))
    if old.size > 2:
        new.before, new.last, new.size = old.before, old.last, new.size + old.size - 2


@inline
def _say(judges: Judges, work: _Work, new: Record, word: int) -> None:
    key = (widen(new.before) + 2 << 40) + (widen(new.last) + 2 << 20) + word
    remembered = work.memory[key * _MULTIPLIER >> 40 & _MEMORY - 1]
    if remembered.key != key:
        trigram, numbers = (widen(new.before), widen(new.last), word), judges.numbers
        general = widen(numbers[trigram[0]]), widen(numbers[trigram[1]]), widen(numbers[word])
        remembered.key, remembered.cost = key, -judges.weights[0] * _score(judges.own, trigram, work.states)
        remembered.cost -= judges.weights[1] * _score(judges.general, general, work.states)
    new.cost, new.estimate = new.cost + remembered.cost, new.estimate + remembered.cost * (new.size < 2)
    new.first, new.second = word if new.size == 0 else new.first, word if new.size == 1 else new.second
    new.before, new.last, new.size = new.last, word, new.size + 1


@inline
def _score(trie: Trie, words: tuple[int, int, int], states: Array) -> float:
    """Of the last, after those of the others that are not `MISSING`."""
    size, score, turn = max(len(trie.layout) - 1, 1), 0.0, 0
    for n in range(size):
        states[0, n] = MISSING
    for word in words:
        if word != MISSING:
            score, turn = advance(trie, states[turn, :size], word, states[1 - turn, :size]), 1 - turn
    return score
