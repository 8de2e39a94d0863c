"""A conversion as a row of phrases, each a word with those that lean on it, and the candidates for one of them."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from wenzi.channels.kana.romaji import to_kana, to_keys
from wenzi.core.limits import MAX_CANDIDATES
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lexicon.table import FOLLOWS, LEADS, RUNS_ON
from wenzi.pipeline.converter import Converter
from wenzi.pipeline.ranking import Piece, rank
from wenzi.session.menu import GIVEN, Choice
from wenzi.text.clauses import HAN
from wenzi.text.kana import full_width, half_width, katakana
from wenzi.user.store import Pin

_FIRST_CANDIDATES = 9
_IS_COMPOUND = re.compile(f"[{HAN}]{{2,3}}").fullmatch  # as 歯医者 is, whose homophones are single words
is_noun = re.compile(f"[{HAN}々ァ-ー]+").fullmatch


class Phrase(NamedTuple):
    kana: str
    keys: str  # as they were typed, or else the usual ones for its kana
    choice: Choice

    @property
    def typed_kana(self) -> str:
        """Its kana before any slip was corrected. Another reading of an n is no correction."""
        typed = to_kana(self.keys)
        return self.kana if _sound_alike(typed, self.kana) else typed

    @property
    def noun(self) -> Piece | None:
        """That which it starts with, if more follows."""
        first, *others = self.choice.pieces
        return first if others and len(first.keys) > 1 and is_noun(first.text) and not is_noun(others[0].text) else None


def _sound_alike(first: str, second: str) -> bool:
    """Whether the same keys may spell both, as they may きにゅう and きんゆう."""
    return re.sub("n+", "n", to_keys(first)) == re.sub("n+", "n", to_keys(second))


def _cases(keys: str) -> list[str]:
    return [keys, keys.upper(), keys.capitalize(), keys.lower()]


FORMS: dict[str, Callable[[Phrase], list[str]]] = {
    "hiragana": lambda phrase: [phrase.typed_kana],
    "katakana": lambda phrase: [katakana(phrase.typed_kana)],
    "half-width": lambda phrase: [half_width(phrase.typed_kana)],
    "wide letters": lambda phrase: list(map(full_width, _cases(phrase.keys))),
    "letters": lambda phrase: _cases(phrase.keys),
}


def given(text: str, kana: str) -> Choice:
    return Choice(text, len(kana), [Piece(text, kana, GIVEN)])


def phrases_of(pieces: list[Piece], dictionary: Dictionary) -> list[Phrase]:
    """A slip that the search has corrected is corrected in the kana too."""
    groups: list[list[Piece]] = []
    before = 0
    for piece in pieces:
        role = dictionary.role(piece.entry)
        leans = role & FOLLOWS or before & LEADS or role & before & RUNS_ON
        if groups and (leans or _IS_COMPOUND("".join(each.text for each in [*groups[-1], piece]))):
            groups[-1].append(piece)
        else:
            groups.append([piece])
        before = role
    return [_phrase(group, dictionary) for group in groups]


def _phrase(pieces: list[Piece], dictionary: Dictionary) -> Phrase:
    def in_kana(piece: Piece) -> Piece:
        if dictionary.text(piece.entry):
            return piece._replace(keys=dictionary.reading(piece.entry).replace(" ", ""))
        kept = piece.keys if piece.keys.isalnum() else to_kana(piece.keys)  # a mark takes its wide form
        return Piece(kept, kept, piece.entry)

    read = list(map(in_kana, pieces))
    kana = "".join(piece.keys for piece in read)
    return Phrase(
        kana, "".join(piece.keys for piece in pieces), Choice("".join(piece.text for piece in read), len(kana), read)
    )


def choices_for(converter: Converter, kana: str, context: str, pin: Pin | None) -> Iterator[Choice]:
    """The last pick, the likeliest conversions, the plain kana, and then ever more."""
    yield from [given(pin.text, kana)] if pin else []
    for n in (_FIRST_CANDIDATES, 100, MAX_CANDIDATES):
        [found] = rank(converter, [(kana, context)], n)
        yield from (Choice(text, len(kana), pieces) for _, text, pieces, _ in found)
        yield from (given(text, kana) for text in (kana, katakana(kana)))


def other_readings(converter: Converter, phrase: Phrase, context: str) -> Iterator[Choice]:
    """For the kana before a slip was corrected, and for an n that may be read in two ways."""
    if phrase.typed_kana != phrase.kana:
        yield from islice(choices_for(converter, phrase.typed_kana, context, None), 2)
        yield given(phrase.typed_kana, phrase.kana)
    if re.search("n[aeiouy]", phrase.keys):
        [found] = rank(converter, [(phrase.keys, context)], 3)
        others = (_phrase(pieces, converter.dictionary) for _, _, pieces, _ in found)
        yield from (each.choice for each in others if each.kana != phrase.kana and _sound_alike(each.kana, phrase.kana))


def reread(converter: Converter, kana: str, context: str, pin: Pin | None) -> Phrase:
    return Phrase(kana, to_keys(kana), next(choices_for(converter, kana, context, pin)))
