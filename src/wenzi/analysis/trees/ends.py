"""End-of-sentence detection: a tree asks about the words around each mark that may end one (Riley 1989)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from os import PathLike
from typing import NamedTuple, Self

import numpy as np

from wenzi.analysis.trees.growing import grow
from wenzi.analysis.trees.tree import Table, Tree, read_parts, write_parts
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.parallel import slices
from wenzi.storage import arrayfile

FORMAT = arrayfile.Format("sentence splitter", 1)
_CLOSERS = "\"'”’»)\\]}」』）】》"
_MARK = re.compile(rf"(?<![.?!…])([.?!…]++)([{_CLOSERS}]*+)(?=\s|$)|([。？！][。？！…]*+)([{_CLOSERS}]*+)")
_WIDE = re.compile("[\u2e80-\u30ff\u3400-\u9fff\uff00-\uff9f]")
_WORD = re.compile(r"[\u2e80-\u9fff]|\w+(?:[.'’]\w+)*")
_STOPPED = re.compile(rf"({_WORD.pattern})(\.?)")
_REACH = 40  # characters that are looked at on each side
_FOLDS = 10


class Place(NamedTuple):
    """Where a sentence may end."""

    end: int
    mark: str
    closers: str
    before: str  # the word that the mark is on
    earlier: str  # the word before that
    opener: str  # what stands before the next word
    after: str
    following: str  # the character after that word
    words: int  # since the last such place


_NOWHERE = Place(0, "", "", "", "", "", "", "", 0)


@dataclass(frozen=True)
class Splitter:
    tree: Tree
    usage: Mapping[str, int]  # how often each word was seen in each role

    @classmethod
    def train(cls, sentences: Sequence[str], select: bool = True) -> Self:
        """Each part of the text is described by the usage in the others, so the tree learns how far to trust that."""
        parts = [_labelled(sentences[part]) for part in slices(len(sentences), len(sentences) // _FOLDS + 1)]
        counted = [_usage(*part) for part in parts]
        usage, ends = sum(counted, Counter[str]()), [end for _, _, ends in parts for end in ends]
        if not any(ends):
            raise WenziError("no line ends in a full stop or the like; give a text with one sentence on each line")
        tables = [_features(places, usage - own) for (_, places, _), own in zip(parts, counted, strict=True) if places]
        table = {name: [value for each in tables for value in each[name]] for name in tables[0]}
        return cls(grow(table, np.where(ends, "end", "no end"), select=select), dict(usage))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        parts = read_parts(path, FORMAT)
        return cls(Tree.of(parts["nodes"]), parts["usage"])

    def save(self, path: str | PathLike[str]) -> None:
        write_parts(path, FORMAT, nodes=self.tree.nodes, usage=self.usage)

    def split(self, text: str) -> list[str]:
        """A blank line always ends a sentence. Other line breaks are like spaces."""
        paragraphs = [join(part.splitlines()) for part in re.split(r"\n\s*\n", text)]
        places = [list(_places(paragraph)) for paragraph in paragraphs]
        answers, sentences = iter(self._decide([place for each in places for place in each])), []
        for paragraph, own in zip(paragraphs, places, strict=True):
            cuts = [0, *(place.end for place in own if next(answers)), len(paragraph)]
            sentences += [paragraph[start:stop].strip() for start, stop in pairwise(cuts)]
        return list(filter(None, sentences))

    def judge(self, sentences: Sequence[str]) -> list[tuple[int, int]]:
        """Runs sentences together. For each place where one may end: whether this is wrong there, and 1."""
        _, places, ends = _labelled(sentences)
        return [(int(found != right), 1) for found, right in zip(self._decide(places), ends, strict=True)]

    def _decide(self, places: list[Place]) -> list[bool]:
        return [answer == "end" for answer in self.tree.predict(_features(places, self.usage))][: len(places)]


def join(lines: Sequence[str]) -> str:
    return "".join(_spaced(lines)).rstrip()


def _spaced(lines: Sequence[str]) -> list[str]:
    """Chinese and Japanese take no space."""
    return [line + " " * (not _WIDE.search(line[-2:])) for line in map(str.strip, lines) if line]


def _labelled(sentences: Sequence[str]) -> tuple[str, list[Place], list[bool]]:
    lines = _spaced(sentences)
    ends = {end - line.endswith(" ") for line, end in zip(lines, accumulate(map(len, lines)), strict=True)}
    places = list(_places(text := "".join(lines)))
    return text, places, [place.end in ends for place in places]


def _places(text: str) -> Iterator[Place]:
    last = 0
    for found in _MARK.finditer(text):
        start, end = found.span()
        earlier, before = ["", "", *_WORD.findall(text, max(start - _REACH, 0), start)][-2:]
        after = _WORD.search(text, end, end + _REACH)
        around = (
            (text[end : after.start()].strip(), after[0], text[after.end() : after.end() + 1])
            if after
            else ("", "", "")
        )
        before = before if text.endswith(before, 0, start) else text[start - 1]
        yield Place(
            end, found[1] or found[3], found[2] or found[4] or "", before, earlier, *around, text.count(" ", last, end)
        )
        last = end


def _usage(text: str, places: list[Place], ends: list[bool]) -> Counter[str]:
    usage = Counter(f"{'stopped' if stop else 'plain'} {word}" for word, stop in _STOPPED.findall(text))
    for place, is_end in zip(places, ends, strict=True):
        usage[f"{'starts' if is_end else 'follows'} {place.after}"] += 1
        usage[f"ends {place.before}"] += is_end and place.mark[0] == "."
    return usage


def _features(places: Sequence[Place], usage: Mapping[str, int]) -> Table:
    def count(role: str, words: Iterable[str]) -> Array:
        return np.array([usage.get(f"{role} {word}", 0) for word in words], float)

    def odds(first: Array, second: Array) -> Array:
        return np.log10((np.maximum(first, 0) + 0.5) / (np.maximum(second, 0) + 0.5))

    def seen(words: Sequence[str]) -> Array:
        return count("plain", words) + count("stopped", words)

    _, marks, closers, before, earlier, openers, after, following, words = zip(*places or [_NOWHERE], strict=True)
    inside = count("stopped", before) - count("ends", before)
    whole = seen(before) - inside + count("plain", [word.lower() * word.istitle() for word in before]) / 10
    starts, lowered = count("starts", after), seen([word.lower() * (not word.islower()) for word in after])
    is_whole = np.where(np.equal(marks, "."), odds(whole, 3 * inside), 2)
    is_start = np.where(list(map(str.islower, after)), -3, odds(starts + lowered, seen(after) - starts))
    return {
        "mark": [mark[:2] for mark in marks],
        "closer": [closer[:1] for closer in closers],
        "opener": [opener[:1] for opener in openers],
        "case earlier": list(map(_case, earlier)),
        "case before": list(map(_case, before)),
        "case after": list(map(_case, after)),
        "length before": list(map(len, before)),
        "stops within": [word.count(".") for word in before],
        "stop after": np.equal(following, "."),
        "words since": words,
        "odds of an end after this word": odds(count("ends", before), inside),
        "odds of an end before the next": odds(starts, count("follows", after)),
        "odds that this is no abbreviation": is_whole,
        "odds that the next is no name": is_start,
        "both those odds": is_whole + is_start,
    }


def _case(word: str) -> str:
    first = word[:1]
    if first.isupper():
        return "upper" if word.isupper() else "capital"
    return "lower" if first.islower() else "number" if first.isdigit() else "other" if first else "none"
