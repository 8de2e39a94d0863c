"""The bundled English-Chinese glossary, from which an English word that is typed gets Chinese candidates.

Its lines are sorted. Each has the letters of a word or phrase, without spaces, and a tab before each translation.
"""

from bisect import bisect_left
from functools import cache
from pathlib import Path

GLOSSARY = "glossary.txt"


def translations(letters: str) -> list[str]:
    """The translations of a word or phrase in any case, or none if it is not listed."""
    lines = _bundled_lines()
    prefix = f"{letters.lower()}\t".encode(errors="replace")
    line = lines[bisect_left(lines, prefix, hi=len(lines) - 1)]
    if not line.startswith(prefix):
        return []
    return line.decode().split("\t")[1:]


@cache
def _bundled_lines() -> list[bytes]:
    path = Path(__file__).parents[1] / "models" / "translate" / GLOSSARY
    return path.read_bytes().strip().splitlines()
