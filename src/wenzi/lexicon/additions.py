"""Adds words to a lexicon in place, so that learning one takes no longer however many there are.

An added entry has the cost that the model alone would give it. What the user adds to its probability is kept apart,
as a bonus, so that an N-best list can show the two as different scores.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel, widen
from wenzi.core.hashtable import ABSENT, copy_rows, put
from wenzi.lexicon.index import (
    LAST_ENTRY,
    Added,
    Index,
    added_at,
    added_before,
    edge_code,
    follow,
    place_among_added,
    stored_at,
)
from wenzi.lexicon.table import TONED_SOUNDS
from wenzi.lm.trie import Trie, logprob_of
from wenzi.search.lattice import Entries

_EMPTY_NODE_COST = 30.0
_LEAST_ROOM = 4096


class Additions(NamedTuple):
    """Word w is read sounds[sound_bounds[w]:sound_bounds[w + 1]], and written likewise."""

    sounds: Array
    sound_bounds: Array
    text: Array
    text_bounds: Array
    masses: Array  # Each is added to the word's unigram probability.
    floors: Array  # Each is the least that this probability then comes to.
    whole_floors: Array  # Each is the same for the word as the whole input.


def with_room(index: Index, more: Additions) -> Index:
    """The same index if its arrays have room for more words, and else a copy that has."""
    entries, added = index.entries, index.added
    needed = np.add(added.sizes, (len(more.sounds), len(more.masses), len(more.text)))
    capacity = len(index.node_costs), len(entries.words), len(entries.text)
    if len(added.edges) > 1 and (needed <= capacity).all():
        return index

    stored_nodes, stored_entries = len(index.readings.sounds), len(index.readings.tones)
    spare = max(needed[0] - stored_nodes, needed[1] - stored_entries) // 2 + _LEAST_ROOM
    nodes, size, characters = (needed + spare).tolist()
    most_edges = (nodes - stored_nodes) + (size - stored_entries)
    edges = np.full((1 << (2 * most_edges + len(added.edges) // 2).bit_length(), 2), ABSENT)
    _rehash(added.edges, edges)

    def grown(array: Array, length: int, value: float = 0) -> Array:
        return np.append(array, np.full(max(length - len(array), 0), value, array.dtype))

    columns = [grown(array, size - stored_entries) for array in added[1:-1]]
    return Index(
        index.readings,
        Entries(*map(grown, entries, (size, size, size + 1, characters))),
        grown(index.node_costs, nodes, _EMPTY_NODE_COST),
        grown(index.lookahead_costs, nodes, _EMPTY_NODE_COST),
        Added._make([edges, *columns, added.sizes.copy()]),
        index.pairs,
    )


@kernel
def add(index: Index, trie: Trie, more: Additions, word_class: int, class_cost: float) -> Array:
    """Returns each word's entry, or `ABSENT` if the lexicon has the word and nothing about it changes.

    A word that the lexicon has keeps its n-grams and its cost. A new one joins `word_class`, at `class_cost`.
    """
    numbers, entries = np.empty(len(more.masses), np.int64), index.entries
    for number, mass in enumerate(more.masses):
        text = more.text[more.text_bounds[number] : more.text_bounds[number + 1]]
        sounds = more.sounds[more.sound_bounds[number] : more.sound_bounds[number + 1]]
        node = 0
        for sound in sounds:
            node = follow(index, node, sound) or _add_node(index, node, sound)

        word, cost, is_stored = word_class, class_cost, False
        own_mass = 10.0 ** (logprob_of(trie, 0, word) - cost)
        for entry in range(*stored_at(index, node)):  # A text may have several entries, and the likeliest counts.
            if _spells(entries, entry, text):
                stored_mass = 10.0 ** (logprob_of(trie, 0, widen(entries.words[entry])) - entries.costs[entry])
                if not is_stored or stored_mass > own_mass:
                    word, cost = widen(entries.words[entry]), entries.costs[entry]
                    own_mass, is_stored = stored_mass, True
        total_mass = max(own_mass + mass if is_stored else mass, more.floors[number])
        whole_mass = max(total_mass, more.whole_floors[number])
        if is_stored and whole_mass == own_mass:
            numbers[number] = ABSENT
            continue

        _lower_costs(index, sounds, -np.log10(total_mass))
        numbers[number] = _entry_for(index, node, text, word, cost)
        place = place_among_added(index, numbers[number])
        index.added.bonuses[place] = np.log10(total_mass / own_mass)
        index.added.whole_bonuses[place] = np.log10(whole_mass / total_mass)
        index.added.tones[place] = _stored_tones(index, node, text) if is_stored else _tones_of(index, sounds, text)
    return numbers


@inline
def _stored_tones(index: Index, node: int, text: Array) -> int:
    tones = 0
    for entry in range(*stored_at(index, node)):
        if _spells(index.entries, entry, text):
            tones |= widen(index.readings.tones[entry])
    return tones


@inline
def _tones_of(index: Index, sounds: Array, text: Array) -> int:
    """A new word takes the tones of its characters. One that the lexicon lacks may have any."""
    tone_count, tones = index.readings.tone_count, 0
    any_tone = (1 << tone_count) - 1
    for place in range(min(len(sounds), TONED_SOUNDS)):
        own = _stored_tones(index, follow(index, 0, sounds[place]), text[place : place + 1])
        tones |= (own or any_tone) << tone_count * place
    return tones


@inline
def _lower_costs(index: Index, sounds: Array, cost: float) -> None:
    """Let the search expect a word of this cost along its reading."""
    node = 0
    for sound in sounds:
        node = follow(index, node, sound)
        index.lookahead_costs[node] = min(index.lookahead_costs[node], cost)
    index.node_costs[node] = min(index.node_costs[node], cost)


@inline
def _add_node(index: Index, parent: int, sound: int) -> int:
    node = widen(index.added.sizes[0])
    index.added.sizes[0] += 1
    put(index.added.edges, edge_code(parent, sound), node)
    return node


@inline
def _entry_for(index: Index, node: int, text: Array, word: int, cost: float) -> int:
    """The added entry at a node that spells `text`, which is made if there is none."""
    entries, added = index.entries, index.added
    latest = entry = added_at(index, node, LAST_ENTRY)
    while entry != ABSENT:
        if _spells(entries, entry, text):
            return entry
        entry = added_before(index, entry)

    entry = widen(added.sizes[1])
    for point in text:
        entries.text[added.sizes[2]] = point
        added.sizes[2] += 1
    entries.words[entry], entries.costs[entry] = word, cost
    entries.text_bounds[entry + 1] = added.sizes[2]
    added.earlier[place_among_added(index, entry)] = latest
    added.sizes[1] += 1
    put(added.edges, edge_code(node, LAST_ENTRY), entry)  # It is linked in last, as other threads may be reading.
    return entry


@inline
def _spells(entries: Entries, entry: int, text: Array) -> bool:
    start = entries.text_bounds[entry]
    if entries.text_bounds[entry + 1] - start != len(text):
        return False
    place = 0
    while place < len(text) and entries.text[start + place] == text[place]:
        place += 1
    return place == len(text)


@kernel
def _rehash(edges: Array, larger: Array) -> None:
    copy_rows(edges, larger)
