"""Learns the weights of the integrated score from utterances whose text is known."""

from collections.abc import Sequence
from copy import copy

import numpy as np
from rapidfuzz.distance import Levenshtein

from wenzi.channels.speech.heard import Heard
from wenzi.core.errors import WenziError
from wenzi.learning.lists import Lists
from wenzi.learning.margin import Margin, MarginLearner
from wenzi.speech.typewriter import RIVALS, Typewriter, Weights

_SEARCHES, _ROUNDS = 3, 10  # the search depends on the weights, so each adds to the lists
_MARGIN = Margin(margin=1.0, softness=2.0, rate=0.1, decay=0.3)
_LEAST = 0.02  # of the weights that the search uses


def train(typewriter: Typewriter, examples: Sequence[tuple[Heard, str, str]]) -> Weights:
    """Each example is what was heard, the text before it, and the right text. It starts from the typewriter's own."""
    if not examples:
        raise WenziError("there is nothing to learn from; give utterances with their text")
    typewriter, weights = copy(typewriter), np.array(typewriter.weights, np.float32)
    found = [dict[str, Weights]() for _ in examples]
    for _ in range(_SEARCHES):
        for own, (heard, context, _) in zip(found, examples, strict=True):
            own |= {each.text: each.terms for each in typewriter.transcribe(heard, RIVALS, context)}
        lists, learner = _lists(found, [text for *_, text in examples]), MarginLearner(weights, _MARGIN)
        for number in range(_ROUNDS):
            learner.learn(lists, number)
        weights[[0, 2]] = np.maximum(weights[[0, 2]], _LEAST)
        typewriter.weights = Weights._make(round(float(each), 4) for each in weights / weights[2])
    return typewriter.weights


def _lists(found: list[dict[str, Weights]], texts: list[str]) -> Lists:
    rights = ("".join(filter(str.isalnum, text)) for text in texts)
    errors = [Levenshtein.distance(text, right) for own, right in zip(found, rights, strict=True) for text in own]
    terms = np.array([each for own in found for each in own.values()])
    return Lists.of_dense(np.array(list(map(len, found))), np.array(errors), np.zeros(len(terms)), terms)
