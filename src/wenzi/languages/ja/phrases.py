"""A conversion as a row of phrases, each a word with those that lean on it, and the candidates for one of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from wenzi.channels.kana.romaji import to_kana, to_keys
from wenzi.core.limits import MAX_CANDIDATES
from wenzi.languages.ja.numerals import NUMERAL
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lexicon.table import Role, leans_on
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.nbest import SHORT_LIST, Path, Word
from wenzi.pipeline.pipeline import Pipeline
from wenzi.text.clauses import HAN
from wenzi.text.kana import full_width, half_width, katakana
from wenzi.text.script import AS_WRITTEN

# Each list is made when the last has been paged through.
_LIST_SIZES = (SHORT_LIST + 1, 100, MAX_CANDIDATES)
# 歯医者 is one, and its homophones are single words. So is a year of an era, which has another form as a whole.
_is_compound = re.compile(f"[{HAN}]{{2,3}}|(明治|大正|昭和|平成|令和)(元|{NUMERAL})年?度?").fullmatch
is_noun = re.compile(f"[{HAN}々ァ-ー]+").fullmatch


class Phrase(NamedTuple):
    kana: str
    keys: str  # These are as they were typed, or else the usual ones for its kana.
    candidate: Candidate

    @property
    def typed_kana(self) -> str:
        """Its kana before any slip was corrected. Another reading of an n is no correction."""
        typed = to_kana(self.keys)
        return self.kana if _sound_alike(typed, self.kana) else typed

    @property
    def noun(self) -> Word | None:
        """The noun that it starts with, if something other than a noun follows."""
        first, *others = self.candidate.path.words
        if others and len(first.keys) > 1 and is_noun(first.text) and not is_noun(others[0].text):
            return first
        return None


def _letter_cases(keys: str) -> list[str]:
    return [keys, keys.upper(), keys.capitalize(), keys.lower()]


# Each function key goes through the spellings of one of these.
TRANSLITERATIONS: dict[str, Callable[[Phrase], list[str]]] = {
    "hiragana": lambda phrase: [phrase.typed_kana],
    "katakana": lambda phrase: [katakana(phrase.typed_kana)],
    "half-width": lambda phrase: [half_width(phrase.typed_kana)],
    "wide letters": lambda phrase: list(map(full_width, _letter_cases(phrase.keys))),
    "letters": lambda phrase: _letter_cases(phrase.keys),
}


def spelling(text: str, kana: str) -> Candidate:
    return Candidate.of_text(text, kana, AS_WRITTEN, CandidateSource.SPELLING)


def phrases_of(path: Path) -> list[Phrase]:
    """A slip that the search has corrected is corrected in the kana too."""
    dictionary = path.dictionary
    assert dictionary, "the path must come from a search"
    groups: list[list[Word]] = []
    last_role = Role.NONE
    for word in path.words:
        role = dictionary.role(word.entry)
        leans = leans_on(role, last_role)
        if groups and (leans or _is_compound("".join(each.text for each in [*groups[-1], word]))):
            groups[-1].append(word)
        else:
            groups.append([word])
        last_role = role
    return [_phrase(group, dictionary) for group in groups]


def phrases_as_written(words: Sequence[tuple[str, str]], converted: Sequence[Phrase]) -> list[Phrase]:
    """Some words with their kana, cut into phrases wherever a conversion of those kana is cut between two of them."""
    ends = set(accumulate(len(phrase.kana) for phrase in converted))
    phrases, text, kana, end = [], "", "", 0
    for number, (word, reading) in enumerate(words, 1):
        text, kana, end = text + word, kana + reading, end + len(reading)
        if end in ends or number == len(words):
            phrases.append(Phrase(kana, to_keys(kana), spelling(text, kana)))
            text = kana = ""
    return phrases


def with_last_pick(pipeline: Pipeline, phrase: Phrase, context: str) -> Phrase:
    """The phrase as the user last wrote it in this context, or else with its noun so."""
    if last_pick := pipeline.last_pick(phrase.kana, context):
        return phrase._replace(candidate=last_pick)
    noun = phrase.noun
    if noun and (last_pick := pipeline.last_pick(noun.keys, context)) and is_noun(last_pick.text):
        text = last_pick.text + phrase.candidate.text.removeprefix(noun.text)
        return phrase._replace(candidate=Candidate.of_text(text, phrase.kana, AS_WRITTEN, CandidateSource.LAST_PICK))
    return phrase


def candidates_for(pipeline: Pipeline, kana: str, context: str) -> Iterator[Candidate]:
    """The likeliest conversions, the plain kana, and then ever more conversions."""
    for n in _LIST_SIZES:
        yield from pipeline.convert([(kana, context)], n)[0]
        yield spelling(kana, kana)
        yield spelling(katakana(kana), kana)


def other_readings(pipeline: Pipeline, phrase: Phrase, context: str) -> Iterator[Candidate]:
    """Candidates for the kana before a slip was corrected, and for an n that may be read in two ways."""
    if phrase.typed_kana != phrase.kana:
        yield from islice(candidates_for(pipeline, phrase.typed_kana, context), 2)
        yield spelling(phrase.typed_kana, phrase.kana)
    if re.search("n[aeiouy]", phrase.keys):
        for path in pipeline.find_paths([(phrase.keys, context)], 3)[0]:
            other = _phrase(path.words, path.dictionary or pipeline.stock)
            if other.kana != phrase.kana and _sound_alike(other.kana, phrase.kana):
                yield other.candidate


def _phrase(words: list[Word], dictionary: Dictionary) -> Phrase:
    path = Path.of([_keyed_by_kana(word, dictionary) for word in words], dictionary=dictionary)
    return Phrase(path.keys, "".join(word.keys for word in words), Candidate.of(path, AS_WRITTEN))


def _keyed_by_kana(word: Word, dictionary: Dictionary) -> Word:
    if dictionary.text(word.entry):
        return word._replace(keys=dictionary.reading(word.entry).replace(" ", ""))
    kept = word.keys if word.keys.isalnum() else to_kana(word.keys)  # A mark takes its wide form.
    return Word(kept, kept, word.entry)


def _sound_alike(first: str, second: str) -> bool:
    """Whether the same keys may spell both, as they may きにゅう and きんゆう."""
    return re.sub("n+", "n", to_keys(first)) == re.sub("n+", "n", to_keys(second))
