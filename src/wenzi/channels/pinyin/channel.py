"""Finds every way to split letters into syllables."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wenzi.channels.pinyin.keys import DIGIT, JOINER, OTHER, Keys, read_keys
from wenzi.compiled import Array, inline, kernel
from wenzi.lexicon.match import ARC
from wenzi.text.clauses import BREAK, LATIN, NUMBER

# Costs, in log10. A syllable that starts with a vowel is usually set off by an apostrophe where that matters.
STRAY_VOWEL_COST = 1.0
LATIN_COST, LATIN_LETTER_COST = 1.0, 1.2
_LONGEST_LATIN = 20
_MOST_ARCS = 6 + _LONGEST_LATIN  # that can end at one position

_JOINER, _DIGIT, _OTHER, _END = map(ord, (JOINER, DIGIT, OTHER, "\n"))
_A, _E, _O = map(ord, "aeo")


class _Spellings(NamedTuple):
    """A trie of the syllables, spelled backwards."""

    children: Array  # [node, letter], 0 where there is none
    sounds: Array  # of each node, -1 where it is no syllable
    marks: Array  # the sounds BREAK, NUMBER and LATIN, which leave the input as it is


class _Line(NamedTuple):
    symbols: Array
    tones: Array
    live: Array  # scratch: whether a path of syllables passes each position


class PinyinChannel:
    """Knows the syllables of one lexicon, and how they are spelled."""

    def __init__(self, sounds: Mapping[str, int]) -> None:
        self._sounds = {
            spelling: sound for name, sound in sounds.items() if name.isalpha() for spelling in spellings(name)
        }
        endings = sorted({spelling[start:] for spelling in self._sounds for start in range(len(spelling) + 1)})
        nodes = {ending: node for node, ending in enumerate(endings)}
        children = np.zeros((len(nodes), 26), np.int64)
        for ending in endings[1:]:
            children[nodes[ending[1:]], ord(ending[0]) - _A] = nodes[ending]
        syllables = np.array([self._sounds.get(ending, -1) for ending in endings], np.int64)
        marks = np.array([sounds[mark] for mark in (BREAK, NUMBER, LATIN)], np.int64)
        self._spellings = _Spellings(children, syllables, marks)

    def read(self, typed: str) -> Keys:
        return read_keys(typed, self._sounds)

    def arcs(self, lines: Sequence[Keys]) -> tuple[Array, Array]:
        """The arcs of all lines, and the bounds of each line's. One position past its keys, a line's clause ends."""
        symbols = "\n".join([line.symbols for line in lines]).encode() + b"\n"
        tones = b"\0".join([line.tones for line in lines]) + b"\0"
        return _arcs(self._spellings, np.frombuffer(symbols, np.uint8), np.frombuffer(tones, np.uint8), len(lines))


def spellings(syllable: str) -> set[str]:
    """The lexicon writes ü as v after l and n, and as u after j, q, x and y. Either will do where that is clear."""
    if syllable[0] in "jqxy":
        return {syllable, syllable[0] + "v" + syllable[2:]} if syllable[1] == "u" else {syllable}
    return {syllable, syllable.replace("ve", "ue")}


@kernel
def _arcs(spellings: _Spellings, symbols: Array, tones: Array, lines: int) -> tuple[Array, Array]:
    arcs, size = np.empty(_MOST_ARCS * len(symbols), ARC), 0
    bounds, live, origin = np.zeros(lines + 1, np.int64), np.empty(len(symbols), np.bool_), 0
    for number in range(lines):
        line, start = _Line(symbols[origin:], tones[origin:], live), 0
        while line.symbols[start] != _END:
            kind, end = _kind(line.symbols[start]), start + 1
            while _kind(line.symbols[end]) == kind:
                end += 1
            if kind == _JOINER:
                size += _split(spellings, line, start, end, arcs[size:])
            else:
                size = _add(arcs, size, (start, end, spellings.marks[int(kind == _DIGIT)], 0, 0.0))
            start = end
        for mark in spellings.marks:  # whatever comes next is not a Han word
            size = _add(arcs, size, (start, start + 1, mark, 0, 0.0))
        bounds[number + 1], origin = size, origin + start + 1
    return arcs[:size], bounds


@inline
def _kind(symbol: int) -> int:
    return _JOINER if symbol >= _A else symbol


@inline
def _split(spellings: _Spellings, line: _Line, low: int, high: int, arcs: Array) -> int:
    """The arcs of one stretch of letters: the syllables on complete splits or, if there is none, all and Latin too."""
    size = 0
    for latin in (False, True):
        size, line.live[low] = 0, True
        for end in range(low + 1, high + 1):
            before = size
            if line.symbols[end] != _JOINER:
                if latin:
                    size = _latin_ending(spellings, line, low, end, arcs, size)
                size = _syllables_ending(spellings, line, low, end, arcs, size)
            line.live[end] = size > before
        if line.live[high]:
            break
    return _drop_dead_ends(line, low, high, arcs[:size])


@inline
def _latin_ending(spellings: _Spellings, line: _Line, low: int, end: int, arcs: Array, size: int) -> int:
    start, letters = end, 0
    while start > low and letters < _LONGEST_LATIN:
        start -= 1
        if line.symbols[start] != _JOINER:
            letters += 1
            size = _add(arcs, size, (start, end, spellings.marks[2], 0, LATIN_COST + LATIN_LETTER_COST * letters))
    return size


@inline
def _syllables_ending(spellings: _Spellings, line: _Line, low: int, end: int, arcs: Array, size: int) -> int:
    last, tone, node = end - 1, 0, 0
    while line.symbols[last] == _JOINER:
        last -= 1
    for start in range(last, low - 1, -1):
        letter = line.symbols[start]
        node = 0 if letter == _JOINER or (tone and line.tones[start]) else spellings.children[node, letter - _A]
        if node == 0:
            break
        tone |= line.tones[start]
        if spellings.sounds[node] >= 0 and line.live[start]:
            stray = letter in (_A, _E, _O) and start > low and line.symbols[start - 1] != _JOINER
            size = _add(arcs, size, (start, end, spellings.sounds[node], tone, STRAY_VOWEL_COST * stray))
    return size


@inline
def _drop_dead_ends(line: _Line, low: int, high: int, arcs: Array) -> int:
    for position in range(low, high):
        line.live[position] = False
    for index in range(len(arcs) - 1, -1, -1):
        line.live[arcs[index].start] |= line.live[arcs[index].end]
    size = 0
    for index in range(len(arcs)):
        if line.live[arcs[index].end]:
            arcs[size] = arcs[index]
            size += 1
    return size


@inline
def _add(arcs: Array, size: int, fields: tuple[int, int, int, int, float]) -> int:
    arc = arcs[size]
    arc.start, arc.end, arc.sound, arc.tone, arc.cost = fields
    return size + 1
