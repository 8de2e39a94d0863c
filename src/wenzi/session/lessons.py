"""What there is to learn from the picks that made one commit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from wenzi.lexicon.dictionary import Dictionary
from wenzi.pipeline.converter import Converter
from wenzi.session.menu import GIVEN, PASSING, Choice
from wenzi.user.store import Lesson, Pin, Word

_LONGEST_PHRASE = 8


class Taught(NamedTuple):
    """One word of a pick."""

    text: str
    reading: str  # empty if it has none
    is_news: bool  # whether the first candidate lacked it
    is_own: bool  # whether it is one of the user's words


class Pick(NamedTuple):
    text: str  # as it is shown
    keys: str
    words: list[Taught]
    is_passing: bool
    is_correction: bool
    noun: tuple[str, str] | None = None  # the keys and text of a first word that wins in other phrases too


def pick_of(choice: Choice, offered: str, keys: str, dictionary: Dictionary, given: str) -> Pick:
    """`offered` is the text that came first, and `given` is the reading of any text that is `GIVEN`."""
    start, words = 0, []
    for text, _, entry in choice.pieces:
        reading = given * (entry == GIVEN) if entry < 0 or not dictionary.text(entry) else dictionary.reading(entry)
        words.append(Taught(text, reading, not offered.startswith(text, start), dictionary.is_added(entry)))
        start += len(text)
    return Pick(choice.text, keys, words, choice.pieces[0].entry == PASSING, any(word.is_news for word in words))


def lesson_of(picks: Sequence[Pick], converter: Converter) -> Lesson:
    """A correction teaches its words, and wins for the same keys from now on. One's own words count in any pick."""
    words, keys = [word for pick in picks for word in pick.words], "".join(pick.keys for pick in picks)
    whole, learned = _joined(words), [word for word in words if word.is_news or word.is_own]
    corrected = any(pick.is_correction for pick in picks) and not any(pick.is_passing for pick in picks)
    in_phrases = converter.lang == "ja"  # there, the search and not the user cuts a line into picks
    if len(picks) > 1 and len(whole.text) <= _LONGEST_PHRASE and (corrected or not in_phrases):
        learned.append(whole)
    elif corrected:
        learned += _phrases(words)
    new = [Word(text, reading) for text, reading in dict.fromkeys(word[:2] for word in learned) if reading]
    pins = [Pin(converter.name, *pin) for pin in _pins(picks, converter.channel.usual_form(keys), in_phrases)]
    return Lesson(new, pins * corrected, {} if in_phrases else _habits(keys, whole.reading, converter))


def _pins(picks: Sequence[Pick], keys: str, in_phrases: bool) -> Iterator[tuple[str, str, str]]:
    """The keys, text and reading of each corrected phrase and its noun, and of the whole line."""
    for pick in picks:
        if pick.is_correction and in_phrases:
            yield pick.keys, pick.text, _joined(pick.words).reading
            yield from [(*pick.noun, pick.words[0].reading)] if pick.noun else []
    yield keys, "".join(pick.text for pick in picks), _joined([word for pick in picks for word in pick.words]).reading


def _phrases(words: Sequence[Taught]) -> Iterator[Taught]:
    """In a long line: each run of corrections, and that run with the word before it and with the word after."""
    start = 0
    for is_news, group in groupby(words, lambda word: word.is_news):
        stop = start + len(list(group))
        for run in (words[start:stop], words[max(start - 1, 0) : stop], words[start : stop + 1]) if is_news else ():
            if len(run) > 1 and len((phrase := _joined(run)).text) <= _LONGEST_PHRASE:
                yield phrase
        start = stop


def _joined(words: Sequence[Taught]) -> Taught:
    readings = [word.reading for word in words]
    return Taught("".join(word.text for word in words), " ".join(readings) if all(readings) else "", True, False)


def _habits(keys: str, reading: str, converter: Converter) -> dict[str, tuple[float, float]]:
    """How often each fuzzy sound was typed, and how often it could have been."""
    align = partial(converter.channel.align, keys, [[syllable] for syllable in reading.split()])
    ways = (align(plainly=True) or align()) if 0 < len(reading) < 300 else []  # the first is far quicker
    if not ways:
        return {}
    way = min(ways, key=lambda way: (len(way.shown), -sum("-" in habit for habit in way.shown)))
    return {habit: (way.shown.count(habit), count) for habit, count in Counter(way.chances).items() if "-" in habit}
