"""Makes the Japanese tables of Latin spellings, kanji, eras and set phrases. Needs the `build` extra.

python recipes/ja_tables.py CLDR kanjidic edict TEXT...

CLDR is the folder `common` of a release of the CLDR.
"""

import re
import sys
from collections import Counter, defaultdict
from datetime import date
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import wordfreq

from wenzi.build.ja.analysis import analyse, sudachi
from wenzi.languages.ja import LANGUAGE
from wenzi.languages.ja.sources.dates import ERAS
from wenzi.languages.ja.sources.words import KANJI, LATIN
from wenzi.languages.ja.suggestions import SET_PHRASES
from wenzi.languages.zh.sources.english import WORDS
from wenzi.pipeline.sensitive import read_sensitive_words
from wenzi.text.clauses import HAN
from wenzi.text.files import find_texts, read_lines
from wenzi.text.kana import hiragana, is_hiragana

ENGLISH, JAPANESE = wordfreq.get_frequency_dict("en"), wordfreq.get_frequency_dict("ja", "large")
LEAST_ENGLISH = 1.2e-6
MOST_SPELLINGS = 2
FIRST_ERA = date(1868, 1, 1)
# Each is a kanji, and then the forms that it has in names. They are model-labelled.
VARIANTS = """高髙 崎﨑嵜 吉𠮷 辺邊邉 斎齋 斉齊 沢澤 浜濱濵 島嶋嶌 広廣 国國 桜櫻 徳德 恵惠 滝瀧 竜龍 真眞 富冨 柳栁
条條 瀬瀨 黒黑 桑桒 舘館 関關 栄榮 円圓 蔵藏 寿壽 実實 万萬 与與 来來 礼禮 亀龜 野埜 峰峯 渕淵 槙槇 曽曾 薮藪 桧檜"""
CLAUSE = re.compile(f"(?:^|(?<=[。、！？!?「\n]))[{HAN}々ぁ-ゖァ-ヶー]{{6,22}}(?=[。！!\n])", re.MULTILINE)
# These end the formulas of letters and polite talk.
POLITE = re.compile(
    "(ます|ました|ません|ませんでした|ください|下さい|ませ|様です|様でした|さまでした|ぶりです|幸いです|なさい)$"
)
LEAST_USES, LEAST_SOURCES = 6, 3


def latin_rows():
    """Sudachi lists English words in lower case, and names under their usual capitals."""
    spellings = defaultdict(dict)
    for entry in sudachi().entries():
        text, usual, reading = entry.surface(), entry.normalized_form(), hiragana(entry.reading_form())
        if re.fullmatch("[A-Za-z][A-Za-z0-9 ]+", text) and is_hiragana(reading) and len(reading) > 1:
            frequency = ENGLISH.get(text.lower(), 0) + 30 * JAPANESE.get(text.lower(), 0)
            is_name = usual.lower() == text.lower() and (usual.isupper() or entry.part_of_speech()[1] == "固有名詞")
            if frequency >= LEAST_ENGLISH:
                spellings[reading][usual if is_name else text.lower()] = frequency
    shortened = {reading.replace("ー", ""): found for reading, found in spellings.items() if len(reading) > 5}
    for reading, found in (shortened | spellings).items():  # Long vowels are often left out, as in アイフォン.
        best = sorted(found, key=lambda text: (-found[text], text))[:MOST_SPELLINGS]
        yield reading, *dict.fromkeys(form for text in best for form in (usual_capitals(text), text))


def usual_capitals(text):
    """The table that `latin.py` makes has them for names such as WiFi."""
    rows = WORDS.get(text)
    return rows[0][1] if rows and rows[0][1].isascii() else text


def kanji_rows(path):
    """Kanjidic gives each kanji's readings, and the rank of the commoner ones."""
    ranked = defaultdict(set)
    for line in read_lines(path, "euc_jp")[1:]:
        kanji, *fields = line.partition("{")[0].partition(" T1 ")[0].split()
        rank = next((int(field[1:]) for field in fields if re.fullmatch("F[0-9]+", field)), 9999)
        for field in filter(lambda field: not field.isascii(), fields):
            ranked[hiragana(field.strip("-").partition(".")[0])].add((rank, kanji))
    return [(reading, "".join(kanji for _, kanji in sorted(found))) for reading, found in ranked.items()]


def variant_rows():
    forms = {group[0]: group for group in VARIANTS.split()}
    names = {entry.surface() for entry in sudachi().entries() if entry.part_of_speech()[2:4] == ("人名", "姓")}
    for name in sorted(name for name in names if JAPANESE.get(name, 0) > 1e-7):
        _, *variants = map("".join, product(*(forms.get(kanji, kanji) for kanji in name)))
        if variants:
            yield name, *sorted(variants, key=lambda form: -JAPANESE.get(form, 0))[:5]


def era_rows(cldr):
    japanese = ".//calendar[@type='japanese']/eras/"
    names = {
        era.get("type"): era.text for era in ElementTree.parse(cldr / "main/ja.xml").iterfind(japanese + "eraAbbr/era")
    }
    for era in ElementTree.parse(cldr / "supplemental/supplementalData.xml").iterfind(japanese + "era"):
        year, month, day = map(int, era.get("start").split("-"))
        if year >= FIRST_ERA.year:
            yield date(year, month, day), names[era.get("type")]


def phrase_rows(edict, files):
    """Polite formulas that several sources use, or that EDICT lists, with how often they are used."""
    uses, sources = Counter(), Counter()
    for path in files:
        found = Counter(filter(POLITE.search, CLAUSE.findall("\n".join(read_lines(path, lang="ja")) + "\n")))
        uses.update(found)
        sources.update(found.keys())
    counts = {text: count for text, count in uses.items() if count >= LEAST_USES and sources[text] >= LEAST_SOURCES}
    for line in read_lines(edict, "euc_jis_2004"):
        text = line.split()[0]
        is_formula = "(exp" in line and not re.search(r"\((i|o)[Kko]\)|v5s", line)
        if is_formula and POLITE.search(text) and CLAUSE.match(text + "\n"):
            counts[text] = max(uses[text], 1)
    for line in Path(__file__).with_name("ja-phrases.txt").read_text("utf-8").splitlines()[1:]:
        counts[line] = max(uses[line], 30)
    sensitive = read_sensitive_words(LANGUAGE.sensitive_words)
    for text in sorted(counts, key=lambda text: (-counts[text], text)):
        words, tokens = analyse([text])
        readings = [words[token].reading for token in tokens[:-1]]
        if all(readings) and not sensitive.is_withheld(text, ""):
            yield "".join(readings), text, counts[text]


def main():
    cldr, kanjidic, edict, *texts = map(Path, sys.argv[1:])
    LATIN.write(latin_rows())
    KANJI.write([*kanji_rows(kanjidic), *variant_rows()])
    ERAS.write(era_rows(cldr))
    SET_PHRASES.write(phrase_rows(edict, find_texts(texts)[0]))


if __name__ == "__main__":
    main()
