"""The other ways to write a number that the search has found, and the results of sums."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from wenzi.candidates.numbers import ordinal_forms
from wenzi.candidates.sums import result_of
from wenzi.languages.ja.numerals import NUMERAL, in_daiji, in_kanji, in_myriads, is_numeral, value_of
from wenzi.pipeline.candidates import Candidate, CandidateSource
from wenzi.pipeline.extras import AFTER_LEADERS, FIRST, LATER, SECOND, Extra, Query, generated
from wenzi.text.kana import full_width
from wenzi.text.numerals import digit_by_digit

_AS_TYPED = str.maketrans("ー・。（）＝×÷＋＊＾", "-/.()=*/+*^")
_COUNTED_AS_ONE_WORD = re.compile(f"({NUMERAL})([日人歳つ])")  # 三日 and 二人 are such words.
_PART_OF_DATE = re.compile(f"{NUMERAL}(?=[月日時分秒])")
_MOST_OTHER_WORDS = 5


def sums(query: Query) -> list[Extra]:
    """A sum is worked out if it ends in an equals sign."""
    if not query.keys.endswith(("=", "＝")):
        return []
    expression = query.keys.translate(_AS_TYPED)[:-1]
    result = result_of(expression)
    return generated({"result": result, "sum and result": f"{expression}={result}"}, FIRST) if result else []


def other_forms(query: Query) -> Iterator[Extra]:
    for rank, leader in enumerate(query.leaders):
        prefix, numeral, rest = _cut(leader)
        value = value_of(numeral) if numeral else None
        if value is None or (numeral.startswith("0") and len(numeral) > 1):
            continue
        usual = {"in digits": in_myriads(value), "in kanji": in_kanji(value)}
        rests = {"in digits": _rewritten(rest, in_myriads), "in kanji": _rewritten(rest, in_kanji)}
        plain = {"with commas": f"{value:,}", "plain digits": str(value)}
        rare = {"wide digits": full_width(in_myriads(value)), "daiji": in_daiji(value)}
        if not (prefix or rest):
            plain |= ordinal_forms(value)
        if numeral.isascii() and len(numeral) > 2:
            rare["digit by digit"] = digit_by_digit(numeral)
        places = (SECOND, AFTER_LEADERS, LATER // 2 + 1) if rank == 0 else (AFTER_LEADERS, LATER, LATER)
        # Digits that were typed are never stored, so such a pick is learned by its form.
        is_typed = any(map(str.isdigit, query.keys))
        for forms, place in zip((usual, plain, rare), places, strict=True):
            texts = {form: prefix + text + rests.get(form, rest) for form, text in forms.items() if text}
            spelled = [Extra(text, place, CandidateSource.SPELLING) for text in texts.values()]
            yield from generated(texts, place) if is_typed else spelled
        return


def _rewritten(rest: str, write: Callable[[int], str]) -> str:
    """All the numbers of a date or a time take the same form."""
    return _PART_OF_DATE.sub(lambda part: write(value) if (value := value_of(part[0])) else part[0], rest)


def _cut(candidate: Candidate) -> tuple[str, str, str]:
    """Any 第 or 約 that a candidate starts with, the numeral after that, and the rest."""
    words = list(candidate.texts)
    prefix = words.pop(0) if words[0] in ("第", "約") else ""
    numeral = list(takewhile(is_numeral, words))
    if len(words) - len(numeral) > _MOST_OTHER_WORDS:
        return "", "", ""
    if words and not numeral and (counted := _COUNTED_AS_ONE_WORD.fullmatch(words[0])):
        return prefix, counted[1], counted[2] + "".join(words[1:])
    return prefix, "".join(numeral), "".join(words[len(numeral) :])
