"""Candidates that no search finds, such as symbols, dates and the user's phrases, and where they go in the list."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from wenzi.channels.typing.channel import TypingChannel
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.nbest import Path
from wenzi.text.script import AS_WRITTEN, Script
from wenzi.user.memory import Memory

FIRST, SECOND = 0, 1
AFTER_LEADERS = 3  # The sources are told of so many candidates, and most put their own after those.
LATER = 10  # This is the start of the third page.
_DIGITS = re.compile("[0-9][0-9.]*")


class Query(NamedTuple):
    """What a source is told."""

    keys: str  # These are in the channel's usual form.
    leaders: list[Candidate]  # These are the first candidates that cover all the keys. There is at least one.
    words: list[str]  # These are their texts, in the model's script.
    channel: TypingChannel
    memory: Memory
    search: Callable[[str], Path]  # This gives the best path for other keys in the same context. It is slow.


class Extra(NamedTuple):
    text: str
    place: int = AFTER_LEADERS  # It counts from 0. Extras that ask for the same place follow each other.
    source: CandidateSource = CandidateSource.TABLE
    note: str = ""
    form: str = ""  # This names the way in which a date or a number is written. A pick of it is learned by this name.
    is_literal: bool = False  # If so, it is not rewritten in the user's script.

    def candidate(self, keys: str, script: Script) -> Candidate:
        candidate = Candidate.of_text(self.text, keys, AS_WRITTEN if self.is_literal else script, self.source)
        candidate.note, candidate.form = self.note, self.form
        return candidate


ExtraSource = Callable[[Query], Iterable[Extra]]


def generated(forms: dict[str, str], place: int = AFTER_LEADERS, early: int | None = None) -> list[Extra]:
    """One extra for each way to write a date or a number that is not empty. Any after the `early` ones come later."""
    extras = [Extra(text, place, CandidateSource.GENERATED, form=form) for form, text in forms.items() if text]
    return extras if early is None else [*extras[:early], *(extra._replace(place=LATER) for extra in extras[early:])]


def without_numbers(keys: str) -> str:
    """A pick of a form is kept under these keys, so that it holds for all numbers and stores none."""
    return _DIGITS.sub("#", keys)


def merged(candidates: Iterator[Candidate], extras: Sequence[Extra], keys: str, script: Script) -> Iterator[Candidate]:
    """Each text is listed once. A pick that wins outright stays first, and extras move up where candidates run out."""
    listed: set[str] = set()

    def unlisted(candidate: Candidate) -> Iterator[Candidate]:
        if candidate.text not in listed:
            listed.add(candidate.text)
            yield candidate

    waiting = next(candidates, None)
    for extra in sorted(extras, key=attrgetter("place")):
        while waiting and (len(listed) < extra.place or waiting.source is CandidateSource.LAST_PICK):
            yield from unlisted(waiting)
            waiting = next(candidates, None)
        yield from unlisted(extra.candidate(keys, script))
    while waiting:
        yield from unlisted(waiting)
        waiting = next(candidates, None)
