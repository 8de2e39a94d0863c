"""The second step from keys to arcs: judging a line's style, pruning its links, and giving each link its sounds.

Links are pruned under a rough model, which knows how common each sound is and nothing of words. That is a small part
of the work of a search, and it leaves the search few corrections to try where the keys make sense as they are.
"""

from typing import NamedTuple

import numpy as np

from wenzi.channels.typing.links import (
    END_BYTE,
    LATIN_STAND_IN,
    LINK,
    NO_ROW,
    Line,
    Spellings,
    find_links,
    is_key,
    keys_before,
    max_links_per_key,
    point_before,
)
from wenzi.channels.typing.table import UNIT, Offers
from wenzi.core.compiled import Array, Record, enlarged, inline, kernel, routine, single, widen
from wenzi.lexicon.match import ARC, ARC_BEAM

_UNREACHABLE = 1 << 40  # This is the cost of a point that no path has reached.
_STYLE_BEAM = 1500  # Keep the styles within this cost of the likeliest.
_MIN_STYLE_COST = 1100  # Any style but the likeliest costs at least this.
_LATIN_COST = 2000  # The language model will charge about this for Latin letters.
_ARCS_PER_KEY = 8  # The array of arcs starts with this much room, and grows if it must.

_STYLE = np.dtype([("number", "i8"), ("cost", "i8")])


class TypingModel(NamedTuple):
    """The arrays of a typing channel. Their costs are in thousandths, as `UNIT` says."""

    spellings: Spellings
    offers: Offers
    style_costs: Array  # The cost of each style before any key is seen.
    joining_costs: Array  # The cost of each sound where it follows a key with no joiner between.


class _Points(NamedTuple):
    """What is known of each point of a line."""

    by_style: Array  # [point, style]: the cost of the best path to the point in that style.
    forward: Array  # The rough cost of the best path to the point.
    backward: Array  # The rough cost of the best path from the point to the end.
    positions: Array  # Its number among the points that survive pruning.


class _Placement(NamedTuple):
    """The fields that the arcs of one link share. `ARC` describes them."""

    start: int
    end: int
    keys: int
    tone: int
    past: float
    detour: float
    slack: float


@kernel
def build_arcs(model: TypingModel, symbol_bytes: bytes, trait_bytes: bytes) -> tuple[Array, Array]:
    """The arcs of some lines, each of which has an `END` after it, and the bounds of each line's arcs."""
    symbols = np.frombuffer(symbol_bytes, np.uint8)
    traits = np.frombuffer(trait_bytes, np.uint8)
    line_count, longest = _measure_lines(symbols)

    # All lines use the same work space. The links that close a line reach one key past its end.
    all_links = np.empty(max_links_per_key(model.spellings) * (longest + 2), LINK)
    all_styles = np.empty(len(model.style_costs), _STYLE)
    points = _new_points(point_before(longest + 2), len(all_styles))

    arcs = np.empty(_ARCS_PER_KEY * len(symbols), ARC)
    bounds = np.zeros(line_count + 1, np.int64)
    count = 0
    offset = 0
    for number in range(line_count):
        line = Line(symbols[offset:], traits[offset:])
        links = all_links[: find_links(model.spellings, line, all_links)]
        offset += keys_before(links[-1].end)

        _score_styles(model, links, points)
        styles = all_styles[: _select_styles(model, points.by_style[links[-1].end], all_styles)]
        _forward_backward(model.offers, styles, links, points)
        links = links[: _prune(links, points)]

        needed = count + _max_arcs(model.offers, links)
        if needed > len(arcs):
            arcs = enlarged(arcs, 2 * needed)
        count += _write_arcs(model, line, styles, links, points, arcs[count:])
        bounds[number + 1] = count
    return arcs[:count], bounds


@inline
def _measure_lines(symbols: Array) -> tuple[int, int]:
    """How many lines there are, and the length of the longest."""
    count = 0
    longest = 0
    start = 0
    for position in range(len(symbols)):
        if symbols[position] == END_BYTE:
            count += 1
            longest = max(longest, position - start)
            start = position + 1
    return count, longest


@routine
def _new_points(size: int, style_count: int) -> _Points:
    return _Points(
        np.empty((size, style_count), np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )


@inline
def _stand_in_cost(link: Record) -> int:
    """The rough model's cost for keys that stay as they are. Breaks and numbers are on every path, so they are free."""
    return _LATIN_COST if link.stand_in == LATIN_STAND_IN else 0


@inline
def _score_styles(model: TypingModel, links: Array, points: _Points) -> None:
    """Fill `points.by_style`, by a Viterbi pass over the links in each style."""
    style_count = len(model.style_costs)
    for style in range(style_count):
        points.by_style[0, style] = model.style_costs[style]
    for point in range(1, links[-1].end + 1):
        for style in range(style_count):
            points.by_style[point, style] = _UNREACHABLE

    for link in links:
        before = points.by_style[link.start]
        after = points.by_style[link.end]
        cost = widen(link.cost)
        if link.row == NO_ROW:
            cost += _stand_in_cost(link)
            for style in range(style_count):
                after[style] = min(after[style], before[style] + cost)
        else:
            spelling_costs = model.offers.spelling_costs[link.row]
            for style in range(style_count):
                after[style] = min(after[style], before[style] + cost + spelling_costs[style])


@inline
def _select_styles(model: TypingModel, line_costs: Array, styles: Array) -> int:
    """Fill `styles` with those in which the whole line is likely, and return how many there are.

    The likeliest is free. Another costs what it would with no keys seen, as the search will weigh the same keys again.
    So these costs seldom change while a line grows.
    """
    best = 0
    for style in range(len(line_costs)):
        if line_costs[style] < line_costs[best]:
            best = style

    count = 0
    for style in range(len(line_costs)):
        if line_costs[style] - line_costs[best] < _STYLE_BEAM:
            cost = max(model.style_costs[style] - model.style_costs[best], _MIN_STYLE_COST)
            styles[count].number = style
            styles[count].cost = 0 if style == best else cost
            count += 1
    return count


@inline
def _cost_in_best_style(styles: Array, costs: Array) -> int:
    """The least of some costs, which are given for every style, once that of the style itself is added."""
    least = _UNREACHABLE
    for style in styles:
        least = min(least, style.cost + costs[style.number])
    return least


@inline
def _forward_backward(offers: Offers, styles: Array, links: Array, points: _Points) -> None:
    """Give each link its rough cost, and fill `points.forward` and `points.backward`."""
    forward = points.forward
    backward = points.backward
    end = links[-1].end
    for point in range(end + 1):
        forward[point] = _UNREACHABLE
        backward[point] = _UNREACHABLE
    forward[0] = 0
    backward[end] = 0

    for link in links:
        link.rough_cost = link.cost
        if link.row != NO_ROW:
            link.rough_cost += _cost_in_best_style(styles, offers.rough_costs[link.row])
        elif link.end < end:  # The links that close the line are free.
            link.rough_cost += _stand_in_cost(link)
        forward[link.end] = min(forward[link.end], forward[link.start] + link.rough_cost)

    for number in range(len(links) - 1, -1, -1):
        link = links[number]
        backward[link.start] = min(backward[link.start], link.rough_cost + backward[link.end])


@inline
def _prune(links: Array, points: _Points) -> int:
    """Move the links that lie near the best path to the front, number their points, and return how many they are."""
    threshold = points.backward[0] + ARC_BEAM * UNIT
    points.positions[0] = 0
    position = 0
    count = 0
    for number in range(len(links)):
        link = links[number]
        if points.forward[link.start] + link.rough_cost + points.backward[link.end] < threshold:
            if count == 0 or links[count - 1].end != link.end:
                position += 1
            points.positions[link.end] = position
            links[count] = link
            count += 1
    return count


@inline
def _max_arcs(offers: Offers, links: Array) -> int:
    count = 0
    for link in links:
        if link.row == NO_ROW:
            count += 1
        else:
            count += offers.bounds[link.row + 1] - offers.bounds[link.row]
    return count


@inline
def _write_arcs(model: TypingModel, line: Line, styles: Array, links: Array, points: _Points, arcs: Array) -> int:
    """Write the arcs of all links, and return how many there are."""
    stand_ins = model.spellings.stand_ins
    count = 0
    for link in links:
        placement = _placement_of(link, points)
        if link.row == NO_ROW:
            _write_arc(arcs[count], placement, stand_ins[link.stand_in], link.cost)
            count += 1
        else:
            count += _write_offers(model, line, styles, link, placement, arcs[count:])
    # The arcs that close the line reach past its end, but use up no key.
    for arc in arcs[count - len(stand_ins) : count]:
        arc.keys -= 1
    return count


@inline
def _write_offers(
    model: TypingModel, line: Line, styles: Array, link: Record, placement: _Placement, arcs: Array
) -> int:
    """Write an arc for each sound that a link's spelling offers, except unlikely corrections. Returns how many."""
    offers = model.offers
    follows_key = is_key(line, keys_before(link.start) - 1)
    count = 0
    for offer in range(offers.bounds[link.row], offers.bounds[link.row + 1]):
        cost = link.cost + _cost_in_best_style(styles, offers.costs[offer])
        detour = placement.detour
        if not offers.exact[offer]:
            behind_best_offer = cost + offers.priors[offer] - link.rough_cost
            detour = single(detour + behind_best_offer / UNIT)
            if behind_best_offer != 0 and detour + placement.slack >= ARC_BEAM:
                continue

        sound = widen(offers.sounds[offer])
        if follows_key:
            cost += model.joining_costs[sound]
        arc = arcs[count]
        _write_arc(arc, placement, sound, cost)
        arc.exact = offers.exact[offer]
        arc.detour = detour
        count += 1
    return count


@inline
def _placement_of(link: Record, points: _Points) -> _Placement:
    past = points.forward[link.end]
    detour = points.forward[link.start] + link.rough_cost - past
    slack = past + points.backward[link.end] - points.backward[0]
    return _Placement(
        points.positions[link.start],
        points.positions[link.end],
        keys_before(link.end),
        link.tone,
        single(past / UNIT),
        single(detour / UNIT),
        single(slack / UNIT),
    )


@inline
def _write_arc(arc: Record, placement: _Placement, sound: int, cost: int) -> None:
    """Write an arc that needs no correction."""
    arc.start = placement.start
    arc.end = placement.end
    arc.keys = placement.keys
    arc.sound = sound
    arc.tone = placement.tone
    arc.exact = True
    arc.cost = cost / UNIT
    arc.past = placement.past
    arc.detour = placement.detour
    arc.slack = placement.slack
