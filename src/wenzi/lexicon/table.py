"""The lexicon: a trie over readings, whose nodes hold the entries that are read so."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, widen
from wenzi.search.lattice import Entries
from wenzi.storage import arrayfile

FORMAT = arrayfile.Format("lexicon", 1)
TONED_SOUNDS = 4  # tones are kept for this many sounds of a reading, in four bits each
# In a language without tones, those bits say how a word joins its neighbours in a phrase.
FOLLOWS, LEADS, RUNS_ON = 1, 2, 4  # it joins the word before; the word after; a neighbour that runs on too


class Entry(NamedTuple):
    reading: tuple[str, ...]  # sounds, such as toneless syllables
    word: int  # in the language model
    cost: float  # minus log10 P(text, reading | word)
    text: str  # empty to leave the input as it is
    tones: int = 0  # bit 4 i + t - 1 is set if sound i may have tone t


class Readings(NamedTuple):
    """Nodes are numbered breadth first from the root, 0, and a node's children are sorted by sound."""

    sounds: Array  # that leads to each node
    child_bounds: Array
    entry_bounds: Array
    tones: Array  # of each entry


@inline
def child(readings: Readings, node: int, sound: int) -> int:
    """The node that `sound` leads to, or 0."""
    low, size = widen(readings.child_bounds[node]), readings.child_bounds[node + 1] - readings.child_bounds[node]
    while size > 1:
        half = size >> 1
        low += half * (readings.sounds[low + half] <= sound)
        size -= half
    return low if size and readings.sounds[low] == sound else 0


@dataclass(frozen=True)
class Lexicon:
    alphabet: list[str]  # the sounds, in the order of their numbers
    readings: Readings
    entries: Entries
    text: str  # `entries.text` as a string

    @property
    def sounds(self) -> dict[str, int]:
        """The numbers of the sounds that are a whole reading. Any path of them leads to some text."""
        firsts, bounds = range(1, self.readings.child_bounds[1]), self.readings.entry_bounds
        numbers = [self.readings.sounds[node] for node in firsts if bounds[node] < bounds[node + 1]]
        return {self.alphabet[number]: int(number) for number in numbers}

    @classmethod
    def of(cls, arrays: dict[str, Array]) -> "Lexicon":
        """Unfold the arrays that `tabulate` makes."""
        child_bounds, entry_bounds = 1 + _bounds(arrays["children"]), _bounds(arrays["entries"])
        readings = Readings(arrays["sounds"].astype(np.uint16), child_bounds, entry_bounds, arrays["tones"].copy())
        text = arrays["text"].tobytes().decode("utf-16-le")
        points = np.frombuffer(bytearray(text, "utf-32-le"), np.int32)  # writable, as it is once words are added
        words, costs = arrays["words"].astype(np.int32), arrays["costs"].astype(np.float32)
        entries = Entries(words, costs, _bounds(arrays["lengths"]), points)
        return cls(arrays["alphabet"].tobytes().decode().split("\0"), readings, entries, text)


def tabulate(entries: Iterable[Entry]) -> dict[str, Array]:
    """The arrays of a lexicon file. They hold sizes in place of bounds, which takes a fraction of the bytes."""
    rows = sorted(entries, key=lambda entry: (len(entry.reading), entry))
    held = Counter(entry.reading for entry in rows)
    prefixes = {reading[:size] for reading in held for size in range(len(reading) + 1)}
    nodes = sorted(prefixes, key=lambda reading: (len(reading), reading))
    children = Counter(node[:-1] for node in nodes[1:])
    numbers = {sound: number for number, sound in enumerate(sorted({node[-1] for node in nodes[1:]}))}
    return {
        "alphabet": np.frombuffer("\0".join(numbers).encode(), np.uint8),
        "sounds": _narrow([0, *(numbers[node[-1]] for node in nodes[1:])]),
        "children": _narrow([children[node] for node in nodes]),
        "entries": _narrow([held[node] for node in nodes]),
        "words": _narrow([entry.word for entry in rows]),
        "costs": np.array([entry.cost for entry in rows], np.float16),
        "tones": np.array([entry.tones for entry in rows], np.uint16),
        "lengths": _narrow([len(entry.text) for entry in rows]),
        "text": np.frombuffer("".join(entry.text for entry in rows).encode("utf-16-le"), np.uint8),
    }


def _narrow(values: list[int]) -> Array:
    return np.array(values, np.min_scalar_type(max(values)))


def _bounds(sizes: Array) -> Array:
    bounds = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=bounds[1:])
    return bounds
