"""The container of every model file: a manifest, then flat arrays that are mapped, not read.

A file holds `MAGIC`, the manifest's length and CRC-32 as two little-endian 32-bit integers, the manifest as JSON,
and the arrays, each aligned to 64 bytes. The manifest gives the kind of file, its format version, and each array's
type, place and CRC-32. Compiled code trusts its arrays, so every byte is checked before any is handed out.
"""

import json
import mmap
import struct
import zlib
from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wenzi.core.errors import WenziError
from wenzi.text.outputs import FileKind, replacing

MAGIC = b"\x89WENZI\r\n"
_HEADER = struct.Struct("<8sII")
_ALIGNMENT = 64


class Format(NamedTuple):
    """A kind of file, and the version of its layout."""

    kind: str
    version: int

    @property
    def file_kind(self) -> FileKind:
        start = json.dumps({"kind": self.kind}).removesuffix("}").encode()
        return FileKind(
            f"Wenzi {self.kind}", lambda head: head.startswith(MAGIC) and head.startswith(start, _HEADER.size)
        )


class Contents(NamedTuple):
    """A file's arrays, and the checksum of its manifest, which stands for the whole file."""

    arrays: dict[str, NDArray[Any]]
    checksum: int


def write(path: Path, form: Format, arrays: Mapping[str, NDArray[Any]]) -> int:
    """Write one-dimensional arrays to a file that appears whole or not at all. Returns its checksum."""
    places, size = {}, 0
    for name, array in arrays.items():
        checksum = reduce(lambda before, piece: zlib.crc32(piece, before), _pieces(array), 0)
        places[name] = {"type": array.dtype.str, "length": len(array), "offset": size, "crc32": checksum}
        size = _aligned(size + array.nbytes)
    manifest = json.dumps({"kind": form.kind, "version": form.version, "arrays": places}).encode()
    with replacing(path) as file:
        file.write(_HEADER.pack(MAGIC, len(manifest), zlib.crc32(manifest)) + manifest)
        for array in arrays.values():
            file.write(bytes(-file.tell() % _ALIGNMENT))
            file.writelines(_pieces(array))
    return zlib.crc32(manifest)


def read(path: Path, form: Format) -> Contents:
    """Map the arrays of a file, read-only, after checking that it is whole and of the expected kind."""
    damaged = WenziError(f"{path}: the file is truncated or damaged; copy, install or build it again")
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
        if not MAGIC.startswith(header[: len(MAGIC)]):
            raise WenziError(f"{path}: not a Wenzi {form.kind} file; give one that Wenzi wrote")
        if len(header) < _HEADER.size:
            raise damaged
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    _, length, checksum = _HEADER.unpack(header)
    text = data[_HEADER.size :][:length]
    if not text or zlib.crc32(text) != checksum:
        raise damaged
    manifest = json.loads(bytes(text))
    if manifest["kind"] != form.kind:
        raise WenziError(f"{path}: a {manifest['kind']} file, where a {form.kind} file belongs")
    if manifest["version"] > form.version:
        raise WenziError(f"{path}: format {manifest['version']} is from a later Wenzi; upgrade to open it")
    body, arrays = data[_aligned(_HEADER.size + length) :], {}
    for name, place in manifest["arrays"].items():
        size = place["length"] * np.dtype(place["type"]).itemsize
        raw = body[place["offset"] :][:size]
        if len(raw) != size or zlib.crc32(raw) != place["crc32"]:
            raise damaged
        arrays[name] = np.frombuffer(raw, place["type"])
    return Contents(arrays, checksum)


def under(prefix: str, arrays: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Renames the arrays of one part of a file."""
    return {f"{prefix}:{name}": array for name, array in arrays.items()}


def within(prefix: str, arrays: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Undoes `under`."""
    return {name.partition(":")[2]: array for name, array in arrays.items() if name.startswith(f"{prefix}:")}


def _pieces(array: NDArray[Any]) -> Iterator[bytes | memoryview]:
    """An array that is a whole mapped file is read from the file, so that it takes no memory."""
    if isinstance(array, np.memmap):
        with Path(str(array.filename)).open("rb") as file:
            yield from iter(lambda: file.read(1 << 20), b"")
    else:
        yield array.data


def _aligned(size: int) -> int:
    return size + -size % _ALIGNMENT
