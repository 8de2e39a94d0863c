"""Interjections whose pinyin has no vowel. The lexicon lists them with one, as `en` for 嗯."""

from wenzi.pipeline.candidates import CandidateSource
from wenzi.pipeline.extras import Extra, Query

_HUMS = {"ng": "嗯", "ngng": "嗯嗯", "hm": "噷", "hng": "哼"}


def extras(query: Query) -> list[Extra]:
    if query.keys in _HUMS and query.channel.name == "pinyin":
        return [Extra(_HUMS[query.keys], source=CandidateSource.SPELLING)]
    return []
