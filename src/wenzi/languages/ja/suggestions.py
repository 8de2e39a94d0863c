"""What a Japanese session offers before a conversion, and which clauses it learns for that."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from wenzi.channels.kana.romaji import to_kana
from wenzi.languages.ja.completions import completions
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.live import LiveSearch
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline
from wenzi.session.lessons import Pick
from wenzi.text.clauses import HAN
from wenzi.text.kana import is_hiragana
from wenzi.text.script import AS_WRITTEN
from wenzi.text.sorted_table import SortedTable
from wenzi.user.readings import as_code
from wenzi.user.tables import Word

SET_PHRASES = SortedTable("ja-phrases.txt")  # A row has a reading, its text, and how often that is used.
_CONVERSIONS, _MOST_PHRASES = 2, 2
_LEAST_KANA_OF_OWN, _LEAST_KANA_OF_SET = 2, 3
_MOST_COMPLETED_KEYS = 16  # No word is suggested for more keys than this.
_is_learnable = re.compile(f"[{HAN}々ぁ-ゖァ-ヶー]{{5,40}}").fullmatch
_CLAUSE_END = re.compile("[、。！？]")


def suggestions(pipeline: Pipeline, search: LiveSearch, line: Line) -> Iterator[Candidate]:
    """The conversions so far, and then phrases and words whose kana begin with those that were typed."""
    keys, memory = line[0], pipeline.memory
    conversions = search.candidates(*line)[:_CONVERSIONS]
    yield from pipeline.with_first_extras(line, conversions) if memory.phrases or keys[-1] == "=" else conversions
    if not pipeline.settings.prediction:
        return
    kana = to_kana(keys).rstrip(ascii_lowercase)
    if len(kana) >= _LEAST_KANA_OF_OWN:
        for reading, phrase in memory.phrases.learned_after(kana)[:_MOST_PHRASES]:
            yield Candidate.of_text(phrase.text, reading, AS_WRITTEN, CandidateSource.TABLE)
        for pin in memory.pinned_after(kana):
            yield Candidate.of_text(pin.text, pin.keys, AS_WRITTEN, CandidateSource.LAST_PICK)
    if len(kana) >= _LEAST_KANA_OF_SET:
        for reading, text, _ in sorted(SET_PHRASES.starting_with(kana), key=lambda row: -int(row[2]))[:_MOST_PHRASES]:
            yield Candidate.of_text(text, reading, AS_WRITTEN, CandidateSource.TABLE)
    if len(keys) <= _MOST_COMPLETED_KEYS:
        for path in search.first_words(completions):
            yield Candidate.of(path, AS_WRITTEN, CandidateSource.GENERATED)


def repeated_clauses(picks: Sequence[Pick], pipeline: Pipeline) -> Iterator[Word]:
    """Those clauses of a commit that the user has written before. One that is written only once is never stored."""
    texts = _CLAUSE_END.split("".join(pick.text for pick in picks))
    readings = _CLAUSE_END.split("".join(pick.keys for pick in picks))
    if len(picks) < 2 or len(texts) != len(readings):
        return
    for text, kana in zip(texts, readings, strict=True):
        if _is_learnable(text) and is_hiragana(kana) and pipeline.memory.history.holds(text):
            yield Word(text, as_code("ja", kana))
