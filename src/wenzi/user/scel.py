"""Sogou's cell dictionaries. All numbers are little-endian, and all strings UTF-16 after their length in bytes.

At 0x120 is the number of readings, and at 0x1540 the table of syllables: its size, then an index and a string for each.
Each reading follows as its number of words, the indices of its syllables, and for each word its text and further bytes.
"""

import io
import struct
from collections.abc import Iterator
from pathlib import Path

from wenzi.errors import WenziError

MAGIC = b"\x40\x15\0\0"


def scel_rows(path: Path) -> Iterator[list[str]]:
    """Text and reading. The further bytes hold a rank and no count, so they are left out."""
    file = io.BytesIO(data := path.read_bytes())

    def number() -> int:
        return int(struct.unpack("<H", file.read(2))[0])

    def field() -> bytes:
        return bytes(struct.unpack(f"{(size := number())}s", file.read(size))[0])

    try:
        [readings], [size] = struct.unpack_from("<I", data, 0x120), struct.unpack_from("<I", data, 0x1540)
        file.seek(0x1544)
        syllables = {number(): field().decode("utf-16-le") for _ in range(size)}
        while readings or (data[0x120:0x124] == bytes(4) and file.tell() < len(data)):
            readings, words = max(readings - 1, 0), number()
            reading = " ".join(syllables.get(index, "?") for [index] in struct.iter_unpack("<H", field()))
            for _ in range(words):
                yield [field().decode("utf-16-le"), reading]
                field()
    except (struct.error, UnicodeDecodeError):
        raise WenziError(f"{path}: truncated or damaged near byte {file.tell():,}; download it again") from None
