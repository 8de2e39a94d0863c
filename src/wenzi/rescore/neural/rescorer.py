"""The best conversions of a line, with a neural model's say."""

from collections.abc import Sequence
from functools import cache

from wenzi.pipeline.converter import Converter
from wenzi.pipeline.ranking import Line, Ranked, search_lines
from wenzi.rescore.lines import rivals_of
from wenzi.rescore.neural import causal, masked
from wenzi.rescore.neural.network import Network
from wenzi.search.viterbi import Beam

_CONTENDERS, _CLOSENESS, _BEAM = 20, 3.0, Beam(48, 5.0)  # a line with no rival so close is not shown to the network
_CONTEXT = 32  # characters
_WEIGHTS = {
    "zh": (0.48, 0.53),
    "ja": (0.66, 0.35),
}  # of the first pass's language score and the network's; typing has 1
_load = cache(Network)


class Rescorer:
    def __init__(self, converter: Converter, name: str) -> None:
        self._converter, self._network = converter, _load(name)

    def judge(self, lines: Sequence[Line]) -> list[list[Ranked]]:
        return list(map(self._judged, lines))

    def _judged(self, line: Line) -> list[Ranked]:
        converter, network = self._converter, self._network
        wanted = converter.wanted(_CONTENDERS, _CLOSENESS, _CONTENDERS, _CLOSENESS)
        [[first, *others]] = search_lines(converter, [line], wanted, _BEAM)
        rivals = [each for each in rivals_of(converter, first, others) if each.cost <= first.cost + _CLOSENESS]
        if not rivals:
            return [first]
        context, *texts = network.encode(
            [converter.script.read(line[1][-_CONTEXT:]), first.text, *(each.text for each in rivals)]
        )
        if not all(texts) or len(context) + max(map(len, texts)) > network.longest:
            return [first]
        gains = (masked if network.is_masked else causal).compare(network, context, texts).tolist()

        language, trust = _WEIGHTS[converter.lang]

        def cost(each: Ranked, gain: float) -> float:
            typing = each.typing - first.typing
            return first.cost + typing + language * (each.cost - first.cost - typing) - trust * gain

        return sorted(each._replace(cost=cost(each, gain)) for each, gain in zip([first, *rivals], gains, strict=True))
