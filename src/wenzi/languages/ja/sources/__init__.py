"""The sources of extra candidates for Japanese, in the order in which their candidates are listed."""

from wenzi.candidates.phrases import phrases
from wenzi.languages.ja.sources import dates, numbers, words
from wenzi.pipeline.extras import ExtraSource

FIRST_SOURCES: list[ExtraSource] = [phrases, numbers.sums]
EXTRA_SOURCES: list[ExtraSource] = [
    dates.named,
    dates.in_other_calendar,
    numbers.other_forms,
    words.variants,
    words.latin,
    words.symbols,
    words.homophones,
]
