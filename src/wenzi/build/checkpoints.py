"""Keeps the results of slow steps on disk, so that an interrupted build carries on where it stopped."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.storage import arrayfile

_FORMAT = arrayfile.Format("checkpoint", 2)


class Checkpoints:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._version = version("wenzi")
        folder.mkdir(parents=True, exist_ok=True)

    def recall(self, inputs: object, step: Callable[[], dict[str, Array]]) -> dict[str, Array]:
        """The result of `step`, which is run only if it has not yet been run on the same `inputs`."""
        path = self.folder / hashlib.sha256(repr((self._version, _FORMAT, inputs)).encode()).hexdigest()
        with suppress(FileNotFoundError, WenziError):  # copied, as Windows cannot delete a mapped file
            return {name: array.copy() for name, array in arrayfile.read(path, _FORMAT).arrays.items()}
        arrays = step()
        arrayfile.write(path, _FORMAT, arrays)
        return arrays


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
