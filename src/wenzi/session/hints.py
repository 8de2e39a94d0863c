"""Asks slow rescorers that missed their deadline again, in the next pause. A session shows the answer as a hint."""

import atexit
import os
import sys
from collections.abc import Callable
from threading import Condition, Lock, Thread, get_native_id
from time import monotonic
from weakref import WeakKeyDictionary

from wenzi.core.errors import log_fault
from wenzi.pipeline.candidates import Candidate
from wenzi.pipeline.nbest import Line
from wenzi.pipeline.pipeline import Pipeline

PAUSE = 0.2  # The work begins so many seconds after a key.
_IDLE = 60  # With nothing to do, the thread ends after so many seconds.
_LOWEST_PRIORITY = 19
_working = Lock()
atexit.register(_working.acquire)  # A program that ended in the middle of a network's run would abort.


class Request:
    """`best` is set later, and `notify` is called, if a session still holds the request by then."""

    def __init__(self, line: Line, notify: Callable[[], object]) -> None:
        self.line, self.notify = line, notify
        self.best: Candidate | None = None


class BackgroundRescorer:
    """One thread takes the requests of all an engine's sessions through the whole pipeline."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._due = WeakKeyDictionary[Request, float]()
        self._changed = Condition()
        self._is_running = False

    def submit(self, request: Request) -> None:
        with self._changed:
            self._due[request] = monotonic() + PAUSE
            self._changed.notify()
            if not self._is_running:
                self._is_running = True
                Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        if sys.platform == "linux":  # Keys come first.
            os.setpriority(os.PRIO_PROCESS, get_native_id(), _LOWEST_PRIORITY)
        while request := self._next_due():
            try:
                with _working:
                    [[request.best]] = self._pipeline.convert([request.line], 1)
                request.notify()
            except Exception as error:
                log_fault(error)

    def _next_due(self) -> Request | None:
        with self._changed:
            while self._changed.wait_for(lambda: len(self._due), _IDLE):
                wait = min(self._due.values(), default=0) - monotonic()
                if wait <= 0 and (request := next(iter(self._due), None)):
                    del self._due[request]
                    return request
                self._changed.wait(wait)
            self._is_running = False
            return None
