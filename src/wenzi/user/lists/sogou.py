"""The cell dictionaries of Sogou (`.scel`) and QQ (`.qcel`), in the layout that the converter nopdan/rose describes.

Numbers are little-endian, and a string is its length in bytes and then UTF-16. After the header come a table of
syllables, the words grouped by reading, the phrases, and a list of blocked words. Any of them may be empty.
"""

import io
import string
import struct
from collections.abc import Iterator
from pathlib import Path

from wenzi.core.errors import WenziError
from wenzi.user.lists.entries import Entry, Spelling, WordList

MAGIC = b"\x40\x15\0\0"
_PHRASES, _BLOCKED = 0x5C, 0x74  # Each of these places in the header holds a count, and then where that part starts.
_READING_COUNT, _SYLLABLE_TABLE = 0x120, 0x1540
_NUMBER_SIGN = 482  # The index of # among the syllables.


class _Cursor(io.BytesIO):
    def unpack(self, layout: str) -> tuple[int, ...]:
        return struct.unpack(layout, self.read(struct.calcsize(layout)))

    def number(self) -> int:
        return self.unpack("<H")[0]

    def indices(self) -> tuple[int, ...]:
        return self.unpack(f"<{self.number() // 2}H")

    def string(self) -> str:
        return bytes(self.unpack(f"{self.number()}B")).decode("utf-16-le")


def read(path: Path, data: bytes) -> WordList:
    words = WordList(path, spelling=Spelling.READINGS_OR_CODES, unit="word")
    file = _Cursor(data)
    try:
        syllables = _syllables(file)
        start = file.tell()
        found = [*_words(file, start, syllables), *_phrases(file, syllables)]
        blocked = _count_blocked(file)
    except (struct.error, UnicodeDecodeError):
        raise WenziError(f"{path}: truncated or damaged near byte {file.tell():,}; download it again") from None
    for place, (text, spelled) in enumerate(found, 1):
        fault = "" if spelled else "its reading is not in the file's table of syllables; add the word by another list"
        words.entries.append(Entry(place, text, spelled, lang="zh", fault=fault))
    for place in range(len(found) + 1, len(found) + blocked + 1):
        words.note("passed over, as it is on the file's list of words to block", place)
    return words


def _syllables(file: _Cursor) -> dict[int, str]:
    """A file with no table of its own uses Sogou's usual one. Letters and digits are numbered after the syllables."""
    usual = Path(__file__).with_name("sogou_syllables.txt").read_text("ascii").split()
    others = dict(enumerate(string.ascii_uppercase + string.digits, len(usual))) | {_NUMBER_SIGN: "#"}
    file.seek(_SYLLABLE_TABLE)
    [size] = file.unpack("<I")
    own = {file.number(): file.string() for _ in range(size)}
    return others | (own or dict(enumerate(usual)))


def _words(file: _Cursor, start: int, syllables: dict[int, str]) -> Iterator[tuple[str, str]]:
    """Some converters leave the counts in the header at 0, and their words run to the end of the file."""
    file.seek(_READING_COUNT)
    [remaining] = file.unpack("<I")
    is_uncounted = not (remaining or _go_to(file, _PHRASES) or _go_to(file, _BLOCKED))
    end = file.seek(0, io.SEEK_END)
    file.seek(start)
    while remaining > 0 or (is_uncounted and file.tell() < end):
        remaining -= 1
        homophones = file.number()
        reading = _spelled(file.indices(), syllables)
        for _ in range(homophones):
            yield file.string(), reading
            file.unpack(f"{file.number()}x")  # These bytes hold a rank, and no count.


def _phrases(file: _Cursor, syllables: dict[int, str]) -> Iterator[tuple[str, str]]:
    for _ in range(_go_to(file, _PHRASES)):
        [is_pinyin] = file.unpack("<2xB14x")
        spelled = _spelled(file.indices(), syllables) if is_pinyin == 1 else file.string()
        yield file.string(), spelled


def _count_blocked(file: _Cursor) -> int:
    """They are read only to find that the file is whole. Their lengths are in characters."""
    count = _go_to(file, _BLOCKED)
    for _ in range(count):
        file.unpack(f"{2 * file.number()}x")
    return count


def _go_to(file: _Cursor, part: int) -> int:
    """Move to the start of a part, and return how many entries it has."""
    file.seek(part)
    count, start = file.unpack("<II")
    file.seek(start)
    return count


def _spelled(indices: tuple[int, ...], syllables: dict[int, str]) -> str:
    """Empty if a syllable is unknown."""
    if not all(index in syllables for index in indices):
        return ""
    return " ".join(syllables[index] for index in indices)
