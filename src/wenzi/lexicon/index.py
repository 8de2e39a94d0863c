"""The lexicon as a search reads it: the stored table, how likely its parts are, and the words that were added to it."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel, widen
from wenzi.core.hashtable import ABSENT, SCRAMBLE, look_up
from wenzi.lexicon.pairs import Pairs
from wenzi.lexicon.table import Lexicon, Readings, child
from wenzi.lm.trie import Trie, logprob_of
from wenzi.search.lattice import Entries

LAST_ENTRY = 0xFFFF  # In place of a sound, this leads from a node to the last entry that was added there.
_LN_10 = 2.302585


class Added(NamedTuple):
    """Nodes and entries that are numbered on from the stored ones. The middle arrays have an item for each entry."""

    edges: Array  # This is a hash table from a node and a sound to a node.
    earlier: Array  # This is the entry that was added at the same node before, or ABSENT.
    bonuses: Array  # Being the user's word takes this much off an entry's cost.
    whole_bonuses: Array  # Being the whole input takes off this much more.
    tones: Array
    sizes: Array  # These count all nodes, entries and characters of text.


class Index(NamedTuple):
    readings: Readings
    entries: Entries
    node_costs: Array  # Each is the unigram cost of all a node's entries together.
    lookahead_costs: Array  # Each is the same for all entries at the node and beyond it.
    added: Added
    pairs: Pairs


def index_of(lexicon: Lexicon, trie: Trie) -> tuple[Index, Array]:
    """An index to which nothing is added, and the frequency of each sound."""
    readings, entries = lexicon.readings, lexicon.entries
    frequencies = np.zeros(len(lexicon.alphabet))
    node_costs, lookahead_costs = _sum_masses(trie, readings, entries, frequencies)
    for masses in (node_costs, lookahead_costs):
        np.negative(np.log10(masses, out=masses), out=masses)
    sizes = np.array([len(node_costs), len(entries.words), len(entries.text)])
    no_edges, no_bonuses = np.full((1, 2), ABSENT), np.empty(0, np.float32)
    added = Added(no_edges, np.empty(0, np.int32), no_bonuses, no_bonuses, np.empty(0, np.int32), sizes)
    return Index(readings, entries, node_costs, lookahead_costs, added, lexicon.pairs), frequencies / frequencies.sum()


@inline
def edge_code(node: int, sound: int) -> int:
    return (node << 16 | sound) * SCRAMBLE


@inline
def added_at(index: Index, node: int, sound: int) -> int:
    """Where an added edge leads, or `ABSENT`."""
    edges = index.added.edges
    return ABSENT if len(edges) == 1 else look_up(edges, edge_code(node, sound))


@inline
def place_among_added(index: Index, entry: int) -> int:
    """It is below 0 for a stored entry."""
    return entry - len(index.readings.tones)


@inline
def added_before(index: Index, entry: int) -> int:
    """The entry that was added at the same node before this one, or `ABSENT`."""
    return widen(index.added.earlier[place_among_added(index, entry)])


@inline
def follow(index: Index, node: int, sound: int) -> int:
    """The node that `sound` leads to, or 0."""
    stored = child(index.readings, node, sound) if node < len(index.readings.sounds) else 0
    return stored or max(added_at(index, node, sound), 0)


@inline
def stored_at(index: Index, node: int) -> tuple[int, int]:
    """The first of a node's stored entries, and where they stop."""
    bounds = index.readings.entry_bounds
    return (widen(bounds[node]), widen(bounds[node + 1])) if node + 1 < len(bounds) else (0, 0)


@kernel
def _sum_masses(trie: Trie, readings: Readings, entries: Entries, frequencies: Array) -> tuple[Array, Array]:
    """The unigram probability of the entries at each node, and of those at it and beyond it."""
    own_masses = np.empty(len(readings.sounds), np.float32)
    subtree_masses = np.empty(len(readings.sounds), np.float32)
    for node in range(len(own_masses) - 1, -1, -1):
        mass = 1e-30
        for entry in range(readings.entry_bounds[node], readings.entry_bounds[node + 1]):
            mass += np.exp(_LN_10 * (logprob_of(trie, 0, widen(entries.words[entry])) - entries.costs[entry]))
        own_masses[node] = mass
        for next_node in range(readings.child_bounds[node], readings.child_bounds[node + 1]):
            mass += subtree_masses[next_node]
        subtree_masses[node] = mass
        if node > 0:
            frequencies[readings.sounds[node]] += mass
    return own_masses, subtree_masses
