"""A pretrained network's score for each path."""

import os
from collections.abc import Sequence
from functools import cache

from wenzi.pipeline.language import NeuralModel
from wenzi.pipeline.nbest import CHANNEL, HISTORY, TONES, USER, NBest, Path
from wenzi.pipeline.rescoring import Depth
from wenzi.rescore.neural import causal, masked
from wenzi.rescore.neural.network import Network
from wenzi.search.viterbi import Beam
from wenzi.text.script import Script

_CONTEXT = 40  # The network sees so many characters before the line.
_LONGEST_TEXT = 120  # Time and memory grow with the square of the length, so a longer clause is left as it is.
_load = cache(Network)


class NeuralRescorer:
    """The network takes over a share of the language scores. It only compares paths, so the first one gets 0."""

    name = "neural"
    depth = Depth(20, 3.0, Beam(48, 5.0))
    is_slow = True

    def __init__(self, model: NeuralModel, script: Script) -> None:
        self._model, self._script = model, script
        self._network = _load(os.path.expanduser(model.name))  # noqa: PTH111

    def score(self, lists: Sequence[NBest]) -> list[list[float]]:
        return list(map(self._score_list, lists))

    def _score_list(self, nbest: NBest) -> list[float]:
        network, paths = self._network, nbest.paths
        before = self._script.as_in_lexicon(nbest.context[-_CONTEXT:])
        context, *texts = network.encode([before, *(path.text for path in paths)])
        longest = max(map(len, texts))
        if not all(texts) or longest > min(_LONGEST_TEXT, network.longest - len(context)):
            return [0.0] * len(paths)
        gains = (masked if network.is_masked else causal).compare(network, context, texts).tolist()
        share, first_score = 1 - self._model.first_pass_weight, _language_score(paths[0])
        return [
            self._model.weight * gain - share * (_language_score(path) - first_score)
            for path, gain in zip(paths, gains, strict=True)
        ]


def _language_score(path: Path) -> float:
    return sum(score for name, score in path.scores.items() if name not in (CHANNEL, TONES, USER, HISTORY))
