"""The one exception that bad input raises."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class WenziError(ValueError):
    """Bad input or a bad file. The message is one line that names the place, the cause and the cure."""


def log_fault(error: BaseException) -> None:
    """Say where an error of ours arose. Its message is left out, as that may quote typed text."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("wenzi").error(f"wenzi: internal error: {type(error).__name__}\n{frames}")


@contextmanager
def at(place: object, separator: str = ": ") -> Iterator[None]:
    """Put a place, such as a file and a line, before the message of an error."""
    try:
        yield
    except WenziError as error:
        raise WenziError(f"{place}{separator}{error}") from None


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Turn a failed import into advice on which extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        cure = f'run `pip install ".[{extra}]"` in a copy of Wenzi'
        raise WenziError(f"this needs the `{extra}` extra, as {error.name} is missing; {cure}") from None
