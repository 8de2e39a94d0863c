"""Adds words to a lexicon in place, so that learning one takes no longer however many there are."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel, widen
from wenzi.core.hashtable import ABSENT, slot_of
from wenzi.lexicon.index import ENTRIES, Added, Words, added_at, edge_code, follow, stored_at
from wenzi.lm.trie import Trie, logprob_of
from wenzi.search.lattice import Entries

_NOTHING = 30.0  # the cost of a node that holds no entry


class Additions(NamedTuple):
    """Word w is read sounds[sound_bounds[w]:sound_bounds[w + 1]], and written likewise."""

    sounds: Array
    sound_bounds: Array
    text: Array
    text_bounds: Array
    masses: Array  # what each adds to its probability under the unigram model
    wholes: Array  # its probability there when it is the whole input


def with_room(words: Words, more: Additions) -> Words:
    """The same words if their arrays have room for more, and else a copy that has."""
    entries, added, stored = words.entries, words.added, (len(words.readings.sounds), len(words.readings.tones))
    needed = np.add(added.sizes, (len(more.sounds), len(more.masses), len(more.text)))
    if (needed <= (len(words.here), len(entries.words), len(entries.text))).all() and len(added.edges) > 1:
        return words
    nodes, size, characters = (needed + (needed[:2] - stored).max() // 2 + 4096).tolist()

    def grown(array: Array, length: int, value: float = 0) -> Array:
        return np.append(array, np.full(max(length - len(array), 0), value, array.dtype))

    entries = Entries(*map(grown, entries, (size, size, size + 1, characters)))
    edges = np.full((1 << (2 * (nodes + size - sum(stored)) + len(added.edges) // 2).bit_length(), 2), ABSENT)
    _rehash(added.edges, edges)
    earlier, claims = (grown(array, size - stored[1]) for array in (added.earlier, added.claims))
    here, onward = (grown(array, nodes, _NOTHING) for array in (words.here, words.onward))
    return Words(words.readings, entries, here, onward, Added(edges, earlier, claims, added.sizes.copy()))


@kernel
def add(words: Words, trie: Trie, more: Additions, word_class: int) -> Array:
    """Returns each word's entry. One that the lexicon has keeps its n-grams, and a new one gets those of a class."""
    numbers, entries = np.empty(len(more.masses), np.int64), words.entries
    for number, mass in enumerate(more.masses):
        node, text = 0, more.text[more.text_bounds[number] : more.text_bounds[number + 1]]
        for sound in more.sounds[more.sound_bounds[number] : more.sound_bounds[number + 1]]:
            node = follow(words, node, sound) or _new_node(words, node, sound)
            words.onward[node] = min(words.onward[node], -np.log10(mass))
        words.here[node] = min(words.here[node], -np.log10(mass))
        word, own = word_class, 0.0
        for entry in range(*stored_at(words, node)):
            if _spells(entries, entry, text):
                word = widen(entries.words[entry])
                own = 10.0 ** (logprob_of(trie, 0, word) - entries.costs[entry])
        entry = numbers[number] = _entry_for(words, node, text, word)
        entries.costs[entry] = logprob_of(trie, 0, word) - np.log10(own + mass)
        words.added.claims[entry - len(words.readings.tones)] = np.log10(max(more.wholes[number] / (own + mass), 1))
    return numbers


@inline
def _new_node(words: Words, node: int, sound: int) -> int:
    new = widen(words.added.sizes[0])
    words.added.sizes[0] += 1
    _link(words.added.edges, edge_code(node, sound), new)
    return new


@inline
def _entry_for(words: Words, node: int, text: Array, word: int) -> int:
    """A new entry is linked in last, as other threads may be reading."""
    entries, added, stored = words.entries, words.added, len(words.readings.tones)
    entry = latest = added_at(words, node, ENTRIES)
    while entry != ABSENT and not _spells(entries, entry, text):
        entry = widen(added.earlier[entry - stored])
    if entry == ABSENT:
        entry = widen(added.sizes[1])
        for point in text:
            entries.text[added.sizes[2]] = point
            added.sizes[2] += 1
        entries.words[entry], entries.text_bounds[entry + 1] = word, added.sizes[2]
        added.earlier[entry - stored], added.sizes[1] = latest, entry + 1
        _link(added.edges, edge_code(node, ENTRIES), entry)
    return entry


@inline
def _spells(entries: Entries, entry: int, text: Array) -> bool:
    start = entries.text_bounds[entry]
    same = entries.text_bounds[entry + 1] - start == len(text)
    for place in range(len(text) if same else 0):
        same &= entries.text[start + place] == text[place]
    return same  # type: ignore[no-any-return]


@inline
def _link(edges: Array, code: int, target: int) -> None:
    slot = slot_of(edges, code)
    edges[slot, 0], edges[slot, 1] = code, target


@kernel
def _rehash(edges: Array, larger: Array) -> None:
    for row in range(len(edges)):
        if edges[row, 1] != ABSENT:
            _link(larger, edges[row, 0], edges[row, 1])
