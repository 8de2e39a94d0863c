"""English text as words."""

import re
import unicodedata
from collections.abc import Iterator

from wenzi.text.clauses import ADDRESS_PATTERN

LONGEST = 30  # words that are translated together
NUMBER_PATTERN = r"[0-9]+(?:[.,:][0-9]+)*%?"
_TOKEN = re.compile(
    rf"(?a:{ADDRESS_PATTERN.pattern})(?<![.,!?)\"])"
    r"|(?i:(?:mrs?|ms|dr|st|vs|[a-z](?:\.[a-z])+)\.|[a-z]+?(?=n't\b)|n't\b|(?<=\w)'(?:s|m|d|re|ve|ll)\b|o'[a-z]+)"
    rf"|{NUMBER_PATTERN}(?!\w)|\w+|\.{{2,}}|\S"
)
DIGITS, YES_OR_NO = "0", "？"  # stand for any number, and for the mark of such a question
ENDS = (".", "?", YES_OR_NO, "!")
COMMON = "·"  # comes before a word that only the dictionary has, and that is no name
_ASKING = ("who", "whom", "whose", "what", "when", "where", "why", "how", "which")
_AUXILIARIES = "am is are was were do does did has have can could will would shall should may"
_PLAIN = str.maketrans("‘’“”", "''\"\"")
_SPELLED_OUT = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}
_ENDINGS = "ies:y ied:y ier:y iest:y ily:y ves:f s: es: ed:e ed: ing:e ing: ly: er:e er: est:e est: ness:"


def tokenise(text: str) -> list[str]:
    """As they are written."""
    return _TOKEN.findall(
        re.sub(r"(?i)\b(can)(not)\b", r"\1 \2", unicodedata.normalize("NFKC", text).translate(_PLAIN))
    )


def normalised(tokens: list[str]) -> list[str]:
    """In lower case, and with no contraction that can be undone. Every other quotation mark opens."""
    words, is_open, is_asking = list[str](), False, False
    for token in map(str.lower, tokens):
        is_open ^= token == '"'
        is_asking |= token in _ASKING and (len(words) < 2 or not (words[-1].isalpha() and words[-2].isalpha()))
        changes = {'"': "“" if is_open else '"', "?": "?" if is_asking else YES_OR_NO}
        words.append(
            DIGITS if re.fullmatch(NUMBER_PATTERN, token) else changes.get(token) or _SPELLED_OUT.get(token, token)
        )
        is_asking &= token not in ENDS
    return words


def words_of(text: str) -> list[str]:
    return normalised(tokenise(text))


def stems(word: str) -> Iterator[str]:
    """What a word may be a form of."""
    for ending, _, other in (each.partition(":") for each in _ENDINGS.split()):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            yield stem + other
            yield from [stem[:-1]] * (stem[-1] == stem[-2] and not other)


def unwritten_end(words: list[str]) -> list[str]:
    """The mark that a sentence of three words or more lacks. Most rules for whole sentences need one."""
    if not (2 < len(words) < LONGEST and words[-1].isalnum()):
        return []
    is_inverted = words[0] in _AUXILIARIES.split() and words[1] not in ("not", "a", "some")
    return ["?" if words[0] in _ASKING else YES_OR_NO if is_inverted else "."]


def parts(words: list[str]) -> Iterator[slice]:
    """Sentences. One that is too long is cut at its last comma that fits, or else before a word that opens a clause."""
    start = 0
    while start < len(words):
        window = range(start + 1, min(start + LONGEST, len(words)) + 1)
        stops = [stop for stop in window if _ends_sentence(words, stop)][:1]
        stops = stops or [stop for stop in window if stop == len(words)]
        stops = stops or [stop for stop in window if words[stop - 1] in ",;:"]
        stops = stops or [stop for stop in window if words[stop] in ("and", "but", "which", "that", "because", "when")]
        yield slice(start, start := (stops or window)[-1])


def _ends_sentence(words: list[str], stop: int) -> bool:
    """After the last of its final marks, and any quotation mark or bracket that closes."""
    closing = ('"', ")")
    is_ended = words[stop - 1] in ENDS or (stop > 1 and words[stop - 1] in closing and words[stop - 2] in ENDS)
    return is_ended and (stop == len(words) or words[stop] not in (*ENDS, *closing))
