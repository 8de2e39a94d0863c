"""English words and phrases with their Chinese. A line has the letters alone, and a tab before each translation."""

from bisect import bisect_left
from functools import cache
from pathlib import Path

GLOSSARY = "glossary.txt"


def translations(letters: str) -> list[str]:
    data, key = _bundled(), f"\n{letters.lower()}\t".encode(errors="replace")

    def line_at(place: int) -> bytes:
        start = data.rfind(b"\n", 0, place + 1)
        return data[start : data.find(b"\n", start + 1)]

    line = line_at(bisect_left(range(len(data) - 2), key, key=line_at))
    return line.decode().split("\t")[1:] if line.startswith(key) else []


@cache
def _bundled() -> bytes:
    return (Path(__file__).parents[1] / "models" / "translate" / GLOSSARY).read_bytes() + b"\n"
