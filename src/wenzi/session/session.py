"""One person typing in one place: keys in, view out. This is the part that is the same in every language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from wenzi.core.limits import check_count
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.deadline import WithDeadline
from wenzi.pipeline.explaining import Explanation, explain
from wenzi.pipeline.live import LiveSearch
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline
from wenzi.session.hints import BackgroundRescorer, Request
from wenzi.session.keymap import plain_name, read_keymap
from wenzi.session.lessons import Pick, lesson_of, lesson_of_form
from wenzi.session.menu import Menu
from wenzi.session.raw_words import learnable
from wenzi.text.script import AS_WRITTEN
from wenzi.user.readings import as_code
from wenzi.user.tables import Lesson, Undo, Word

_KEPT_CONTEXT = 500  # So many characters are kept of the text before the cursor.
_MODIFIERS = ("Shift", "Control", "Alt", "Super", "Meta", "Caps", "Num")
_PICKS = [f"pick {number}" for number in range(1, 10)]
_NO_LINE = ("", "")
_SHIFTED_SPACE = plain_name("Shift+space")  # It never types a wide space.

Actions = dict[str, Callable[[], None]]


class Preedit(NamedTuple):
    """What has been typed and not yet committed, as it is shown."""

    text: str
    cursor: int
    focus: tuple[int, int]  # The candidates are for this span of the text.


class View(NamedTuple):
    """What a front end shows after a key, and what it hands to the program that is being typed in."""

    preedit: str
    cursor: int
    focus: tuple[int, int]
    candidates: list[Candidate]  # These are one page.
    highlight: int  # This counts from the start of the page, or is -1.
    page: int
    has_more: bool
    commit: str
    handled: bool  # If it is false, the program gets the key itself.
    erase: int = 0  # So many characters before the cursor are to be deleted first.


class _Undoable(NamedTuple):
    """How to take back the last correction, and the last commit if that came later."""

    commit: Undo
    correction: Undo

    @property
    def latest(self) -> Undo:
        return self.commit if self.commit.statements else self.correction


_NO_UNDO = _Undoable(Undo(), Undo())


class Session(ABC):
    """A front end may set `context`, which is the text before the cursor, and the modes.

    The modes are `english`, `private`, `punctuation` and `emoji`. One that can delete text sets `can_erase`, and one
    that knows of any selected text sets `selection`.
    """

    picks_are_phrases = False  # This tells that the search, and not the user, cuts a line into picks.

    def __init__(self, pipeline: Pipeline, background: BackgroundRescorer | None = None) -> None:
        self._pipeline, self._memory, self._settings = pipeline, pipeline.memory, pipeline.settings
        self.context = self.selection = ""
        self.english = self.can_erase = False
        self.private = self._settings.private
        self.punctuation = self._settings.punctuation
        self.emoji = True
        self.on_hint: Callable[[], object] = lambda: None

        self._search = LiveSearch(pipeline)
        self._keymap = read_keymap(self._settings.keys)
        self._commit = ""  # This text has been committed since the last view.
        self._erase = 0
        self._undo = _NO_UNDO
        self._learnable_size = _KEPT_CONTEXT  # Nothing may be learned from the context before so many last characters.
        self._background = background
        self._hurried = [rescorer for rescorer in pipeline.rescorers if isinstance(rescorer, WithDeadline)]
        self._request = Request(_NO_LINE, self.on_hint)
        self._shown_hint: Candidate | None = None
        self._clear()
        self._warm_up()

    @property
    def bindings(self) -> Mapping[str, str]:
        """The action of each key that has one now."""
        if state := self._state():
            return self._keymap[state]
        bound = self._keymap["predicting" if self._menu.get(0) else "idle"]
        unusable = {*self._unusable_actions(), *_PICKS[len(self._menu.page().candidates) :]}
        return {key: action for key, action in bound.items() if action not in unusable}

    def press(self, key: str) -> View:
        """A character, or an X11 key name such as "space", "Return" or "Control+Delete"."""
        key = plain_name(key)
        if key == _SHIFTED_SPACE and key not in self.bindings:
            return self.press(" ") if self._state() else self._view(handled=self._write(" ", is_plain=True))
        action = self.bindings.get(key)
        is_character = len(key) == 1 and key.isprintable()
        if is_character and not self.english and self._takes(key, action is not None):
            if not self._state():
                self._memory.refresh()
            self._type(key)
        elif action:
            if perform := self._actions().get(action):  # Another language's action does nothing.
                perform()
        elif is_character:
            return self._view(handled=self._write(key))
        else:
            self._pass_on(key)
            return self._view(handled=False)
        return self._view()

    def pick(self, number: int) -> View:
        """Take a candidate of the page, counted from 0, as a click does."""
        self._pick_on_page(number)
        return self._view()

    def act(self, action: str) -> View:
        """Do an action of the key map, such as "next page", as a button does. With no candidates it does nothing."""
        if self._menu.get(0):
            self._actions()[action]()
        return self._view()

    def labels(self) -> list[str]:
        """For each candidate of the page, the shortest key that picks it now, or nothing."""
        keys = [key for key, action in self.bindings.items() if action.startswith("pick")]
        if any(self._takes(key, True) for key in keys if key.isdigit()):  # In Zhuyin, digits spell.
            keys = [key for key in keys if not key.isdigit()]
        key_by_action: dict[str, str] = {}
        for key in sorted(keys, key=len):
            key_by_action.setdefault(self.bindings[key], key)
        page = self._menu.page()
        labels = [key_by_action.get(f"pick {number + 1}", "") for number in range(len(page.candidates))]
        if labels and not self._state() and "pick" in key_by_action:
            labels[page.highlight] = key_by_action["pick"]
        return labels

    def splits(self) -> list[int]:
        """The places in the preedit where one syllable ends and another begins, if no separator was typed there."""
        return []

    def hint(self) -> str:
        """A slow rescorer's late answer, if that is ready and is not the first candidate. From now on, Tab takes it.

        `on_hint` is called from another thread when it is worth asking. The candidates never change.
        """
        best, first = self._request.best, self._menu.get(0)
        self._shown_hint = best if best and first and best.text != first.text else None
        return self._shown_hint.text if self._shown_hint else ""

    def explain(self, n: int | None = 5) -> Explanation:
        """As `Engine.explain`, for the first `n` candidates that are on offer, or with None for the page."""
        line = self._line()
        listed = self._menu.page().candidates if n is None else self._menu.first(check_count(n))
        offered = listed if self._state() else []
        offered = offered or self._pipeline.convert([line], 1)[0]
        return explain(self._pipeline, line, offered)

    def reset(self) -> View:
        """Commit what is shown and drop the context, as when the focus moves."""
        self._commit_raw()
        self.context = ""
        return self._view()

    def drop(self) -> None:
        """Forget the composition and the context, as when a front end has disposed of the preedit by itself."""
        self._clear()
        self.context = ""

    # Each language supplies the methods from here to `_actions`.

    @abstractmethod
    def _state(self) -> str:
        """The name of a key map, or nothing if nothing is being composed."""

    @abstractmethod
    def _line(self) -> Line:
        """The keys that the candidates are for, and the text before them."""

    @abstractmethod
    def _preedit(self) -> Preedit: ...

    @abstractmethod
    def _takes(self, character: str, is_bound: bool) -> bool:
        """Whether a character is to be added to the composition. `is_bound` tells that it has an action too."""

    @abstractmethod
    def _type(self, character: str) -> None:
        """Add a character to the composition."""

    @abstractmethod
    def _update_menu(self) -> None: ...

    @abstractmethod
    def _choose(self, candidate: Candidate) -> None:
        """Take a candidate while composing."""

    @abstractmethod
    def _finish(self) -> None:
        """Commit the whole composition as it is converted."""

    @abstractmethod
    def _commit_raw(self) -> None:
        """Commit the composition as it is shown."""

    def _punctuate(self, character: str) -> str:
        return character

    def _unusable_actions(self) -> Iterable[str]:
        """Between compositions, the keys of these go to the program."""
        return ("reconvert", "undo commit")

    def _actions(self) -> Actions:
        """They are made anew each time, as a session that held its own methods would outlive its last use."""
        menu = self._menu
        return {
            **{action: partial(self._pick_on_page, number) for number, action in enumerate(_PICKS)},
            "pick": lambda: self._pick(menu.highlight),
            "next": lambda: self._highlight(menu.highlight + 1),
            "previous": lambda: self._highlight(menu.highlight - 1),
            "next page": lambda: self._highlight(menu.page_start + menu.page_size),
            "previous page": lambda: self._highlight(menu.page_start - menu.page_size),
            "hint": self._take_hint,
            "raw": self._commit_raw,
            "cancel": self._clear,
            "english": self._toggle_english,
            "forget": self._forget,
            "unlearn": self._unlearn,
            "nothing": lambda: None,
        }

    def _warm_up(self) -> None:
        """Load or compile everything now, so that no key waits for it."""
        for key in "kana":
            self.press(key)
        self._clear()
        self._pipeline.context_reader.predict("", 1)
        self._memory.warm_up()

    def _view(self, handled: bool = True) -> View:
        commit, erase = self._commit, self._erase
        self._commit, self._erase = "", 0
        if self._background:
            self._request_hint(self._background)
        preedit, cursor, focus = self._preedit()
        return View(preedit, cursor, focus, *self._menu.page(), commit, handled, erase)

    def _request_hint(self, background: BackgroundRescorer) -> None:
        """A hint makes up for a late answer. There is none where a pick wins, or if the keys spell no sounds."""
        was_late = [rescorer.take_lateness() for rescorer in self._hurried]
        line = self._line() if "hint" in self.bindings.values() else _NO_LINE
        if line == self._request.line:
            return
        self._request, self._shown_hint = Request(line, self.on_hint), None
        first = self._menu.get(0)
        if any(was_late) and line != _NO_LINE and first and first.source is CandidateSource.SEARCH:
            background.submit(self._request)

    def _take_hint(self) -> None:
        if self._shown_hint:
            self._choose(self._shown_hint)
        else:
            self._highlight(self._menu.highlight + 1)

    def _highlight(self, number: int) -> None:
        self._menu.move_to(number)

    def _pick_on_page(self, number: int) -> None:
        if 0 <= number < self._menu.page_size:
            self._pick(self._menu.page_start + number)

    def _pick(self, number: int) -> None:
        candidate = self._menu.get(number)
        if candidate and self._state():
            self._choose(candidate)
        elif candidate:  # It is a prediction.
            self._send_and_predict(candidate.text)

    def _commit_picks(self, picks: Sequence[Pick], words: Sequence[Word] = ()) -> None:
        self._send_and_predict("".join([pick.text for pick in picks]), picks, words)

    def _commit_as_typed(self, text: str) -> None:
        """The user wants these letters, so they are learned if they make a word or end a mail address."""
        word = learnable(text, self._learnable_context()) if not self.private else ""
        self._send(text, words=[Word(word, as_code(self._memory.lang, word.lower()))] if word else [])

    def _learnable_context(self) -> str:
        return self.context[max(len(self.context) - self._learnable_size, 0) :]

    def _learn(self, lesson: Lesson, picks: Sequence[Pick]) -> None:
        if not any(lesson):
            return
        undo = self._memory.learn(lesson)
        is_noticed = lesson.pins or (lesson.words and len(picks) != 1)
        self._undo = _Undoable(Undo(), undo) if is_noticed else self._undo._replace(commit=undo)

    def _unlearn(self) -> None:
        if self._memory.undo(self._undo):
            self._undo = _NO_UNDO
        self._update_menu()

    def _forget(self) -> None:
        if candidate := self._menu.get(self._menu.highlight):
            self._memory.forget({candidate.text, candidate.path.text, candidate.form} - {""})
            self._undo = _NO_UNDO
            self._update_menu()

    def _write(self, character: str, is_plain: bool = False) -> bool:
        """A character that spells nothing first commits the composition. Returns whether it is handled."""
        self._finish()
        is_plain = is_plain or self.english or not self.punctuation
        mark = character if is_plain else self._punctuate(character)
        is_handled = mark != character or self._commit != ""
        self._send(mark)
        if not is_handled:  # The program inserts the character itself, so it only joins the context.
            self._commit = ""
        return is_handled

    def _pass_on(self, key: str) -> None:
        """The program will act on this key, so the text before the cursor may become another."""
        is_modifier = key.startswith(_MODIFIERS) and "+" not in key
        if key == "Escape" and not self._state() and self._menu.get(0):  # It closes predictions, and moves nothing.
            self._clear()
        elif not self._state() and not is_modifier:
            self.context = self.context[:-1] if key == "BackSpace" else ""
            if key == "BackSpace" and self._learnable_size < _KEPT_CONTEXT:
                self._learnable_size = max(self._learnable_size - 1, 0)
            self._clear()

    def _toggle_english(self) -> None:
        self._commit_raw()
        self.english = not self.english

    def _send_and_predict(self, text: str, picks: Sequence[Pick] = (), words: Sequence[Word] = ()) -> None:
        self._send(text, picks, words)
        if self._settings.prediction and text[-1].isalpha() and not text[-1].isascii():
            texts = self._pipeline.context_reader.predict(self.context, self._settings.page_size)
            self._show([Candidate.of_text(each, "", AS_WRITTEN, CandidateSource.GENERATED) for each in texts])

    def _send(self, text: str, picks: Sequence[Pick] = (), words: Sequence[Word] = ()) -> None:
        """Commit some text. Learn from it and from any picks that made it, and learn any further words."""
        if text and self.private:
            self._learnable_size = 0
        elif text and self._memory.learns:
            context = self._learnable_context()
            if any(pick.source is CandidateSource.GENERATED for pick in picks):
                self._learn(lesson_of_form(picks, context, self._pipeline), picks)
                self._learnable_size = 0
            else:
                lesson = lesson_of(text, picks, context, self._pipeline, self.picks_are_phrases)
                self._learn(lesson._replace(words=[*lesson.words, *words]), picks)
                self._learnable_size += len(text)
        self._commit += text
        self.context = (self.context + text)[-_KEPT_CONTEXT:]
        self._clear()

    def _show(self, candidates: Iterable[Candidate], highlight: int = 0) -> None:
        self._menu = Menu(candidates, self._settings.page_size, highlight)

    def _clear(self) -> None:
        self._show([])
