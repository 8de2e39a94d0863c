"""One word or phrase that the user adds by hand."""

import re

from wenzi.channels.kana.romaji import to_kana
from wenzi.core.errors import WenziError
from wenzi.core.limits import check_choice
from wenzi.user.conjugation import CONJUGATIONS, can_conjugate
from wenzi.user.importing import check_entry
from wenzi.user.lists.entries import Entry, is_all_han
from wenzi.user.readings import Reader, as_code, parse_kana, plain_kana
from wenzi.user.tables import Word

# A code is typed as a composition, which in Chinese takes only letters.
_CHINESE_CODE, _JAPANESE_CODE = re.compile("[A-Za-z]{1,32}"), re.compile("[!-~ぁ-ゖー、。]{1,32}")
_WEIGHT = 1.0


def word_for(entry: Entry, place: int, reader: Reader) -> Word:
    """Keys that read the text make it a word, which can also be typed inside a sentence. Other keys are a code."""
    check_entry(entry)
    text, keys = entry.text, entry.spelled or reader.guess(entry.text)
    if not keys:
        raise WenziError("no reading is known; give the keys after the text")
    if entry.conjugation:
        return Word(text, _conjugated(text, plain_kana(keys).replace(" ", ""), entry.conjugation), _WEIGHT)
    if not place and (reading := _reading(text, keys, entry.lang, reader)):
        return Word(text, reader.marked(reading), _WEIGHT, picks=1)

    code = plain_kana(keys).replace(" ", "") if entry.lang == "ja" else re.sub("[ ']", "", keys)
    if not (_JAPANESE_CODE if entry.lang == "ja" else _CHINESE_CODE).fullmatch(code):
        raise WenziError("a code has 1 to 32 letters, or in Japanese any keys or kana; choose another")
    return Word(text, as_code(entry.lang, code, place), _WEIGHT)


def _reading(text: str, keys: str, lang: str, reader: Reader) -> str:
    if lang == "ja":
        kana = to_kana(keys) if keys.isascii() else plain_kana(keys)
        is_shortening = text.isascii() or len(kana) < len(text)
        return "" if is_shortening else parse_kana(kana)
    reading = reader.parse(text, keys)
    return reading if is_all_han(text) and len(reading.split()) == len(text) else ""


def _conjugated(text: str, kana: str, conjugation: str) -> str:
    check_choice("conjugation", conjugation, CONJUGATIONS)
    if not (parse_kana(kana) and can_conjugate(text, kana, conjugation)):
        raise WenziError(f"that is no {conjugation} word; give its dictionary form and its kana, as in ググる ぐぐる")
    return as_code("ja", kana, conjugation)
