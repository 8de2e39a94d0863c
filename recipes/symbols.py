"""Makes the tables of symbols and emoji by name. Needs the `build` extra.

python recipes/symbols.py CLDR emoji-test.txt

CLDR is a folder with the npm packages cldr-annotations-full and cldr-annotations-derived-full.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import wordfreq
from pypinyin import lazy_pinyin

from wenzi.build.ja.analysis import analyse
from wenzi.candidates.symbols import Symbols
from wenzi.text.clauses import HAN
from wenzi.text.kana import hiragana

HERE = Path(__file__).parent
NAME = {"zh": re.compile(f"[{HAN}]{{1,8}}"), "ja": re.compile(f"[{HAN}々ぁ-ゖァ-ヶー]{{1,14}}")}
LEGACY_ENCODINGS = {"zh": "gb2312", "ja": "shift_jis"}  # What these have is in everyday use.
# CLDR's own name for a symbol is often an everyday word with one of these.
AFFIXES = {"zh": re.compile("^旗: |(脸|符号|标志)$"), "ja": re.compile("^旗: |(の顔|記号|マーク)$")}
MOST_DESCRIBED = 40


def read_emoji(path):
    """Each emoji in its full form, under its form without variation selectors, and the emoji of each group."""
    full_forms, groups = {}, defaultdict(list)
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("# group: "):
            group = line.split()[2]
        elif "; fully-qualified" in line and "skin tone" not in line:
            emoji = line.partition("# ")[2].split()[0]
            full_forms[emoji.replace("\ufe0f", "")] = emoji
            groups[f"{{{group}}}"].append(emoji)
    return full_forms, groups


def read_own_names(lang, groups):
    """For each name in this folder's lists, its symbols."""
    names = defaultdict(list)
    for line in (HERE / "symbols.tsv").read_text("utf-8").splitlines():
        if "\t" in line:
            symbols, *columns = line.split("\t")
            for name in dict(zip(NAME, columns, strict=True))[lang].split():
                names[name] += [each for item in symbols.split() for each in groups.get(item) or expanded(item)]
    if lang == "zh":
        for emoji, *words in map(str.split, (HERE / "emoji-zh.txt").read_text("utf-8").splitlines()):
            for word in words:
                names[word].append(emoji)
    return names


def expanded(item):
    if len(item) == 3 and item[1] == "~":
        return list(map(chr, range(ord(item[0]), ord(item[2]) + 1)))
    return [item.replace("␣", " ")]


def read_cldr(folder, lang, full_forms):
    """For each name, the symbols that it names, and those that it only describes. Commoner ones come first."""
    annotations = {}
    for package, part in [("full", "annotations"), ("derived-full", "annotationsDerived")]:
        path = folder / f"cldr-annotations-{package}" / part / lang / "annotations.json"
        annotations |= json.loads(path.read_bytes())[part]["annotations"]
    named, described = defaultdict(list), defaultdict(list)
    for symbol in sorted(annotations, key=lambda symbol: -popularity(symbol, lang)):
        is_plain = len(symbol) == 1 and ord(symbol) < 0x10000
        if is_plain or symbol in full_forms:
            written = symbol if is_everyday(symbol, lang) else full_forms.get(symbol, symbol)
            for name in annotations[symbol].get("tts", []):
                for each in dict.fromkeys([name, AFFIXES[lang].sub("", name)]):
                    named[each].append(written)
            for name in annotations[symbol].get("default", []):
                described[name].append(written)
    return named, described


def is_everyday(symbol, lang):
    return len(symbol) == 1 and bool(symbol.encode(LEGACY_ENCODINGS[lang], "ignore"))


def popularity(symbol, lang):
    frequency = sum(wordfreq.get_frequency_dict(each).get(symbol, 0) for each in ("zh", "ja", "en"))
    return frequency + (1 if is_everyday(symbol, lang) else 0)


def reading_of(name, lang):
    if lang == "zh":
        return "".join(lazy_pinyin(name))
    if re.fullmatch("[ぁ-ゖァ-ー]+", name):
        return hiragana(name)
    words, tokens = analyse([name])
    readings = [words[token].reading for token in tokens[:-1]]
    return "".join(readings) if all(readings) else ""


def rows_of(lang, own, named, described):
    for listed in sorted({*own, *named, *described}, key=lambda name: (name not in own, name not in named, name)):
        name, _, reading = listed.partition("/")
        first = list(dict.fromkeys(own.get(listed, []) + named.get(name, [])))
        symbols = list(dict.fromkeys(first + described.get(name, [])[:MOST_DESCRIBED]))
        if name.startswith("v") and listed in own:
            yield f"v {name[1:]}", name[1:], len(symbols), *symbols
        elif NAME[lang].fullmatch(name) and (reading := reading or reading_of(name, lang)):
            yield reading, name, len(first), *symbols


def kinds(own):
    """Under the key ?, each kind has its code and an example that no other has."""
    shown = set()
    for name in sorted((name for name in own if name.startswith("v")), key=lambda name: name not in ("vfh", "vbq")):
        example = next(symbol for symbol in own[name] if symbol not in shown)
        shown.add(example)
        yield "?", name[1:], 1, example


def main():
    cldr, emoji_test = map(Path, sys.argv[1:])
    full_forms, groups = read_emoji(emoji_test)
    for lang in NAME:
        own = read_own_names(lang, groups)
        Symbols(lang).table.write([*rows_of(lang, own, *read_cldr(cldr, lang, full_forms)), *kinds(own)])


if __name__ == "__main__":
    main()
