"""Makes the phonetic typewriter's tagger. Needs the `build` and `analysis` extras.

python recipes/speech.py TEXT... src/wenzi/models/speech/tagger.bin

The text is cut into the bundled model's words, and each word is labelled with its tag in jieba's dictionary.
"""

import sys
from collections import Counter
from pathlib import Path

import jieba.posseg

from wenzi.analysis import tagging
from wenzi.analysis.segmenting import Segmenter
from wenzi.text.clauses import cut_clauses
from wenzi.text.files import read_lines

CLAUSES = 150_000
WORDS = 3000  # rarer ones are known by their last character, which keeps the file small


def main():
    *files, output = map(Path, sys.argv[1:])
    clauses = [clause for path in files for clause in cut_clauses("\n".join(read_lines(path, lang="zh"))).split()]
    plain = [clause for clause in clauses if not any(map(str.isascii, clause))]
    tags, cut = jieba.posseg.dt.word_tag_tab, Segmenter.load().cut_many(plain[:: len(plain) // CLAUSES + 1])
    known = [[(word, tags[word]) for word in words] for words in cut if all(word in tags for word in words)]
    common = dict(Counter(word for sentence in known for word, _ in sentence).most_common(WORDS))
    known = [[(word if word in common else "某" + word[-1], tag) for word, tag in sentence] for sentence in known]
    tagging.train(known, "hmm", rounds=0).save(output)


if __name__ == "__main__":
    main()
