"""The usual file of Brown clusters, in which a line is a path of bits, a word and its count; and its tree."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from wenzi.core.errors import WenziError
from wenzi.text.outputs import FileKind, write_blocks
from wenzi.text.tables import read_columns

_ROW = re.compile(r"\s*([01]+)[\t ]+([^\t ]+)[\t ]+([0-9]{1,18}|[0-9](?:\.[0-9]+)?[eE]\+?[0-9]{1,2})\s*")
PATHS = FileKind.of_lines("word clusters", _ROW.pattern)


class Member(NamedTuple):
    path: str  # from the root to its class
    word: str
    count: int  # type: ignore[assignment]


def write_paths(members: Iterable[Member], path: str | PathLike[str]) -> None:
    write_blocks(Path(path), (f"{bits}\t{word}\t{count}\n".encode() for bits, word, count in members))


def read_paths(path: str | PathLike[str], encoding: str | None = None) -> list[Member]:
    members = []
    for number, fields in read_columns(Path(path), encoding):
        if row := _ROW.fullmatch("\t".join(fields)):
            members.append(Member(row[1], row[2], int(float(row[3]))))
        else:
            raise WenziError(f"{path}, line {number}: expected bits, a word and a count; mend or remove the line")
    return members


def draw(members: Iterable[Member], words: int = 8, depth: int | None = None) -> Iterator[str]:
    """Lines of text. Each leaf shows its path and its commonest words. Paths may be cut short at `depth` bits."""
    leaves = defaultdict(list)
    for member in sorted(members, key=lambda member: -member.count):
        leaves[member.path[:depth]].append(member.word)
    waiting = [(sorted(leaves), 0, "", "")] if leaves else []
    while waiting:
        paths, level, first, rest = waiting.pop()
        zeros = [path for path in paths if path[level : level + 1] != "1"]
        if len(paths) == 1:
            yield f"{first} {paths[0]}  {' '.join(leaves[paths[0]][:words])}"
        elif len(zeros) in (0, len(paths)):
            waiting.append((paths, level + 1, first, rest))
        else:
            waiting.append((paths[len(zeros) :], level + 1, f"{rest}└", f"{rest} "))
            waiting.append((zeros, level + 1, f"{first}┬", f"{rest}│"))
