"""Where tasks run. A task's result stays where it is made, behind a handle that later tasks take as an argument."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from operator import getitem
from pathlib import Path
from typing import Any, Protocol

from wenzi.core.parallel import connect
from wenzi.text.outputs import scratch_folder

Handle = Any


class Runner(Protocol):
    slots: int  # how many tasks can run at once

    def run(self, results: int, task: Callable[..., list[Any]], *arguments: Any) -> list[Handle]:
        """A handle for each of the task's results. An argument may be a value, a handle or a list of handles."""

    def fetch(self, handle: Handle) -> Any: ...


class Spilling:
    """Runs one task at a time in this process, and keeps results in a private folder."""

    slots = 1

    def __init__(self, folder: Path) -> None:
        self._paths = (folder / str(number) for number in count())

    def run(self, results: int, task: Callable[..., list[Any]], *arguments: Any) -> list[Handle]:
        handles = []
        for result in task(*map(self.fetch, arguments)):
            handles.append(next(self._paths))
            with handles[-1].open("wb") as file:
                pickle.dump(result, file, protocol=5)
        return handles

    def fetch(self, handle: Handle) -> Any:
        if isinstance(handle, Path):
            with handle.open("rb") as file:
                return pickle.load(file)
        return list(map(self.fetch, handle)) if isinstance(handle, list) else handle


class Cluster:
    """Runs tasks on Dask, which runs them again if a worker is lost."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self.slots = max(sum(client.nthreads().values()), 1)

    def run(self, results: int, task: Callable[..., list[Any]], *arguments: Any) -> list[Handle]:
        whole = self._client.submit(task, *arguments, pure=False)
        return [self._client.submit(getitem, whole, number) for number in range(results)]

    def fetch(self, handle: Handle) -> Any:
        return self._client.gather(handle)


@contextmanager
def runner_for(scheduler: str | None, output: Path) -> Iterator[Runner]:
    if scheduler is None:
        with scratch_folder(output) as scratch:
            yield Spilling(scratch)
    else:
        with connect(scheduler) as client:
            yield Cluster(client)
