"""English text as tokens, and those as the words that rules know."""

import re
import unicodedata
from collections.abc import Container, Iterator

from wenzi.text.clauses import ADDRESS_PATTERN
from wenzi.translate import numbers

YES_OR_NO = "？"  # the mark of such a question
ENDS = (".", "?", YES_OR_NO, "!")
ASKING = ("who", "whom", "whose", "what", "when", "where", "why", "how", "which")
_TOKEN = re.compile(
    rf"(?a:{ADDRESS_PATTERN.pattern})(?<![.,!?)\"])"
    r"|(?i:(?:mrs?|ms|dr|st|vs|[a-z](?:\.[a-z])+)\.|(?<=\w)'(?:s|m|d|re|ve|ll)\b|o'[a-z]+)"
    rf"|{numbers.PATTERN}|\w+(?:\.[a-z]\w*)*|\.{{2,}}|\S"
)
_PLAIN = {point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F)} | str.maketrans(
    "‘’", "''", "\xad\u200b\u2060\ufeff"
)
_NEGATED = re.compile(r"(?i)\b(?:([a-z]+)n't|(ca|wo|do|does|did|is|are|was|has|have|[cw]ould|should)nt|(ca)nnot)\b")
_UNNEGATED = {"ca": "can", "wo": "will", "sha": "shall", "ai": "am"}
_SPELLED_OUT = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "I": "i"}
_MARKS = dict(zip(",.?!:;()", "，。？！：；（）", strict=True)) | {"...": "……", "…": "……"}
_ENDINGS = "ies:y ied:y ier:y iest:y ily:y ves:f s: es: ed:e ed: ing:e ing: ly: er:e er: est:e est: ness:"


def tokenise(text: str) -> list[str]:
    """As they are written, except that "not" is a word, and that a quotation mark says whether it opens."""

    def negated(found: re.Match[str]) -> str:
        verb = found[found.lastindex or 0]
        return f"{_UNNEGATED.get(verb.lower(), verb)} not"

    plain = re.sub(r'(?<![^\s(\[:—-])"(?=\S)', "“", unicodedata.normalize("NFC", text).translate(_PLAIN))
    return _TOKEN.findall(_NEGATED.sub(negated, plain.replace('"', "”")))


def normalised(tokens: list[str], names: Container[str]) -> list[str]:
    """A capital that may be there only because a sentence starts, or because all words have one, stays on `names`."""
    cased = [token for token in tokens if token[0].isalpha() and token not in ("I", "not")]
    is_loud = all(map(str.isupper, cased)) or (len(cased) > 2 and all(token[0].isupper() for token in cased))
    words, is_asking = list[str](), False
    for token in tokens:
        before = "." if not words else words[-2] if words[-1] == "”" and len(words) > 1 else words[-1]
        if is_loud or before in (*ENDS, "“", "(", ":") or token[-1] == ".":
            token = token.title() if token[0].isupper() and token.title() in names else token.lower()
        is_asking |= token in ASKING and (len(words) < 2 or not (words[-1].isalpha() and words[-2].isalpha()))
        words.append(
            numbers.kind_of(token) or (YES_OR_NO if token == "?" and not is_asking else _SPELLED_OUT.get(token, token))
        )
        is_asking &= token not in ENDS
    return words


def copy_of(token: str) -> str:
    """What stands for it in Chinese, if no rule translates it."""
    return numbers.in_chinese(token) if numbers.kind_of(token) else _MARKS.get(token, token)


def stems(word: str) -> Iterator[str]:
    """What a word may be a form of."""
    for ending, _, other in (each.partition(":") for each in _ENDINGS.split()):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            yield stem + other
            yield from [stem[:-1]] * (stem[-1] == stem[-2] and not other)
