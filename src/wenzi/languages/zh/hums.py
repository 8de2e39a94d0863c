"""Interjections whose pinyin has no vowel. The lexicon lists them with one, as `en` for 嗯."""

from collections.abc import Iterator

from wenzi.pipeline.candidates import CandidateSource, Extra, Query

_HUMS = {"ng": "嗯", "ngng": "嗯嗯", "hm": "噷", "hng": "哼"}


def extras(query: Query) -> Iterator[Extra]:
    if query.channel.name == "pinyin" and query.keys in _HUMS:
        yield Extra(_HUMS[query.keys], CandidateSource.SPELLING)
