"""From text that was committed back to its kana."""

import re

from wenzi.lexicon.dictionary import Dictionary
from wenzi.text.clauses import HAN
from wenzi.text.kana import hiragana

LONGEST = 100  # No more characters are reconverted at once.
_LAST_CLAUSE = re.compile(f"[{HAN}々ぁ-ゖァ-ヶー]{{1,30}}[、。！？]?\\Z")
_LONGEST_WORD = 12
_UNREAD_COST = 12.0


def last_clause(context: str) -> str:
    found = _LAST_CLAUSE.search(context)
    return found[0] if found else ""


def words_of(text: str, dictionary: Dictionary) -> list[tuple[str, str]]:
    """The likeliest words under the unigram model, each with its kana. Any other character is its own reading."""
    spans = [(start, end) for end in range(1, len(text) + 1) for start in range(max(end - _LONGEST_WORD, 0), end)]
    known = dictionary.readings_among({text[start:end] for start, end in spans})
    best: dict[int, tuple[float, list[tuple[str, str]]]] = {0: (0.0, [])}
    for start, end in spans:
        word = text[start:end]
        if word in known or len(word) == 1:
            cost, reading = (_UNREAD_COST, word) if word.isascii() else known.get(word, (_UNREAD_COST, hiragana(word)))
            way = best[start][0] + cost, [*best[start][1], (word, reading.replace(" ", "") or word)]
            best[end] = min(best.get(end, way), way)
    return best[len(text)][1]
