"""Chooses among the senses of English words by the statistics of Chinese (Dagan, Itai and Schwall 1991).

A sense is a translation. Each is weighed by how likely it is by itself, and by its strongest tie to a translation of
another word: their mutual information as neighbours in Chinese text. No text with senses is needed.
"""

import numpy as np

from wenzi.lm.batch import score_tokens
from wenzi.lm.vocabulary import UNK
from wenzi.translate.sentences import parts
from wenzi.translate.translator import Translator

TRUST = 0.6
_SENSES = 4


def choose_senses(translator: Translator, text: str, trust: float = TRUST) -> list[tuple[str, list[str]]]:
    """Each word, with its senses from the best. With no `trust` in the context, that is the commonest."""
    tokens, words = translator.read(text)
    senses = [each for part in parts(words) for each in _ranked(translator, words[part], trust)]
    return list(zip(tokens, senses, strict=True))


def _ranked(translator: Translator, words: list[str], trust: float) -> list[list[str]]:
    model, options = translator.general, []
    for own in (translator.senses([word]).items() for word in words):
        known = [item for item in own if item[0] in model.vocabulary.numbers]
        options.append((known or [item for item in own if item[0].isalpha()])[:_SENSES])
    if not any(options):
        return [[] for _ in words]
    senses, scores = zip(*(item for own in options for item in own), strict=True)
    owners = np.repeat(np.arange(len(words)), list(map(len, options)))
    shares = np.power(10, scores) / np.bincount(owners, np.power(10, scores))[owners]
    numbers = np.array([model.vocabulary.numbers.get(sense, UNK) for sense in senses])
    rows = np.stack(np.broadcast_arrays(UNK, numbers[:, None], numbers), axis=2).astype(np.int32)
    logs = score_tokens(model.trie, rows.ravel()).reshape(rows.shape)
    ties = logs[:, :, 2] - logs[:, 0, 1]
    strongest = np.where(owners[:, None] != owners, np.maximum(ties, ties.T) * shares, 0).max(axis=1)
    order = np.argsort(-(scores + trust * strongest), kind="stable")
    return [[senses[each] for each in order if owners[each] == word] for word in range(len(words))]
