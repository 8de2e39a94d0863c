"""The rules that are kept, with the features that score them."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.hashtable import table_of
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import Vocabulary
from wenzi.translate.model import COPIED, FIRST_GAP, NUMERAL, SECOND_GAP, Model, Rules
from wenzi.translate.patterns import COPY, GLUE, code_of, look_up, shapes_for
from wenzi.translate.training.extraction import RULE, WIDTH, Aligned, extract
from wenzi.translate.training.faults import chinese_traits
from wenzi.translate.training.glosses import Glosses
from wenzi.translate.translator import RARE, general_model, general_numbers

# Each with the weight from which tuning starts. The first three are a pattern's, and the last two a sentence's.
FEATURES = {
    "P(phrase | pattern)": 0.3,
    "glue": -0.1,
    "node": 0.0,
    "P(Chinese | English)": 0.6,
    "P(English | Chinese)": 0.4,
    "English words": 0.3,
    "Chinese words": 0.3,
    "rarity": -0.3,
    "characters": 0.5,
    "words": 0.5,
    "gaps": 0.0,
    "swap": -0.2,
    "silent": -0.5,
    "rare words": -1.0,
    "dictionary": -1.0,
    "own model": 0.5,
    "general model": 0.5,
}
_MOST_RULES, _PER_PATTERN = 250_000, 10
_DISCOUNT = 0.7


class Table(NamedTuple):
    codes: Array  # of each pattern
    analysis: Array  # its features
    patterns: Array  # of each rule
    sides: Array
    transfer: Array  # its features

    def model(self, weights: Array, vocabulary: Vocabulary, trie: Trie, names: set[str]) -> tuple[Model, Array]:
        """With the row of each of its rules."""
        first, second, third = np.split(weights, [self.analysis.shape[1], -2])
        costs = -self.transfer @ second
        rows = np.lexsort((costs, self.patterns))
        sides, used = self.sides[rows], self.sides[rows] > 0
        used[self.codes[self.patterns[rows]] == code_of(COPY), 0] = True
        bounds = np.searchsorted(self.patterns[rows], range(len(self.codes) + 1))
        rules = Rules(bounds, costs[rows], np.append(0, np.cumsum(used.sum(axis=1))), sides[used])
        return Model(self.codes, -self.analysis @ first, rules, vocabulary, trie, third.copy(), names), rows


def table_of_rules(pairs: Sequence[Aligned], dictionary: Glosses, vocabulary: Vocabulary) -> Table:
    words, numbers, general = vocabulary.words, vocabulary.numbers, general_model()
    is_rare = general_numbers(words, general) == general.vocabulary.find(RARE)
    rules, counts, shares = _counted(pairs, words)
    listed = [(GLUE, [FIRST_GAP, SECOND_GAP], 0), (COPY, [COPIED], 0)]
    for english, own in dictionary.items():
        listed += [(english, [numbers[word]], rank) for rank, word in enumerate(own, 1) if word in numbers]
    added = np.zeros(len(listed), RULE)
    added["code"] = [code_of(pattern) for pattern, _, _ in listed]
    added["side"] = [(side + [0] * WIDTH)[:WIDTH] for _, side, _ in listed]
    added["lexical"][2:] = -0.7
    ranks = np.array([0] * len(rules) + [rank for *_, rank in listed])
    rules, counts = np.append(rules, added), np.append(counts, [np.inf] * len(listed))
    shares = np.pad(shares, ((0, len(listed)), (0, 0)))
    shares[ranks > 0] = -0.5 * ranks[ranks > 0, None]

    sides, (codes, patterns) = rules["side"], np.unique(rules["code"], return_inverse=True)
    gaps, is_word = np.isin(sides, (FIRST_GAP, SECOND_GAP)).sum(axis=1), sides > SECOND_GAP
    lengths, is_learned = np.array(list(map(len, words)))[sides] * is_word, counts < np.inf
    is_swapped = (gaps == 2) & ((sides == SECOND_GAP).argmax(axis=1) < (sides == FIRST_GAP).argmax(axis=1))
    transfer = [*shares.T, *rules["lexical"].T, 1 / counts, lengths.sum(axis=1), is_word.sum(axis=1), gaps * is_learned]
    transfer += [is_swapped, ~is_word.any(axis=1) & is_learned, (is_rare[sides] & is_word).sum(axis=1), ranks > 0]
    uses, seen = np.bincount(patterns, np.where(is_learned, counts, 0)), _occurrences(pairs, codes)
    is_glue = codes == code_of(GLUE)
    analysis = [np.log10(np.minimum((uses + 1) / (seen + 2), 1)) * ~is_glue, is_glue, np.ones(len(codes))]
    return Table(codes, np.column_stack(analysis), patterns, sides, np.column_stack(transfer))


def _counted(pairs: Sequence[Aligned], words: list[str]) -> tuple[Array, Array, Array]:
    """The rules that are worth keeping, their counts, and the log10 share of each in its English and its Chinese."""
    found = np.concatenate(list(map(extract, pairs, repeat(chinese_traits(words)))))
    _, firsts, numbers, counts = np.unique(found["key"], return_index=True, return_inverse=True, return_counts=True)
    rules = found[firsts]
    rules["lexical"] = np.column_stack([np.bincount(numbers, column) / counts for column in found["lexical"].T])
    sides = rules["side"].view(np.int64) @ [0x2545F4914F6CDD1D, 0x9E3779B97F4A7C1]
    groups = [np.unique(each, return_inverse=True)[1] for each in (rules["code"], sides)]
    shares = np.log10(np.column_stack([(counts - _DISCOUNT) / np.bincount(own, counts)[own] for own in groups]))
    has_gaps, sizes = (rules["side"] == FIRST_GAP).any(axis=1), (rules["side"] > 0).sum(axis=1)
    merits = np.log10(counts) + 0.05 * (rules["lexical"].sum(axis=1) + shares[:, 0]) - 0.05 * sizes
    kept = np.flatnonzero(((rules["side"] == NUMERAL).sum(axis=1) < 2) & ((counts > 1) | ~has_gaps))
    kept = kept[np.lexsort((-merits[kept], groups[0][kept]))]
    kept = kept[np.arange(len(kept)) - np.searchsorted(groups[0][kept], groups[0][kept]) < _PER_PATTERN]
    kept = kept[np.argsort(-merits[kept], kind="stable")[:_MOST_RULES]]
    return rules[kept], counts[kept], shares[kept]


def _occurrences(pairs: Sequence[Aligned], codes: Array) -> Array:
    """In how many sentences each pattern fits."""
    table, seen = table_of(codes), np.zeros(len(codes) + 1)
    for pair in pairs:
        seen[look_up(table, shapes_for(len(pair.english)).codes(pair.english))] += 1
    return seen[:-1]
