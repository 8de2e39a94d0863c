"""The best conversions of a line, with a neural model's say."""

from collections.abc import Iterator
from functools import cache

from wenzi.converter import Converter
from wenzi.ranking import Line, Piece, Ranked, rank, search_lines
from wenzi.rescore.neural import causal, masked
from wenzi.rescore.neural.network import Network
from wenzi.search.viterbi import Beam

_CONTENDERS, _CLOSENESS, _BEAM = 20, 3.0, Beam(48, 5.0)  # a line with no rival so close is not shown to the network
_CONTEXT = 32  # characters
_LONGEST = 40  # characters that are judged together
_LANGUAGE, _NETWORK = 0.48, 0.53  # the weights of the first pass's language score and of the network's; typing has 1
_load = cache(Network)


class Rescorer:
    def __init__(self, converter: Converter, name: str) -> None:
        self._converter, self._network = converter, _load(name)

    def rank(self, line: Line, n: int) -> list[Ranked]:
        """As `ranking.rank`. A long line is judged a part at a time, and has only its first candidate changed."""
        [plain] = rank(self._converter, [line], n)
        parts = list(_parts(plain[0].pieces))
        judged = self._judged(line) if len(parts) < 2 else [self._joined(parts, line[1], plain[0])]
        texts, last = {each.text for each in judged}, judged[-1].cost
        return [*judged, *(each._replace(cost=max(each.cost, last)) for each in plain if each.text not in texts)][:n]

    def _joined(self, parts: list[str], context: str, plain: Ranked) -> Ranked:
        pieces: list[Piece] = []
        for keys in parts:
            best = self._judged((keys, context))[0]
            pieces += best.pieces
            context = context[-_CONTEXT:] + best.text
        return plain._replace(text="".join([piece.text for piece in pieces]), pieces=pieces)

    def _judged(self, line: Line) -> list[Ranked]:
        converter, network = self._converter, self._network
        wanted = converter.wanted(_CONTENDERS, _CLOSENESS, _CONTENDERS, _CLOSENESS)
        [[first, *others]] = search_lines(converter, [line], wanted, _BEAM)
        own = {piece.entry for piece in first.pieces if converter.dictionary.is_added(piece.entry)}  # the user's stay
        rivals = [
            each for each in others if each.cost <= first.cost + _CLOSENESS and own <= {p.entry for p in each.pieces}
        ]
        if not rivals or len(first.text) > 2 * _LONGEST:
            return [first]
        context, *texts = network.encode(
            [converter.script.read(line[1][-_CONTEXT:]), first.text, *(each.text for each in rivals)]
        )
        if not all(texts) or len(context) + max(map(len, texts)) > network.longest:
            return [first]
        gains = (masked if network.is_masked else causal).compare(network, context, texts).tolist()

        def cost(each: Ranked, gain: float) -> float:
            typing = each.typing - first.typing
            return first.cost + typing + _LANGUAGE * (each.cost - first.cost - typing) - _NETWORK * gain

        return sorted(each._replace(cost=cost(each, gain)) for each, gain in zip([first, *rivals], gains, strict=True))


def _parts(pieces: list[Piece]) -> Iterator[str]:
    """The keys of each. A part ends after punctuation if it is long enough, and else when it is too long."""
    keys, size = "", 0
    for piece in pieces:
        if size + len(piece.text) > _LONGEST and keys:
            yield keys
            keys, size = "", 0
        keys, size = keys + piece.keys, size + len(piece.text)
        if size > _LONGEST // 4 and piece.text in tuple("，。？！；、"):
            yield keys
            keys, size = "", 0
    yield from [keys] if keys else []
