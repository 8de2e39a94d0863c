"""Raw Japanese to words, each with its reading and its class, by way of Sudachi's short units."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from sudachipy import Dictionary, SplitMode

from wenzi.build.ja.readings import NUMERALS, usual_reading
from wenzi.core.compiled import Array
from wenzi.text.clauses import BREAK, HAN, LATIN, NUMBER
from wenzi.text.kana import hiragana

MARK, PARTICLE, NOUN = "<mark>", "<particle>", "<word>"
NUMERAL, COUNTER, SUFFIX, PREFIX, KATAKANA = "<numeral>", "<counter>", "<suffix>", "<prefix>", "<katakana>"
_MARKS = {"、": "、", ",": "、", "「": "「", "『": "「", "」": "」", "』": "」", "(": "（", ")": "）", "・": "・"}
_CLASSES = {
    ("名詞", "固有名詞", "人名", "姓"): "<surname>",
    ("名詞", "固有名詞", "人名", "名"): "<given-name>",
    ("名詞", "固有名詞", "人名"): "<person>",
    ("名詞", "固有名詞", "地名"): "<place>",
    ("名詞", "固有名詞"): "<name>",
    ("名詞", "普通名詞", "サ変可能"): "<verbal-noun>",
    ("名詞", "普通名詞", "サ変形状詞可能"): "<verbal-noun>",
    ("名詞", "普通名詞", "形状詞可能"): "<quality-noun>",
    ("名詞", "普通名詞", "助数詞可能"): COUNTER,
    ("名詞", "数詞"): NUMERAL,
    ("接尾辞", "名詞的", "助数詞"): COUNTER,
    ("接尾辞",): SUFFIX,
    ("接頭辞",): PREFIX,
    ("形状詞",): "<quality>",
    ("副詞",): "<adverb>",
    ("助詞",): PARTICLE,
    ("助動詞",): PARTICLE,
    ("名詞",): NOUN,
    ("代名詞",): NOUN,
}
_IS_KANA, IS_KATAKANA = re.compile("[ぁ-ゖァ-ヶー]+").fullmatch, re.compile("[ァ-ヶ][ァ-ヶー]*").fullmatch
_IS_WORD = re.compile(f"[0-9]*[{HAN}々〆ぁ-ゖァ-ヶー]+").fullmatch
_IS_NUMBER, _IS_LATIN = re.compile(r"[0-9][0-9.,]*").fullmatch, re.compile(r"[A-Za-z][ -~]*").fullmatch
_KANA_RUN, _DIGITS = re.compile("[ぁ-ゖ]+$"), re.compile("[0-9][0-9.,]*")
_LONGEST_LINE, LONGEST_WORD = 4000, 24  # characters


class Word(NamedTuple):
    """With no reading, it is what the language model calls `kind`, and cannot be typed."""

    text: str
    reading: str
    kind: str


@cache
def sudachi() -> Any:
    return Dictionary(dict="core")


def analyse(lines: Sequence[str]) -> tuple[list[Word], Array]:
    """The different words of some lines, and the lines as their numbers. Each ends with a break."""
    tokenizer = sudachi().tokenizer(SplitMode.A, fields={"pos", "reading_form", "split_a"})
    numbers, known, tokens = {Word("", "", BREAK): 0}, dict[tuple[str, int], list[int]](), list[int]()
    for line in lines:
        line = unicodedata.normalize("NFKC", line)
        for start in range(0, len(line), _LONGEST_LINE):
            for morpheme in tokenizer.tokenize(line[start : start + _LONGEST_LINE]):
                found = known.get(key := (morpheme.surface(), morpheme.word_id()))
                if found is None:
                    found = known[key] = [numbers.setdefault(word, len(numbers)) for word in words_of(morpheme)]
                tokens += found
        tokens.append(0)
    return list(numbers), np.array(tokens, np.int32)


def words_of(morpheme: Any) -> Iterator[Word]:
    """Mostly one. A number in kanji is a word for each character, and a space is none."""
    text, kind = morpheme.surface(), class_of(morpheme.part_of_speech())
    if text in _MARKS:
        yield Word(_MARKS[text], _MARKS[text], MARK)
    elif kind == NUMERAL and hiragana(morpheme.reading_form()) in NUMERALS.get(text, ()):
        yield Word(text, hiragana(morpheme.reading_form()), kind)
    elif kind == NUMERAL and set(_DIGITS.sub("", text)) <= NUMERALS.keys():
        yield from (
            Word(each, NUMERALS[each][0], kind) if each != "0" else Word("", "", NUMBER)
            for each in _DIGITS.sub("0", text)
        )
    elif _IS_WORD(text):
        reading = hiragana(text if _IS_KANA(text) else morpheme.reading_form())
        ending = "".join(_KANA_RUN.findall(text))
        typable = _IS_KANA(reading) and reading.endswith(ending) and len(reading) <= LONGEST_WORD
        kind = KATAKANA if kind == NOUN and IS_KATAKANA(text) else kind
        yield Word(text, usual_reading(text, reading), kind) if typable else Word("", "", kind)
    elif not text.isspace():
        yield Word("", "", NUMBER if _IS_NUMBER(text) else LATIN if _IS_LATIN(text) else BREAK)


@cache
def class_of(pos: tuple[str, ...]) -> str:
    """Verbs and adjectives go by their form, and verbs by their conjugation too, as those decide what follows."""
    if pos[0] in ("動詞", "形容詞"):
        conjugation = pos[4] if pos[4].startswith("五段") and "音便" in pos[5] else pos[4].partition("-")[0]
        return f"<{conjugation.replace('上一', '一').replace('下一', '一')}:{pos[5]}>"
    return next((_CLASSES[pos[:size]] for size in range(4, 0, -1) if pos[:size] in _CLASSES), "<other>")
