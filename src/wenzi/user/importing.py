"""Turns the rows of word lists into the user's words, and says what became of any that were not taken as they stood."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_USER_WORDS, MAX_WORD_LENGTH
from wenzi.text.script import is_traditional
from wenzi.user.conjugation import can_conjugate
from wenzi.user.lists import read_list
from wenzi.user.lists.entries import Entry, Spelling, WordList, has_han, has_kana, is_all_han
from wenzi.user.readings import Reader, as_code, is_code, is_marked, language_of, parse_kana, plain_kana
from wenzi.user.tables import Contents, Word

_LONGEST_READING = 8 * MAX_WORD_LENGTH
_SHORT_LIST = 20
_CHINESE_ENCODINGS = ("gb18030", "cp950")


class Importer:
    """Gathers the good rows of some lists, a fault for each bad row, and notes on what the user may not expect."""

    def __init__(self, reader: Reader, lang: str = "", encoding: str | None = None, form: str = "") -> None:
        """`reader` is that of `lang`, or the Chinese one if no language is given."""
        self._reader, self._lang, self._encoding, self._form = reader, lang, encoding, form
        self.words: list[Word] = []
        self.learned: list[Contents] = []
        self.faults: list[str] = []
        self.notes: list[str] = []
        self._seen: set[Path] = set()

    def read(self, paths: Iterable[Path]) -> None:
        """Each file is read once, though several may import it."""
        waiting = list(paths)
        for path in waiting:
            if path.resolve() in self._seen:
                continue
            self._seen.add(path.resolve())
            listed = self._read_list(path)
            self._take(listed)
            for table in listed.imports:
                if table.is_file():
                    waiting.append(table)
                else:
                    self.faults.append(f"{path}: imports {table}, which is missing; put it there")

    def _read_list(self, path: Path) -> WordList:
        """A few characters are valid in several encodings, but only in the right one do they fit their pinyin."""
        listed = read_list(path, self._encoding, self._lang, self._form)
        is_doubtful = not self._encoding and path.is_file() and len(listed.entries) <= _SHORT_LIST
        if not is_doubtful or self._count_fits(listed):
            return listed
        for encoding in _CHINESE_ENCODINGS:
            with suppress(WenziError):
                other = read_list(path, encoding, self._lang, self._form)
                if self._count_fits(other):
                    return other
        return listed

    def _count_fits(self, listed: WordList) -> int:
        return sum(self._reader.fits(entry.text, entry.spelled) for entry in listed.entries)

    def _take(self, listed: WordList) -> None:
        if not (listed.entries or listed.imports or listed.notes or listed.learned):
            raise WenziError(f"{listed.path}: holds 0 words; give from 1 to {MAX_USER_WORDS:,}")
        if len(listed.entries) > MAX_USER_WORDS:
            raise WenziError(f"{listed.path}: holds {len(listed.entries):,} words; give from 1 to {MAX_USER_WORDS:,}")
        for entry in listed.entries:
            try:
                check_entry(entry)
                word = Word(entry.text, self._reading(entry, listed.spelling), *listed.counts(entry))
            except WenziError as error:
                self.faults.append(f"{listed.where(entry.place)}: {error}")
                continue
            self.words.append(word)
            if note := self._note_on(word):
                listed.note(note, entry.place, f"{entry.text} {entry.spelled}".strip())
        self.notes += listed.messages()
        if listed.learned:
            self.learned.append(listed.learned)

    def _reading(self, entry: Entry, spelling: Spelling) -> str:
        text, spelled, lang = entry.text, entry.spelled, entry.lang or self._lang or "zh"
        if not spelled:
            return self._reader.marked(self._guess(text, lang))
        if is_marked(spelled):
            return spelled
        if lang == "ja" or has_kana(spelled):
            return self._kana_reading(entry, spelling)
        if spelling is Spelling.CODES or _is_typed_as_written(text, spelled, spelling):
            return as_code(lang, spelled)
        return self._reader.marked(self._syllable_reading(entry, spelling, lang))

    def _syllable_reading(self, entry: Entry, spelling: Spelling, lang: str) -> str:
        text, spelled = entry.text, entry.spelled
        reading = self._reader.parse(text, spelled)
        syllables = len(reading.split())
        if reading and syllables == len(text):
            return reading
        if spelling is Spelling.READINGS_OR_CODES:
            is_syllabic = syllables == len(spelled.split()) and (syllables > 1 or not is_all_han(text))
            return reading if is_syllabic else as_code(lang, spelled)
        is_exported = entry.picks and reading == spelled  # Wenzi's own rows end in their picks, and are no slips.
        if reading and (is_exported or not is_all_han(text)):
            return reading
        if _may_be_code(text, spelled):
            return as_code(lang, spelled)
        cure = f"mend it, or put {lang}: before a code"
        if reading:
            raise WenziError(f"the reading has not one syllable for each character; {cure}")
        raise WenziError(f"the reading is neither all kana nor whole pinyin syllables; {cure}")

    def _kana_reading(self, entry: Entry, spelling: Spelling) -> str:
        if reading := parse_kana(entry.spelled):
            kana = reading.replace(" ", "")
            if entry.conjugation and can_conjugate(entry.text, kana, entry.conjugation):
                return as_code("ja", kana, entry.conjugation)
            return reading
        if spelling is not Spelling.READINGS or _may_be_code(entry.text, entry.spelled):
            return as_code("ja", plain_kana(entry.spelled))
        raise WenziError("the reading is not all kana; mend it, or put ja: before a code")

    def _guess(self, text: str, lang: str) -> str:
        if lang != (self._lang or "zh"):
            raise WenziError(f"the word has no reading; add one, or give --lang {lang}")
        reading = self._reader.guess(text)
        if not reading:
            raise WenziError("no reading is known; add one")
        return reading

    def _note_on(self, word: Word) -> str:
        if is_code(word.reading) or language_of(word.reading) != "zh":
            return ""
        if not self._reader.can_type(word.reading):
            return "kept, but it has a syllable that this model cannot type"
        if not word.picks and is_traditional(word.text):
            return "offered in simplified characters if those are your script; a word that has picks stays as written"
        return ""


def check_entry(entry: Entry) -> None:
    if entry.fault:
        raise WenziError(entry.fault)
    if not entry.text:
        raise WenziError("the row has no word; mend or remove it")
    if len(entry.text) > MAX_WORD_LENGTH or len(entry.spelled) > _LONGEST_READING:
        raise WenziError(f"expected a word of 1 to {MAX_WORD_LENGTH} characters; shorten or remove the row")
    both = entry.text + entry.spelled
    if not both.isprintable() and any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in both):
        raise WenziError("the row holds a control character; remove it")


def _is_typed_as_written(text: str, spelled: str, spelling: Spelling) -> bool:
    """The code of an English word such as `change` may split into syllables, and still is no pinyin."""
    return spelling is Spelling.READINGS_OR_CODES and text.isascii() and text.lower().startswith(spelled.lower())


def _may_be_code(text: str, spelled: str) -> bool:
    """Whether it cannot be a misspelt reading: the word is not all Chinese characters, or the keys are far too few."""
    if has_han(spelled):
        return False
    return not is_all_han(text) or (len(spelled) <= len(text) and " " not in spelled)
