"""A session for Japanese."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from wenzi.channels.kana.romaji import morae, to_kana, to_keys
from wenzi.core.limits import MAX_COMPOSITION
from wenzi.languages.ja import reconversion
from wenzi.languages.ja.composer import Composer
from wenzi.languages.ja.phrases import (
    TRANSLITERATIONS,
    Phrase,
    candidates_for,
    other_readings,
    phrases_as_written,
    phrases_of,
    spelling,
    with_last_pick,
)
from wenzi.languages.ja.suggestions import repeated_clauses, suggestions
from wenzi.pipeline.candidates import Candidate
from wenzi.pipeline.nbest import Line
from wenzi.session.lessons import Pick, pick_of
from wenzi.session.menu import NO_HIGHLIGHT
from wenzi.session.session import Actions, Preedit, Session
from wenzi.text.script import AS_WRITTEN
from wenzi.user.tables import Undo

_MOST_SUGGESTIONS = 20
_WIDE_SPACE = "\u3000"
_EDITS = ("left", "right", "start", "end", "back", "delete")  # Each is an action, and a method of the composer.


class _Committed(NamedTuple):
    """What it takes to open a commit again."""

    keys: str
    phrases: list[Phrase]
    first_text: str
    text: str
    lesson: Undo


class JapaneseSession(Session):
    """While kana are composed, the candidates are suggestions. After a conversion, they are for the phrase in focus."""

    picks_are_phrases = True
    _phrases: list[Phrase]  # There are none until the kana are converted.
    _committed: _Committed | None = None

    def _state(self) -> str:
        if self._phrases:
            return "converting"
        return "kana" if self._typed.keys else ""

    def _line(self) -> Line:
        if self._phrases:
            return self._phrases[self._focus].kana, self.context + self._text_before(self._focus)
        return self._typed.settled(), self.context

    def _preedit(self) -> Preedit:
        if self._phrases:
            start, end = len(self._text_before(self._focus)), len(self._text_before(self._focus + 1))
            return Preedit(self._text_before(len(self._phrases)), start, (start, end))
        suggestion = self._chosen_suggestion()
        text, cursor = (suggestion.text, len(suggestion.text)) if suggestion else self._typed.shown()
        return Preedit(text, cursor, (0, len(text)))

    def _takes(self, character: str, is_bound: bool) -> bool:
        if is_bound and (self._menu.is_open or not character.isdigit()):  # A digit picks only from an open menu.
            return False
        return "!" <= character <= "~" or "ぁ" <= character <= "ー"

    def _type(self, character: str) -> None:
        if self._phrases or self._chosen_suggestion():
            self._finish()
        if len(self._typed.keys) < MAX_COMPOSITION:
            self._edit(lambda typed: typed.insert(character))

    def _update_menu(self) -> None:
        if self._phrases:
            self._focus_on(self._focus)
        else:
            offered = suggestions(self._pipeline, self._search, self._line()) if self._typed.keys else []
            self._show(islice(offered, _MOST_SUGGESTIONS), NO_HIGHLIGHT)

    def _choose(self, candidate: Candidate) -> None:
        if self._phrases:
            self._rewrite_phrase(candidate)
            self._focus_on(self._focus + 1)
        else:
            self._send_and_predict(candidate.text)

    def _finish(self) -> None:
        if self._phrases:
            self._commit_phrases()
        elif suggestion := self._chosen_suggestion():
            self._choose(suggestion)
        elif self._typed.keys:
            self._commit_raw()

    def _commit_raw(self) -> None:
        is_converted = self._phrases or self._chosen_suggestion()
        self._send(self._preedit().text if is_converted else to_kana(self._typed.settled()))

    def _punctuate(self, character: str) -> str:
        return _WIDE_SPACE if character == " " else character

    def _unusable_actions(self) -> Iterable[str]:
        if not self.can_erase:
            return super()._unusable_actions()
        can_undo = self._committed and self.context.endswith(self._committed.text) and not self.selection
        return () if can_undo else ("undo commit",)

    def _actions(self) -> Actions:
        return super()._actions() | {
            **{name: partial(self._edit, getattr(Composer, name)) for name in _EDITS},
            **{name: partial(self._transliterate, spell) for name, spell in TRANSLITERATIONS.items()},
            "next kana": self._next_kana,
            "convert": self._convert,
            "reconvert": self._reconvert,
            "undo commit": self._undo_commit,
            "cancel": self._cancel,
            "accept": self._finish,
            "unconvert": self._cancel if self._reconverted else lambda: self._edit(Composer.end),
            "previous phrase": lambda: self._focus_on(self._focus - 1),
            "next phrase": lambda: self._focus_on(self._focus + 1),
            "first phrase": lambda: self._focus_on(0),
            "last phrase": lambda: self._focus_on(len(self._phrases) - 1),
            "shorter": partial(self._resize, -1),
            "longer": partial(self._resize, 1),
        }

    def _highlight(self, number: int) -> None:
        super()._highlight(number)
        if self._phrases and (candidate := self._menu.get(self._menu.highlight)):
            self._rewrite_phrase(candidate)

    def _clear(self) -> None:
        super()._clear()
        self._typed = Composer()
        self._phrases = []
        self._focus = 0
        self._first_text = ""  # The conversion had this text before any correction.
        self._reconverted = ""  # This text is put back if its reconversion is cancelled.

    def _edit(self, edit: Callable[[Composer], None]) -> None:
        edit(self._typed)
        self._phrases = []
        self._update_menu()

    def _chosen_suggestion(self) -> Candidate | None:
        return self._menu.get(self._menu.highlight) if self._typed.keys else None

    def _convert(self) -> None:
        keys = self._typed.settled()
        self._phrases = self._phrases_for(keys, self.context)
        line = self._line_of(keys)
        best = Candidate.of(self._search.best, AS_WRITTEN)
        first = self._pipeline.last_pick(*line) or self._pipeline.with_first_extras(line, [best])[0]
        if first is not best and first.text != self._text_before(len(self._phrases)):
            self._phrases = [Phrase(line[0], keys, first)]
        self._first_text = self._text_before(len(self._phrases))
        self._focus_on(0)

    def _line_of(self, keys: str) -> Line:
        return self._pipeline.channel.usual_form(keys), self.context

    def _commit_phrases(self) -> None:
        picks, undo = list(map(self._pick_of, self._phrases)), self._undo
        composition = self._typed.settled(), self._phrases, self._first_text
        text = self._text_before(len(self._phrases))
        self._commit_picks(picks, list(repeated_clauses(picks, self._pipeline)))
        lesson = Undo() if self._undo is undo else self._undo.latest
        self._committed = _Committed(*composition, text, lesson)

    def _undo_commit(self) -> None:
        """Open the last conversion again, and take back what was learned from it."""
        committed, self._committed = self._committed, None
        if committed:
            if committed.lesson.pins:
                self._memory.undo([committed.lesson])
            self._take_back(committed.text)
            self._typed, self._phrases = Composer(committed.keys), committed.phrases
            self._first_text = committed.first_text
            self._focus_on(0)

    def _reconvertible(self) -> str:
        """The selected text, or else the clause before the cursor."""
        if self.selection:
            return (
                self.selection if len(self.selection) <= reconversion.LONGEST and self.selection.isprintable() else ""
            )
        return reconversion.last_clause(self.context)

    def _reconvert(self) -> None:
        """The text stays as it is until another candidate is taken."""
        text = self._reconvertible()
        if not text:
            return
        words = reconversion.words_of(text, self._pipeline.stock)
        self._take_back("" if self.selection else text)
        kana = "".join(reading for _, reading in words)
        self._typed = Composer(to_keys(kana))
        self._phrases = phrases_as_written(words, self._phrases_for(kana, self.context))
        self._first_text = self._reconverted = text
        self._focus_on(0 if self.selection else len(self._phrases) - 1)
        self.selection = ""

    def _take_back(self, text: str) -> None:
        self._clear()
        self._erase += len(text)
        self.context = self.context.removesuffix(text)

    def _cancel(self) -> None:
        self._send(self._reconverted)

    def _next_kana(self) -> None:
        """Katakana, half-width katakana and hiragana take turns."""
        kinds = [TRANSLITERATIONS[name] for name in ("katakana", "half-width", "hiragana")]
        self._transliterate(lambda phrase: [text for spell in kinds for text in spell(phrase)])

    def _phrases_for(self, keys: str, context: str) -> list[Phrase]:
        phrases = []
        for phrase in phrases_of(self._search.paths(keys, context)[0]):
            phrases.append(with_last_pick(self._pipeline, phrase, context))
            context += phrases[-1].candidate.text
        return phrases

    def _text_before(self, number: int) -> str:
        return "".join([phrase.candidate.text for phrase in self._phrases[:number]])

    def _rewrite_phrase(self, candidate: Candidate) -> None:
        self._phrases[self._focus] = self._phrases[self._focus]._replace(candidate=candidate)

    def _focus_on(self, number: int) -> None:
        self._focus = min(max(number, 0), len(self._phrases) - 1)
        phrase, (kana, context) = self._phrases[self._focus], self._line()
        others = other_readings(self._pipeline, phrase, context)
        self._show(chain([phrase.candidate], others, candidates_for(self._pipeline, kana, context)))

    def _resize(self, change: int) -> None:
        """Move the end of the phrase by one mora. What follows it is converted anew."""
        old_kana, context = self._line()
        sounds = [mora for phrase in self._phrases[self._focus :] for mora in morae(phrase.kana)]
        size = len(morae(old_kana)) + change
        if not 0 < size <= len(sounds):
            return
        kana, rest = "".join(sounds[:size]), "".join(sounds[size:])
        resized = Phrase(kana, to_keys(kana), next(candidates_for(self._pipeline, kana, context)))
        after = self._phrases_for(rest, context + resized.candidate.text) if rest else []
        self._phrases[self._focus :] = [resized, *(phrase._replace(keys=to_keys(phrase.kana)) for phrase in after)]
        self._focus_on(self._focus)

    def _transliterate(self, spell: Callable[[Phrase], list[str]]) -> None:
        """Respell the phrase in focus, or all the kana. Pressed again, a key goes on to its next spelling."""
        if not self._phrases:
            keys = self._typed.settled()
            kana = to_kana(keys)
            self._first_text = self._search.paths(keys, self.context)[0].text
            self._phrases, self._focus = [Phrase(kana, keys, spelling("", kana))], 0
        phrase = self._phrases[self._focus]
        texts, shown = list(dict.fromkeys(spell(phrase))), phrase.candidate.text
        following = (texts.index(shown) + 1) % len(texts) if shown in texts else 0
        self._rewrite_phrase(spelling(texts[following], phrase.kana))
        self._focus_on(self._focus)
        self._menu.is_open = False

    def _pick_of(self, phrase: Phrase) -> Pick:
        """A phrase is no correction if the first conversion had its text anywhere."""
        text, reading = phrase.candidate.text, self._pipeline.channel.reading_of(phrase.kana)
        offered = text if text in self._first_text else ""
        pick = pick_of(phrase.candidate, offered, phrase.kana, reading)
        return pick._replace(noun=(noun.keys, noun.text)) if (noun := phrase.noun) else pick
