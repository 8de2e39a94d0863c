"""Keeps compiled kernels on disk. Whatever goes wrong with that, the worst result is to compile again.

Numba's public cache cannot serve. It watches only a kernel's own file, runs damaged code unchecked, and raises an error
when it cannot write. So this module uses Numba's private names, and `pyproject.toml` bounds its version.
"""

import hashlib
import inspect
import pickle
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, event, serialize
from numba.core.runtime import rtsys

from wenzi.core.compiled.sources import stamp_of

_SEAL_SIZE = hashlib.sha256().digest_size
_CURE = "set NUMBA_CACHE_DIR to a writable folder"


def keep_on_disk(dispatcher: Any) -> None:
    """Give a kernel a cache, if there is a folder that can be written."""
    with suppress(RuntimeError):  # Numba found no such folder.
        dispatcher._cache = _Cache(dispatcher.py_func)


class _Files:
    """One kernel's code, in a file for each signature and kind of machine.

    A file starts with a seal: a digest of the rest of it, of the sources and of Numba's version. So one comparison
    finds both a file that is stale and one that is damaged.
    """

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        source = Path(inspect.getfile(function))
        self._folder = folder
        self._name = f"{source.stem}.{function.__name__}.{sys.implementation.cache_tag}"
        self._stamp = stamp_of(source) + numba.__version__.encode()

    def load(self, key: tuple[Any, ...]) -> Any:
        data = self._path(key).read_bytes()
        seal, body = data[:_SEAL_SIZE], data[_SEAL_SIZE:]
        if seal != self._seal(body):
            return None
        saved_key, code = pickle.loads(body)
        return code if saved_key == key else None

    def save(self, key: tuple[Any, ...], code: Any) -> None:
        body = serialize.dumps((key, code))
        path = self._path(key)
        draft = path.with_suffix(f".{secrets.token_hex(4)}.tmp")
        try:
            draft.write_bytes(self._seal(body) + body)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def _seal(self, body: bytes) -> bytes:
        return hashlib.sha256(self._stamp + body).digest()

    def _path(self, key: tuple[Any, ...]) -> Path:
        """The name does not depend on the sources, so new code takes the place of old."""
        signature, machine, _ = key
        variant = hashlib.sha256(repr((signature, machine)).encode()).hexdigest()[:16]
        return self._folder / f"{self._name}.{variant}.nbc"


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Numba chooses the folder, and turns code into data and back. The files are ours."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _Files(Path(self.cache_path), function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Start only the runtime. Numba would import its whole compiler too, which doubles the time to start."""
        import_module("numba.cpython.hashing")
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # The file cannot be read, or it names a class that is gone.
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except OSError as error:
            _say_once(f"the result of compiling cannot be kept ({error.strerror}); {_CURE}.")


class _Notice(event.Listener):  # type: ignore[misc]
    """Says why the first run is slow."""

    said = False

    def on_start(self, started: Any) -> None:
        dispatcher = started.data["dispatcher"]
        if not self.said and str(dispatcher.py_func.__module__).startswith("wenzi."):
            self.said = True
            outlook = "later runs skip this" if dispatcher.stats.cache_path else f"to keep the result, {_CURE}"
            _say_once(f"compiling for this machine; {outlook}.")

    def on_end(self, ended: Any) -> None:
        pass


@cache
def _say_once(message: str) -> None:
    with suppress(OSError):  # Standard error may be a file on the disk that is full.
        print(f"wenzi: {message}", file=sys.stderr, flush=True)


event.register("numba:compile", _Notice())
