"""The candidates that a Chinese session offers, in their order."""

import re
from collections.abc import Iterator
from itertools import chain

from wenzi.languages.zh.figures import numerals_for
from wenzi.languages.zh.openings import openings
from wenzi.pipeline.candidates import Candidate, CandidateSource, Extra, Query, with_extras, written_forms
from wenzi.pipeline.live import LiveSearch
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline
from wenzi.text.script import AS_WRITTEN

NUMBER = re.compile(r"[vV]([0-9]+\.?[0-9]*)")
ADDRESS_WITHIN = re.compile(r"www\.|https?:")
ADDRESS = re.compile(r"(www\.|(https?|ftp):|[A-Za-z]+@)[!-~]*")


def in_mail_address(context: str) -> bool:
    """Whether the text ends in a name and an @. A name of digits goes straight into the text, and is not composed."""
    return context[-1:] == "@" and context[-2:].isascii() and context[-2:-1].isalnum()


def candidates_for(pipeline: Pipeline, search: LiveSearch, line: Line, with_emoji: bool) -> Iterator[Candidate]:
    """The likeliest conversions of all the keys, and then the words that they may start with."""
    (keys, context), script = line, pipeline.script
    if ADDRESS.fullmatch(keys) or in_mail_address(context):
        return iter([Candidate.of_text(keys, keys, AS_WRITTEN, CandidateSource.GENERATED)])
    if number := NUMBER.fullmatch(keys):
        texts = [*numerals_for(number[1]), keys]
        return (Candidate.of_text(text, keys, script, CandidateSource.GENERATED) for text in texts)

    def extras(words: list[str]) -> Iterator[Extra]:
        query = Query(keys, words, pipeline.channel)
        for source in pipeline.language.extras:
            yield from (extra for extra in source(query) if with_emoji or extra.source is not CandidateSource.EMOJI)

    keys = keys.rstrip("'") or keys
    whole_lines = search.candidates(keys, context)
    first_words = search.first_words(openings, in_list_order=True)
    candidates = chain(whole_lines, (form for path in first_words for form in written_forms(path, script)))
    return with_extras(candidates, extras, keys, script) if pipeline.settings.extras else candidates
