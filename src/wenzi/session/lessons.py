"""What there is to learn from one commit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from wenzi.channels.typing.channel import TypingChannel
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.extras import without_numbers
from wenzi.pipeline.nbest import NO_ENTRY
from wenzi.pipeline.pipeline import Pipeline
from wenzi.user.history import strings_of
from wenzi.user.pins import FORM, Pin
from wenzi.user.tables import Lesson, Word

_LONGEST_PHRASE = 8  # A longer text is not learned as a word.
_LONGEST_ALIGNED = 300  # A longer reading is not searched for fuzzy sounds.


class PickedWord(NamedTuple):
    text: str
    reading: str  # It is empty if the word has none.
    is_correction: bool  # The first candidate did not have it in this place.
    is_users: bool = False


class Pick(NamedTuple):
    text: str  # This is as it was shown.
    keys: str
    words: list[PickedWord]
    source: CandidateSource
    is_correction: bool
    noun: tuple[str, str] | None = None  # These are the keys and text of a first word that wins in other phrases too.
    form: str = ""  # This names the way in which a date or a number was written.


def pick_of(candidate: Candidate, first_text: str, keys: str, reading: str) -> Pick:
    """`first_text` is what was offered first. `reading` is for a candidate that is learned as one word."""
    path, source, dictionary = candidate.path, candidate.source, candidate.path.dictionary
    if source is CandidateSource.SEARCH and dictionary:
        words, start = [], 0
        for text, _, entry in path.words:
            is_read = entry != NO_ENTRY and dictionary.text(entry)
            own_reading = dictionary.reading(entry) if is_read else ""
            words.append(
                PickedWord(text, own_reading, not first_text.startswith(text, start), dictionary.is_added(entry))
            )
            start += len(text)
    else:
        is_word = source in (CandidateSource.LAST_PICK, CandidateSource.SPELLING)
        words = [PickedWord(path.text, reading if is_word else "", not first_text.startswith(path.text))]
    return Pick(candidate.text, keys, words, source, any(word.is_correction for word in words), form=candidate.form)


def lesson_of(text: str, picks: Sequence[Pick], context: str, pipeline: Pipeline, in_phrases: bool) -> Lesson:
    """All committed text joins the history. A correction also teaches its words, and wins here from now on.

    `in_phrases` tells that the search, and not the user, cut the line into these picks.
    """
    reader, memory = pipeline.context_reader, pipeline.memory
    lead = reader.lead_of(context)
    strings = strings_of(lead, reader.marked(text))
    if not picks:
        return Lesson(strings=strings)

    words = [word for pick in picks for word in pick.words]
    keys, whole = "".join(pick.keys for pick in picks), _joined(words)
    is_corrected = any(pick.is_correction for pick in picks)
    if list(pipeline.script.shown([whole.text])) != [text] and len(text) == len(whole.text) > 1:
        whole = whole._replace(text=text)  # The user chose other forms than the script's usual ones.

    learned = [word for word in words if word.is_correction or word.is_users]
    if len(picks) > 1 and len(whole.text) <= _LONGEST_PHRASE and (is_corrected or not in_phrases):
        learned.append(whole)
    elif is_corrected:
        learned += _phrases_around_corrections(words)
    new_words = list(dict.fromkeys(Word(word.text, word.reading) for word in learned if word.reading))

    pins: list[Pin] = []
    if is_corrected:
        if in_phrases:
            pins += _phrase_pins(picks, context, pipeline)
        pins.append(Pin(memory.layout, memory.channel.usual_form(keys), text, whole.reading, lead))
    habits = {} if in_phrases else _habits(keys, whole.reading, memory.channel)
    return Lesson(new_words, pins, habits, strings)


def lesson_of_form(picks: Sequence[Pick], context: str, pipeline: Pipeline) -> Lesson:
    """A date or a number is never stored. If one is picked over the first candidate, its form wins here from now on."""
    pick, memory = picks[0], pipeline.memory
    if not (pick.form and pick.is_correction):
        return Lesson()
    keys = memory.channel.usual_form(without_numbers(pick.keys))
    return Lesson(pins=[Pin(memory.layout, keys, pick.form, FORM, pipeline.context_reader.lead_of(context))])


def _phrase_pins(picks: Sequence[Pick], context: str, pipeline: Pipeline) -> Iterator[Pin]:
    """A pin for each corrected phrase, and for its noun."""
    layout = pipeline.memory.layout
    for pick in picks:
        if pick.is_correction:
            lead = pipeline.context_reader.lead_of(context)
            yield Pin(layout, pick.keys, pick.text, _joined(pick.words).reading, lead)
            if pick.noun:
                yield Pin(layout, *pick.noun, pick.words[0].reading, lead)
        context += pick.text


def _phrases_around_corrections(words: Sequence[PickedWord]) -> Iterator[PickedWord]:
    """In a long line: each run of corrections, and that run with the word before it and with the word after."""
    start = 0
    for is_correction, run in groupby(words, lambda word: word.is_correction):
        stop = start + len(list(run))
        if is_correction:
            for part in (words[start:stop], words[max(start - 1, 0) : stop], words[start : stop + 1]):
                phrase = _joined(part)
                if len(part) > 1 and len(phrase.text) <= _LONGEST_PHRASE:
                    yield phrase
        start = stop


def _joined(words: Sequence[PickedWord]) -> PickedWord:
    readings = [word.reading for word in words]
    return PickedWord("".join(word.text for word in words), " ".join(readings) if all(readings) else "", True)


def _habits(keys: str, reading: str, channel: TypingChannel) -> dict[str, tuple[float, float]]:
    """How often each fuzzy sound was typed, and how often it could have been."""
    if not 0 < len(reading) < _LONGEST_ALIGNED:
        return {}
    sounds = [[sound] for sound in reading.split()]
    alignments = channel.align(keys, sounds, plainly=True) or channel.align(keys, sounds)  # The first is far quicker.
    if not alignments:
        return {}
    simplest = min(alignments, key=lambda way: (len(way.shown), -len(list(filter(_is_fuzzy, way.shown)))))
    chances = Counter(filter(_is_fuzzy, simplest.chances))
    return {habit: (simplest.shown.count(habit), count) for habit, count in chances.items()}


def _is_fuzzy(habit: str) -> bool:
    """Such a habit is named for its two sounds, as in `zh-z`."""
    return "-" in habit
