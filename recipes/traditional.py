"""Adds the traditional lexicon to a Chinese model. Needs the `build` extra.

python recipes/traditional.py MODEL mcbopomofo.tsv mcbopomofo-heterophones.tsv TEXT...

A row of the first list has a word, its spaced Zhuyin and its count. The second has a log10 score in place of the count.
"""

import sys
from collections import defaultdict
from pathlib import Path

from wenzi.build.zh.traditional import Listed, traditional_patch
from wenzi.channels.pinyin.layouts import Layout
from wenzi.lexicon.patch import TONE_COUNT
from wenzi.lexicon.table import TONED_SOUNDS, Lexicon
from wenzi.models import bundle
from wenzi.text.clauses import cut_clauses
from wenzi.text.files import find_texts, read_lines
from wenzi.text.script import has_simplified

TONES = {"ˊ": 2, "ˇ": 3, "ˋ": 4, "˙": 5}
WEIGHTS = {"transcripts": 0.05}  # Two thirds of the text are meetings on a few topics.
RARE_TONE = 0.002  # A tone is left out if it has less than this share of a word's uses with those sounds.


def read_dictionary(words, heterophones, alphabet):
    layout = Layout("zhuyin")
    sounds = sorted(filter(str.isalpha, {*alphabet, "yai"} - {"r"}))
    syllables = {layout.spellings(sound)[0].translate(layout.to_symbols): sound for sound in sounds}
    scores = {(text, spelled): 10 ** float(score) for text, spelled, score in rows_of(heterophones)}
    found, counts = defaultdict(lambda: defaultdict(list)), {}
    for text, spelled, count in rows_of(words):
        parts = spelled.split()
        reading = tuple(syllables.get(part.strip("".join(TONES))) for part in parts)
        if all(reading) and len(reading) == len(text) and not has_simplified(text):
            tones = [TONES.get(part[-1], 1) for part in parts[:TONED_SOUNDS]]
            bits = sum(1 << TONE_COUNT * place + tone - 1 for place, tone in enumerate(tones))
            found[text][reading].append((bits, scores.get((text, spelled), 1e-7)))
            counts[text] = float(count)
    return {text: listed_readings(readings, counts[text]) for text, readings in found.items()}


def listed_readings(readings, count):
    total = sum(score for toned in readings.values() for _, score in toned)
    listed = {}
    for reading, toned in readings.items():
        own, tones = sum(score for _, score in toned), 0
        for bits, score in toned:
            if score >= RARE_TONE * own:
                tones |= bits
        listed[reading] = Listed(tones, own / total, count)
    return listed


def rows_of(path):
    return [line.split("\t") for line in read_lines(path)]


def read_texts(paths):
    texts = defaultdict(str)
    for path in find_texts(paths)[0]:
        texts[WEIGHTS.get(path.name.partition(".")[0], 1.0)] += cut_clauses("\n".join(read_lines(path)) + "\n")
    return texts


def main():
    folder, words, heterophones, *paths = map(Path, sys.argv[1:])
    model = bundle.load(folder, "zh")
    listed = read_dictionary(words, heterophones, Lexicon.of(model.table).alphabet)
    bundle.save(folder, "zh", model._replace(traditional=traditional_patch(model, listed, read_texts(paths))))


if __name__ == "__main__":
    main()
