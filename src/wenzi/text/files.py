"""Reads text as people save it: from files or standard input, perhaps compressed, in any usual encoding."""

import codecs
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from wenzi.core.errors import WenziError
from wenzi.text.encoding import UTF_8, check_encoding, choose_encoding, is_iso_2022_jp, is_wide, marked_encoding

STDIN = Path("-")
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_TEXT_NAME = re.compile(rf"(?i).*\.(txt|md)({'|'.join(map(re.escape, COMPRESSED))})?")
_BLOCK = 1 << 20


def name_of(path: Path) -> str:
    """What messages call a file."""
    return "standard input" if path == STDIN else str(path)


def find_texts(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The files named and the text files in the folders named, and then the other files there that are not hidden."""
    texts, others = [], []
    for path in paths:
        if not path.is_dir():
            texts.append(path)
            continue
        visible = (file for file in path.rglob("*") if not any(p.startswith(".") for p in file.relative_to(path).parts))
        files = sorted(filter(Path.is_file, visible))
        found = [file for file in files if _TEXT_NAME.fullmatch(file.name)]
        if not found:
            raise WenziError(f"{path}: holds no .txt or .md file; name other text files one by one")
        texts += found
        others += sorted(set(files).difference(found))
    return list(dict.fromkeys(texts)), others


def read_lines(path: Path, encoding: str | None = None, lang: str = "") -> list[str]:
    """All the lines that `read_blocks` gives."""
    return split_lines(b"".join(read_blocks(path, encoding, lang)).decode())


def read_blocks(path: Path, encoding: str | None = None, lang: str = "") -> Iterator[bytes]:
    """Whole lines of a file or of `STDIN`, in UTF-8, as soon as they arrive."""
    return to_utf8(read_bytes(path), name_of(path), encoding, lang)


def read_bytes(path: Path) -> Iterator[bytes]:
    """The pieces of a file, unpacked if it is compressed, or those of `STDIN` as they arrive."""
    if path == STDIN:
        if sys.stdin is None:
            raise WenziError("standard input is closed; give the input as arguments")
        unbuffered = io.FileIO(sys.stdin.fileno(), closefd=False)
        yield from iter(lambda: unbuffered.read(_BLOCK), b"")
        return

    from xopen import xopen

    with path.open("rb") as raw:
        try:
            with xopen(raw, "rb", threads=0) as file:
                yield from iter(lambda: file.read(_BLOCK), b"")
        except Exception as error:  # Each decompressor has exceptions of its own.
            raise WenziError(f"{path}: cannot be unpacked ({error}); copy or compress it again") from error


def to_utf8(pieces: Iterable[bytes], name: str, encoding: str | None = None, lang: str = "") -> Iterator[bytes]:
    """Whole lines in UTF-8, from bytes that come in any pieces. `name` stands for them in messages.

    A byte order mark settles the encoding, or else the first lines that are not ASCII do. `lang` is the language
    that is expected, which decides for a short text. The lines before a bad one are given before the error is raised.
    """
    named = encoding and check_encoding(encoding)
    blocks = _whole_lines(pieces)
    first = next(blocks, b"")
    settled = marked_encoding(first)
    if is_wide(settled or named):
        settled = settled or named
        first += b"".join(blocks)

    line = 1
    for block in filter(None, chain([first], blocks)):
        if not settled and not block.isascii():
            settled = choose_encoding(block, named, lang)
        elif not settled and not named and is_iso_2022_jp(block):
            settled = "iso2022_jp"
        codec = settled or named or UTF_8
        text, is_whole = _decode(block, codec)
        utf8 = block if is_whole and codec == UTF_8 else text.encode()
        if "\ufeff" in text:  # Files that were joined keep a byte order mark at the start of each.
            utf8 = utf8.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
        if utf8:
            yield utf8
        if not is_whole:
            cause = f"not text in {codec.upper()}" if settled else "not text in UTF-8, nor plainly in another encoding"
            cure = "name the encoding with --encoding, or mend the line and save it as UTF-8"
            raise WenziError(f"{name}, line {line + len(split_lines(text))}: {cause}; {cure}")
        line += count_lines(utf8)


def split_lines(text: str) -> list[str]:
    """Lines end at LF, CRLF or CR, and at none of the other characters that `str.splitlines` honours."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def count_lines(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))  # This is far faster than `bytes.count`.


def _decode(block: bytes, codec: str) -> tuple[str, bool]:
    """The lines before the first that is not text, and whether those are all."""
    try:
        text = block.decode(codec)
        if "\0" not in text:
            return text, True
    except UnicodeDecodeError as error:
        text = block[: error.start].decode(codec, "ignore")
    text = text.partition("\0")[0]
    return text[: max(text.rfind("\n"), text.rfind("\r")) + 1], False


def _whole_lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    held = bytearray()
    for piece in pieces:
        held += piece
        if b"\n" in piece:
            end = held.rindex(b"\n") + 1
            yield bytes(memoryview(held)[:end])
            del held[:end]
    if held:
        yield bytes(held)
