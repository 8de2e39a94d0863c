"""Emoji for words. A line of `emoji.txt` has an emoji, and then the words that it is offered for."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from wenzi.pipeline.candidates import CandidateSource, Extra, Query


def extras(query: Query) -> Iterator[Extra]:
    for word in query.words:
        for emoji in _emoji_by_word().get(word, []):
            yield Extra(emoji, CandidateSource.EMOJI)


@cache
def _emoji_by_word() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        emoji, *words = line.split()
        for word in words:
            table.setdefault(word, []).append(emoji)
    return table
