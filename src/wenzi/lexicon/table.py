"""The lexicon: a trie over readings, whose nodes hold the entries that are read so.

Several entries may share one word of the language model. That is how a word has several readings or written forms.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import IntFlag
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, widen
from wenzi.lexicon.pairs import Pairs
from wenzi.search.lattice import Entries
from wenzi.storage import arrayfile

FORMAT = arrayfile.Format("lexicon", 2)
TONED_SOUNDS = 4  # Tones are kept for so many sounds of a reading. Each sound may have up to seven.


class Role(IntFlag):
    """How a word joins its neighbours in a phrase, in a language that is converted a phrase at a time."""

    NONE = 0
    FOLLOWS = 1  # It joins the word before, as a particle does.
    LEADS = 2  # It joins the word after, as a prefix does.
    RUNS_ON = 4  # It joins a neighbour that runs on too, as a numeral does.


def leans_on(role: Role, last_role: Role) -> bool:
    """Whether a word is in the same phrase as the word before it."""
    return Role.FOLLOWS in role or Role.LEADS in last_role or Role.RUNS_ON in role & last_role


class Entry(NamedTuple):
    reading: tuple[str, ...]  # These are sounds, such as toneless syllables.
    word: int  # This is its number in the language model.
    cost: float  # This is minus log10 P(text, reading | word).
    text: str  # If it is empty, the input is left as it is.
    tones: int = 0  # This has the `tone_bit` of each tone that each sound may have.
    role: Role = Role.NONE


class Readings(NamedTuple):
    """Nodes are numbered breadth first from the root, 0, and a node's children are sorted by sound."""

    sounds: Array  # Each leads to the node of its number.
    child_bounds: Array
    entry_bounds: Array
    tones: Array  # These are the tones of each entry.
    tone_count: int  # The language has so many.


@inline
def tone_bit(tone_count: int, place: int, tone: int) -> int:
    """The bit that stands for a tone on one sound of a reading, or 0 if there is no tone or no room for it."""
    if tone == 0 or tone > tone_count or place >= TONED_SOUNDS:
        return 0
    return 1 << (tone_count * place + tone - 1)


@inline
def child(readings: Readings, node: int, sound: int) -> int:
    """The node that `sound` leads to, or 0."""
    low = widen(readings.child_bounds[node])
    size = readings.child_bounds[node + 1] - low
    while size > 1:
        half = size >> 1
        low = low + half if readings.sounds[low + half] <= sound else low
        size -= half
    return low if size and readings.sounds[low] == sound else 0


@dataclass(frozen=True)
class Lexicon:
    alphabet: list[str]  # These are the sounds, in the order of their numbers.
    readings: Readings
    entries: Entries
    text: str  # This is `entries.text` as a string.
    roles: Array
    pairs: Pairs

    @property
    def sounds(self) -> dict[str, int]:
        """The numbers of the sounds that are a whole reading. Any path of them leads to some text."""
        bounds = self.readings.entry_bounds
        first_level = range(1, self.readings.child_bounds[1])
        numbers = [self.readings.sounds[node] for node in first_level if bounds[node] < bounds[node + 1]]
        return {self.alphabet[number]: int(number) for number in numbers}

    def entries_among(self, texts: Collection[str]) -> list[tuple[int, str]]:
        """The entries that spell any of a few texts. Their first and last characters rule out nearly all others."""
        points, bounds = self.entries.text, self.entries.text_bounds
        found = np.arange(len(bounds) - 1)
        for place, places in [(0, bounds[:-1]), (-1, bounds[1:] - 1)]:
            wanted = [ord(text[place]) for text in texts if text]
            found = found[np.isin(points.take(places[found], mode="clip"), wanted, kind="table")]
        spelled = zip(found.tolist(), bounds[found].tolist(), bounds[found + 1].tolist(), strict=True)
        return [(entry, text) for entry, start, stop in spelled if (text := self.text[start:stop]) in texts]

    def all_entries(self) -> list[Entry]:
        """What it was made from, without the roles."""
        sounds, child_bounds, entry_bounds, tones, _ = self.readings
        nodes: list[tuple[str, ...]] = [()]
        for parent, (first, stop) in enumerate(pairwise(child_bounds.tolist())):
            nodes += [(*nodes[parent], self.alphabet[sound]) for sound in sounds[first:stop].tolist()]
        readings = [nodes[node] for node in np.repeat(np.arange(len(nodes)), np.diff(entry_bounds)).tolist()]
        texts = [self.text[start:stop] for start, stop in pairwise(self.entries.text_bounds.tolist())]
        return list(
            map(Entry, readings, self.entries.words.tolist(), self.entries.costs.tolist(), texts, tones.tolist())
        )

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> Lexicon:
        """Unfold the arrays that `tabulate` makes."""
        if "tone count" not in arrays:  # Version 1 has one array, of four tones in Chinese and of roles in Japanese.
            arrays = {**arrays, "tone count": np.array([4]), "roles": arrays["tones"]}
        size = len(arrays["words"])
        tones = arrays["tones"].astype(np.int32) if "tones" in arrays else np.zeros(size, np.int32)
        roles = arrays["roles"].astype(np.uint8) if "roles" in arrays else np.zeros(size, np.uint8)
        bounds = 1 + bounds_of(arrays["children"]), bounds_of(arrays["entries"])
        readings = Readings(arrays["sounds"].astype(np.uint16), *bounds, tones, int(arrays["tone count"][0]))

        text = arrays["text"].tobytes().decode("utf-16-le")
        points = np.frombuffer(bytearray(text, "utf-32-le"), np.int32)  # It is writable, as it is once words are added.
        words, costs = arrays["words"].astype(np.int32), arrays["costs"].astype(np.float32)
        entries = Entries(words, costs, bounds_of(arrays["lengths"]), points)
        alphabet = arrays["alphabet"].tobytes().decode().split("\0")
        return cls(alphabet, readings, entries, text, roles, Pairs.of(arrays))


def tabulate(entries: Iterable[Entry], tone_count: int = 0) -> dict[str, Array]:
    """The arrays of a lexicon file. They hold sizes in place of bounds, which takes a fraction of the bytes."""
    rows = in_order(entries)
    held = Counter(entry.reading for entry in rows)
    nodes = nodes_of(held)
    children = Counter(node[:-1] for node in nodes[1:])
    numbers = {sound: number for number, sound in enumerate(sorted({node[-1] for node in nodes[1:]}))}
    arrays = {
        "alphabet": np.frombuffer("\0".join(numbers).encode(), np.uint8),
        "sounds": narrow([0, *(numbers[node[-1]] for node in nodes[1:])]),
        "children": narrow([children[node] for node in nodes]),
        "entries": narrow([held[node] for node in nodes]),
        "words": narrow([entry.word for entry in rows]),
        "costs": np.array([entry.cost for entry in rows], np.float16),
        "lengths": narrow([len(entry.text) for entry in rows]),
        "text": np.frombuffer("".join(entry.text for entry in rows).encode("utf-16-le"), np.uint8),
        "tone count": narrow([tone_count]),
    }
    if tone_count:
        arrays["tones"] = narrow([entry.tones for entry in rows])
    if any(entry.role for entry in rows):
        arrays["roles"] = narrow([int(entry.role) for entry in rows])
    return arrays


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """As a lexicon numbers them."""
    return sorted(entries, key=lambda entry: (len(entry.reading), entry))


def nodes_of(readings: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The beginning of a reading that each node stands for."""
    prefixes = {reading[:size] for reading in readings for size in range(len(reading) + 1)}
    return sorted(prefixes, key=lambda reading: (len(reading), reading))


def narrow(values: list[int]) -> Array:
    return np.array(values, np.min_scalar_type(max(values, default=0)))


def bounds_of(sizes: Array) -> Array:
    bounds = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=bounds[1:])
    return bounds
