"""Finds the source files that a kernel is made from.

Numba builds into a kernel the functions, constants and dtypes that it names. A constant does not tell which module it
came from, so the import statements are followed instead. They are found by a pattern, as parsing would slow the start.
"""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_ROOT = Path(__file__).parents[3]  # the folder that holds the package
_IMPORT = re.compile(r"(?:from (wenzi[\w.]*) import (\([^)]*\)|.*)|import (wenzi[\w.]*))")
_COMMENT = re.compile(r"#.*")


class _Source(NamedTuple):
    digest: bytes
    imports: frozenset[Path]


def sources_of(path: Path) -> set[Path]:
    """The file itself, and every file of ours that it imports, directly or not."""
    found, waiting = {path}, [path]
    while waiting:
        new = _read(waiting.pop()).imports - found
        found |= new
        waiting += new
    return found


@cache
def stamp_of(path: Path) -> bytes:
    """A digest of the contents of all those files."""
    digests = sorted(_read(source).digest for source in sources_of(path))
    return hashlib.sha256(b"".join(digests)).digest()


@cache
def _read(path: Path) -> _Source:
    data = path.read_bytes()
    files = set()
    for parent, names, module in _IMPORT.findall(data.decode(errors="replace")):
        if module:
            files.add(_file_of(module))
        for name in _imported_names(names):
            files.add(_file_of(f"{parent}.{name}") or _file_of(parent))
    return _Source(hashlib.sha256(data).digest(), frozenset(filter(None, files)))


def _imported_names(names: str) -> list[str]:
    """From `(first, second as other)`, that is `first` and `second`."""
    items = _COMMENT.sub("", names).strip("()").split(",")
    return [item.split()[0] for item in items if item.strip()]


@cache
def _file_of(module: str) -> Path | None:
    """None if the name is not that of a module."""
    parent, _, name = module.rpartition(".")
    folder = _ROOT
    if parent:
        package = _file_of(parent)
        if package is None or package.name != "__init__.py":
            return None
        folder = package.parent
    for path in (folder / name / "__init__.py", folder / f"{name}.py"):
        if path.is_file():
            return path
    return None
