"""Word lists. A file's format is recognised once, and the module for that format reads it by its program's rules."""

import re
from pathlib import Path

from wenzi.core.errors import WenziError
from wenzi.text.files import read_bytes, split_lines, to_utf8
from wenzi.user.lists import fcitx5, gboard, mozc, plain, rime, skk, sogou
from wenzi.user.lists.entries import WordList

_MOST_BYTES = 200_000_000
_NAMED = {"tsv": plain.read, "csv": plain.read, "rime": rime.read, "fcitx5": fcitx5.read, "mozc": mozc.read}
_RECOGNISED = [
    (gboard.recognises, gboard.read),
    (rime.recognises, rime.read),
    (skk.recognises, skk.read),
    (mozc.recognises, mozc.read),
    (fcitx5.recognises, fcitx5.read_with_either_weights),
]
_KANA_READING = re.compile(r"(?m)(^|[\t,;\" ])[ぁ-ん][ぁ-んー]*[a-z]?[\t,;\" \r\n]")


def read_list(path: Path, encoding: str | None = None, lang: str = "", form: str = "") -> WordList:
    """`form` names the format of a text file, which is otherwise told from its contents."""
    data = _contents(path)
    if data.startswith(sogou.MAGIC):
        return sogou.read(path, data)
    if data.startswith(fcitx5.MAGIC):
        raise WenziError(f"{path}: is compiled for fcitx5; turn it into text with `libime_pinyindict -d`")
    if data.startswith(gboard.MAGIC):
        data = gboard.unzip(path, data, _MOST_BYTES)
    lines = split_lines(_text(path, data, encoding, lang))
    if form:
        return _NAMED[form](path, lines)
    read = next((read for recognises, read in _RECOGNISED if recognises(path, lines)), plain.read)
    return read(path, lines)


def _contents(path: Path) -> bytes:
    data = bytearray()
    for piece in read_bytes(path):
        data += piece
        if len(data) > _MOST_BYTES:
            raise WenziError(f"{path}: is past the limit of {_MOST_BYTES // 10**6} MB; split it")
    return bytes(data)


def _text(path: Path, data: bytes, encoding: str | None, lang: str) -> str:
    """A list of unknown language is Chinese, unless it then has readings in kana.

    Those show a short list in EUC-JP, which has its kana where GB2312 has, but not its kanji.
    """
    text = b"".join(to_utf8([data], str(path), encoding, lang or "zh")).decode()
    if not lang and _KANA_READING.search(text[:4096]):
        return _text(path, data, encoding, "ja")
    return text
