"""The sources of extra candidates for Chinese, in the order in which their candidates are listed."""

from wenzi.candidates.phrases import phrases
from wenzi.languages.zh.sources import characters, dates, english, hums, numbers, symbols
from wenzi.pipeline.extras import ExtraSource

FIRST_SOURCES: list[ExtraSource] = [
    phrases,
    dates.written_out,
    numbers.written_out,
    symbols.of_kind,
    characters.by_shape,
    english.typed_with_capital,
]
EXTRA_SOURCES: list[ExtraSource] = [hums.extras, dates.named, numbers.in_digits, english.extras, symbols.named]
