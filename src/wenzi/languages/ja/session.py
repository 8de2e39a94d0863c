"""A session for Japanese."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from string import ascii_lowercase

from wenzi.channels.kana.romaji import morae, to_kana, to_keys
from wenzi.core.limits import MAX_COMPOSITION
from wenzi.languages.ja.completions import completions
from wenzi.languages.ja.composer import Composer
from wenzi.languages.ja.phrases import FORMS, Phrase, choices_for, given, is_noun, other_readings, phrases_of, reread
from wenzi.pipeline.ranking import Line
from wenzi.session.lessons import Pick, pick_of
from wenzi.session.menu import PASSING, Choice, as_choice
from wenzi.session.session import Actions, Session

_MOST_SUGGESTIONS = 20


class JapaneseSession(Session):
    """While kana are composed, the candidates are suggestions. After a conversion, they are for the phrase in focus."""

    _phrases: list[Phrase]

    def _line(self) -> Line:
        if self._phrases:
            return self._phrases[self._focus].kana, self.context + self._text_before(self._focus)
        return self._typed.settled(), self.context

    def _actions(self) -> Actions:
        edits = ("left", "right", "start", "end", "back", "delete")
        return super()._actions() | {
            **{name: partial(self._edit, getattr(Composer, name)) for name in edits},
            **{name: partial(self._transliterate, form) for name, form in FORMS.items()},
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

    def _state(self) -> str:
        return "converting" if self._phrases else "kana" if self._typed.keys else ""

    def _preedit(self) -> tuple[str, int, tuple[int, int]]:
        if self._phrases:
            texts, start = [phrase.choice.text for phrase in self._phrases], len(self._text_before(self._focus))
            return "".join(texts), start, (start, start + len(texts[self._focus]))
        suggestion = self._menu.get(self._menu.highlight) if self._typed.keys else None
        text, cursor = (suggestion.text, len(suggestion.text)) if suggestion else self._typed.shown()
        return text, cursor, (0, len(text))

    def _takes(self, character: str, is_bound: bool) -> bool:
        is_bound = is_bound and (self._menu.is_open or not character.isdigit())
        return not is_bound and ("!" <= character <= "~" or "ぁ" <= character <= "ー")

    def _type(self, character: str) -> None:
        if self._phrases or (self._typed.keys and self._menu.highlight >= 0):
            self._finish()
        if len(self._typed.keys) < MAX_COMPOSITION:
            self._edit(lambda typed: typed.insert(character))

    def _edit(self, edit: Callable[[Composer], None]) -> None:
        edit(self._typed)
        self._phrases = []
        self._offer()

    def _offer(self) -> None:
        if self._phrases:
            self._focus_on(self._focus)
        else:
            self._show(islice(self._suggestions(), _MOST_SUGGESTIONS if self._typed.keys else 0), highlight=-1)

    def _suggestions(self) -> Iterator[Choice]:
        """The last pick, the conversions so far, what was picked for longer kana, and longer words."""
        keys, longer = self._typed.settled(), self._settings.prediction
        kana = to_kana(keys).rstrip(ascii_lowercase)
        pins = self._memory.pinned_after(kana) if len(kana) > 1 and longer else []
        pin = self._memory.pinned(keys)
        yield from [given(pin.text, pin.keys)] if pin else []
        yield from (as_choice(self._converter, pieces) for pieces in self._search.sentences(keys, self.context)[:2])
        yield from (given(pin.text, pin.keys) for pin in pins)
        for piece in self._search.head.words(completions) if longer and len(keys) <= 16 else ():
            yield as_choice(self._converter, [piece._replace(entry=PASSING)])

    def _convert(self) -> None:
        keys = self._typed.settled()
        phrases = phrases_of(self._search.sentences(keys, self.context)[0], self._search.head.dictionary)
        self._phrases = [self._with_pin(phrase) for phrase in phrases]
        if (pin := self._memory.pinned(keys)) and pin.text != self._text_before(len(phrases)):
            self._phrases = [Phrase(pin.keys, keys, given(pin.text, pin.keys))]
        self._offered = self._text_before(len(self._phrases))
        self._focus_on(0)

    def _with_pin(self, phrase: Phrase) -> Phrase:
        """The last pick for the phrase, or else for its noun."""
        if pin := self._memory.pinned(phrase.kana):
            return phrase._replace(choice=given(pin.text, phrase.kana))
        if (noun := phrase.noun) and (pin := self._memory.pinned(noun.keys)) and is_noun(pin.text):
            return phrase._replace(choice=given(pin.text + phrase.choice.text[len(noun.text) :], phrase.kana))
        return phrase

    def _text_before(self, number: int) -> str:
        return "".join([phrase.choice.text for phrase in self._phrases[:number]])

    def _focus_on(self, number: int) -> None:
        def choices(phrase: Phrase, context: str) -> Iterator[Choice]:
            yield phrase.choice
            yield from other_readings(self._converter, phrase, context)
            yield from choices_for(self._converter, phrase.kana, context, self._memory.pinned(phrase.kana))

        self._focus = min(max(number, 0), len(self._phrases) - 1)
        self._show(choices(self._phrases[self._focus], self.context + self._text_before(self._focus)))

    def _highlight(self, number: int) -> None:
        super()._highlight(number)
        if self._phrases and (choice := self._menu.get(self._menu.highlight)):
            self._phrases[self._focus] = self._phrases[self._focus]._replace(choice=choice)

    def _resize(self, change: int) -> None:
        """By one mora. What follows the phrase is converted anew."""
        sounds = [mora for phrase in self._phrases[self._focus :] for mora in morae(phrase.kana)]
        size = len(morae(self._phrases[self._focus].kana)) + change
        context = self.context + self._text_before(self._focus)
        if 0 < size <= len(sounds):
            kana, rest = "".join(sounds[:size]), "".join(sounds[size:])
            self._phrases[self._focus :] = [phrase := reread(self._converter, kana, context, self._memory.pinned(kana))]
            if rest:
                pieces = self._search.sentences(rest, context + phrase.choice.text)[0]
                after = phrases_of(pieces, self._search.head.dictionary)
                self._phrases += [self._with_pin(each._replace(keys=to_keys(each.kana))) for each in after]
            self._focus_on(self._focus)

    def _transliterate(self, form: Callable[[Phrase], list[str]]) -> None:
        """The phrase in focus, or all the kana. Pressed again, it goes on to the form's next spelling."""
        if not self._phrases:
            kana = to_kana(keys := self._typed.settled())
            self._offered = as_choice(self._converter, self._search.sentences(keys, self.context)[0]).text
            self._phrases, self._focus = [Phrase(kana, keys, given("", kana))], 0
        phrase = self._phrases[self._focus]
        texts = list(dict.fromkeys(form(phrase)))
        text = texts[(texts.index(phrase.choice.text) + 1) % len(texts) if phrase.choice.text in texts else 0]
        self._phrases[self._focus] = phrase._replace(choice=given(text, phrase.kana))
        self._focus_on(self._focus)
        self._menu.is_open = False

    def _choose(self, choice: Choice) -> None:
        if self._phrases:
            self._phrases[self._focus] = self._phrases[self._focus]._replace(choice=choice)
            self._focus_on(self._focus + 1)
        else:
            self._send_and_predict(choice.text)

    def _finish(self) -> None:
        if self._phrases:
            self._commit_picks(list(map(self._pick_of, self._phrases)))
        elif self._typed.keys:
            self._pick(self._menu.highlight) if self._menu.highlight >= 0 else self._commit_raw()

    def _pick_of(self, phrase: Phrase) -> Pick:
        text, reading = phrase.choice.text, self._converter.channel.reading_of(phrase.kana)
        pick = pick_of(phrase.choice, text * (text in self._offered), phrase.kana, self._converter.dictionary, reading)
        return pick._replace(noun=(noun.keys, noun.text)) if (noun := phrase.noun) else pick

    def _commit_raw(self) -> None:
        is_chosen = self._phrases or (self._typed.keys and self._menu.highlight >= 0)
        self._send(self._preedit()[0] if is_chosen else to_kana(self._typed.settled()))

    def _clear(self) -> None:
        super()._clear()
        self._typed, self._focus, self._offered = Composer(), 0, ""
        self._phrases = []
