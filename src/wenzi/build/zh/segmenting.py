"""Chooses the language model's words, cuts the corpus into them, and makes the lexicon that leads to them.

Frequent words stand for themselves. Every other word stays in the lexicon and stands for its class, at the cost of
its share of that class, so a word that the corpus lacks can still be typed.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from wenzi.analysis.segmenting.optimising import joined, useless
from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.build.arrays import word_arrays
from wenzi.build.progress import Track
from wenzi.build.recipe import Recipe
from wenzi.build.sources import Dictionary
from wenzi.build.zh.names import Names, spell_names
from wenzi.core.compiled import Array
from wenzi.core.parallel import Spread
from wenzi.languages.zh import LANGUAGE
from wenzi.lexicon.table import Entry
from wenzi.lm.vocabulary import UNK, Vocabulary, mark_sentences
from wenzi.text.clauses import BREAK, STAND_INS

SYMBOLS = {**STAND_INS, "\n": BREAK}  # what cleaned text holds besides words
_MOST_ADDED = 5000  # words, in one round of optimisation
_SYMBOL_PRIOR = (0.005, 0.005, 0.1)
_NAME_PRIOR = 1e-4
_HALVED_SHARE = 0.0125


def choose_words(
    dictionary: Dictionary, names: Names, texts: Mapping[float, str], recipe: Recipe, track: Track, spread: Spread
) -> dict[str, Array]:
    """From cleaned texts, by weight: the vocabulary, its prior, each text's tokens, and the arrays of the lexicon."""
    frequencies = np.zeros(len(dictionary.words))
    for number in range(recipe.optimise + 2):  # first by the prior, and then by it and the last cut's frequencies
        tracked = track(list(texts.values()), "Segmenting again" if number else "Segmenting")
        cuts = _segment(dictionary, frequencies, tracked, spread)
        counts = np.array([np.bincount(cut[cut != UNKNOWN], minlength=len(frequencies) + len(SYMBOLS)) for cut in cuts])
        frequencies = np.average(counts[:, : -len(SYMBOLS)], axis=0, weights=list(texts))
        frequencies /= frequencies.sum() or 1
        if 0 < number <= recipe.optimise:
            dictionary, frequencies = _revised(dictionary, frequencies, np.concatenate(cuts))
    ranked = np.argsort(-frequencies, kind="stable")[: recipe.vocabulary]
    chosen = np.zeros(len(dictionary.words), bool)
    chosen[ranked] = frequencies[ranked] > 0
    pronunciations = [dictionary.pronounce(word) for word in track(dictionary.words, "Reading words")]

    # Homophones get neighbouring numbers, so that the search finds their bigrams side by side.
    by_sound = sorted(np.flatnonzero(chosen), key=lambda word: max(pronunciations[word], key=lambda p: p.probability))
    own_words = [dictionary.words[word] for word in by_sound]
    vocabulary = Vocabulary.of([*SYMBOLS.values(), *sorted({*dictionary.classes, *names.classes}), *own_words])
    tokens_of_words = [*np.where(chosen, dictionary.words, dictionary.classes).tolist(), *SYMBOLS.values()]
    numbers = np.array([vocabulary.numbers[token] for token in tokens_of_words], np.int32)

    masses = np.append(dictionary.prior + frequencies * ~chosen, _SYMBOL_PRIOR)
    prior = np.bincount(numbers, masses)
    prior[[vocabulary.numbers[name] for name in names.classes]] = _NAME_PRIOR
    shares = (masses / prior[numbers]).tolist()

    def entries() -> Iterator[Entry]:
        for symbol in SYMBOLS.values():
            yield Entry((symbol,), vocabulary.numbers[symbol], 0.0, "")
        for word, number, share, readings in zip(
            dictionary.words, numbers.tolist(), shares, pronunciations, strict=False
        ):
            for sounds, probability, tones in readings:
                yield Entry(sounds, number, -math.log10(share * probability), word, tones)
        yield from names.entries(vocabulary)

    is_person = numbers == vocabulary.numbers.get("<person>")
    given_sizes = np.zeros(len(numbers), np.int8)
    given_sizes[is_person] = [names.given_size(dictionary.words[word]) for word in np.flatnonzero(is_person)]

    halves = _halves(dictionary.words)

    def tokens_of(whole: Array) -> Array:
        cut = _with_some_halved(whole, halves)
        tokens = np.where(cut == UNKNOWN, UNK, numbers[cut])
        return mark_sentences(spell_names(tokens, given_sizes[cut], vocabulary))

    tokens = dict(zip(texts, map(tokens_of, cuts), strict=True))
    return word_arrays(vocabulary, prior, tokens, entries(), LANGUAGE.tone_count)


def _segment(dictionary: Dictionary, frequencies: Array, texts: Iterable[str], spread: Spread) -> list[Array]:
    weights = np.append((dictionary.prior + frequencies) * dictionary.units, _SYMBOL_PRIOR)
    segmenter = Segmenter.of_words([*dictionary.words, *SYMBOLS], weights)
    return [segmenter.number(text, spread) for text in texts]


def _halves(words: Sequence[str]) -> Array:
    """For each word of two characters, the numbers of those. All other words, and the symbols, have `UNKNOWN`."""
    numbers = {word: number for number, word in enumerate(words) if len(word) == 1}
    halves = np.full((len(words) + len(SYMBOLS), 2), UNKNOWN, np.int32)
    for number, word in enumerate(words):
        if len(word) == 2:
            halves[number] = numbers[word[0]], numbers[word[1]]
    return halves


def _with_some_halved(cut: Array, halves: Array) -> Array:
    """People sometimes commit the first character of a word by itself. The model must know that 想 follows 不."""
    is_chosen = np.random.default_rng(0).random(len(cut), np.float32) < _HALVED_SHARE
    places = np.flatnonzero(is_chosen & (halves[cut, 0] != UNKNOWN))
    firsts, seconds = halves[cut[places]].T
    cut = cut.copy()
    cut[places] = firsts
    return np.insert(cut, places + 1, seconds)


def _revised(dictionary: Dictionary, frequencies: Array, cut: Array) -> tuple[Dictionary, Array]:
    """Pairs that belong together become units. Units that save nothing cease to be, and can still be typed."""
    words, cut = dictionary.words, np.where(cut < len(dictionary.words), cut, UNKNOWN)
    counts = np.bincount(cut[cut != UNKNOWN], minlength=len(words))
    added, dropped = joined(words, cut, _MOST_ADDED), useless(words, counts)
    new = sorted(added.keys() - words)
    shares = np.array([added.get(word, 0) for word in words + new]) / counts.sum()
    kept = dictionary.units & ((counts == 0) | [word not in dropped for word in words])
    larger = dictionary._replace(
        words=words + new,
        prior=np.pad(dictionary.prior, (0, len(new)), constant_values=dictionary.prior.min()),
        units=np.pad(kept, (0, len(new))) | (shares > 0),
        classes=dictionary.classes + ["<phrase>"] * len(new),
    )
    return larger, np.pad(frequencies, (0, len(new))) + shares
