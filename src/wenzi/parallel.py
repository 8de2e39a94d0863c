"""Spreads work that releases the GIL over all cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Queue
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map` on all cores. Results keep their order, and only a few are computed ahead of the reader."""
    workers = cores()
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def as_they_come(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`in_threads` for a stream whose writer may wait for a result before it sends the next item."""
    pending: Queue[Future[Result] | None] = Queue(2 * cores())

    def feed() -> None:
        try:
            for item in items:
                pending.put(pool.submit(function, item))
        except Exception as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            pending.put(failed)
        pending.put(None)

    with ThreadPoolExecutor(cores()) as pool:
        Thread(target=feed, daemon=True).start()
        while future := pending.get():
            yield future.result()


def slices(length: int, size: int) -> list[slice]:
    """`range(length)` cut into pieces of at most `size`."""
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
