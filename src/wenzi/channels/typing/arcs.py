"""From links to arcs: judge the line's style, and keep only what lies near the best path under a rough model.

The rough model knows how common each sound is, and nothing of words. It is a small part of the work of a search, and
leaves that search few corrections to try where the keys make sense as they are.
"""

from typing import NamedTuple

import numpy as np

from wenzi.channels.typing.links import LINK, Line, Spellings, find_links, is_key, most_links
from wenzi.channels.typing.table import UNIT, Offers
from wenzi.core.compiled import Array, Record, enlarged, inline, kernel, widen
from wenzi.lexicon.match import ARC, ARC_BEAM

_NEVER = 1 << 40
_LEAST_STYLE_COST, _STYLE_RANGE = 1100, 1500
_MARK_COSTS = (0, 0, 2000)  # roughly what the language model will charge


class Typing(NamedTuple):
    spellings: Spellings
    offers: Offers
    shares: Array  # the cost of each style
    joining: Array  # of each sound, where it follows a key with nothing between


class _Points(NamedTuple):
    styles: Array  # [point, style]: the cost of the best path to it
    past: Array  # the rough cost of the best path to it
    future: Array  # and from it
    positions: Array  # its number among the points that are kept


@kernel
def hear(typing: Typing, symbols: Array, traits: Array, lengths: Array) -> tuple[Array, Array]:
    """The arcs of lines that lie end to end, and the bounds of each line's."""
    longest, styles, bounds = 0, np.empty(len(typing.shares), np.int64), np.empty(len(lengths) + 1, np.int64)
    for length in lengths:
        longest = max(longest, length + 2)
    found, arcs = np.empty(most_links(typing.spellings) * longest, LINK), np.empty(8 * len(symbols), ARC)
    points = _Points(
        np.empty((2 * longest, len(styles)), np.int64),
        np.empty(2 * longest, np.int64),
        np.empty(2 * longest, np.int64),
        np.empty(2 * longest, np.int64),
    )
    origin = size = bounds[0] = 0
    for number in range(len(lengths)):
        line = Line(symbols[origin:], traits[origin:])
        links = found[: find_links(typing.spellings, line, found)]
        _judge_styles(typing, links, points, styles)
        links = links[: _prune(typing.offers, links, points, styles)]
        needed = size + _count_offers(typing.offers, links)
        if needed > len(arcs):
            arcs = enlarged(arcs, 2 * needed)
        size += _spell_out(typing, line, links, points, styles, arcs[size:])
        origin, bounds[number + 1] = origin + lengths[number] + 1, size
    return arcs[:size], bounds


@inline
def _judge_styles(typing: Typing, links: Array, points: _Points, styles: Array) -> None:
    """Leave in `styles` what each costs beside the likeliest, given the keys.

    One that is close behind costs what it would with no keys seen, as the search will weigh the same keys again. So
    these costs seldom change while a line grows.
    """
    costs, end = points.styles, links[-1].end
    for point in range(end + 1):
        for style in range(len(styles)):
            costs[point, style] = _NEVER if point else typing.shares[style]
    for link in links:
        before, after = costs[link.start], costs[link.end]
        if link.row < 0:
            for style in range(len(styles)):
                after[style] = min(after[style], before[style] + link.cost + _MARK_COSTS[-1 - link.row])
        else:
            for style in range(len(styles)):
                after[style] = min(after[style], before[style] + link.cost + typing.offers.totals[link.row, style])
    best = 0
    for style in range(len(styles)):
        best = style if costs[end, style] < costs[end, best] else best
    for style in range(len(styles)):
        behind = costs[end, style] - costs[end, best]
        cost = max(typing.shares[style] - typing.shares[best], _LEAST_STYLE_COST) if behind < _STYLE_RANGE else _NEVER
        styles[style] = 0 if style == best else cost


@inline
def _least(styles: Array, costs: Array) -> int:
    least = _NEVER
    for style in range(len(styles)):
        least = min(least, styles[style] + costs[style])
    return least


@inline
def _prune(offers: Offers, links: Array, points: _Points, styles: Array) -> int:
    """Keep the links whose best path is within `ARC_BEAM` of the best of all, and number their points."""
    past, future, end = points.past, points.future, links[-1].end
    for point in range(end + 1):
        past[point], future[point] = _NEVER * (point > 0), _NEVER * (point < end)
    for link in links:
        link.rough = link.cost + (_least(styles, offers.rough[link.row]) if link.row >= 0 else 0)
        link.rough += _MARK_COSTS[-1 - link.row] if link.row < 0 and link.end < end else 0
        past[link.end] = min(past[link.end], past[link.start] + link.rough)
    for number in range(len(links) - 1, -1, -1):
        link = links[number]
        future[link.start] = min(future[link.start], link.rough + future[link.end])
    size = position = points.positions[0] = 0
    for number in range(len(links)):
        link = links[number]
        if past[link.start] + link.rough + future[link.end] < past[end] + ARC_BEAM * UNIT:
            position += size == 0 or links[size - 1].end != link.end
            points.positions[link.end], links[size] = position, link
            size += 1
    return size


@inline
def _count_offers(offers: Offers, links: Array) -> int:
    count = 0
    for link in links:
        count += offers.bounds[link.row + 1] - offers.bounds[link.row] if link.row >= 0 else 1
    return count


@inline
def _spell_out(typing: Typing, line: Line, links: Array, points: _Points, styles: Array, arcs: Array) -> int:
    """An arc for each sound that a link offers, but not for unlikely corrections."""
    offers, size = typing.offers, 0
    for link in links:
        if link.row < 0:
            _place(arcs[size], link, points, typing.spellings.marks[-1 - link.row], link.cost)
            size += 1
            continue
        for offer in range(offers.bounds[link.row], offers.bounds[link.row + 1]):
            arc, sound, cost = arcs[size], widen(offers.sounds[offer]), link.cost + _least(styles, offers.costs[offer])
            _place(arc, link, points, sound, cost + typing.joining[sound] * is_key(line, link.start // 2 - 1))
            arc.exact = offers.exact[offer]
            arc.detour += 0 if arc.exact else (cost + offers.priors[offer] - link.rough) / UNIT
            size += arc.exact or cost + offers.priors[offer] == link.rough or arc.detour + arc.slack < ARC_BEAM
    for arc in arcs[size - len(typing.spellings.marks) : size]:
        arc.keys -= 1
    return size


@inline
def _place(arc: Record, link: Record, points: _Points, sound: int, cost: int) -> None:
    arc.start, arc.end, arc.keys = points.positions[link.start], points.positions[link.end], link.end // 2
    arc.sound, arc.tone, arc.cost, arc.exact = sound, link.tone, cost / UNIT, True
    arc.past = points.past[link.end] / UNIT
    arc.detour = (points.past[link.start] + link.rough - points.past[link.end]) / UNIT
    arc.slack = (points.past[link.end] + points.future[link.end] - points.future[0]) / UNIT
