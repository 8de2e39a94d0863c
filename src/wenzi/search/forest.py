"""The N best derivations of a packed forest, each found only when it is asked for (Huang and Chiang 2005)."""

import heapq
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from typing import Any, NamedTuple


class Edge(NamedTuple):
    """One way to derive a node."""

    cost: float  # with the best derivation of each child
    label: Any
    children: tuple[Hashable, ...] = ()


class _Node[Value]:
    def __init__(self, edges: Iterator[Edge]) -> None:
        self.edges, self.found = edges, list[tuple[float, Value]]()
        self.queue: list[tuple[float, int, Edge, tuple[int, ...]]] = []  # with the rank of each child's derivation
        self.last: tuple[float, Edge, tuple[int, ...]] | None = (0.0, Edge(0, None), ())  # whose successors are due


class Forest[Value]:
    """`edges` gives a node's, cheapest first. `build` makes a value from an edge's label and its children's values."""

    def __init__(self, edges: Callable[[Any], Iterator[Edge]], build: Callable[[Any, list[Value]], Value]) -> None:
        self._edges, self._build, self._nodes, self._order = edges, build, dict[Hashable, _Node[Value]](), count()

    def derivations(self, name: Hashable) -> Iterator[tuple[float, Value]]:
        """Each with its cost, cheapest first."""
        for rank in count():
            if len(found := self._first(name, rank + 1)) <= rank:
                return
            yield found[rank]

    def _first(self, name: Hashable, size: int) -> list[tuple[float, Value]]:
        node = self._nodes.get(name) or self._nodes.setdefault(name, _Node(self._edges(name)))
        while len(node.found) < size and node.last:
            self._queue_successors(node, *node.last)
            node.last = None
            if node.queue:
                cost, _, edge, ranks = heapq.heappop(node.queue)
                values = [
                    self._first(child, rank + 1)[rank][1] for child, rank in zip(edge.children, ranks, strict=True)
                ]
                node.found.append((cost, self._build(edge.label, values)))
                node.last = cost, edge, ranks
        return node.found

    def _queue_successors(self, node: _Node[Value], cost: float, edge: Edge, ranks: tuple[int, ...]) -> None:
        """Only the last child that has moved on, or a later one, moves. So nothing is queued twice."""
        if not any(ranks) and (following := next(node.edges, None)):
            heapq.heappush(node.queue, (following.cost, next(self._order), following, (0,) * len(following.children)))
        for place, rank in reversed(list(enumerate(ranks))):
            if len(found := self._first(edge.children[place], rank + 2)) > rank + 1:
                moved = (*ranks[:place], rank + 1, *ranks[place + 1 :])
                heapq.heappush(node.queue, (cost + found[rank + 1][0] - found[rank][0], next(self._order), edge, moved))
            if rank:
                break
