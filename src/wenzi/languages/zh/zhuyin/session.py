"""A session for Zhuyin."""

from functools import partial
from typing import cast

from wenzi.channels.pinyin.channel import ZhuyinChannel
from wenzi.channels.pinyin.zhuyin import LONGEST, TONE_MARKS
from wenzi.core.limits import MAX_COMPOSITION
from wenzi.languages.zh.punctuation import ZHUYIN, punctuate
from wenzi.languages.zh.zhuyin.choices import Choice, choices_at
from wenzi.languages.zh.zhuyin.sentence import Cell, Sentence
from wenzi.pipeline.candidates import Candidate
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline
from wenzi.session.hints import BackgroundRescorer
from wenzi.session.session import Actions, Preedit, Session

_FIRST_TONE = TONE_MARKS[0]
_OPEN_SYLLABLES = 2  # Without tones, later keys may still change how so many last syllables are cut.


class ZhuyinSession(Session):
    """The keys of a syllable stay open until a tone ends it. Candidates are shown only when they are asked for."""

    picks_are_phrases = True
    _choices: dict[str, Choice]  # These are under their texts. There are none unless the candidates are shown.

    def __init__(self, pipeline: Pipeline, background: BackgroundRescorer | None = None) -> None:
        self._keyboard = cast(ZhuyinChannel, pipeline.channel).keyboard
        super().__init__(pipeline, background)

    def _state(self) -> str:
        if self._choices:
            return "choosing"
        return "zhuyin" if self._sentence.cells or self._open_keys else ""

    def _line(self) -> Line:
        if not self._choices:
            return self._sentence.symbols(), self.context
        _, start, stop = self._highlighted()
        return self._sentence.symbols(start, stop), self.context + self._sentence.text(start)

    def _preedit(self) -> Preedit:
        sentence = self._sentence
        whole, before = sentence.text(), sentence.text(self._cursor)
        typed = before + self._keyboard.shown(self._open_keys)
        text = typed + whole[len(before) :]
        if not self._choices:
            return Preedit(text, len(typed), (0, len(text)))
        _, start, stop = self._highlighted()
        return Preedit(text, len(typed), (len(sentence.text(start)), len(sentence.text(stop))))

    def _takes(self, character: str, is_bound: bool) -> bool:
        if is_bound and self._choices:
            return False
        if character == " ":
            return bool(self._open_keys)
        return self._keyboard.spells(character) or bool(self._keyboard.tone_of(character))

    def _type(self, character: str) -> None:
        self._close_menu()
        tone = self._keyboard.tone_of(character)
        if tone and self._open_keys:
            self._end_syllable(tone)
        elif not self._keyboard.spells(character):
            self._change_tone(tone)
        elif len(self._sentence.symbols()) < MAX_COMPOSITION:
            self._open_keys += character
            if len(self._open_keys) > _OPEN_SYLLABLES * LONGEST:
                self._settle(self._keyboard.shown(self._open_keys), kept=_OPEN_SYLLABLES)

    def _update_menu(self) -> None:
        self._sentence.forget_conversions()
        self._replace(self._cursor, self._cursor, [])
        if self._choices:
            self._open_menu()

    def _choose(self, candidate: Candidate) -> None:
        _, start, stop = self._choices[candidate.text]
        self._sentence.choose(start, stop, candidate, self.context)
        self._close_menu()
        self._replace(stop, stop, [])

    def _finish(self) -> None:
        self._settle(self._keyboard.shown(self._open_keys))
        if self._sentence.cells:
            self._commit_picks(list(self._sentence.picks()))

    def _commit_raw(self) -> None:
        self._send(self._preedit().text)

    def _punctuate(self, character: str) -> str:
        return punctuate(character, self.context, ZHUYIN)

    def _actions(self) -> Actions:
        cursor = self._cursor
        return super()._actions() | {
            "choose": self._open_menu,
            "unconvert": self._close_menu,
            "accept": self._finish,
            "cancel": self._cancel,
            "left": partial(self._move_to, cursor - 1),
            "right": partial(self._move_to, cursor + 1),
            "start": partial(self._move_to, 0),
            "end": partial(self._move_to, len(self._sentence.cells)),
            "back": self._back,
            "delete": partial(self._delete, cursor),
        }

    def _warm_up(self) -> None:
        for key in ("ㄋ", "ㄧ", "ˇ"):
            self._type(key)
        self._open_menu()
        self._clear()
        super()._warm_up()

    def _clear(self) -> None:
        self._close_menu()
        self._sentence, self._cursor = Sentence(self._pipeline, self._search), 0
        self._open_keys = ""

    def _end_syllable(self, tone: str) -> None:
        """Keys that spell nothing stay open. After several syllables with no tones, Space gives none either."""
        symbols = self._keyboard.settled(self._open_keys)
        if self._keyboard.syllable_of(symbols):
            self._open_keys = ""
            self._replace(self._cursor, self._cursor, [Cell(symbols + tone)])
        else:
            self._settle(symbols and symbols + tone.replace(_FIRST_TONE, ""))

    def _change_tone(self, tone: str) -> None:
        """A tone with no open keys is for the syllable before the cursor."""
        if self._cursor:
            symbols = self._sentence.cells[self._cursor - 1].symbols
            self._replace(self._cursor - 1, self._cursor, [Cell(symbols.rstrip(TONE_MARKS) + tone)])

    def _settle(self, symbols: str, kept: int = 0) -> None:
        """Convert the symbols of the open keys, but for those of the last `kept` syllables."""
        if symbols:
            syllables = self._sentence.syllables_of(symbols, self.context + self._sentence.text(self._cursor))
            settled = syllables[: max(len(syllables) - kept, 1)]
            self._open_keys = self._open_keys[len("".join(settled)) :] if kept else ""
            self._replace(self._cursor, self._cursor, list(map(Cell, settled)))

    def _replace(self, start: int, stop: int, cells: list[Cell]) -> None:
        """The cursor keeps its distance from the end."""
        sentence = self._sentence
        after = len(sentence.cells) - max(self._cursor, stop)
        sentence.replace(start, stop, cells)
        sentence.convert(self.context)
        self._cursor = max(len(sentence.cells) - after, 0)

    def _move_to(self, cursor: int) -> None:
        if not self._open_keys:
            self._cursor = min(max(cursor, 0), len(self._sentence.cells))

    def _back(self) -> None:
        if self._open_keys:
            self._open_keys = self._open_keys[:-1]
        else:
            self._delete(self._cursor - 1)

    def _delete(self, place: int) -> None:
        if 0 <= place < len(self._sentence.cells):
            self._replace(place, place + 1, [])

    def _cancel(self) -> None:
        """The first Esc drops only the open keys."""
        if self._open_keys:
            self._open_keys = ""
        else:
            self._clear()

    def _open_menu(self) -> None:
        """The candidates are for the character after the cursor, or else for the last one."""
        self._settle(self._keyboard.shown(self._open_keys))
        place = min(self._cursor, len(self._sentence.cells) - 1)
        self._choices = {}
        for choice in choices_at(self._pipeline, self._search, self._sentence, place, self.context, self.emoji):
            self._choices.setdefault(choice.candidate.text, choice)
        self._show(choice.candidate for choice in self._choices.values())

    def _close_menu(self) -> None:
        self._choices = {}
        self._show([])

    def _highlighted(self) -> Choice:
        return list(self._choices.values())[self._menu.highlight]
