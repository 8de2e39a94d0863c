"""Writes files that appear whole or not at all, and refuses outputs that would destroy something."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from wenzi.core.errors import WenziError
from wenzi.core.stopping import temporary
from wenzi.text.files import COMPRESSED, STDIN, read_bytes, split_lines

_TELLING_LINES = 100
_PRIVATE, _PUBLIC = 0o600, 0o666  # The umask narrows these.


class FileKind(NamedTuple):
    """What a command writes, and so what it may replace."""

    name: str
    begins: Callable[[bytes], object]  # Tells whether a file of this kind can start with these bytes.

    @classmethod
    def of_lines(cls, name: str, pattern: str) -> FileKind:
        """Text in which each of the first lines is blank or matches a regular expression."""

        def begins(head: bytes) -> bool:
            lines = split_lines(head.decode("utf-8-sig", "replace"))
            return all(re.fullmatch(pattern, line) for line in lines[:_TELLING_LINES] if line)

        return cls(name, begins)


def check_output(path: Path, kind: FileKind, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse a file that cannot be written, that the command reads, or that holds something of another kind."""
    if path == STDIN or not path.resolve().parent.is_dir() or (path.exists() and not path.is_file()):
        raise WenziError(f"{path}: cannot be written; name a plain file in a folder that exists")
    if path.exists():
        _refuse_input(path, inputs)
        head = next(read_bytes(path), b"") if path.stat().st_size else b""
        if head.strip() and not kind.begins(head):
            raise WenziError(f"{path}: holds no {kind.name}, and would be lost; name another file, or remove this one")
        if not os.access(path, os.W_OK):
            raise WenziError(f"{path}: is read-only; name another file")
    with scratch_folder(path):  # Nothing but a try shows that a folder can be written.
        pass


def check_output_folder(folder: Path, kinds: dict[str, FileKind], inputs: Iterable[Path | None] = ()) -> None:
    """`check_output` for each file that a command writes in a folder, which need not exist yet."""
    nearest = _nearest_existing(folder)
    if not nearest.is_dir():
        raise WenziError(f"{nearest}: is not a folder; name another place")
    if not folder.exists():
        with scratch_folder(folder):
            return
    inputs = list(inputs)
    for name, kind in kinds.items():
        check_output(folder / name, kind, inputs)


def write_blocks(path: Path, blocks: Iterable[bytes | memoryview], private: bool = False) -> None:
    """Write a file through `replacing`, compressed if its name asks for that."""
    from xopen import xopen

    with replacing(path, private) as raw:
        if path.suffix in COMPRESSED:
            with xopen(raw, "wb", format=cast(Any, path.suffix[1:]), threads=0) as file:
                file.writelines(blocks)
        else:
            raw.writelines(blocks)


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends without an error.

    A file that is replaced keeps its permissions. A new one that is `private` can be read by its owner alone.
    """
    if path.exists() and not path.is_file():
        raise WenziError(f"{path}: is not a plain file; name one")
    with scratch_folder(path) as scratch:
        draft = scratch / "draft"
        draft.touch(_PRIVATE if private else _PUBLIC)
        with draft.open("wb") as file:
            yield file
        _settle(draft, path)
        draft.replace(path.resolve())  # A link stays a link.


@contextmanager
def replacing_files(folder: Path) -> Iterator[Path]:
    """A scratch folder, whose files move into `folder` together if the block ends without an error."""

    def move_all() -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for draft in sorted(scratch.iterdir()):
            draft.replace((folder / draft.name).resolve())

    with scratch_folder(folder) as scratch:
        yield scratch
        for draft in scratch.iterdir():  # All that is slow or may fail comes before the first file moves.
            _settle(draft, folder / draft.name)
        try:
            move_all()
        except (KeyboardInterrupt, SystemExit):  # Stopping now would leave old files among the new.
            move_all()
            raise


@contextmanager
def scratch_folder(output: Path) -> Iterator[Path]:
    """A hidden, private folder on the output's own disk. An error in it is reported as the output's."""
    nearest = _nearest_existing(output.resolve())
    parent = nearest if nearest.is_dir() else nearest.parent
    with temporary(parent / f".wenzi-{os.urandom(6).hex()}.part") as scratch:
        try:
            scratch.mkdir(0o700)
            yield scratch
        except OSError as error:
            if error.filename is None or Path(error.filename).is_relative_to(scratch):
                error.filename = output
            raise


def _settle(draft: Path, target: Path) -> None:
    """Make a draft ready to take a file's place: on the disk, and with that file's owner and permissions."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())  # Otherwise a power cut could leave neither the old contents nor the new.
    if target.exists():
        old = target.stat()
        with suppress(PermissionError, AttributeError):  # Few may give a file away, and Windows has no such call.
            os.chown(draft, old.st_uid, old.st_gid)
        shutil.copymode(target, draft)


def _refuse_input(path: Path, inputs: Iterable[Path | None]) -> None:
    """Files are compared by identity, so links and redirected standard input are found too."""
    statuses = [each.stat() for each in inputs if each and each.exists()]
    with suppress(AttributeError, OSError, ValueError):  # Standard input may be closed.
        statuses.append(os.fstat(sys.stdin.fileno()))
    own = path.stat()
    if any(os.path.samestat(status, own) for status in statuses):
        raise WenziError(f"{path}: is an input of this command, and would be lost; name another output")


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if each.exists())
