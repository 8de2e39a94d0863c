"""What every second pass does with whole lines."""

from collections.abc import Callable, Iterator, Sequence

from wenzi.pipeline.converter import Converter
from wenzi.pipeline.ranking import Line, Piece, Ranked, rank

Judge = Callable[[Sequence[Line]], list[list[Ranked]]]  # gives some conversions of each line, best first
_LONGEST = 40  # characters that are judged together
_CONTEXT = 400


def rank_again(converter: Converter, judge: Judge, lines: Sequence[Line], n: int) -> list[list[Ranked]]:
    """As `ranking.rank`. A long line is judged a part at a time, and has only its first candidate changed."""
    plain = rank(converter, lines, n)
    parts = [list(_parts(listed[0].pieces)) for listed in plain]
    short = [number for number, own in enumerate(parts) if len(own) == 1 and len(plain[number][0].text) <= _LONGEST]
    judged = dict(zip(short, judge([lines[number] for number in short]) if short else [], strict=True))
    for number, listed in enumerate(plain):
        best = judged.get(number) or [_joined(judge, parts[number], lines[number][1], listed[0])]
        texts, last = {each.text for each in best}, best[-1].cost
        others = [each._replace(cost=max(each.cost, last)) for each in listed if each.text not in texts]
        listed[:] = [*best, *others][:n]
    return plain


def rivals_of(converter: Converter, first: Ranked, others: Sequence[Ranked]) -> list[Ranked]:
    """Those that keep each word of the user's own that the first has."""
    own = {piece.entry for piece in first.pieces if converter.dictionary.is_added(piece.entry)}
    return [each for each in others if not own or own <= {piece.entry for piece in each.pieces}]


def _joined(judge: Judge, parts: list[list[Piece]], context: str, plain: Ranked) -> Ranked:
    pieces: list[Piece] = []
    for part in parts:
        if len(part[0].text) <= _LONGEST:
            part = judge([("".join([piece.keys for piece in part]), context)])[0][0].pieces
        pieces += part
        context = context[-_CONTEXT:] + "".join([piece.text for piece in part])
    return plain._replace(text="".join([piece.text for piece in pieces]), pieces=pieces)


def _parts(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """A part ends after punctuation if it is long enough, and else when it is too long."""
    part, size = list[Piece](), 0
    for piece in pieces:
        if size + len(piece.text) > _LONGEST and part:
            yield part
            part, size = [], 0
        part.append(piece)
        size += len(piece.text)
        if size > _LONGEST // 4 and piece.text in tuple("，。？！；、"):
            yield part
            part, size = [], 0
    yield from [part] if part else []
