"""Makes the table of Chinese characters by their parts and their strokes. Needs the `build` extra.

python recipes/characters.py chaizi.tsv strokes.tsv Unihan_Readings.txt.bz2
"""

import sys
import unicodedata
from collections import Counter, defaultdict
from itertools import islice, product
from pathlib import Path

import wordfreq

from wenzi.languages.zh.sources.characters import SHAPES
from wenzi.text.files import read_lines

STROKE_KEYS = str.maketrans("12345", "hspnz")
MOST_WAYS = 12  # No more spellings are listed for one way to take a character apart.
# These are what people call the parts that are no characters. They are model-labelled.
PART_NAMES = """氵 shui 冫 bing,shui 亻 ren 彳 ren,chi 扌 shou 忄 xin 艹 cao 宀 bao,mian 冖 bao,mi 辶 zou,zhi
讠 yan 訁 yan 钅 jin 釒 jin 纟 si 糹 si 糸 si 犭 quan 阝 er 卩 er,jie 礻 shi 衤 yi 刂 dao 饣 shi 飠 shi 灬 huo
攵 wen 疒 bing 丷 ba 罒 si 丶 dian 丿 pie 丨 shu 亠 tou 囗 kou 勹 bao 彡 san,shan 夂 wen 虍 hu 廴 jian 冂 tong"""


def read_unihan(path):
    """The readings of each character, with their tones. The commonest comes first."""
    readings = defaultdict(list)
    rows = [line.split("\t") for line in read_lines(path) if line.startswith("U+")]
    for wanted in ("kMandarin", "kTGHZ2013"):
        for point, field, values in rows:
            if field == wanted:
                readings[chr(int(point[2:], 16))] += [value.rpartition(":")[2] for value in values.split()]
    return {character: list(dict.fromkeys(each)) for character, each in readings.items()}


def without_tone(syllable):
    letters = unicodedata.normalize("NFD", syllable).replace("u\u0308", "v")
    return letters.encode("ascii", "ignore").decode()


def read_pairs(path):
    return [line.split("\t")[:2] for line in read_lines(path)]


def spellings(splits, readings):
    """Each character under the pinyin of its parts. A part that repeats is read alike each time."""
    names = {part: list(dict.fromkeys(map(without_tone, each)))[:2] for part, each in readings.items()}
    listed = PART_NAMES.split()
    names |= {part: each.split(",") for part, each in zip(listed[::2], listed[1::2], strict=True)}
    for character, split in splits:
        parts = split.split()
        different = list(dict.fromkeys(parts))
        for way in islice(product(*(names.get(part, []) for part in different)), MOST_WAYS):
            if len(parts) > 1:
                yield "".join(way[different.index(part)] for part in parts), character


def main():
    parts, strokes, unihan = map(Path, sys.argv[1:])
    readings, frequencies = read_unihan(unihan), Counter()
    for word, frequency in wordfreq.get_frequency_dict("zh").items():
        frequencies.update(dict.fromkeys(word, frequency))
    by_strokes = [
        (keys.translate(STROKE_KEYS), each) for each, keys in read_pairs(strokes) if each.encode("gbk", "ignore")
    ]
    table = defaultdict(set)
    for keys, character in [*spellings(read_pairs(parts), readings), *by_strokes]:
        if character in readings:
            table[keys].add(character)
    rows = [(keys, "".join(sorted(each, key=lambda one: (-frequencies[one], one)))) for keys, each in table.items()]
    rows += [(character, " ".join(readings[character][:3])) for character in set().union(*table.values())]
    SHAPES.write(rows)


if __name__ == "__main__":
    main()
