"""Tells which encoding some bytes are in."""

import codecs
import re
from itertools import islice

import chardetng_py

from wenzi.core.errors import WenziError

UTF_8 = "utf-8"
_MARKS = {
    codecs.BOM_UTF8: UTF_8,
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# The detector takes its hint as a top-level domain.
_DOMAINS = {"zh": b"cn", "zh-hant": b"tw", "yue": b"hk", "ja": b"jp"}
_CODECS = {"gb18030": "gb18030", "Big5": "cp950", "Shift_JIS": "cp932", "EUC-JP": "euc_jp", "EUC-KR": "cp949"}
_UNMISTAKABLE = ("Big5", "Shift_JIS")  # The detector names these only with good reason, even in a short text.
_ASCII = bytes(range(128))
_SPACE_BEFORE_WORD = re.compile(rb" (?=[\x80-\xff])")
_WIDE_CHARACTERS = re.compile(rb"[\x80-\xff]{4}")
_EUC_KANA = re.compile(rb"[\xa4\xa5]")
_KANJI_ESCAPE = b"\x1b$B"
_CJK = re.compile("[ぁ-ヿ一-鿿가-힣]")
_LEAST_CJK = 4
_SAMPLE_LINES, _SAMPLE_BYTES = 1000, 1 << 16

# These count the bytes that are not ASCII.
_BY_CHANCE = 24  # Fewer than this can be valid UTF-8 by chance.
_SHORT = 128  # With fewer than this, the detector needs to be told the language.


def check_encoding(name: str) -> str:
    """Returns Python's own name for it."""
    try:
        "".encode(name)
    except LookupError:
        raise WenziError(f"no such encoding: {name}; name one that Python knows, such as gb18030 or cp932") from None
    return codecs.lookup(name).name


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte order mark declares."""
    return next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), None)


def is_wide(encoding: str | None) -> bool:
    """Whether a newline takes more than one byte."""
    return encoding is not None and encoding.startswith(("utf-16", "utf-32"))


def choose_encoding(lines: bytes, named: str | None, lang: str) -> str | None:
    """The encoding of whole lines that are not all ASCII, or None if it cannot be told.

    What is plainly UTF-8 is read so even if another encoding is named, as one command may read files of both kinds.
    """
    telling = (line for line in lines.splitlines() if not line.isascii())
    sample = b"\n".join(islice(telling, _SAMPLE_LINES))
    size = _count_non_ascii(sample)
    valid = _count_non_ascii(sample.decode(errors="ignore").encode())
    if named:
        return UTF_8 if valid == size and _is_plainly_utf8(sample) else named
    # UTF-8 with a few damaged bytes, or with another file joined to it, must not pass for something else.
    if valid >= 0.8 * size or _is_plainly_utf8(sample.partition(b"\n")[0]):
        return UTF_8

    sample = _SPACE_BEFORE_WORD.sub(b"", sample)  # The detector does not expect spaces in Chinese or Japanese.
    guess = _guess(sample, None)
    if guess not in _CODECS or (size < _SHORT and guess not in _UNMISTAKABLE):
        if lang in _DOMAINS:
            guess = _guess(sample, _DOMAINS[lang])
        elif guess == "EUC-KR" or (guess == "EUC-JP" and not _EUC_KANA.search(sample)):
            return None  # A few Chinese characters look the same.
    if guess == "windows-1252":  # It can read any bytes, so it is the guess for damaged files too.
        return None if valid or _WIDE_CHARACTERS.search(sample) else "cp1252"
    return _CODECS.get(guess)


def is_iso_2022_jp(ascii_lines: bytes) -> bool:
    """That encoding of old Japanese mail uses only ASCII bytes, and switches to kanji by an escape."""
    return _KANJI_ESCAPE in ascii_lines


def _is_plainly_utf8(sample: bytes) -> bool:
    """A few GBK characters can be valid UTF-8 by chance, but then they read as accented letters and the like."""
    text = sample.decode(errors="replace")
    if "\ufffd" in text:
        return False
    return len(_CJK.findall(text)) >= _LEAST_CJK or _count_non_ascii(sample) >= _BY_CHANCE


def _guess(sample: bytes, domain: bytes | None) -> str:
    detector = chardetng_py.EncodingDetector()
    detector.feed((sample + b"\n")[:_SAMPLE_BYTES], last=False)
    return str(detector.guess(tld=domain, allow_utf8=False))


def _count_non_ascii(data: bytes) -> int:
    return len(data.translate(None, _ASCII))
