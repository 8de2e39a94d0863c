"""The words of a Cantonese lexicon: how each is written and read, and which word of the language model it counts as."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import ToJyutping
from opencc import OpenCC

from wenzi.build.recipe import Recipe
from wenzi.core.errors import WenziError
from wenzi.languages.yue import LANGUAGE
from wenzi.lexicon.table import TONED_SOUNDS, Entry, Lexicon
from wenzi.lm.predict import unigram_logprobs
from wenzi.models.bundle import Bundle
from wenzi.text.clauses import HAN
from wenzi.text.tables import read_columns

Readings = dict[str, float]  # These are spaced Jyutping with tones, and their weights.

_is_word = re.compile(f"[{HAN}]{{1,8}}").fullmatch
_is_jyutping = re.compile("[a-z]{1,6}[1-6]( [a-z]{1,6}[1-6])*").fullmatch
_RAREST_BORROWED = 1e-7  # A rarer word of standard Chinese is typed by its parts.
_STANDARD_SHARE = 0.5  # The word lists have the rest.
_COMPOUND_SHARE = 0.2  # A word that the language model lacks keeps this of its count. Its parts' n-grams hold the rest.
_LEAST_WEIGHT, _LATER_READING = 1.0, 0.03
_LEAST_TOTAL = 1e8  # A short list does not make its words common.
_COMMON = 1e-4  # A word that has equivalents is at least this likely.
_TO_SIMPLIFIED, _TO_TRADITIONAL, _TO_BIG5, _FROM_OFFICIAL = map(OpenCC, ["t2s", "s2hk", "t2tw", "hk2t"])


def in_hong_kong_forms(text: str) -> str:
    return text.translate({ord(character): _usual_form(character) for character in set(text)})


@cache
def _usual_form(character: str) -> str:
    """People type the forms of Big5, such as 為 and 床, and not the government's. They also use 着, 裏 and 台."""
    if character == "臺":
        return "台"
    is_usual = character in "着裏" or character.isascii() or character.encode("big5", "ignore")
    return character if is_usual else str(_TO_BIG5.convert(_FROM_OFFICIAL.convert(character)))


def read_word_lists(paths: Iterable[Path], encoding: str | None = None) -> dict[str, Readings]:
    """A row is a word, its Jyutping and perhaps a count. A word with other than Han characters is passed over."""
    words = defaultdict[str, Readings](dict)
    for path in paths:
        for number, (text, *fields) in read_columns(path, encoding, "yue"):
            spelled, count, *_ = *fields, "", ""
            if not _is_word(text) and (fields or text.startswith("#")):
                continue
            if not (_is_jyutping(spelled) and re.fullmatch(r"(\d+(\.\d+)?)?", count)):
                raise WenziError(
                    f"{path}, line {number}: expected a word, a tab, spaced Jyutping with tones,"
                    " and perhaps a tab and a count; fix or remove the line"
                )
            words[in_hong_kong_forms(text)][spelled] = float(count or 0) + _LEAST_WEIGHT
    return words


def respelled(listed: dict[str, Readings], recipe: Recipe) -> dict[str, Readings]:
    """A word that the recipe spells otherwise gives its counts to that spelling, and stays as a rare word."""
    words = defaultdict[str, Readings](dict, {text: dict(readings) for text, readings in listed.items()})
    for text, readings in listed.items():
        usual = in_hong_kong_forms(recipe.replaced(text))
        if usual != text and len(usual) == len(text):
            for spelled, weight in readings.items():
                words[usual][spelled] = words[usual].get(spelled, 0.0) + weight
                words[text][spelled] = _LEAST_WEIGHT
    return words


class Words:
    def __init__(self, standard: Bundle, listed: dict[str, Readings]) -> None:
        self._listed, self._equivalents = listed, _read_equivalents()
        self._substitutes = {ord(text): own[0] for text, own in self._equivalents.items() if len(text) == 1}
        self._vocabulary = standard.language_model.vocabulary
        self._unigrams = unigram_logprobs(standard.language_model.trie).tolist()
        self._standard, self._classes = defaultdict[str, float](float), dict[str, int]()
        self._stand_ins = []
        for entry in Lexicon.of(standard.table).all_entries():
            self._standard[entry.text] += 10 ** (self._unigrams[entry.word] - entry.cost)
            self._classes.setdefault(entry.text, entry.word)
            if not entry.text:
                self._stand_ins.append(entry)

    def entries(self) -> Iterator[Entry]:
        yield from self._stand_ins
        common = [text for text, share in self._standard.items() if text and share > _RAREST_BORROWED]
        borrowed = in_hong_kong_forms(_TO_TRADITIONAL.convert("\n".join(common))).split("\n")
        texts = sorted({*self._listed, *self._equivalents, *borrowed})
        simplified = dict(zip(texts, _TO_SIMPLIFIED.convert("\n".join(texts)).split("\n"), strict=True))
        weights = {text: sum(self._listed.get(text, {}).values()) + _LEAST_WEIGHT for text in texts}
        total, rivals = max(sum(weights.values()), _LEAST_TOTAL), defaultdict[str, float](float)
        for text in texts:
            rivals[simplified[text]] += weights[text]
        for text, simple in simplified.items():
            standard = _STANDARD_SHARE * self._standard.get(simple, 0.0) * weights[text] / rivals[simple]
            own = (1 - _STANDARD_SHARE) * weights[text] / total
            readings = self._listed.get(text) or _guessed_readings(text)
            for word, probability in self._ways(text, simple, standard, own):
                yield from _entries_of(text, readings, word, self._unigrams[word] - math.log10(probability))

    def _ways(self, text: str, simple: str, standard: float, own: float) -> list[tuple[int, float]]:
        """The words of the language model that a text counts as, each with the text's probability as that word."""
        numbers = self._vocabulary.numbers
        if text in self._equivalents:
            names, own = self._equivalents[text], max(own, _COMMON)
        else:
            names = [] if simple in numbers else [_TO_SIMPLIFIED.convert(text.translate(self._substitutes))]
        equivalents = [numbers[name] for name in names if name in numbers]
        if simple in numbers:
            equivalents.append(numbers[simple])
        if not equivalents:
            word = self._classes.get(simple) or numbers["<word>" if len(text) > 1 else "<character>"]
            return [(word, standard + own * (_COMPOUND_SHARE if len(text) > 1 else 1))]
        ways = dict.fromkeys(equivalents, own / len(equivalents))
        ways[equivalents[-1]] += standard
        return list(ways.items())


def _read_equivalents() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("equivalents.txt").read_text("utf-8").splitlines()
    equivalents = defaultdict[str, list[str]](list)
    for text, names in (pair.split(":") for line in lines if not line.startswith("#") for pair in line.split()):
        equivalents[text] += names.split(",")
    return dict(equivalents)


def _guessed_readings(text: str) -> Readings:
    """A character has all its readings, and a longer word its likeliest one."""
    if len(text) == 1:
        [(_, spellings)] = ToJyutping.get_jyutping_candidates(text)
        return {spelled: _LATER_READING if rank else 1.0 for rank, spelled in enumerate(spellings)}
    syllables = [syllable for _, syllable in ToJyutping.get_jyutping_list(text)]
    return {" ".join(syllables): 1.0} if all(syllables) else {}


def _entries_of(text: str, readings: Readings, word: int, cost: float) -> Iterator[Entry]:
    """Readings that differ only in their tones share an entry."""
    weights, tones = defaultdict[tuple[str, ...], float](float), defaultdict[tuple[str, ...], int](int)
    for spelled, weight in readings.items():
        syllables = spelled.split()
        sounds = tuple(syllable[:-1] for syllable in syllables)
        weights[sounds] += weight
        for place, syllable in enumerate(syllables[:TONED_SOUNDS]):
            tones[sounds] |= 1 << LANGUAGE.tone_count * place + int(syllable[-1]) - 1
    for sounds, weight in weights.items():
        yield Entry(sounds, word, round(cost - math.log10(weight / sum(weights.values())), 1), text, tones[sounds])
