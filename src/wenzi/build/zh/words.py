"""Chooses the language model's words, cuts the corpus into them, and makes the lexicon that leads to them.

Frequent words stand for themselves. Every other word stays in the lexicon and stands for its class, at the cost of
its share of that class, so a word that the corpus lacks can still be typed.
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from wenzi.build.dictionary import Dictionary
from wenzi.build.progress import Track
from wenzi.build.segment import UNKNOWN, Segmenter
from wenzi.build.words import mark_sentences, word_arrays
from wenzi.compiled import Array
from wenzi.lexicon.table import Entry
from wenzi.lm.vocabulary import UNK, Vocabulary
from wenzi.parallel import Spread
from wenzi.text.clauses import BREAK, STAND_INS

SYMBOLS = {**STAND_INS, "\n": BREAK}  # what cleaned text holds besides words
_SYMBOL_PRIOR = (0.005, 0.005, 0.1)


def choose_words(
    dictionary: Dictionary, texts: Mapping[float, str], size: int, track: Track, spread: Spread
) -> dict[str, Array]:
    """From cleaned texts, by weight: the vocabulary, its prior, each text's tokens, and the arrays of the lexicon."""
    cuts, frequencies = _segment(dictionary, texts, track, spread)
    ranked = np.argsort(-frequencies, kind="stable")[:size]
    chosen = np.zeros(len(dictionary.words), bool)
    chosen[ranked] = frequencies[ranked] > 0
    pronunciations = [dictionary.pronounce(word) for word in track(dictionary.words, "Reading words")]

    # Homophones get neighbouring numbers, so that the search finds their bigrams side by side.
    by_sound = sorted(np.flatnonzero(chosen), key=lambda word: max(pronunciations[word], key=lambda p: p.probability))
    own_words = [dictionary.words[word] for word in by_sound]
    vocabulary = Vocabulary.of([*SYMBOLS.values(), *sorted(set(dictionary.classes)), *own_words])
    names = [*np.where(chosen, dictionary.words, dictionary.classes).tolist(), *SYMBOLS.values()]
    numbers = np.array([vocabulary.numbers[name] for name in names], np.int32)

    masses = np.append(dictionary.prior + frequencies * ~chosen, _SYMBOL_PRIOR)
    prior = np.bincount(numbers, masses)
    shares = (masses / prior[numbers]).tolist()

    def entries() -> Iterator[Entry]:
        for symbol in SYMBOLS.values():
            yield Entry((symbol,), vocabulary.numbers[symbol], 0.0, "")
        for word, number, share, readings in zip(
            dictionary.words, numbers.tolist(), shares, pronunciations, strict=False
        ):
            for sounds, probability, tones in readings:
                yield Entry(sounds, number, -math.log10(share * probability), word, tones)

    renumbered = (np.where(cut == UNKNOWN, UNK, numbers[cut]) for cut in cuts)
    return word_arrays(vocabulary, prior, dict(zip(texts, map(mark_sentences, renumbered), strict=True)), entries())


def _segment(
    dictionary: Dictionary, texts: Mapping[float, str], track: Track, spread: Spread
) -> tuple[list[Array], Array]:
    """Cut by the prior, and then again by the prior and the first cut's frequencies together."""
    size = len(dictionary.words)
    units = np.append(np.flatnonzero(dictionary.units), size + np.arange(len(SYMBOLS))).astype(np.int32)
    spellings = [*dictionary.words, *SYMBOLS]
    segmenter = Segmenter({spellings[unit]: unit for unit in units.tolist()})
    frequencies = np.zeros(size)
    for description in ("Segmenting", "Segmenting again"):
        weights = np.append(dictionary.prior + frequencies, _SYMBOL_PRIOR)
        cuts = [segmenter.cut(text, weights, spread) for text in track(list(texts.values()), description)]
        counts = [np.bincount(cut[cut != UNKNOWN], minlength=size)[:size] for cut in cuts]
        frequencies = np.average(counts, axis=0, weights=list(texts))
        frequencies /= frequencies.sum() or 1
    return cuts, frequencies
