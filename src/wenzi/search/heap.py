"""A binary heap of records in an array, cheapest first. Of two with the same `cost`, the lower `serial` is first."""

from wenzi.core.compiled import Array, Record, inline


@inline
def sift_up(heap: Array, size: int, cost: float, serial: int) -> Record:
    """Make room for a new record in a heap of `size`, and return it to be filled in. Its serial is the highest yet."""
    place = size
    while place and heap[(place - 1) >> 1].cost > cost:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place].cost, heap[place].serial = cost, serial
    return heap[place]


@inline
def remove_first(heap: Array, size: int) -> None:
    """From a heap that has `size` records before it."""
    last, place = size - 1, 0
    while 2 * place + 1 < last:
        child = 2 * place + 1
        if child + 1 < last and _precedes(heap[child + 1], heap[child]):
            child += 1
        if _precedes(heap[last], heap[child]):
            break
        heap[place] = heap[child]
        place = child
    heap[place] = heap[last]


@inline
def _precedes(first: Record, second: Record) -> bool:
    return bool(first.cost < second.cost or (first.cost == second.cost and first.serial < second.serial))
