"""Makes the word list of the bundled Chinese model from published lists. Needs the `build` extra.

python recipes/zh_words.py LISTS CORPUS pinyin_simp.dict.yaml > words.tsv

LISTS is a folder with the files that the model card names. Counts are put on the scale of Rime's list, beside which
this one is used. A word that the corpus has is counted there, and any other gets the least count of its list.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from pypinyin import Style, lazy_pinyin

from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.build.zh import references
from wenzi.build.zh.assembling import assemble
from wenzi.build.zh.clean import Cleaner
from wenzi.build.zh.word_list import read_word_lists
from wenzi.text.files import find_texts, read_lines

PHRASES = Path(__file__).with_name("zh-phrases.txt")
SCALE = 3.8e8  # A count of so much gives a word all the prior.
# For each pattern of file name: the least count, and the least that the list must itself give a word.
LISTS = {
    "cedict-*": (4, 0),
    "new-words-*": (40, 0),
    "idioms.*": (2, 0),
    "thuocl-idioms.*": (3, 0),
    "thuocl-poem-lines.*": (1, 2),
    "thuocl-historical-figures.*": (1, 5),
    "thuocl-it.*": (1, 100),
    "thuocl-food.*": (1, 50),
    "thuocl-medical.*": (1, 20),
    "thuocl-animal.*": (1, 20),
    "thuocl-places.*": (1, 100),
    "places.*": (1, 0),
}
TITLES = "*-titles.*"  # These are taken only if the corpus has them.
LEAST_SEEN = 3
LONGEST_UNIT = 3
# How people are addressed, with the count of each form over all surnames.
ADDRESSES = {
    "_总": 60000, "_老师": 20000, "_先生": 6000, "_女士": 6000, "_经理": 8000, "_哥": 6000, "_姐": 6000, "_工": 8000,
    "_主任": 4000, "_医生": 4000, "_师傅": 4000, "_教授": 2000, "_阿姨": 2000, "_叔": 1500, "_同学": 2000,
    "_律师": 1000, "_校长": 1000, "_书记": 1000, "_院长": 800, "_博士": 800, "_小姐": 1000, "_董": 800, "_导": 500,
    "_老板": 2000, "小_": 6000, "老_": 6000,
}  # fmt: skip
ADDRESSED_SURNAMES = 200
SURNAME_READINGS = {"曾": "zeng1", "单": "shan4", "解": "xie4", "仇": "qiu2", "区": "ou1", "查": "zha1", "朴": "piao2"}


def rows_of(folder, pattern):
    return [line.split("\t") for path in sorted(folder.glob(pattern)) for line in read_lines(path)]


def pinyin_of(word):
    return " ".join(lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True))


def listed_words(folder):
    """Each word's least count, and the readings that the lists give."""
    least, readings = {}, {}
    for pattern, (count, threshold) in LISTS.items():
        for word, reading, own_count in rows_of(folder, pattern):
            if float(own_count or 0) >= threshold:
                least[word] = max(least.get(word, 0), count)
                if reading:
                    readings.setdefault(word, reading)
    for [couplet] in rows_of(folder, "poems.*"):
        for line in re.findall(r"\w{5,}", couplet):
            least.setdefault(line, 1)
    return least, readings


def attest(candidates, dictionary, text):
    """How often the corpus is cut into each new word. A word is used only where it is likelier than its parts."""
    words, known = [*dictionary.words, *candidates], len(dictionary.words)
    weights = np.append(dictionary.prior * dictionary.units, np.full(len(candidates), 1e-9))
    for _ in range(2):
        cut = Segmenter.of_words(words, weights).number(text)
        counts = np.bincount(cut[cut != UNKNOWN], minlength=len(words))
        weights = counts / counts.sum()
        weights[:known] += dictionary.prior * dictionary.units
    return dict(zip(candidates, counts[known:].tolist(), strict=True)), counts.sum()


def name_rows(folder, known):
    def surname_reading(surname):
        listed = known.surnames.get(surname)
        usual = " ".join(f"{letters}{tone}" for letters, tone in listed) if listed else pinyin_of(surname)
        return SURNAME_READINGS.get(surname, usual)

    surnames = Counter({word: float(count) for word, _, count in rows_of(folder, "surnames.*")})
    for surname, count in surnames.items():
        yield surname, surname_reading(surname), count, "surname"
    for character, reading, count in rows_of(folder, "given-name-chars.*"):
        yield character, reading, float(count), "given"
    for character, _, _, rank in rows_of(folder, "given-name-ranks.*"):  # These are the names of the young.
        yield character, pinyin_of(character), 4000 / (int(rank) + 20), "given"
    for surname, count in surnames.most_common(ADDRESSED_SURNAMES):
        for form, total in ADDRESSES.items():
            parts = [
                surname_reading(surname) if part == "_" else pinyin_of(part) for part in form.partition("_") if part
            ]
            reading = " ".join(parts)
            yield form.replace("_", surname), reading, total * count / surnames.total(), "person"


def main():
    folder, corpus, rime = map(Path, sys.argv[1:])
    known = references.load()
    syllables, cleaner = known.syllables, Cleaner(known.standard, {})
    dictionary = assemble(known, read_word_lists([rime], syllables))
    least, readings = listed_words(folder)
    old = set(dictionary.words)
    found = {*least, *(word for word, *_ in rows_of(folder, TITLES))} - old
    candidates = sorted(word for word in found if references.is_word(word) and known.standard.issuperset(word))
    seen, total = attest(candidates, dictionary, "".join(map(cleaner.clean, find_texts([corpus])[0])))

    surnames = {word for word, _, count in rows_of(folder, "surnames.*") if float(count) >= 20}
    rows = list(name_rows(folder, known))
    for word, count in seen.items():
        if count >= LEAST_SEEN or word in least:
            is_unit = count >= LEAST_SEEN and len(word) <= LONGEST_UNIT
            kind = ("person" if word[0] in surnames else "word") if is_unit else "expression"
            count = max(least.get(word, 0), 0.5 * SCALE * count / total)
            rows.append((word, readings.get(word) or pinyin_of(word), count, kind))
    for count, *phrases in (line.split() for line in read_lines(PHRASES) if line[:1].isdigit()):
        rows += [(phrase, pinyin_of(phrase), float(count), "" if phrase in old else "expression") for phrase in phrases]

    for word, reading, count, kind in rows:
        parsed = references.parse_reading(reading.split())
        is_typable = len(parsed) == len(word) and all(syllable.letters in syllables for syllable in parsed)
        if is_typable and references.is_word(word):
            print(word, reading, f"{count:.2f}", kind, sep="\t")


if __name__ == "__main__":
    main()
