"""Merges the references and the user's word lists into the words that a Chinese model may use."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from wenzi.build.sources import Dictionary
from wenzi.build.zh.clean import simplify
from wenzi.build.zh.readings import Pronouncer, Weights
from wenzi.build.zh.references import Reading, References
from wenzi.build.zh.word_list import Listed
from wenzi.text.clauses import EXPRESSION

_FULL_LIST = 50_000  # a word list of this length gets its whole share of the prior, and a shorter one gets less


def assemble(references: References, lists: Listed) -> Dictionary:
    listed = lists.words
    references = _with_characters_of(listed, references)
    words, traditional = _words(references, listed)
    wordfreq, jieba = references.frequencies
    counts = {word: sum(readings.values()) for word, readings in listed.items()}
    parts = [
        (0.5, wordfreq),
        (0.25, jieba),
        (0.25 * min(len(counts) / _FULL_LIST, 1), counts),
        (0.003, dict.fromkeys(references.headwords, 1.0)),
    ]
    prior = np.zeros(len(words))
    for share, frequencies in parts:
        values = np.array([frequencies.get(word, 0.0) for word in words])
        prior += share * values / (values.sum() or 1)
    prior[[word in traditional for word in words]] *= 0.001
    prior += 0.0001 / len(words)
    # A character such as 兙, which is read as two syllables, has every pair of their characters for a rival.
    prior[[any(len(reading) > 1 for reading in references.characters.get(word, ())) for word in words]] += 1e-8
    classes = [lists.classes.get(word) or _class_of(word, references) for word in words]
    pronouncer = Pronouncer(references, dict(zip(words, prior.tolist(), strict=True)), listed)
    units = np.array([name not in ("<phrase>", EXPRESSION) for name in classes])
    return Dictionary(words, prior / prior.sum(), units, classes, pronouncer.pronounce)


def _with_characters_of(listed: Mapping[str, Weights], references: References) -> References:
    """A character that only a word list knows is read as it is there."""
    spelled = (zip(word, reading, strict=True) for word, readings in listed.items() for reading in readings)
    characters: dict[str, dict[Reading, bool]] = {each: {(syllable,): True} for each, syllable in chain(*spelled)}
    return replace(references, characters=characters | references.characters)


def _words(references: References, listed: Mapping[str, Weights]) -> tuple[list[str], set[str]]:
    """All words, and the traditional spellings among them. Those that only a frequency list holds are left out."""
    found = sorted({*references.phrases, *references.characters, *listed}.union(*references.frequencies))
    converted = simplify("\n".join(found)).split("\n")
    traditional = {word for word, simple in zip(found, converted, strict=True) if word != simple}
    traditional -= references.standard | {word for word in references.headwords if set(word) <= references.standard}
    words = {*references.headwords, *listed} | {*references.phrases}.union(*references.frequencies) - traditional
    readable = {word for word in words if all(character in references.characters for character in word)}
    return sorted(readable.union("".join(readable), references.standard, references.gbk)), traditional


def _class_of(word: str, references: References) -> str:
    """Short words, names and idioms are units. A phrase is better counted as its parts, which n-grams then share."""
    tag = references.tags.get(word, "")
    if len(word) == 1:
        return "<character>"
    if tag.startswith("nr"):
        return "<person>"
    if tag == "ns":
        return "<place>"
    return "<word>" if tag == "i" or (len(word) == 2 and word in references.headwords) else "<phrase>"
