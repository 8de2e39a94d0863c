"""Word lists: `word<TAB>spaced pinyin[<TAB>count]`, bare or as the body of a Rime `.dict.yaml`."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from wenzi.build.zh.readings import Weights
from wenzi.build.zh.references import LONGEST_WORD, Reading, is_word, parse_reading
from wenzi.errors import WenziError
from wenzi.text.files import read_lines


def read_word_lists(paths: Iterable[Path]) -> dict[str, Weights]:
    words: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
    for path in paths:
        for word, reading, count in _rows(path):
            words[word][reading] += count + 0.1  # a count of 0 still lists the word
    return dict(words)


def _rows(path: Path) -> Iterator[tuple[str, Reading, float]]:
    lines = [line.strip() for line in read_lines(path, ["gb18030"])]
    body = lines.index("...") + 1 if "..." in lines else 0
    for number, line in enumerate(lines[body:], body + 1):
        if line and not line.startswith("#"):
            try:
                yield _parse(line)
            except ValueError:
                raise WenziError(
                    f"{path}, line {number}: expected 1 to {LONGEST_WORD} Han characters, a tab, a syllable for each,"
                    " and perhaps a tab and a count; fix or remove the line"
                ) from None


def _parse(line: str) -> tuple[str, Reading, float]:
    word, spelling, *rest = map(str.strip, line.split("\t"))
    reading, [count] = parse_reading(spelling.replace("'", " ").split()), map(float, rest or ["1"])
    if not (is_word(word) and len(reading) == len(word) and 0 <= count < math.inf):
        raise ValueError
    return word, reading, count
