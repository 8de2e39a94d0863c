"""The words that may stand at one place of a sentence."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from wenzi.languages.zh.openings import openings
from wenzi.languages.zh.zhuyin.sentence import Sentence
from wenzi.pipeline.candidates import Candidate, written_forms
from wenzi.pipeline.live import LiveSearch
from wenzi.pipeline.nbest import CHANNEL, Path
from wenzi.pipeline.pipeline import Pipeline

_LONGEST = 4  # No word of more syllables is offered.
_MOST_WORDS = 2000


class Choice(NamedTuple):
    candidate: Candidate
    start: int  # It stands for the cells start:stop.
    stop: int


def choices_at(
    pipeline: Pipeline, search: LiveSearch, sentence: Sentence, place: int, context: str, with_emoji: bool
) -> Iterator[Choice]:
    """Longer words come first, as the single characters fill many pages."""
    words: dict[tuple[int, int], list[Path]] = {}
    for start in range(max(place + 1 - _LONGEST, 0), place + 1):
        found = _words_from(search, sentence, start, context + sentence.text(start))
        words |= {(start, stop): paths for stop, paths in found.items() if stop > place}
    for start, stop in sorted(words, key=lambda span: (span[0] - span[1], -words[span][0].score)):
        least_score = -pipeline.channel.wrong_tone_cost
        paths = [path for path in words[start, stop] if path.scores[CHANNEL] > least_score]
        if not paths and stop - start == 1:  # No character has that tone.
            paths = words[start, stop]
        if paths:
            candidates = (form for path in paths for form in written_forms(path, pipeline.script))
            line = sentence.symbols(start, stop), context + sentence.text(start)
            yield from (Choice(each, start, stop) for each in pipeline.with_extras(line, candidates, with_emoji))


def _words_from(search: LiveSearch, sentence: Sentence, start: int, context: str) -> dict[int, list[Path]]:
    """The words that begin at a cell and have a character for each syllable, by the cell at which they stop."""
    syllables = [cell.symbols for cell in sentence.cells[start : start + _LONGEST]]
    counts = {length: count for count, length in enumerate(accumulate(map(len, syllables)), 1)}
    search.paths("".join(syllables), context)
    found = defaultdict(list)
    for path in islice(search.first_words(openings), _MOST_WORDS):
        if counts.get(path.length) == len(path.text):
            found[start + len(path.text)].append(path)
    return found
