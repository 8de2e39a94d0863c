"""A session for Japanese."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from string import ascii_lowercase

from wenzi.channels.kana.romaji import morae, to_kana, to_keys
from wenzi.core.limits import MAX_COMPOSITION
from wenzi.languages.ja.completions import completions
from wenzi.languages.ja.composer import Composer
from wenzi.languages.ja.phrases import (
    TRANSLITERATIONS,
    Phrase,
    candidates_for,
    other_readings,
    phrases_of,
    spelling,
    with_last_pick,
)
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.nbest import Line
from wenzi.session.lessons import Pick, pick_of
from wenzi.session.menu import NO_HIGHLIGHT
from wenzi.session.session import Actions, Preedit, Session
from wenzi.text.script import AS_WRITTEN

_MOST_SUGGESTIONS, _SUGGESTED_CONVERSIONS = 20, 2
_MOST_COMPLETED_KEYS = 16  # No word is suggested for more keys than this.
_EDITS = ("left", "right", "start", "end", "back", "delete")  # Each is an action, and a method of the composer.


class JapaneseSession(Session):
    """While kana are composed, the candidates are suggestions. After a conversion, they are for the phrase in focus."""

    picks_are_phrases = True
    _phrases: list[Phrase]  # There are none until the kana are converted.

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
            self._show(islice(self._suggestions(), _MOST_SUGGESTIONS) if self._typed.keys else [], NO_HIGHLIGHT)

    def _choose(self, candidate: Candidate) -> None:
        if self._phrases:
            self._rewrite_phrase(candidate)
            self._focus_on(self._focus + 1)
        else:
            self._send_and_predict(candidate.text)

    def _finish(self) -> None:
        if self._phrases:
            self._commit_picks(list(map(self._pick_of, self._phrases)))
        elif suggestion := self._chosen_suggestion():
            self._choose(suggestion)
        elif self._typed.keys:
            self._commit_raw()

    def _commit_raw(self) -> None:
        is_converted = self._phrases or self._chosen_suggestion()
        self._send(self._preedit().text if is_converted else to_kana(self._typed.settled()))

    def _actions(self) -> Actions:
        return super()._actions() | {
            **{name: partial(self._edit, getattr(Composer, name)) for name in _EDITS},
            **{name: partial(self._transliterate, spell) for name, spell in TRANSLITERATIONS.items()},
            "convert": self._convert,
            "accept": self._finish,
            "unconvert": lambda: self._edit(Composer.end),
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

    def _edit(self, edit: Callable[[Composer], None]) -> None:
        edit(self._typed)
        self._phrases = []
        self._update_menu()

    def _chosen_suggestion(self) -> Candidate | None:
        return self._menu.get(self._menu.highlight) if self._typed.keys else None

    def _suggestions(self) -> Iterator[Candidate]:
        """The conversions so far, what was picked for longer kana, and longer words."""
        keys = self._typed.settled()
        yield from self._search.candidates(keys, self.context)[:_SUGGESTED_CONVERSIONS]
        if not self._settings.prediction:
            return
        kana = to_kana(keys).rstrip(ascii_lowercase)
        if len(kana) > 1:
            for pin in self._memory.pinned_after(kana):
                yield Candidate.of_text(pin.text, pin.keys, AS_WRITTEN, CandidateSource.LAST_PICK)
        if len(keys) <= _MOST_COMPLETED_KEYS:
            for path in self._search.first_words(completions):
                yield Candidate.of(path, AS_WRITTEN, CandidateSource.GENERATED)

    def _convert(self) -> None:
        keys = self._typed.settled()
        self._phrases = self._phrases_for(keys, self.context)
        kana = self._pipeline.channel.usual_form(keys)
        last_pick = self._pipeline.last_pick(kana, self.context)
        if last_pick and last_pick.text != self._text_before(len(self._phrases)):
            self._phrases = [Phrase(kana, keys, last_pick)]
        self._first_text = self._text_before(len(self._phrases))
        self._focus_on(0)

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
