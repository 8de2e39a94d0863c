"""The best conversions of whole lines."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wenzi.core.limits import check_keys
from wenzi.lexicon.dictionary import Dictionary
from wenzi.pipeline.converter import Converter
from wenzi.pipeline.decoder import cut, decode, new_search, no_spans
from wenzi.search.astar import Step, Wanted
from wenzi.search.viterbi import Beam

_MAX_HYPOTHESES = 100_000  # a beam is widened for a long list only up to this many in a line
_SHORT = 16  # keys, up to which it is also widened if the list ends outside it
_NEEDED = 1.0  # a correction is, if it costs the best path less than this

Line = tuple[str, str]  # keys, and the text before them


class Piece(NamedTuple):
    """One word of a conversion."""

    text: str
    keys: str
    entry: int


class Ranked(NamedTuple):
    cost: float
    text: str
    pieces: list[Piece]
    typing: float  # its part of the cost


def pieces_of(dictionary: Dictionary, typed: str, steps: Sequence[Step]) -> list[Piece]:
    return [Piece(dictionary.text(entry) or typed[low:high], typed[low:high], entry) for low, high, entry, _ in steps]


def rank(converter: Converter, lines: Sequence[Line], n: int) -> list[list[Ranked]]:
    """For each line, from one to `n` different texts, best first."""
    beam = converter.beam
    found = search_lines(converter, lines, converter.wanted(min(n, beam.size)), beam)
    for number, line in enumerate(lines):
        is_ragged = len(line[0]) <= _SHORT and found[number][-1].cost > found[number][0].cost + beam.width
        if len(found[number]) < n or is_ragged:  # the beam is too narrow for so long a list
            size = max(beam.size, min(beam.size + 2 * n, _MAX_HYPOTHESES // (len(line[0]) + 1)))
            [wider] = search_lines(converter, [line], converter.wanted(n), Beam(size, math.inf), literal=True)
            more = sorted(found[number] + wider)
            found[number] = sorted({each.text: each for each in reversed(more)}.values())[:n]
    return found


def search_lines(
    converter: Converter, lines: Sequence[Line], wanted: Wanted, beam: Beam, literal: bool = False
) -> list[list[Ranked]]:
    """A literal search makes only the corrections that are needed, so that others crowd out no rare word."""
    dictionary, trie = converter.dictionary, converter.model.trie
    keys = [converter.channel.read(check_keys(typed)) for typed, _ in lines]
    batch = converter.batch(keys, converter.histories([context for _, context in lines]))
    if literal:
        batch.arcs["cost"][~batch.arcs["exact"] & (batch.arcs["detour"] + batch.arcs["slack"] > _NEEDED)] = math.inf
    search = new_search(trie, int(batch.arcs["end"].max()) + 1, beam)
    paths, steps, _ = converter.steady(decode)(converter.models(dictionary), batch, search, no_spans(), 0, wanted)
    found: list[list[Ranked]] = [[] for _ in lines]
    for line, cost, typing, path in cut(paths, steps):
        pieces = pieces_of(dictionary, keys[line].typed, path)
        found[line].append(Ranked(cost, "".join([piece.text for piece in pieces]), pieces, typing))
    return found
