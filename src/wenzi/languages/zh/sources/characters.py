"""Rare characters, by their parts or their strokes after u. `recipes/characters.py` makes the table."""

from collections.abc import Iterator
from itertools import islice

from wenzi.languages.zh.sources.english import WORDS
from wenzi.languages.zh.sources.prefixes import after_prefix
from wenzi.pipeline.extras import AFTER_LEADERS, FIRST, Extra, Query
from wenzi.text.sorted_table import SortedTable

# A row has the pinyin of some parts, or some strokes, and then characters. Or it has a character and its pinyin.
SHAPES = SortedTable("zh-shapes.txt")
_STROKES = set("hspnz")
_LEAST_COMPLETED = 4  # Fewer keys are the start of too many characters.
_MOST_OFFERED = 60


def by_shape(query: Query) -> list[Extra]:
    typed = after_prefix(query, "u")
    if not (typed.isascii() and typed.replace("'", "").isalpha()):
        return []
    strokes = typed.replace("d", "n")  # A dot counts as a stroke that falls to the right.
    keys = strokes if _STROKES.issuperset(strokes) else query.channel.in_full(typed)
    place = AFTER_LEADERS + 2 if WORDS.get(query.keys.lower()) else FIRST
    characters = islice(_characters(keys), _MOST_OFFERED)
    return [Extra(each, place, note=SHAPES.get(each)[0][0], is_literal=True) for each in characters]


def _characters(keys: str) -> Iterator[str]:
    """Those that the keys spell, and then those that need the fewest further keys."""
    rows = SHAPES.starting_with(keys if len(keys) >= _LEAST_COMPLETED else keys + "\t")
    for _, characters in sorted(rows, key=lambda row: len(row[0])):
        yield from characters
