"""English words and phrases with their Chinese. A line has the letters alone, and a tab before each translation."""

from bisect import bisect_left
from functools import cache
from pathlib import Path

GLOSSARY = "glossary.txt"


def translations(letters: str) -> list[str]:
    lines, key = _bundled(), f"{letters.lower()}\t".encode(errors="replace")
    line = lines[bisect_left(lines, key, hi=len(lines) - 1)]
    return line.decode().split("\t")[1:] if line.startswith(key) else []


@cache
def _bundled() -> list[bytes]:
    return (Path(__file__).parents[1] / "models" / "translate" / GLOSSARY).read_bytes().strip().splitlines()
