"""Word lists: `word<TAB>spaced pinyin[<TAB>count]`, bare or as the body of a Rime `.dict.yaml`."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from wenzi.build.zh.readings import Weights
from wenzi.build.zh.references import LONGEST_WORD, Reading, is_word, parse_reading
from wenzi.errors import WenziError
from wenzi.text.tables import read_table


def read_word_lists(paths: Iterable[Path], syllables: set[str], encoding: str | None = None) -> dict[str, Weights]:
    words: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
    for path in paths:
        for word, reading, count in _rows(path, syllables, encoding):
            words[word][reading] += count + 0.1  # a count of 0 still lists the word
    return dict(words)


def _rows(path: Path, syllables: set[str], encoding: str | None) -> Iterator[tuple[str, Reading, float]]:
    for number, fields in read_table(path, encoding, "zh").rows:
        try:
            yield _parse(list(filter(None, fields)), syllables)
        except ValueError:
            raise WenziError(
                f"{path}, line {number}: expected 1 to {LONGEST_WORD} Han characters, a tab, a pinyin syllable"
                " for each, and perhaps a tab and a count; fix or remove the line"
            ) from None


def _parse(fields: list[str], syllables: set[str]) -> tuple[str, Reading, float]:
    word, spelling, *rest = fields
    reading, [count] = parse_reading(spelling.replace("'", " ").split()), map(float, rest or ["1"])
    spelled = len(reading) == len(word) and all(syllable.letters in syllables for syllable in reading)
    if not (is_word(word) and spelled and 0 <= count < math.inf):
        raise ValueError
    return word, reading, count
