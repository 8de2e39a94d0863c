"""Which English words are translated together."""

from collections.abc import Iterator

from wenzi.translate.english import ASKING, ENDS, YES_OR_NO

LONGEST = 30  # words
_AUXILIARIES = "am is are was were do does did has have can could will would shall should may"
_CLOSING = ("”", ")")


def parts(words: list[str]) -> Iterator[slice]:
    """Sentences. One that is too long is cut at its last comma that fits, or else before a word that opens a clause."""
    start = 0
    while start < len(words):
        window = range(start + 1, min(start + LONGEST, len(words)) + 1)
        stops = [stop for stop in window if stop == len(words) or _ends_sentence(words, stop)][:1]
        stops = stops or [stop for stop in window if words[stop - 1] in (",", ";", ":")]
        stops = stops or [stop for stop in window if words[stop] in ("and", "but", "which", "that", "because", "when")]
        yield slice(start, start := (stops or window)[-1])


def unwritten_end(words: list[str]) -> list[str]:
    """The mark that a sentence of three words or more lacks. Most rules for whole sentences need one."""
    if not (2 < len(words) < LONGEST and words[-1].isalnum()):
        return []
    is_inverted = words[0] in _AUXILIARIES.split() and words[1] not in ("not", "a", "some")
    return ["?" if words[0] in ASKING else YES_OR_NO if is_inverted else "."]


def _ends_sentence(words: list[str], stop: int) -> bool:
    """After the last of its final marks, and any quotation mark or bracket that closes."""
    is_ended = words[stop - 1] in ENDS or (stop > 1 and words[stop - 1] in _CLOSING and words[stop - 2] in ENDS)
    return is_ended and words[stop] not in (*ENDS, *_CLOSING)
