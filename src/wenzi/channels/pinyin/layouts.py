"""Full pinyin, Shuangpin and Zhuyin: which keys spell each syllable. The tables are in `layouts.toml`."""

import re
import string
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PARTS = re.compile(r"([zcs]h|[^aeiouv]|)(.*)")


def parts(syllable: str) -> tuple[str, str]:
    """Its initial, which may be empty, and its final."""
    return _PARTS.findall(syllable)[0]  # type: ignore[no-any-return]


class Layout:
    def __init__(self, name: str) -> None:
        self.name, self._table = name, _table(name)
        symbols, keys = self._table.get("keyboard", ("", ""))
        self.to_keys, self.to_symbols = str.maketrans(symbols, keys), str.maketrans(keys, symbols)
        self.tones: dict[str, int] = self._table.get("tones", {})  # of the keys that end a syllable
        self.care: float = self._table.get("care", 1)
        used = keys or string.ascii_lowercase + "".join(self._table["finals"].values())
        self.keys = "".join(sorted(set(used) - {" ", *self.tones}))

    def spellings(self, syllable: str) -> list[str]:
        """The usual one first."""
        initial, final = parts(syllable)
        spelled = self._table["syllables"].get(syllable, "").split()
        if not spelled:
            finals = [final, f"v{final[1:]}"] if initial in tuple("jqxy") and final[:1] == "u" else [final]
            endings = (ending for final in finals for ending in self._table["finals"].get(final, final).split(" "))
            spelled = [self._table["initials"].get(initial, initial) + ending for ending in dict.fromkeys(endings)]
        return [spelling.translate(self.to_keys) for spelling in spelled]


@cache
def _table(name: str) -> dict[str, Any]:
    table: dict[str, Any] = _tables()[name]
    like = _table(table["like"]) if "like" in table else {}
    return (
        like | table | {part: like.get(part, {}) | table.get(part, {}) for part in ("initials", "finals", "syllables")}
    )


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
