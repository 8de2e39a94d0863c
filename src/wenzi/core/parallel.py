"""Spreads work that releases the GIL over all cores, or over a cluster."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from operator import call, itemgetter
from queue import Queue
from threading import Thread
from typing import Any

from wenzi.core.errors import WenziError, needing

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # `map`, wherever it runs


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map` on all cores. Results keep their order, and only a few are computed ahead of the reader."""
    workers = cores()
    pending: deque[Future[Result]] = deque()
    with _pool() as pool:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def as_they_come[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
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

    with _pool() as pool:
        Thread(target=feed, daemon=True).start()
        while future := pending.get():
            yield future.result()


@contextmanager
def _pool() -> Iterator[ThreadPoolExecutor]:
    """Work that has not begun is dropped if its reader stops."""
    pool = ThreadPoolExecutor(cores())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def connect(scheduler: str) -> Iterator[Any]:
    """A client of a Dask cluster that has workers."""
    with needing("cluster"):
        from distributed import Client
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WenziError(f"{scheduler}: no Dask scheduler answers there; start one with `dask scheduler`") from error
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # the scheduler keeps the text, to redo lost work
        if not client.nthreads():
            raise WenziError(f"{scheduler}: has no workers; start some with `dask worker {scheduler}`")
        yield client


def on_cluster[Item, Result](
    client: Any, function: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """`map` on a cluster. The function, with all that it holds, is sent once."""
    shared = client.submit(itemgetter(0), (function,), pure=False)
    return (future.result() for future in [client.submit(call, shared, item, pure=False) for item in items])


def slices(length: int, size: int) -> list[slice]:
    """`range(length)` cut into pieces of at most `size`."""
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
