"""What a program says that its field holds. The numbers are those of `ibustypes.h` in IBus 1.5.34."""

from enum import IntEnum, IntFlag
from typing import NamedTuple


class Purpose(IntEnum):
    FREE_FORM = 0
    ALPHA = 1
    DIGITS = 2
    NUMBER = 3
    PHONE = 4
    URL = 5
    EMAIL = 6
    NAME = 7
    PASSWORD = 8
    PIN = 9
    TERMINAL = 10
    DATE = 11
    TIME = 12
    DATETIME = 13


class Hint(IntFlag):
    """Those that change what Wenzi does. The header tells an engine to ignore any that it does not know."""

    NO_EMOJI = 1 << 10
    PRIVATE = 1 << 11
    HIDDEN_TEXT = 1 << 12
    LATIN = 1 << 13


# A browser's field for a URL takes searches too, so keys are converted there.
_PLAIN_PURPOSES = set(Purpose) - {Purpose.FREE_FORM, Purpose.URL, Purpose.NAME, Purpose.TERMINAL}
_PLAIN_HINTS = Hint.HIDDEN_TEXT | Hint.LATIN


class ContentType(NamedTuple):
    purpose: int = Purpose.FREE_FORM  # an unknown one counts as free form
    hints: int = 0

    @property
    def is_plain(self) -> bool:
        """Whether keys pass straight through, and the field's text is not read."""
        return self.purpose in _PLAIN_PURPOSES or bool(self.hints & _PLAIN_HINTS)

    @property
    def takes_emoji(self) -> bool:
        return not self.hints & Hint.NO_EMOJI

    @property
    def is_private(self) -> bool:
        """Whether nothing may be learned."""
        return bool(self.hints & Hint.PRIVATE)
