"""Chooses the language model's words, and makes the lexicon that leads to them.

A word of the model is a spelling with its reading. Rarer words stand for their class, which also gives the others a way
to back off by their part of speech. Very rare katakana words are spelled out, so that the model can spell new ones.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from wenzi.build.arrays import word_arrays
from wenzi.build.ja import analysis as kinds
from wenzi.build.ja.analysis import Word
from wenzi.build.ja.numbers import number_entries
from wenzi.build.ja.readings import other_readings
from wenzi.channels.kana.channel import SOUNDS
from wenzi.channels.kana.romaji import morae
from wenzi.core.compiled import Array
from wenzi.lexicon.table import Entry, Role
from wenzi.lm.vocabulary import EOS, Vocabulary, mark_sentences
from wenzi.text.clauses import BREAK, LATIN, NUMBER
from wenzi.text.kana import katakana

Analysed = tuple[float, list[Word], Array]  # a weight, and what `analyse` gives

_SPELLED_OUT = 2  # a katakana word is, if it is seen at most this often
_BY_CLASS, _MOST_BY_CLASS = 2.0, 0.003  # a frequent word's share of its class, beside a rare one's, and at most
_TRUST_IN_CLASS = 0.5  # A class foretells its words less well than its n-grams say.
_MARKS = {"。": BREAK, "！": BREAK, "？": BREAK, "『": "「", "』": "」"}
_PIECES = {
    mora: Word(katakana(mora), mora, kinds.KATAKANA) for mora in SOUNDS if kinds.IS_KATAKANA("ア" + katakana(mora))
}
_ALWAYS = [*_PIECES.values(), *(Word(mark, mark, kinds.MARK) for mark in "、「」（）・")]


def choose_words(
    texts: Sequence[Analysed], dictionary: Mapping[Word, float], listed: Mapping[Word, float], size: int
) -> dict[str, Array]:
    """`dictionary` has the frequency of each word's spelling. A listed word is at least as frequent as it is listed."""
    seen, shares = _count(texts)
    priors = _priors(seen, {word: 0.0 for word in shares if word.reading} | dict(dictionary))
    words = _one_class_each([*_ALWAYS, *sorted(shares, key=lambda word: -shares[word]), *dictionary, *listed])
    shares, seen, priors = (_summed(table, words) for table in (shares, seen, priors))
    for word, frequency in _summed(listed, words).items():
        priors[word] = max(priors[word], frequency)
    frequent = sorted((word for word in shares if word.reading and seen[word] > _SPELLED_OUT), key=lambda w: -shares[w])
    chosen = sorted({*_ALWAYS, *frequent[:size]}, key=lambda word: (word.reading, word.text))  # homophones side by side
    classes = sorted({kinds.NOUN, "<other>", *(word.kind for word in words.values())} - {NUMBER, LATIN, kinds.MARK})
    vocabulary = Vocabulary.of([NUMBER, LATIN, *classes, *map(_name, chosen)])
    own = {word: vocabulary.numbers[_name(word)] for word in chosen}

    def number(word: Word) -> int:
        return own.get(word) or vocabulary.numbers[word.kind]

    def numbers(word: Word) -> list[int]:
        spelled = word not in own and word.kind == kinds.KATAKANA and seen[word] <= _SPELLED_OUT
        return [own[_PIECES[mora]] for mora in morae(word.reading)] if spelled and word.reading else [number(word)]

    masses = {
        word: priors[word] + shares[word] * (word not in own or not priors[word]) + 1e-10 for word in words.values()
    }
    prior = np.bincount(list(map(number, masses)), list(masses.values()), len(vocabulary)) + 1e-7

    def entries() -> Iterator[Entry]:
        for name in (BREAK, NUMBER, LATIN):
            yield Entry((name,), vocabulary.numbers[name], 0.0, "")
        yield from number_entries(vocabulary.numbers[NUMBER])
        for mark, name in _MARKS.items():
            yield Entry((mark,), vocabulary.numbers[name], 0.0, mark, role=Role.LEADS if mark == "『" else Role.FOLLOWS)
        for mora in _PIECES:
            yield Entry((mora,), vocabulary.numbers["<other>"], 3.0, mora, role=Role.FOLLOWS)
        for word, mass in masses.items():
            ways = [(own[word], 1.0)] if word in own else []
            if word.reading and word.kind != kinds.MARK and not (ways and word.kind == kinds.PARTICLE):
                by_class = (_BY_CLASS * shares[word] if ways else mass) / prior[vocabulary.numbers[word.kind]]
                if by_class:
                    ways.append((vocabulary.numbers[word.kind], _TRUST_IN_CLASS * min(by_class, _MOST_BY_CLASS)))
            yield from _entries(word, ways)

    by_weight = defaultdict(list)
    for weight, local, tokens in texts:
        by_weight[weight].append(_renumber(tokens, [numbers(words[_key(word)]) for word in local]))
    cuts = {weight: _sentences(np.concatenate(parts), vocabulary) for weight, parts in by_weight.items()}
    return word_arrays(vocabulary, prior, cuts, entries())


def in_vocabulary(texts: Sequence[Analysed], vocabulary: Vocabulary) -> Array:
    """Some texts as sentences of a model's words. A word that the model lacks counts as its class."""

    def numbers(word: Word) -> list[int]:
        names = (_name(word) if word.reading else word.kind, word.kind, kinds.NOUN)
        return [next(vocabulary.numbers[name] for name in names if name in vocabulary.numbers)]

    parts = [_renumber(tokens, list(map(numbers, words))) for _, words, tokens in texts]
    return _sentences(np.concatenate(parts), vocabulary)


def _key(word: Word) -> tuple[str, str]:
    return word.text, word.reading or word.kind


def _name(word: Word) -> str:
    """Kana say how they are read."""
    return word.text if katakana(word.text) == katakana(word.reading) else f"{word.text}/{word.reading}"


def _count(texts: Sequence[Analysed]) -> tuple[dict[Word, float], dict[Word, float]]:
    """How often each word is seen, and its weighted share of the text."""
    seen, weighted = defaultdict[Word, float](float), defaultdict[Word, float](float)
    for weight, words, tokens in texts:
        for word, count in zip(words, np.bincount(tokens, minlength=len(words)).tolist(), strict=True):
            seen[word] += count
            weighted[word] += weight * count
    total = sum(weighted.values())
    return seen, {word: count / total for word, count in weighted.items()}


def _priors(seen: Mapping[Word, float], dictionary: Mapping[Word, float]) -> dict[Word, float]:
    """A spelling's frequency is shared among its readings much as the text shares it."""
    totals, senses, frequencies = Counter[str](), Counter[str](), defaultdict[str, float](float)
    for word, frequency in dictionary.items():
        totals[word.text] += int(seen.get(word, 0))
        senses[word.text] += 1
        frequencies[word.text] = max(frequencies[word.text], frequency)

    def share(word: Word) -> float:
        extra = 0.5 + 0.003 * totals[word.text]
        return (seen.get(word, 0) + extra) / (totals[word.text] + extra * senses[word.text])

    return {word: frequencies[word.text] * share(word) for word in dictionary}


def _one_class_each(words: Sequence[Word]) -> dict[tuple[str, str], Word]:
    """The first of each spelling and reading."""
    return {_key(word): word for word in reversed(words)}


def _summed(table: Mapping[Word, float], words: Mapping[tuple[str, str], Word]) -> dict[Word, float]:
    """Any word that the table lacks has zero."""
    sums = defaultdict[Word, float](float)
    for word, value in table.items():
        sums[words[_key(word)]] += value
    return sums


def _entries(word: Word, ways: list[tuple[int, float]]) -> Iterator[Entry]:
    """Each way is a word of the model, and this word's probability given that."""
    others = (
        other_readings(word.text, word.reading, word.kind == kinds.COUNTER, word.kind == kinds.SUFFIX) if ways else ()
    )
    for reading, share in [(word.reading, 1.0), *others]:
        for number, probability in ways if share == 1 else ways[:1]:
            yield Entry(tuple(morae(reading)), number, -math.log10(share * probability), word.text, role=_role(word))


def _role(word: Word) -> Role:
    """How it joins its neighbours in a phrase."""
    if word.kind == kinds.PREFIX or word.text in "「（":
        return Role.LEADS
    if word.kind == kinds.NUMERAL or _PIECES.get(word.reading) == word:
        return Role.RUNS_ON
    helping = ":" in word.kind and word.text == word.reading and len(word.text) <= 3  # such as する and いる
    if helping or word.kind in (kinds.PARTICLE, kinds.SUFFIX, kinds.COUNTER, kinds.MARK):
        return Role.FOLLOWS
    return Role.NONE


def _renumber(tokens: Array, numbers: list[list[int]]) -> Array:
    """Each token becomes a row of numbers."""
    sizes, flat = np.array(list(map(len, numbers))), np.array([each for row in numbers for each in row], np.int32)
    stops, lengths = np.cumsum(sizes)[tokens], sizes[tokens]
    return np.asarray(flat[np.repeat(stops - np.cumsum(lengths), lengths) + np.arange(lengths.sum())])


def _sentences(tokens: Array, vocabulary: Vocabulary) -> Array:
    """A run of breaks, numbers or Latin words is one."""
    marks = [EOS, vocabulary.numbers[NUMBER], vocabulary.numbers[LATIN]]
    before = np.append(np.int32(EOS), tokens[:-1])
    return mark_sentences(tokens[~((tokens == before) & np.isin(tokens, marks))])
