"""Merges the references and the user's word lists into the words that a Chinese model may use."""

from collections.abc import Mapping

import numpy as np
from opencc import OpenCC

from wenzi.build.dictionary import Dictionary
from wenzi.build.zh.readings import Pronouncer, Weights
from wenzi.build.zh.references import References

_FULL_LIST = 50_000  # a word list of this length gets its whole share of the prior, and a shorter one gets less


def assemble(references: References, listed: Mapping[str, Weights]) -> Dictionary:
    words = _simplified_words(references, listed)
    wordfreq, jieba = references.frequencies
    counts = {word: sum(readings.values()) for word, readings in listed.items()}
    parts = [
        (0.5, wordfreq),
        (0.25, jieba),
        (0.25 * min(len(counts) / _FULL_LIST, 1), counts),
        (0.003, dict.fromkeys(references.headwords, 1.0)),
        (0.0001, dict.fromkeys(words, 1.0)),
    ]
    prior = np.zeros(len(words))
    for share, frequencies in parts:
        values = np.array([frequencies.get(word, 0.0) for word in words])
        prior += share * values / (values.sum() or 1)
    classes = [_class_of(word, references) for word in words]
    pronouncer = Pronouncer(references, dict(zip(words, prior.tolist(), strict=True)), listed)
    units = np.array([name != "<phrase>" for name in classes])
    return Dictionary(words, prior / prior.sum(), units, classes, pronouncer.pronounce)


def _simplified_words(references: References, listed: Mapping[str, Weights]) -> list[str]:
    """The frequency lists hold traditional spellings too, which would only crowd the candidates."""
    trusted = {*references.headwords, *listed}
    doubtful = sorted({*references.phrases}.union(*references.frequencies))
    converted = OpenCC("t2s").convert("\n".join(doubtful)).split("\n")
    words = trusted | {word for word, simple in zip(doubtful, converted, strict=True) if word == simple}
    readable = {word for word in words if all(character in references.characters for character in word)}
    return sorted(readable.union("".join(readable), references.standard, references.gbk))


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
