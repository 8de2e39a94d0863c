"""A session for Chinese that is typed in Latin letters."""

import re
from collections.abc import Callable
from functools import partial
from typing import cast

from wenzi.channels.pinyin.channel import PinyinChannel
from wenzi.core.limits import MAX_COMPOSITION
from wenzi.languages.zh.addresses import is_address
from wenzi.languages.zh.bar import candidates_for
from wenzi.languages.zh.composition import Composition
from wenzi.languages.zh.punctuation import MAINLAND, punctuate
from wenzi.languages.zh.sources.english import names_model
from wenzi.languages.zh.syllables import syllable_starts
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline
from wenzi.session.hints import BackgroundRescorer
from wenzi.session.lessons import Pick, PickedWord, pick_of
from wenzi.session.session import Actions, Preedit, Session

_ENDS_IN_CAPITAL = re.compile("[A-Z][0-9]*$")
_LATIN_END = re.compile("[A-Za-z]{2}[A-Za-z0-9]*$")
_EDITS: dict[str, Callable[[Composition], None]] = {
    "left": lambda typed: typed.move_to(typed.cursor - 1),
    "right": lambda typed: typed.move_to(typed.cursor + 1),
    "start": lambda typed: typed.move_to(0),
    "end": lambda typed: typed.move_to(len(typed.keys)),
    "back": Composition.back,
    "delete": Composition.delete,
}


class ChineseSession(Session):
    punctuation_style = MAINLAND

    def __init__(self, pipeline: Pipeline, background: BackgroundRescorer | None = None) -> None:
        self._layout = cast(PinyinChannel, pipeline.channel).layout
        super().__init__(pipeline, background)

    def splits(self) -> list[int]:
        keys, picked = self._typed.keys, self._typed.picked
        return [len(picked) + start for start in self._syllable_starts() if keys[start - 1] in self._layout.keys]

    def _state(self) -> str:
        return "composing" if self._typed.keys else ""

    def _line(self) -> Line:
        return self._typed.open_keys, self.context + self._typed.picked

    def _preedit(self) -> Preedit:
        typed, picked = self._typed, self._typed.picked
        text = picked + typed.keys
        return Preedit(text, len(picked) + typed.cursor, (len(picked), len(picked) + len(typed.open_keys)))

    def _takes(self, character: str, is_bound: bool) -> bool:
        if is_bound and self._menu.highlight != 0:
            return False  # Someone who has moved the highlight is about to pick.
        if "0" <= character <= "9" and self._is_in_model_number(character):
            return True
        return self._typed.takes(character, self.context)

    def _type(self, character: str) -> None:
        if len(self._typed.keys) < MAX_COMPOSITION:
            self._typed.insert(character)
            self._update_menu()

    def _update_menu(self) -> None:
        self._show(candidates_for(self._pipeline, self._search, self._line(), self.emoji) if self._typed.keys else [])

    def _choose(self, candidate: Candidate) -> None:
        typed, first = self._typed, self._menu.get(0) or candidate
        if is_address(typed.keys, self.context) and candidate.text == typed.keys and not typed.picks:
            self._commit_as_typed(typed.keys)
            return
        keys, pin = typed.covered_by(candidate.length), self._pipeline.pinned(*self._line())
        pick = pick_of(candidate, first.path.text, keys, pin.reading if pin else "")
        self._accept(pick._replace(is_correction=not first.text.startswith(candidate.text)))

    def _accept(self, pick: Pick) -> None:
        typed = self._typed
        typed.accept(pick)
        if typed.keys:
            self._update_menu()
            return
        self._commit_picks(typed.picks)
        if pick.keys.endswith("'") and self.punctuation and (mark := self._punctuate("'")) in "’』":
            self._send(mark)  # The apostrophe closed a quotation, and was no separator.

    def _finish(self) -> None:
        while self._typed.keys:
            self._pick(self._menu.highlight)

    def _commit_raw(self) -> None:
        self._send(self._preedit().text)

    def _punctuate(self, character: str) -> str:
        return punctuate(character, self.context, self.punctuation_style)

    def _actions(self) -> Actions:
        return super()._actions() | {
            **{name: partial(self._edit, edit) for name, edit in _EDITS.items()},
            "raw": lambda: self._commit_as_typed(self._preedit().text),
            "delete syllable": self._delete_syllable,
            "first character": partial(self._take_character, 0),
            "last character": partial(self._take_character, -1),
        }

    def _clear(self) -> None:
        super()._clear()
        self._typed = Composition(self._layout)

    def _edit(self, edit: Callable[[Composition], None]) -> None:
        edit(self._typed)
        self._update_menu()

    def _syllable_starts(self) -> list[int]:
        """Among the open keys, as the highlighted candidate reads them, and then as the best conversion does."""
        highlighted = self._menu.get(self._menu.highlight)
        if not (highlighted and self._typed.keys) or is_address(self._typed.keys, self.context):
            return []
        if highlighted.source not in (CandidateSource.SEARCH, CandidateSource.LAST_PICK):
            return []
        best, channel = self._search.best, self._pipeline.channel
        path = highlighted.path if highlighted.path.dictionary else best
        later = [
            start for start in [path.length, *syllable_starts(best, channel)] if path.length <= start < best.length
        ]
        return sorted({*syllable_starts(path, channel), *later})

    def _delete_syllable(self) -> None:
        start = max((start for start in self._syllable_starts() if start < self._typed.cursor), default=0)
        self._edit(lambda typed: typed.delete_back_to(start))

    def _take_character(self, place: int) -> None:
        """A word is the easiest way to name a character. That teaches nothing about the word's keys."""
        if candidate := self._menu.get(self._menu.highlight):
            is_word = candidate.text.isalpha() and not candidate.text.isascii()
            text, keys = candidate.text[place] if is_word else candidate.text, self._typed.covered_by(candidate.length)
            self._accept(Pick(text, keys, [PickedWord(text, "", False)], CandidateSource.GENERATED, False))

    def _is_in_model_number(self, digit: str) -> bool:
        """Whether a digit goes on a name such as A4 or iPhone15, and so does not pick."""
        typed, first = self._typed, self._menu.get(0)
        if not first or typed.cursor < len(typed.keys):
            return False
        if _ENDS_IN_CAPITAL.search(typed.keys):
            return True
        latin = _LATIN_END.search(first.text)
        if not (latin and typed.keys.endswith(latin[0])):
            return False
        return latin[0] != latin[0].lower() or names_model(latin[0] + digit)
