"""Fits the weights so that the best translations of some held-out sentences have the highest BLEU."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from scipy.optimize import approx_fprime, minimize

from wenzi.core.compiled import Array
from wenzi.core.parallel import in_threads
from wenzi.learning.lists import Lists
from wenzi.learning.maxent import softmax
from wenzi.lm.batch import score_tokens
from wenzi.lm.vocabulary import BOS, EOS, mark_sentences
from wenzi.translate.english import copy_of
from wenzi.translate.model import Model
from wenzi.translate.training.table import FEATURES, Table
from wenzi.translate.translator import Translator

_SEARCHES, _RIVALS = 4, 40
_SHARPNESS, _STIFFNESS = 4.0, 0.5
_ORDER = 4


def tune(table: Table, make: Callable[[Array], tuple[Model, Array]], pairs: Sequence[tuple[str, str]]) -> Array:
    """`make` gives the model for some weights, and the row of each of its rules. Each search adds to the lists."""
    weights, found = np.array(list(FEATURES.values())), [dict[str, Array]() for _ in pairs]
    for _ in range(_SEARCHES):
        model, rows = make(weights)
        rivals = in_threads(partial(_rivals, Translator(model), table, rows), pairs)
        for own, more in zip(found, rivals, strict=True):
            own |= more
        values = np.array([row for own in found for row in own.values()])
        features, counts = np.split(values, [len(weights)], axis=1)
        weights = _best(np.array(list(map(len, found))), features, counts, weights)
    return weights


def _rivals(translator: Translator, table: Table, rows: Array, pair: tuple[str, str]) -> dict[str, Array]:
    """The features of each translation, and then its counts for BLEU."""
    (tokens, words), right, judges, found = translator.read(pair[0]), _ngrams(pair[1]), translator.judges, {}
    derivations = [derivation for _, derivation in translator.derive(words, _RIVALS)]
    running = np.array([word for each in derivations for word, _ in [*each.leaves(), (EOS, 0)]], np.int32)
    owners, scores = np.cumsum(running == EOS) - (running == EOS), []
    for trie, own in ((judges.own, running), (judges.general, judges.numbers[running])):
        scores.append(np.bincount(owners, score_tokens(trie, marked := mark_sentences(own))[marked != BOS]))
    for derivation, *judged in zip(derivations, *scores, strict=True):
        text = "".join(derivation.texts(list(map(copy_of, tokens)), translator.model.vocabulary.words))
        patterns, rules = np.array([(node.pattern, node.rule) for node in derivation.nodes()]).T
        matches = np.bincount(list(map(len, (_ngrams(text) & right).elements())), minlength=_ORDER + 1)[1:]
        counts = [*matches, *np.maximum(len(text) - np.arange(_ORDER), 0), len(pair[1])]
        found[text] = np.concatenate(
            [table.analysis[patterns].sum(0), table.transfer[rows[rules]].sum(0), judged, counts]
        )
    return found


def _ngrams(text: str) -> Counter[str]:
    return Counter(text[start : start + n] for n in range(1, _ORDER + 1) for start in range(len(text) - n + 1))


def bleu(counts: Array) -> float:
    """From the matches and the n-grams of each order, and the length of the references."""
    precision = np.log((counts[:_ORDER] + 1e-9) / (counts[_ORDER:-1] + 1e-9)).mean()
    return float(100 * np.exp(precision + min(1 - counts[-1] / max(counts[_ORDER], 1), 0)))


def _best(sizes: Array, features: Array, counts: Array, start: Array) -> Array:
    """It is the expected counts that are scored, which makes BLEU smooth. A penalty keeps each step short.

    The language models keep their weights. The general one may have seen these very sentences, and would be overrated.
    """
    lists = Lists.of_dense(sizes, np.zeros(len(counts)), np.zeros(len(counts)), features)

    def loss(weights: Array) -> tuple[float, Array]:
        shares = softmax(lists, _SHARPNESS * features @ weights)[1]
        totals = shares @ counts
        gains = counts @ approx_fprime(totals, bleu, 1e-3)
        gains -= lists.spread(np.add.reduceat(shares * gains, lists.bounds[:-1]))
        moved = weights - start
        return _STIFFNESS * moved @ moved - bleu(totals), 2 * _STIFFNESS * moved - _SHARPNESS * (
            shares * gains
        ) @ features

    bounds = [(None, None)] * (len(start) - 2) + [(weight, weight) for weight in start[-2:]]
    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 40}).x)
