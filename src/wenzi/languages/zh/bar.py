"""The candidates that a Chinese session offers, in their order."""

from collections.abc import Iterator
from itertools import chain

from wenzi.languages.zh.addresses import is_address
from wenzi.languages.zh.openings import openings
from wenzi.pipeline.candidates import Candidate, CandidateSource, written_forms
from wenzi.pipeline.live import LiveSearch
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline
from wenzi.text.script import AS_WRITTEN


def candidates_for(pipeline: Pipeline, search: LiveSearch, line: Line, with_emoji: bool) -> Iterator[Candidate]:
    """The likeliest conversions of all the keys, and then the words that they may start with."""
    (keys, context), script = line, pipeline.script
    if is_address(keys, context):
        as_typed = Candidate.of_text(keys, keys, AS_WRITTEN, CandidateSource.GENERATED)
        return pipeline.with_extras(line, iter([as_typed]), with_emoji)

    keys = keys.rstrip("'") or keys
    whole_lines = search.candidates(keys, context)
    first_words = search.first_words(openings, in_list_order=True)
    candidates = chain(whole_lines, (form for path in first_words for form in written_forms(path, script)))
    return pipeline.with_extras((keys, context), candidates, with_emoji)
