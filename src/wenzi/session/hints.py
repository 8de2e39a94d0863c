"""The opinion of a second pass, which is worked out in the pauses between keys."""

import atexit
import os
import sys
from collections.abc import Callable
from threading import Condition, Lock, Thread, get_native_id
from time import monotonic
from weakref import WeakKeyDictionary

from wenzi.core.errors import log_fault
from wenzi.pipeline.ranking import Line, Ranked

PAUSE = 0.2  # seconds
_IDLE = 60  # seconds after which the thread ends
_working = Lock()
atexit.register(_working.acquire)  # a program that ends in the middle of a network's run would abort


class Question:
    """`answer` is set later, if the question is still held by then."""

    def __init__(self, line: Line, tell: Callable[[], object]) -> None:
        self.line, self.tell = line, tell
        self.answer: Ranked | None = None


class Adviser:
    """One thread answers the questions of all an engine's sessions."""

    def __init__(self, rank: Callable[[list[Line], int], list[list[Ranked]]]) -> None:
        self._rank, self._due, self._is_running = rank, WeakKeyDictionary[Question, float](), False
        self._changed = Condition()

    def ask(self, question: Question) -> None:
        with self._changed:
            self._due[question] = monotonic() + PAUSE
            self._changed.notify()
            if not self._is_running:
                self._is_running = True
                Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        if sys.platform == "linux":  # keys come first
            os.setpriority(os.PRIO_PROCESS, get_native_id(), 19)
        while question := self._next():
            try:
                with _working:
                    question.answer = self._rank([question.line], 1)[0][0]
                question.tell()
            except Exception as error:
                log_fault(error)

    def _next(self) -> Question | None:
        with self._changed:
            while self._changed.wait_for(lambda: len(self._due), _IDLE):
                wait = min(self._due.values(), default=0) - monotonic()
                if wait <= 0 and (question := next(iter(self._due), None)):
                    del self._due[question]
                    return question
                self._changed.wait(wait)
            self._is_running = False
            return None
