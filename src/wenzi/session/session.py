"""One person typing in one place: what is the same in every language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from wenzi.pipeline.converter import Converter
from wenzi.pipeline.explaining import Explanation, explain
from wenzi.pipeline.live import LiveSearch
from wenzi.pipeline.ranking import Line, Piece
from wenzi.session.hints import Adviser, Question
from wenzi.session.keymap import plain_name, read_keymap
from wenzi.session.lessons import Pick, lesson_of
from wenzi.session.menu import PASSING, Choice, Menu, as_choice
from wenzi.user.memory import Memory
from wenzi.user.store import Undo

_CONTEXT = 500  # characters that are kept of the text before the cursor
_MODIFIERS = ("Shift", "Control", "Alt", "Super", "Meta", "Caps", "Num")

Actions = dict[str, Callable[[], None]]


class View(NamedTuple):
    """What a front end shows after a key, and what it hands to the program that is being typed in."""

    preedit: str
    cursor: int  # in the preedit
    focus: tuple[int, int]  # the part of the preedit that the candidates are for
    candidates: list[Choice]  # the page that is shown
    highlight: int  # on the page, or -1
    page: int
    has_more: bool
    commit: str
    handled: bool  # if not, the program gets the key itself


class Session(ABC):
    """A front end may set `context`, the text before the cursor, and `english`, `private` and `punctuation`."""

    def __init__(self, converter: Converter, memory: Memory, adviser: Adviser | None = None) -> None:
        self._converter, self._memory, self._settings = converter, memory, converter.settings
        self.context, self.english, self.private = "", False, self._settings.private
        self.punctuation = self._settings.punctuation
        self._search, self._commit, self._undo = LiveSearch(converter), "", Undo()
        self._keymap = read_keymap(self._settings.keys)
        self.on_hint: Callable[[], object] = lambda: None
        self._adviser, self._question = adviser, Question(("", ""), self.on_hint)
        self._hint: Choice | None = None  # that has been shown
        self._clear()
        for key in "kana":  # loads or compiles everything now, so that no key waits for it
            self.press(key)
        self.reset()
        converter.predict("", 1)
        memory.warm_up()

    @property
    def bindings(self) -> Mapping[str, str]:
        """The action of each key that has one now."""
        return self._keymap[self._state() or ("predicting" if self._menu.get(0) else "idle")]

    def press(self, key: str) -> View:
        """A character, or an X11 key name such as "space", "Return" or "Control+Delete"."""
        key, state = plain_name(key), self._state()
        action = self.bindings.get(key)
        is_text = len(key) == 1 and key.isprintable()
        if is_text and not self.english and self._takes(key, action is not None):
            if not state:
                self._memory.refresh()
            self._type(key)
        elif action:
            self._actions().get(action, lambda: None)()  # another language's does nothing
        else:
            return self._view(self._write(key) if is_text else self._pass(key))
        return self._view(True)

    def pick(self, number: int) -> View:
        """Take a candidate of the page, counted from 0, as a click does."""
        self._pick_on_page(number)
        return self._view(True)

    def act(self, action: str) -> View:
        """Do an action of the key map, such as "next page", as a button does. With no candidates it does nothing."""
        if self._menu.get(0):
            self._actions()[action]()
        return self._view(True)

    def labels(self) -> list[str]:
        """For each candidate of the page, the shortest key that picks it now, or nothing."""
        keys = sorted((key for key, action in self.bindings.items() if action.startswith("pick")), key=len)
        spelling = any(self._takes(key, True) for key in keys if key.isdigit())
        picking = {self.bindings[key]: key for key in reversed(keys) if not (spelling and key.isdigit())}
        candidates, highlight, _, _ = self._menu.page()
        labels = [picking.get(f"pick {number + 1}", "") for number in range(len(candidates))]
        if labels and not self._state() and "pick" in picking:
            labels[highlight] = picking["pick"]
        return labels

    def hint(self) -> str:
        """A neural model's conversion, if that is ready and is not the first candidate. From now on, Tab takes it.

        `on_hint` is called from another thread when it is worth asking. The candidates never change.
        """
        answer, first = self._question.answer, self._menu.get(0)
        choice = as_choice(self._converter, answer.pieces) if answer else None
        self._hint = choice if choice and first and choice.text != first.text else None
        return self._hint.text if self._hint else ""

    def explain(self, n: int = 5) -> Explanation:
        """As `Engine.explain`, for the keys that the candidates are for."""
        return explain(self._converter, line := self._line(), n, self._memory.pinned(line[0]))

    def reset(self) -> View:
        """Commit what is shown and drop the context, as when the focus moves."""
        self._commit_raw()
        self.context = ""
        return self._view(True)

    @abstractmethod
    def _state(self) -> str:
        """The name of a key map, or nothing if nothing is being composed."""

    @abstractmethod
    def _line(self) -> Line:
        """The keys that the candidates are for, and the text before them."""

    @abstractmethod
    def _preedit(self) -> tuple[str, int, tuple[int, int]]:
        """With its cursor and its focus."""

    @abstractmethod
    def _takes(self, character: str, is_bound: bool) -> bool:
        """Whether a character is to be added to the composition."""

    @abstractmethod
    def _type(self, character: str) -> None: ...

    @abstractmethod
    def _offer(self) -> None:
        """Make the menu anew."""

    @abstractmethod
    def _choose(self, choice: Choice) -> None:
        """Take a candidate while composing."""

    @abstractmethod
    def _finish(self) -> None:
        """Commit the whole composition as it stands."""

    @abstractmethod
    def _commit_raw(self) -> None: ...

    def _punctuate(self, character: str) -> str:
        return character

    def _actions(self) -> Actions:
        """Not kept, as a session that held its own methods would outlive its last use."""
        return {
            **{f"pick {number + 1}": partial(self._pick_on_page, number) for number in range(9)},
            "pick": lambda: self._pick(self._menu.highlight),
            "next": lambda: self._highlight(self._menu.highlight + 1),
            "previous": lambda: self._highlight(self._menu.highlight - 1),
            "next page": lambda: self._highlight(self._menu.first_on_page + self._menu.page_size),
            "previous page": lambda: self._highlight(self._menu.first_on_page - self._menu.page_size),
            "hint": lambda: self._choose(self._hint) if self._hint else self._highlight(self._menu.highlight + 1),
            "raw": self._commit_raw,
            "cancel": self._clear,
            "english": self._switch_language,
            "forget": self._forget,
            "unlearn": self._unlearn,
            "nothing": lambda: None,
        }

    def _view(self, handled: bool) -> View:
        commit, self._commit = self._commit, ""
        (preedit, cursor, focus), page = self._preedit(), self._menu.page()
        if self._adviser:
            self._consult(self._adviser)
        return View(preedit, cursor, focus, *page, commit, handled)

    def _consult(self, adviser: Adviser) -> None:
        """Not about keys for which the user has a pick, or that are no sounds."""
        line = self._line() if "hint" in self.bindings.values() else ("", "")
        if line != self._question.line:
            self._question, self._hint, first = Question(line, self.on_hint), None, self._menu.get(0)
            if line[0] and first and first.pieces[0].entry >= 0:
                adviser.ask(self._question)

    def _highlight(self, number: int) -> None:
        self._menu.move_to(number)

    def _pick_on_page(self, number: int) -> None:
        if 0 <= number < self._menu.page_size:
            self._pick(self._menu.first_on_page + number)

    def _pick(self, number: int) -> None:
        if choice := self._menu.get(number):
            self._choose(choice) if self._state() else self._send_and_predict(choice.text)

    def _commit_picks(self, picks: Sequence[Pick]) -> None:
        if self._memory.learns and not self.private:
            lesson = lesson_of(picks, self._converter)
            undo = self._memory.learn(lesson) if any(lesson) else []
            self._undo = undo if lesson.pins or (lesson.words and len(picks) > 1) else self._undo
        self._send_and_predict("".join([pick.text for pick in picks]))

    def _unlearn(self) -> None:
        self._memory.undo(self._undo)
        self._undo = []
        self._offer()

    def _forget(self) -> None:
        if choice := self._menu.get(self._menu.highlight):
            self._memory.forget({choice.text, choice.written})
            self._undo = []
            self._offer()

    def _write(self, character: str) -> bool:
        """A character that spells nothing first commits the composition. Returns whether it is handled."""
        self._finish()
        mark = self._punctuate(character) if self.punctuation and not self.english else character
        handled = mark != character or bool(self._commit)
        self._send(mark)
        self._commit *= handled
        return handled

    def _pass(self, key: str) -> bool:
        """A key that the program will act on, so that the text before the cursor may become another."""
        if not self._state() and not (key.startswith(_MODIFIERS) and "+" not in key):
            self.context = self.context[:-1] if key == "BackSpace" else ""
            self._clear()
        return False

    def _switch_language(self) -> None:
        self._commit_raw()
        self.english = not self.english

    def _send_and_predict(self, text: str) -> None:
        self._send(text)
        if self._settings.prediction and text[-1].isalpha() and not text[-1].isascii():
            words = self._converter.predict(self.context, self._settings.page_size)
            self._show([as_choice(self._converter, [Piece(word, "", PASSING)]) for word in words])

    def _send(self, text: str) -> None:
        self._commit, self.context = self._commit + text, (self.context + text)[-_CONTEXT:]
        self._clear()

    def _show(self, choices: Iterable[Choice], highlight: int = 0) -> None:
        self._menu = Menu(choices, self._settings.page_size, highlight)

    def _clear(self) -> None:
        self._show([])
