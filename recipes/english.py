"""Lists the English words that people put into Chinese sentences, commonest first. Needs the `build` extra.

python recipes/english.py TEXT... > src/wenzi/channels/typing/english.txt
"""

import re
import sys
from collections import Counter
from pathlib import Path

import wordfreq

from wenzi.text.clauses import HAN
from wenzi.text.files import find_texts, read_lines

SIZE = 25_000
IN_CHINESE = re.compile(f"(?<=[{HAN}]) ?([A-Za-z]{{2,20}}) ?(?=[{HAN}])")


def shares(frequencies):
    words = {word: value for word, value in frequencies.items() if re.fullmatch("[a-z]{2,20}", word)}
    total = sum(words.values())
    return Counter({word: value / total for word, value in words.items()})


def main():
    files, _ = find_texts(list(map(Path, sys.argv[1:])))
    seen = Counter(
        word.lower() for path in files for line in read_lines(path, lang="zh") for word in IN_CHINESE.findall(line)
    )
    blend = shares({word: count for word, count in seen.items() if count > 2})
    for lang in ("zh", "en"):
        blend += shares(wordfreq.get_frequency_dict(lang))
    print("\n".join(sorted(blend, key=lambda word: (-blend[word], word))[:SIZE]))


if __name__ == "__main__":
    main()
