"""The lists of Mozc, MS-IME, ATOK and Kotoeri, as Mozc's `user_dictionary_importer.cc` reads them.

A row is a reading, a word, its part of speech and perhaps a comment.
"""

import re
from pathlib import Path
from unicodedata import normalize

from wenzi.text.tables import split_rows
from wenzi.user.conjugation import ADJECTIVE, FIVE_STEP, ONE_STEP, can_conjugate
from wenzi.user.lists.entries import Entry, Spelling, WordList, first_rows, has_han, has_kana, mostly

_HEADERS = ("!microsoft ime", "!!dicut", "!!atok_tango_text_header")
_SUPPRESSED = "抑制単語"
# These match the names in Mozc's `third_party_pos_map.def`. ATOK may give a number in place of a name.
_PART_OF_SPEECH = re.compile(
    "詞|語$|^固有|^接[頭尾]|^[人地]名|^[姓名数]$|[五四一二]段|^(組織|記号|顔文字|短縮よみ|単漢字)"
)
_OTHER_PARTS_OF_SPEECH = {"アルファベット", "サジェストのみ", "句読点", "慣用句"}
_INFLECTING = re.compile(r"^動詞|^形容詞|[五四一二]段|変動詞|^(2[3-9]|3[0-8]|4[3-9]|[56]\d)$")
_CONJUGATIONS = {FIVE_STEP: r"五段|^(2[3-9]|3[01]|43)$", ONE_STEP: r"一段|^33$", ADJECTIVE: r"^形容詞|^(3[78]|6[89])$"}


def recognises(path: Path, lines: list[str]) -> bool:
    rows = split_rows(list(enumerate(first_rows(lines, ("#", "!", "//"))))).rows
    return _has_header(lines) or mostly([_is_row(fields) for _, fields in rows])


def read(path: Path, lines: list[str]) -> WordList:
    words = WordList(path, spelling=Spelling.READINGS_OR_CODES)
    for number, fields in split_rows(_uncommented(lines)).rows:
        reading, text, part_of_speech, *_ = *fields, "", ""
        if not (reading and text):
            fault = "expected a reading, a word and a part of speech, between tabs; mend or remove the row"
            words.entries.append(Entry(number, text, fault=fault))
        elif reading in ("よみ", "読み") and part_of_speech == "品詞":
            words.note("passed over as a header", number, reading)
        elif _plain(part_of_speech) == _SUPPRESSED:
            words.note(f"passed over, as it is a suppressed word ({_SUPPRESSED})", number, text)
        else:
            name = _plain(part_of_speech)
            conjugation = next((each for each, pattern in _CONJUGATIONS.items() if re.search(pattern, name)), "")
            words.entries.append(Entry(number, text, reading, lang="ja", conjugation=conjugation))
            if _INFLECTING.search(name) and not (conjugation and can_conjugate(text, reading, conjugation)):
                words.note("imported in this form alone, and not inflected", number, text)
    return words


def _has_header(lines: list[str]) -> bool:
    return next(filter(str.strip, lines), "").lower().startswith(_HEADERS)


def _uncommented(lines: list[str]) -> list[tuple[int, str]]:
    """Each program has its own mark for a comment. A row that starts with another's is a word."""
    own_mark = "!" if _has_header(lines) else "#"
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip() and line[0] != own_mark]
    return [(number, line) for number, line in numbered if "\t" in line or not line.startswith(("!", "#", "//"))]


def _is_row(fields: list[str]) -> bool:
    if len(fields) < 3 or has_han(fields[0]):
        return False
    name = _plain(fields[2])
    is_known = _PART_OF_SPEECH.search(name) or name in _OTHER_PARTS_OF_SPEECH
    return bool(is_known or (has_kana(fields[0]) and has_han(name)))


def _plain(part_of_speech: str) -> str:
    """Without ATOK's mark of who entered the word, and Mozc's mark of a locale."""
    return normalize("NFKC", part_of_speech).partition(":")[0].rstrip("$*")
