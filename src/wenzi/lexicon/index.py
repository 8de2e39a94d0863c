"""The lexicon as a search reads it: the stored table, how likely its parts are, and the words that were added to it."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel, widen
from wenzi.core.hashtable import ABSENT, slot_of
from wenzi.lexicon.table import Lexicon, Readings, child
from wenzi.lm.trie import Trie, logprob_of
from wenzi.search.lattice import Entries

ENTRIES = 0xFFFF  # in place of a sound, leads from a node to the last entry that was added there


class Added(NamedTuple):
    """Nodes and entries that are numbered on from the stored ones."""

    edges: Array  # a hash table from a node and a sound to a node
    earlier: Array  # for each entry, the one that was added at its node before it, or ABSENT
    claims: Array  # for each entry, how much less it costs when it is the whole input
    sizes: Array  # how many nodes, entries and characters of text there are in all


class Words(NamedTuple):
    readings: Readings
    entries: Entries
    here: Array  # for each node, the cost under the unigram model of all its entries together
    onward: Array  # and of all entries there and beyond
    added: Added


def words_of(lexicon: Lexicon, trie: Trie) -> tuple[Words, Array]:
    """With nothing added; and the frequency of each sound."""
    readings, entries = lexicon.readings, lexicon.entries
    frequencies = np.zeros(len(lexicon.alphabet))
    here, onward = _masses(trie, readings, entries, frequencies)
    for masses in (here, onward):
        np.negative(np.log10(masses, out=masses), out=masses)
    sizes = np.array([len(here), len(entries.words), len(entries.text)])
    added = Added(np.full((1, 2), ABSENT), np.empty(0, np.int32), np.empty(0, np.float32), sizes)
    return Words(readings, entries, here, onward, added), frequencies / frequencies.sum()


@inline
def edge_code(node: int, sound: int) -> int:
    return (node << 16 | sound) * 0x2545F4914F6CDD1D


@inline
def added_at(words: Words, node: int, sound: int) -> int:
    edges = words.added.edges
    return ABSENT if len(edges) == 1 else widen(edges[slot_of(edges, edge_code(node, sound)), 1])


@inline
def follow(words: Words, node: int, sound: int) -> int:
    """The node that `sound` leads to, or 0."""
    found = child(words.readings, node, sound) if node < len(words.readings.sounds) else 0
    return found or max(added_at(words, node, sound), 0)


@inline
def stored_at(words: Words, node: int) -> tuple[int, int]:
    """The first of a node's stored entries, and where they stop."""
    bounds = words.readings.entry_bounds
    return (widen(bounds[node]), widen(bounds[node + 1])) if node + 1 < len(bounds) else (0, 0)


@kernel
def _masses(trie: Trie, readings: Readings, entries: Entries, frequencies: Array) -> tuple[Array, Array]:
    here, onward = np.empty(len(readings.sounds), np.float32), np.empty(len(readings.sounds), np.float32)
    for node in range(len(here) - 1, -1, -1):
        mass = 1e-30
        for entry in range(readings.entry_bounds[node], readings.entry_bounds[node + 1]):
            mass += np.exp(2.302585 * (logprob_of(trie, 0, widen(entries.words[entry])) - entries.costs[entry]))
        here[node] = mass
        for next_node in range(readings.child_bounds[node], readings.child_bounds[node + 1]):
            mass += onward[next_node]
        onward[node] = mass
        frequencies[readings.sounds[node]] += mass * (node > 0)
    return here, onward
