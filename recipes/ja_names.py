"""Lists the names that only Sudachi's full dictionary has as one word, and that a text uses.

python recipes/ja_names.py FOLDER > names.tsv

It needs only `sudachipy`, `sudachidict-full` and `xopen`, and can run in an environment of its own.
"""

import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path

from sudachipy import Dictionary, SplitMode
from xopen import xopen

NAME = re.compile("(?=.*[一-鿿])[一-鿿々ぁ-ゖァ-ヶー]{3,10}")
READING = re.compile("[ァ-ヴー]{4,20}")
CLASSES = {"人名": "person", "地名": "place", "一般": "name"}
LONGEST_LINE = 4000
COUNT = 8  # In a billion words, a name counts for this times the root of its uses. Its parts hold the rest.


def main():
    dictionary, uses = Dictionary(dict="full"), Counter()
    tokenizer = dictionary.create(SplitMode.C)
    is_name = dictionary.pos_matcher(lambda pos: pos[1] == "固有名詞")
    for path in sorted(Path(sys.argv[1]).glob("*.txt*")):
        with xopen(path, encoding="utf-8") as lines:
            for line in lines:
                for word in filter(is_name, tokenizer.tokenize(unicodedata.normalize("NFKC", line)[:LONGEST_LINE])):
                    uses[word.surface(), word.reading_form(), CLASSES[word.part_of_speech()[2]]] += 1
    for (text, reading, kind), count in sorted(uses.items()):
        if NAME.fullmatch(text) and READING.fullmatch(reading):
            print(text, reading, round(COUNT * count**0.5), kind, sep="\t")


if __name__ == "__main__":
    main()
