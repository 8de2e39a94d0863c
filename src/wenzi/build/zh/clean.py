"""Raw Chinese text to simplified clauses."""

import re
from collections.abc import Mapping
from pathlib import Path

from opencc import OpenCC

from wenzi.text.clauses import STAND_INS, cut_clauses
from wenzi.text.files import read_lines

_WITHOUT_HAN = re.compile(f"\n[{''.join(STAND_INS)}\n]*\n")
_TO_TRADITIONAL, _FROM_TAIWANESE = OpenCC("s2t"), OpenCC("tw2s")


def simplify(text: str) -> str:
    """By way of traditional script, as the Taiwanese rules (著 to 着) would harm what is already simplified."""
    return str(_FROM_TAIWANESE.convert(_TO_TRADITIONAL.convert(text)))


class Cleaner:
    def __init__(self, standard: set[str], replacements: Mapping[str, str]) -> None:
        self._replacements = replacements
        others = (chr(point) for point in range(0x4E00, 0xA000) if chr(point) not in standard)
        self._is_traditional = re.compile(f"[{''.join(c for c in others if simplify(c) != c)}]").search

    def clean(self, path: Path, encoding: str | None = None) -> str:
        """A clause a line. Only lines that hold a traditional character are converted, as others could be harmed."""
        lines = read_lines(path, encoding, "zh")
        text = "\n".join([simplify(line) if self._is_traditional(line) else line for line in lines])
        for pattern, replacement in self._replacements.items():
            text = re.sub(pattern, replacement, text)
        return _WITHOUT_HAN.sub("\n", f"\n{cut_clauses(text)}\n")[1:]
