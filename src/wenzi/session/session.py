"""One person typing in one place."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wenzi.converter import Converter
from wenzi.limits import MAX_COMPOSITION
from wenzi.session.composition import Composition
from wenzi.session.keymap import plain_name, read_keymap
from wenzi.session.lessons import lesson_of, pick_of
from wenzi.session.live import LiveSearch, Piece
from wenzi.session.menu import PASSING, Choice, Menu, as_choice, choices_for
from wenzi.session.punctuation import punctuate
from wenzi.user.memory import Memory
from wenzi.user.store import Undo

_CONTEXT = 500  # characters that are kept of the text before the cursor
_MODIFIERS = ("Shift", "Control", "Alt", "Super", "Meta", "Caps", "Num")


class View(NamedTuple):
    """What a front end shows after a key, and what it hands to the program that is being typed in."""

    preedit: str
    candidates: list[Choice]  # the page that is shown
    commit: str
    handled: bool  # if not, the program gets the key itself, after any commit
    cursor: int  # in the preedit
    highlight: int  # on the page
    page: int
    has_more: bool


class Session:
    """`context` is the text before the cursor, and `english` and `private` are modes. A front end may set all three."""

    def __init__(self, converter: Converter, memory: Memory) -> None:
        self._converter, self._memory, self._settings = converter, memory, converter.settings
        self.context, self.english, self.private = "", False, self._settings.private
        self._search, self._typed = LiveSearch(converter), Composition(converter.channel.layout)
        self._menu, self._commit, self._undo = Menu([], 1), "", Undo()
        self._actions = self._list_actions()
        self._keymap = read_keymap(self._settings.keys, self._actions)
        self._warm_up()

    def press(self, key: str) -> View:
        """A character, or an X11 key name such as "space", "Return" or "Control+Delete"."""
        key, typed = plain_name(key), self._typed
        state = "composing" if typed.keys else "predicting" if self._menu.get(0) else "idle"
        action, is_text = self._keymap[state].get(key), len(key) == 1 and key.isprintable()
        key = key.translate(typed.layout.to_keys) if is_text and not self.english else key
        if is_text and not self.english and not (action and self._menu.highlight) and typed.takes(key):
            self._type(key)
        elif action:
            self._actions[action]()
        elif is_text:
            return self._view(self._write(key))
        else:
            return self._view(self._pass(key))
        return self._view(True)

    def pick(self, number: int) -> View:
        """Take a candidate of the page, counted from 0, as a click does."""
        self._pick_on_page(number)
        return self._view(True)

    def reset(self) -> View:
        """Commit any keys as they are and drop the context, as when the focus moves."""
        self._commit_raw()
        self.context = ""
        return self._view(True)

    def _list_actions(self) -> dict[str, Callable[[], None]]:
        edits: dict[str, Callable[[Composition], None]] = {
            "left": lambda typed: typed.move_to(typed.cursor - 1),
            "right": lambda typed: typed.move_to(typed.cursor + 1),
            "start": lambda typed: typed.move_to(0),
            "end": lambda typed: typed.move_to(len(typed.keys)),
            "back": Composition.back,
            "delete": Composition.delete,
        }
        return {
            **{name: partial(self._edit, edit) for name, edit in edits.items()},
            **{f"pick {number + 1}": partial(self._pick_on_page, number) for number in range(9)},
            "pick": lambda: self._pick(self._menu.highlight),
            "next": lambda: self._menu.move_to(self._menu.highlight + 1),
            "previous": lambda: self._menu.move_to(self._menu.highlight - 1),
            "next page": lambda: self._menu.move_to(self._menu.first_on_page + self._menu.page_size),
            "previous page": lambda: self._menu.move_to(self._menu.first_on_page - self._menu.page_size),
            "raw": self._commit_raw,
            "cancel": self._clear,
            "english": self._switch_language,
            "forget": self._forget,
            "unlearn": self._unlearn,
            "nothing": lambda: None,
        }

    def _warm_up(self) -> None:
        """Load or compile everything now, so that no key waits for it."""
        list(choices_for(self._converter, self._search, "a", "", None))
        self._converter.predict("", 1)
        self._memory.warm_up()

    def _view(self, handled: bool) -> View:
        typed, menu, commit, self._commit = self._typed, self._menu, self._commit, ""
        picked, (page, more) = typed.picked, menu.page()
        preedit, (number, highlight) = (
            picked + typed.keys.translate(typed.layout.to_symbols),
            divmod(menu.highlight, menu.page_size),
        )
        return View(preedit, page, commit, handled, len(picked) + typed.cursor, highlight, number, more)

    def _type(self, key: str) -> None:
        if not self._typed.keys:
            self._memory.refresh()
        if len(self._typed.keys) < MAX_COMPOSITION:
            self._edit(lambda typed: typed.insert(key))

    def _edit(self, edit: Callable[[Composition], None]) -> None:
        edit(self._typed)
        self._offer()

    def _offer(self) -> None:
        keys, context = self._typed.open_keys, self.context + self._typed.picked
        choices = choices_for(self._converter, self._search, keys, context, self._memory.pinned(keys)) if keys else []
        self._menu = Menu(choices, self._settings.page_size)

    def _pick_on_page(self, number: int) -> None:
        if 0 <= number < self._menu.page_size:
            self._pick(self._menu.first_on_page + number)

    def _pick(self, number: int) -> None:
        typed, choice, first = self._typed, self._menu.get(number), self._menu.get(0)
        if not (choice and first):
            return
        if typed.keys:
            pin, dictionary = self._memory.pinned(typed.open_keys), self._search.head.dictionary
            typed.accept(pick_of(choice, first, typed.covered_by(choice.length), dictionary, pin))
            if typed.keys:
                self._offer()
                return
            self._learn()
        self._send(typed.picked or choice.text)
        if self._settings.prediction and not self.context[-1].isascii():
            self._menu = Menu(self._predictions(), self._settings.page_size)

    def _predictions(self) -> list[Choice]:
        words = self._converter.predict(self.context, self._settings.page_size)
        return [as_choice(self._converter, [Piece(word, "", PASSING)]) for word in words]

    def _learn(self) -> None:
        if self._memory.learns and not self.private:
            lesson = lesson_of(self._typed.picks, self._converter)
            undo = self._memory.learn(lesson) if any(lesson) else []
            self._undo = undo if lesson.pin or len(self._typed.picks) > 1 else self._undo

    def _unlearn(self) -> None:
        self._memory.undo(self._undo)
        self._undo = []
        self._offer()

    def _forget(self) -> None:
        if choice := self._menu.get(self._menu.highlight):
            self._memory.forget("".join(piece.text for piece in choice.pieces))
            self._undo = []
            self._offer()

    def _write(self, character: str) -> bool:
        """A character that spells nothing first commits what is highlighted. Returns whether it is handled."""
        while self._typed.keys:
            self._pick(self._menu.highlight)
        mark = punctuate(character, self.context) if self._settings.punctuation and not self.english else character
        handled = mark != character or bool(self._commit)
        self._send(mark)
        self._commit *= handled
        return handled

    def _pass(self, key: str) -> bool:
        """A key that the program will act on, so that the text before the cursor may become another."""
        if not self._typed.keys and not (key.startswith(_MODIFIERS) and "+" not in key):
            self.context = self.context[:-1] if key == "BackSpace" else ""
            self._clear()
        return False

    def _switch_language(self) -> None:
        self._commit_raw()
        self.english = not self.english

    def _commit_raw(self) -> None:
        self._send(self._typed.picked + self._typed.keys)

    def _send(self, text: str) -> None:
        self._commit, self.context = self._commit + text, (self.context + text)[-_CONTEXT:]
        self._clear()

    def _clear(self) -> None:
        self._typed, self._menu = Composition(self._typed.layout), Menu([], 1)
