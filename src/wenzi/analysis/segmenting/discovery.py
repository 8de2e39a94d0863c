"""Finds the words of a text that a model lacks.

The text is cut into known words. A row of those is a new word if it is far commoner than the model expects, if its
parts hold together, and if what stands on each side of it varies.
"""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.analysis.pairs import x_log_x
from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.core.compiled import Array
from wenzi.languages import get_language
from wenzi.lm.corpus import Text, TextLike
from wenzi.lm.predict import unigram_logprobs
from wenzi.lm.query import state_size
from wenzi.lm.sentence import follow
from wenzi.lm.trie import MISSING
from wenzi.models import bundle

_MOST_PARTS, _LONGEST = 4, 8
_SURPRISE = 3.0  # log10 of its count over that which the model expects
_COHESION = 0.3  # its count over that of its rarer side, wherever it is cut in two
_COMMON = -2.7  # log10 of the probability of a word that is too common to be part of a new one
_FREEDOM = 0.9  # nats of entropy on each side


class NewWord(NamedTuple):
    text: str
    reading: str  # the likeliest of its parts
    count: int  # type: ignore[assignment]


def discover(
    text: TextLike, lang: str = "zh", model: str | PathLike[str] | None = None, least: int = 3
) -> list[NewWord]:
    """Those that occur at least `least` times, the most surprising first."""
    language = get_language(lang)
    loaded = bundle.load(Path(model) if model else None, lang)
    stored, dictionary = loaded.language_model, loaded.dictionary()
    entries = dictionary.index.entries
    segmenter = Segmenter.of_model(stored, entries, lang)
    unigrams = unigram_logprobs(stored.trie)
    parts = (segmenter.number(block.tobytes().decode()) for block in Text.of(text).blocks())
    cut, found = np.concatenate([[UNKNOWN], *parts, [UNKNOWN] * _MOST_PARTS], dtype=np.int32), []
    for row, count in _free_rows(cut, least):
        steps = follow(stored.trie, np.full(state_size(stored.trie), MISSING), entries.words[row].astype(np.int64))
        surprise = np.log10(count / len(cut)) - sum(score for score, _ in steps) + entries.costs[row].sum()
        word = "".join(texts := [dictionary.text(entry) for entry in row])
        is_whole = max(unigrams[entries.words[row]] - entries.costs[row]) < _COMMON
        may_be_word = is_whole and len(word) <= _LONGEST and word.isalpha()
        if may_be_word and surprise >= _SURPRISE and not dictionary.readings(word):
            reading = " ".join(dictionary.readings(part)[0] for part in texts)
            reading = language.sound_separator.join(reading.split(" "))
            found.append((count * surprise, NewWord(word, reading, count)))
    return list({word.text: word for _, word in sorted(found)}.values())[::-1]


def _free_rows(cut: Array, least: int) -> Iterator[tuple[Array, int]]:
    """Each length is counted only where both of the shorter rows within it are common enough."""
    counts = [np.where(cut == UNKNOWN, 0, np.bincount(cut + 1).astype(np.int32)[cut + 1])]  # of the row at each place
    rows = cut.copy()
    for length in range(2, _MOST_PARTS + 1):
        places = np.flatnonzero((counts[-1][:-1] >= least) & (counts[-1][1:] >= least))
        keys = rows[places].astype(np.int64) << 32 | cut[places + length - 1]
        _, firsts, rows[places], totals = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        counts.append(np.zeros(len(cut), np.int32))
        counts[-1][places], firsts = totals[rows[places]], places[firsts]
        sides = [np.minimum(counts[n - 1][firsts], counts[length - n - 1][firsts + n]) for n in range(1, length)]
        good = (totals >= least) & (totals >= _COHESION * np.max(sides, axis=0))
        places = places[good[rows[places]]]
        for offset in (-1, length):
            good &= _entropies(rows[places], cut[places + offset], totals) >= _FREEDOM
        yield from (
            (cut[first : first + length], int(total)) for first, total in zip(firsts[good], totals[good], strict=True)
        )


def _entropies(rows: Array, neighbours: Array, totals: Array) -> Array:
    """Each edge of a clause counts as a different neighbour."""
    known = neighbours != UNKNOWN
    keys, counts = np.unique(rows[known].astype(np.int64) << 32 | neighbours[known], return_counts=True)
    return np.asarray(np.log(totals) - np.bincount(keys >> 32, x_log_x(counts), len(totals)) / totals)
