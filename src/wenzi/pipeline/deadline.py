"""Lets a slow rescorer order a session's candidates, as long as it answers before the key has to be shown."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from wenzi.core.errors import log_fault
from wenzi.pipeline.nbest import NBest
from wenzi.pipeline.rescoring import Depth, Rescorer

DEADLINE = 0.026  # A key waits so many seconds for the answer.
_LONGEST_TEXT = 24  # No model could judge more characters in time.
_worker = ThreadPoolExecutor(1)


class WithDeadline:
    """It is for one session. A late answer is dropped, so that what is on screen never changes by itself."""

    is_slow = False
    depth = Depth(6, 1.5)

    def __init__(self, rescorer: Rescorer) -> None:
        self.name, self._rescorer = rescorer.name, rescorer
        self._was_late = False

    def take_lateness(self) -> bool:
        """Whether any answer was late since this was last asked."""
        was_late, self._was_late = self._was_late, False
        return was_late

    def score(self, lists: Sequence[NBest]) -> Sequence[Sequence[float]]:
        if all(len(nbest.paths[0].text) <= _LONGEST_TEXT for nbest in lists):
            answer = _worker.submit(self._rescorer.score, [nbest.copy() for nbest in lists])
            try:
                return answer.result(DEADLINE)
            except TimeoutError:
                answer.cancel()
            except Exception as error:  # Typing goes on whatever becomes of the model.
                log_fault(error)
        self._was_late = True
        return [[0.0] * len(nbest.paths) for nbest in lists]
