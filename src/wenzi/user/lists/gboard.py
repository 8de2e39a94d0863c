"""Gboard's personal dictionary: a zip file that holds `dictionary.txt`, with a shortcut, a word and a language."""

import io
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from wenzi.core.errors import WenziError
from wenzi.core.limits import LANGUAGES
from wenzi.text.tables import split_fields
from wenzi.user.lists.entries import Entry, Spelling, WordList

MAGIC = b"PK\x03\x04"


def unzip(path: Path, data: bytes, most_bytes: int) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = next((each for each in archive.infolist() if _is_dictionary(each.filename)), None)
            if member is None:
                raise WenziError(f"{path}: holds no dictionary.txt of Gboard; unpack it, or save a spreadsheet as CSV")
            if member.file_size > most_bytes:
                raise WenziError(f"{path}: unpacks past the limit of {most_bytes // 10**6} MB; split it")
            return archive.read(member)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):  # The last is for a password or a rare method.
        raise WenziError(f"{path}: cannot be unpacked; export it again, or unpack it yourself") from None


def recognises(path: Path, lines: list[str]) -> bool:
    return next(filter(str.strip, lines), "").lower().startswith("# gboard dictionary")


def read(path: Path, lines: list[str]) -> WordList:
    words = WordList(path, spelling=Spelling.READINGS_OR_CODES)
    for number, line in enumerate(lines, 1):
        is_comment = line.startswith("# ") or (line.startswith("#") and "\t" not in line)
        if is_comment or not line.strip():
            continue
        shortcut, text, locale, *_ = *split_fields(line, "\t"), "", ""
        lang = locale[:2].lower()
        if lang in LANGUAGES:
            words.entries.append(Entry(number, text, shortcut, lang=lang))
        elif shortcut or not text or not locale:
            words.entries.append(Entry(number, text, shortcut))
        else:
            words.note("passed over, as it is a word of another language and has no shortcut", number, text)
    return words


def _is_dictionary(name: str) -> bool:
    return PurePosixPath(name).name == "dictionary.txt"
