"""Text files as people save them, and output files that appear whole or not at all."""

import codecs
import io
import math
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, cast

import numpy as np

from wenzi.errors import WenziError

STDIN = Path("-")
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
ANY_LEGACY = ("gb18030", "big5", "cp932", "euc_jp", "cp949")
_UNICODE = ("utf_8", "utf_16", "utf_32")
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)  # a newline is not one byte in these
_TEXT_NAME = re.compile(rf"(?i).*\.(txt|md)({'|'.join(map(re.escape, COMPRESSED))})?")
_INSIDE_WORD = re.compile("[A-Za-z][\u2e80-\uffff]")
_BLOCK = 1 << 20


def detect(data: bytes, legacy: Sequence[str]) -> str | None:
    """The encoding of `data`, which is a Unicode encoding or one of `legacy`; None if it is in none of them."""
    from charset_normalizer import from_bytes

    readable = from_bytes(data, cp_isolation=[*_UNICODE, *legacy], threshold=math.inf, preemptive_behaviour=False)
    best_first = sorted(readable, key=lambda match: "utf_8" not in match.could_be_from_charset)
    return next((match.encoding for match in best_first if match.encoding in _UNICODE or _is_cjk(str(match))), None)


def _is_cjk(text: str) -> bool:
    """European text is often valid in a CJK encoding too, but then has its wide characters inside Latin words."""
    return 2 * len(_INSIDE_WORD.findall(text)) <= len(text) - len(text.encode("ascii", "ignore"))


def split_lines(text: str) -> list[str]:
    """Lines end at LF, CRLF or CR, and at none of the other characters that `str.splitlines` honours."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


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


def read_lines(path: Path, legacy: Sequence[str]) -> list[str]:
    """The lines of a file, which may be compressed."""
    return split_lines(b"".join(read_blocks(path, legacy)).decode())


def read_blocks(path: Path, legacy: Sequence[str] = ANY_LEGACY, encoding: str | None = None) -> Iterator[bytes]:
    """Whole lines of a file, or of `STDIN`, as UTF-8. The first lines that are not ASCII settle the encoding."""
    line, name = 1, "standard input" if path == STDIN else path
    try:
        wide = encoding is not None and codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
    except LookupError:
        raise WenziError(f"no such encoding: {encoding}; name one that Python knows") from None
    fault = f"not plain text in {encoding or 'one known encoding'}; unpack it, or save it as {encoding or 'UTF-8'}"
    for block in [b"".join(_unpacked(path))] if wide else _whole_lines(_unpacked(path)):
        encoding = encoding or (None if block.isascii() else detect(block, legacy) or "utf_8")
        try:
            text = block.decode(encoding or "ascii")
            if "\0" in text:
                raise UnicodeDecodeError("", block, block.index(0), 0, "")
        except UnicodeDecodeError as error:
            line += block.count(b"\n", 0, error.start)
            raise WenziError(f"{name}, line {line}: {fault}") from None
        utf8 = block if encoding in (None, "utf_8") else text.encode()
        # Files that were joined keep a byte order mark at the start of each.
        yield utf8.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n") if "\ufeff" in text else utf8
        line += count_lines(utf8)


def count_lines(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))  # far faster than `bytes.count`


def stream_lines(stream: BinaryIO, legacy: Sequence[str]) -> Iterator[list[str]]:
    """The lines of a stream, in blocks, as soon as they arrive. Bytes that are not text become U+FFFD."""
    for block in _whole_lines(_arrivals(stream)):
        yield split_lines(block.decode(detect(block, legacy) or "utf_8", "replace").removeprefix("\ufeff"))


def standard_input() -> BinaryIO:
    """Unbuffered, so that a read gives what has arrived."""
    if sys.stdin is None:
        raise WenziError("standard input is closed; give the input as arguments")
    return io.FileIO(sys.stdin.fileno(), closefd=False)


def _arrivals(stream: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: stream.read(_BLOCK), b"")


def _unpacked(path: Path) -> Iterator[bytes]:
    from xopen import xopen

    if path == STDIN:
        yield from _arrivals(standard_input())
        return
    with path.open("rb") as raw:
        try:
            with xopen(raw, "rb", threads=0) as file:
                yield from iter(lambda: file.read(_BLOCK), b"")
        except Exception as error:  # each decompressor has exceptions of its own
            raise WenziError(f"{path}: cannot be unpacked ({error}); copy or compress it again") from error


def _whole_lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    held = bytearray()
    for piece in pieces:
        held += piece
        if b"\n" in piece and not held.startswith(_WIDE):
            end = held.rindex(b"\n") + 1
            yield bytes(memoryview(held)[:end])
            del held[:end]
    if held:
        yield bytes(held)


def check_target(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Call it before a long job, to learn early that its result cannot be written."""
    if path == STDIN or (path.exists() and not path.is_file()) or not path.parent.is_dir():
        raise WenziError(f"{path}: cannot be written; name a plain file in a folder that exists")
    if any(each and each.resolve() == path.resolve() for each in inputs):
        raise WenziError(f"{path}: is text that this reads, and would be lost; name another file")


def write_blocks(path: Path, blocks: Iterable[bytes | memoryview]) -> None:
    """Write a file whole or not at all, compressed if its name asks for that."""
    from xopen import xopen

    form = cast(Any, path.suffix[1:])
    with replacing(path) as raw, xopen(raw, "wb", format=form, threads=0) if path.suffix in COMPRESSED else raw as file:
        for block in blocks:
            file.write(block)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends without an error."""
    if path.exists() and not path.is_file():
        raise WenziError(f"{path}: is not a plain file; name one")
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(target)
    except OSError as error:
        error.filename = path if error.filename in (None, str(draft)) else error.filename
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def scratch_folder(output: Path) -> Iterator[Path]:
    """A hidden folder beside the output, as the system's may be held in memory. A full disk is the output's error."""
    with tempfile.TemporaryDirectory(prefix=f".{output.name}.", dir=output.parent, ignore_cleanup_errors=True) as name:
        try:
            yield Path(name)
        except OSError as error:
            error.filename = error.filename or output
            raise
