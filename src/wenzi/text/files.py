"""Text files as people save them, and output files that appear whole or not at all."""

import codecs
import io
import math
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wenzi.errors import WenziError

_UNICODE = ("utf_8", "utf_16", "utf_32")
_TEXT_NAME = re.compile(r"(?i).*\.(txt|md)(\.(gz|bz2|xz|zst))?")
_BLOCK = 1 << 20


def decode(data: bytes, legacy: Sequence[str]) -> str | None:
    """The text in `data`, which is in a Unicode encoding or one of `legacy`; None if it is in none of them."""
    from charset_normalizer import from_bytes

    readable = from_bytes(data, cp_isolation=[*_UNICODE, *legacy], threshold=math.inf, preemptive_behaviour=False)
    return next(map(str, sorted(readable, key=lambda match: "utf_8" not in match.could_be_from_charset)), None)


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
    from xopen import xopen

    with path.open("rb") as raw:
        try:
            with xopen(raw, "rb", threads=0) as file:
                data = file.read()
        except Exception as error:  # each decompressor has exceptions of its own
            raise WenziError(f"{path}: cannot be unpacked ({error}); copy or compress it again") from error
    text = decode(data, legacy)
    if text is None or "\0" in text:
        raise WenziError(f"{path}: not plain text in a known encoding; save it as UTF-8")
    return split_lines(text)


def stream_lines(stream: io.BufferedIOBase, legacy: Sequence[str]) -> Iterator[list[str]]:
    """The lines of a stream, in blocks, as soon as they arrive. Bytes that are not text become U+FFFD."""
    held = bytearray()
    while block := stream.read1(_BLOCK):
        held += block
        if b"\n" in block and not held.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            end = held.rindex(b"\n") + 1
            yield _lenient_lines(bytes(held[:end]), legacy)
            del held[:end]
    if held:
        yield _lenient_lines(bytes(held), legacy)


def _lenient_lines(data: bytes, legacy: Sequence[str]) -> list[str]:
    return split_lines(decode(data, legacy) or data.decode("utf-8-sig", "replace"))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends without an error."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
