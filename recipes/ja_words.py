"""Makes the word list of the bundled Japanese model from EDICT. Needs the `build` extra.

python recipes/ja_words.py edict TEXT... > words.tsv

It gives compounds and set phrases that the analyser cuts up or misreads, each with how common it is in the text.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.build.ja.analysis import NUMERAL, analyse
from wenzi.text.clauses import HAN
from wenzi.text.files import find_texts, read_lines
from wenzi.text.kana import hiragana
from wenzi.user.readings import parse_kana

ROW = re.compile(rf"([{HAN}々ぁ-ゖァ-ヶー]{{2,12}}) (?:\[([ぁ-ゖァ-ー]{{1,20}})\] )?/(.*)")
RARE_SPELLING = re.compile(r"\((iK|io|ik|oK|ok)\)|^(\(\S+\) )+\((arch|obs)\)(?!.*\(2\))")
ALL_KANJI = re.compile(f"[{HAN}々]+")
LONGEST_UNSEEN = 5
MOST = 5000
UNSEEN = 6  # This is the count, in a billion words, of a word that the text lacks.
KNOWN_BY_PARTS = 0.05  # If the analyser reads a word rightly, the n-grams of its parts hold all but this of its count.
OTHER_READING = 0.02  # A reading that EDICT does not mark as common gets this share.
DRAWN_OUT = 300  # This is the count of a greeting that ends in ー.


def read_edict(path):
    """For each spelling, its readings with their glosses."""
    entries = defaultdict(dict)
    for row in filter(None, map(ROW.fullmatch, read_lines(path, "euc_jis_2004"))):
        text, reading, gloss = row[1], hiragana(row[2] or row[1]), row[3]
        if parse_kana(reading) and not RARE_SPELLING.search(gloss):
            entries[text][reading] = gloss
    return entries


def counts_in(files, texts):
    """In a billion words. The text is cut into as few of the spellings as it can be."""
    segmenter, counts, size = Segmenter.of_words(texts, np.ones(len(texts))), np.zeros(len(texts)), 0
    for path in files:
        cut = segmenter.number("\n".join(read_lines(path, lang="ja")) + "\n")
        counts += np.bincount(cut[cut != UNKNOWN], minlength=len(texts))
        size += len(cut)
    return counts * 1e9 / size


def rows_of(text, glosses, count):
    words, tokens = analyse([text])
    parts = [words[token] for token in tokens[:-1]]
    for reading, gloss in glosses.items():
        is_greeting = re.match(r"\((\w+,)*int[,)]", gloss) and len(reading) > 3
        if is_greeting and text[-1] != "ー":
            yield reading + "ー", reading + "ー", DRAWN_OUT, "expression"
        is_common = gloss.endswith("(P)/") or (len(glosses) == 1 and len(text) > 2 and ALL_KANJI.fullmatch(text))
        if is_worth_listing(text, reading, parts, count):
            yield text, reading, UNSEEN + min(round(count * share_of(reading, parts, is_common)), MOST), ""


def is_worth_listing(text, reading, parts, count):
    """Kana can be typed without it, and so can the parts of a long word that the text lacks."""
    if hiragana(text) == reading or all(part.kind == NUMERAL for part in parts):
        return False
    is_read_by_parts = reading == "".join(part.reading for part in parts)
    return bool(count or not is_read_by_parts or (len(text) <= LONGEST_UNSEEN and ALL_KANJI.fullmatch(text)))


def share_of(reading, parts, is_common):
    """The share of a spelling's count that the n-grams do not already give to this reading."""
    if len(parts) == 1 or len(reading) < 4:
        return 0
    if reading == "".join(part.reading for part in parts):
        return KNOWN_BY_PARTS
    return 1 if is_common else OTHER_READING


def main():
    entries = read_edict(Path(sys.argv[1]))
    files, _ = find_texts(list(map(Path, sys.argv[2:])))
    counted = zip(entries.items(), counts_in(files, list(entries)), strict=True)
    rows = (row for (text, glosses), count in counted for row in rows_of(text, glosses, count))
    print("\n".join(dict.fromkeys("\t".join(map(str, row)) for row in rows)))


if __name__ == "__main__":
    main()
