"""The stems of a Japanese verb or adjective that the user added. The language model supplies what follows each."""

from collections.abc import Iterator
from typing import NamedTuple

FIVE_STEP, ONE_STEP, ADJECTIVE = "五段", "一段", "形容詞"
CONJUGATIONS = (FIVE_STEP, ONE_STEP, ADJECTIVE)

# For each last kana of a five-step verb, these are its row, its endings in a, i, e and o, and its euphonic one.
_ROWS = {
    "う": ("ワア", "わいえお", "っ"),
    "く": ("カ", "かきけこ", "い"),
    "ぐ": ("ガ", "がぎげご", "い"),
    "す": ("サ", "さしせそ", ""),
    "つ": ("タ", "たちてと", "っ"),
    "ぬ": ("ナ", "なにねの", "ん"),
    "ぶ": ("バ", "ばびべぼ", "ん"),
    "む": ("マ", "まみめも", "ん"),
    "る": ("ラ", "らりれろ", "っ"),
}
_EUPHONIES = {"っ": "促音便", "い": "イ音便", "ん": "撥音便"}
_PLAIN = "終止形-一般"


class Stem(NamedTuple):
    text: str
    kana: str
    word_class: str  # This is the name that a build gives to the class of such stems.


def row_of(text: str) -> str:
    """The row of a five-step verb, as in カ行."""
    return _ROWS[text[-1]][0] + "行"


def can_conjugate(text: str, kana: str, conjugation: str) -> bool:
    last_kana = {FIVE_STEP: "".join(_ROWS), ONE_STEP: "る", ADJECTIVE: "い"}[conjugation]
    return len(text) > 1 and len(kana) > 1 and text[-1] == kana[-1] and text[-1] in last_kana


def stems_of(text: str, kana: str, conjugation: str) -> Iterator[Stem]:
    """The word is given in its dictionary form."""
    if can_conjugate(text, kana, conjugation):
        for ending, kind, form in _endings(text, conjugation):
            yield Stem(text[:-1] + ending, kana[:-1] + ending, f"<{kind}:{form}>")


def _endings(text: str, conjugation: str) -> Iterator[tuple[str, str, str]]:
    """Each with the kind of conjugation and the form, as UniDic names them."""
    yield text[-1], conjugation, _PLAIN
    if conjugation == ADJECTIVE:
        forms = {"く": "連用形-一般", "かっ": "連用形-促音便", "けれ": "仮定形-一般", "": "語幹-一般"}
        yield from ((ending, ADJECTIVE, form) for ending, form in forms.items())
    elif conjugation == ONE_STEP:
        yield from _one_step_endings("")
        yield from _one_step_endings("られ")
        yield from [("れ", ONE_STEP, "仮定形-一般"), ("ろ", ONE_STEP, "命令形"), ("よう", ONE_STEP, "意志推量形")]
    else:
        _, vowels, euphonic = _ROWS[text[-1]]
        a, i, e, o = list(vowels)
        yield from [(a, FIVE_STEP, "未然形-一般"), (i, FIVE_STEP, "連用形-一般"), (o + "う", FIVE_STEP, "意志推量形")]
        yield e + "ば", ADJECTIVE, "連用形-一般"
        if euphonic:
            yield euphonic, f"{FIVE_STEP}-{row_of(text)}", f"連用形-{_EUPHONIES[euphonic]}"
        yield from _one_step_endings(e)  # The potential form, as in 書ける, is a one-step verb.


def _one_step_endings(stem: str) -> list[tuple[str, str, str]]:
    """A text can be in only one class, so the negative is listed whole."""
    negatives = [(stem + "ない", ADJECTIVE, _PLAIN), (stem + "なかっ", ADJECTIVE, "連用形-促音便")]
    return [(stem, ONE_STEP, "連用形-一般"), *negatives, *([(stem + "る", ONE_STEP, _PLAIN)] if stem else [])]
