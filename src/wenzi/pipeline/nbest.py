"""The N-best list: paths through the lattice, each with a named score for everything that judged it.

Every score is a log10 term that has already been weighted, and a path's `score` is their sum.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple, Self

from wenzi.core.compiled import Array
from wenzi.lexicon.dictionary import Dictionary
from wenzi.search.lattice import Entries

# The decoder gives these scores. Each rescorer adds one under its own name.
CHANNEL = "channel"  # This is P(input | sounds).
TONES = "tones"  # This charges for tones that were given and that the words do not have.
LEXICON = "lexicon"  # This is P(text, sounds | words).
NGRAM = "ngram"  # This is P(words | context), less the share that the vectors take over.
VECTORS = "vectors"
USER = "user"  # This is what the user's own words gain.
DECODER_SCORES = {CHANNEL, TONES, LEXICON, NGRAM, VECTORS, USER}
HISTORY = "history"  # The decoder adds this if the user has lately written some of the text.
# These two only put a candidate in its place.
LAST_PICK = "last pick"
LATE = "late"

NO_ENTRY = -1
MOST_LEADERS = 3
SHORT_LIST = 10  # Any list of up to so many paths is the start of this one.

Line = tuple[str, str]  # These are some keys, and the text before them.


class Word(NamedTuple):
    """One step of a path."""

    text: str
    keys: str
    entry: int = NO_ENTRY  # This is its number in the lexicon.


@dataclass(slots=True, eq=False)
class Path:
    """One way to read some keys, in the model's own script."""

    texts: list[str]  # There is one for each word.
    steps: list[tuple[int, int, int]]  # Each is a word's start and end among the keys, and its entry.
    keys: str
    scores: dict[str, float]
    score: float
    is_contender: bool = False  # Only a contender can come first.
    dictionary: Dictionary | None = None  # The entries are numbered as in this one, which learning may since have left.
    rank: int = 0  # The search found so many paths before it.

    @classmethod
    def of(
        cls, words: Sequence[Word], scores: dict[str, float] | None = None, dictionary: Dictionary | None = None
    ) -> Self:
        """A path that the decoder did not find has no scores, unless it is given some."""
        steps, start = [], 0
        for word in words:
            steps.append((start, start + len(word.keys), word.entry))
            start += len(word.keys)
        keys, scores = "".join([word.keys for word in words]), scores or {}
        return cls([word.text for word in words], steps, keys, scores, sum(scores.values()), dictionary=dictionary)

    @classmethod
    def joined(cls, parts: Sequence[Path]) -> Self:
        scores = Counter[str]()
        for part in parts:
            scores.update(part.scores)
        dictionary = parts[0].dictionary
        words = [
            word if part.dictionary is dictionary else word._replace(entry=NO_ENTRY)
            for part in parts
            for word in part.words
        ]
        return cls.of(words, dict(scores), dictionary)

    @property
    def text(self) -> str:
        return "".join(self.texts)

    @property
    def length(self) -> int:
        """How many keys it covers."""
        return self.steps[-1][1] if self.steps else 0

    @property
    def words(self) -> list[Word]:
        steps = zip(self.texts, self.steps, strict=True)
        return [Word(text, self.keys[start:end], entry) for text, (start, end, entry) in steps]

    def total(self, *names: str) -> float:
        return sum(self.scores.get(name, 0.0) for name in names)

    def add_score(self, name: str, value: float) -> None:
        self.scores[name] = value
        self.score += value

    def move_to(self, name: str, score: float) -> None:
        """Add whatever it takes to give the path a certain score."""
        self.scores[name] = score - self.score
        self.score = score


class NBest(NamedTuple):
    """The paths of one line, best first, and what a rescorer needs to know about them."""

    paths: list[Path]
    context: str  # This is the text before the line, as the user wrote it.
    topic: Array  # These are its last words, as the language model numbers them.
    entries: Entries  # The paths' steps point into these.

    def copy(self) -> NBest:
        """One whose paths another thread may read while these are given more scores."""
        return self._replace(paths=[replace(path, scores=dict(path.scores)) for path in self.paths])


def best_first(paths: Sequence[Path]) -> list[Path]:
    return sorted(paths, key=attrgetter("score"), reverse=True)


def leaders_of(paths: Sequence[Path]) -> list[Path]:
    """The few best contenders of a list that is sorted. They are the same however long a list was asked for."""
    return [path for path in paths if path.is_contender][:MOST_LEADERS]


def with_leaders_first(paths: Sequence[Path]) -> list[Path]:
    """A path that only a long list reaches is held behind those of the shorter ones, so that the lists begin alike."""
    leaders = leaders_of(paths)
    others = [path for path in paths if path not in leaders]
    others.sort(key=lambda path: path.rank >= SHORT_LIST and not path.is_contender)
    for before, path in pairwise(leaders + others):
        if path.score > before.score:
            path.move_to(LATE, before.score)
    return leaders + others
