"""The decoder's compiled part: from the arcs of a batch of lines to their scored paths, in one call.

Two rescorers are cheap enough to be compiled in: the word vectors and the user's history.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, Record, enlarged, inline, kernel, routine, widen
from wenzi.lexicon.index import Index
from wenzi.lexicon.match import Walks, add_spans, extend_walks, width_at
from wenzi.lexicon.pairs import Pairs, score_pair
from wenzi.lm.trie import MISSING, Trie
from wenzi.lm.vectors.model import Vectors, score_words
from wenzi.search.astar import NBestOptions, best_paths, keys_of_step
from wenzi.search.lattice import Lattice
from wenzi.search.viterbi import Trellis, begin, extend
from wenzi.user.history import BREAK, History, last_of_lead, score_word

_BREAK = ord(BREAK)
_FINAL_WIDTH = 8.0  # The beam is at least this wide at the last two positions, which is a cheap way to more paths.
_COLUMNS, _LEXICON_COLUMN = 8, 3
# These are channel, tones, lexicon, n-gram, vectors, user and history.
Scores = tuple[float, float, float, float, float, float, float]
# These are a path's line, whether it contends, its rank in the search, where its steps stop, and its sum.
Row = tuple[int, bool, int, int, float, Scores]


class Models(NamedTuple):
    trie: Trie
    lexicon: Index
    vectors: Vectors


class Batch(NamedTuple):
    """Each array but the first has an item for each line."""

    arcs: Array  # A line's arcs are sorted by their end, and some end at every position.
    bounds: Array  # Line l has arcs[bounds[l]:bounds[l + 1]]. With none, its lattice must have been made already.
    open_costs: Array  # The arcs into the last position close the clause. Stopping before them costs this.
    histories: Array  # These are the rows of words from which the search may begin.
    topics: Array  # These are the last words before the line.
    leads: Array  # Each is the code of the last characters before the line.
    care: float  # Typists mend most slips before they pick, so the cost of those counts again, up to this much.
    wrong_tone_cost: float


class Workspace(NamedTuple):
    """The state of the search of one line. `bounds` and `keys` are those of its lattice."""

    walks: Walks
    bounds: Array
    keys: Array
    trellis: Trellis
    width: float


class _Scratch(NamedTuple):
    words: Array
    vectors: Array


@kernel
def decode(
    models: Models,
    history: History,
    batch: Batch,
    workspace: Workspace,
    spans: Array,
    old_arcs: Array,
    options: NBestOptions,
    kept: int,
) -> tuple[list[Row], list[tuple[int, int, int]], Array]:
    """The `kept` best paths of each line after rescoring, all their steps, and the spans, which may have grown.

    If the workspace and the spans hold a search of `old_arcs`, the work on the positions that are alike is kept.
    """
    trie, index, vectors = models
    trellis = workspace.trellis
    lattice = Lattice(index.entries, spans, workspace.bounds, workspace.keys)
    # Numba takes the type of an empty list from an example of its items.
    rows = [(0, True, 0, 0, 0.0, (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0))][:0]
    steps = [(0, 0, 0)][:0]
    for line in range(len(batch.histories)):
        arcs = batch.arcs[batch.bounds[line] : batch.bounds[line + 1]]
        end = widen(arcs[-1].end) if len(arcs) else len(workspace.keys) - 1
        stop = _count_shared(old_arcs, arcs)
        if stop == 0:
            trellis.widths[0], workspace.walks.sizes[0] = workspace.width, 0
            begin(trie, trellis, batch.histories[line])

        for position in range(widen(arcs[stop - 1].end) + 1 if stop else 1, end + 1):
            first = stop
            while stop < len(arcs) and arcs[stop].end == position:
                stop += 1
            trellis.widths[position] = workspace.width
            if first < stop:  # Add the words that end where these arcs do.
                lattice.keys[position] = arcs[first].keys
                trellis.widths[position] = width_at(arcs[first], workspace.width)
                needed = extend_walks(index, arcs[first:stop], workspace.walks, trellis, trellis.widths[position])
                if lattice.bounds[position] + needed > len(lattice.spans):
                    spans = enlarged(spans, 2 * len(spans) + needed)
                    lattice = Lattice(index.entries, spans, workspace.bounds, workspace.keys)
                add_spans(
                    index, workspace.walks, lattice, trellis, position, position + 1 == end, batch.wrong_tone_cost
                )
            if position + 1 >= end:
                trellis.widths[position] = max(trellis.widths[position], _FINAL_WIDTH)
            extend(trie, lattice, trellis, position)

        ends = (end, 0.0), (end - 1, batch.open_costs[line])
        paths, partials = best_paths(trie, lattice, trellis, ends, options)
        scores = np.empty((len(paths), _COLUMNS))
        scratch = _Scratch(
            np.empty(batch.topics.shape[1] + end, np.int64), np.empty((2, vectors.gains.shape[1]), np.float32)
        )
        for number, path in enumerate(paths):
            _score_path(vectors, lattice, batch, line, partials, path, scores[number], scratch)
            by_pairs = _score_by_pairs(index.pairs, lattice, batch.leads[line], partials, path)
            scores[number, 0] += by_pairs
            scores[number, _LEXICON_COLUMN] += by_pairs
            scores[number, -1] = _score_by_history(history, lattice, batch.leads[line], partials, path)
            scores[number, 0] += scores[number, -1]

        for _ in range(min(kept, len(paths))):
            best = _best_row(scores)
            step = paths[best].first
            while partials[step].rest != MISSING:
                first_key, end_key = keys_of_step(lattice, partials, step)
                if first_key < end_key:
                    steps.append((first_key, end_key, partials[step].entry))
                step = partials[step].rest
            total, channel, tones, lexicon, ngram, by_vectors, user, by_history = scores[best]
            terms = channel, tones, lexicon, ngram, by_vectors, user, by_history
            rows.append((line, paths[best].is_contender, best, len(steps), total, terms))
            scores[best, 0] = -np.inf
    return rows, steps, spans


@routine
def _count_shared(old: Array, new: Array) -> int:
    """How many arcs end at positions that need no new search. After any change, the last two positions do."""
    if len(old) == 0 or len(new) == 0:
        return 0
    old_bits, new_bits, same = old.view(np.int64), new.view(np.int64), 0
    while same < min(len(old_bits), len(new_bits)) and old_bits[same] == new_bits[same]:
        same += 1
    if same == len(old_bits) == len(new_bits):
        return len(new)
    count = min(same * old_bits.itemsize // old.itemsize, len(old) - 1, len(new) - 1)
    first_changed = min(old[count].end, new[count].end, old[-1].end - 1, new[-1].end - 1)
    while count and new[count - 1].end >= first_changed:
        count -= 1
    return count


@inline
def _score_path(
    vectors: Vectors,
    lattice: Lattice,
    batch: Batch,
    line: int,
    partials: Array,
    path: Record,
    row: Array,
    scratch: _Scratch,
) -> None:
    """Fill a row with the sum of a path's scores, and then the scores, but for that of the history."""
    topic = batch.topics[line]
    words, size = scratch.words, len(topic)
    for place in range(size):
        words[place] = topic[place]
    channel = tones = lexicon = user = by_vectors = departures = 0.0
    step = path.first
    while partials[step].rest != MISSING:
        entry, span = partials[step].entry, lattice.spans[partials[step].span]
        channel -= span.channel_cost
        is_left_as_typed = lattice.entries.text_bounds[entry] == lattice.entries.text_bounds[entry + 1]
        if is_left_as_typed or not span.exact:
            departures += span.channel_cost
        tones -= span.tone_cost
        lexicon -= lattice.entries.costs[entry]
        user += span.user_bonus
        first_key, end_key = keys_of_step(lattice, partials, step)
        if first_key < end_key:  # The vectors do not judge the step that only closes the line.
            words[size] = lattice.entries.words[entry]
            size += 1
        step = partials[step].rest

    channel -= min(departures, batch.care)
    ngram = -path.ngram_cost
    if len(vectors.words):
        ngram *= 1.0 - vectors.share[0]
        by_vectors = score_words(vectors, words[:size], len(topic), scratch.vectors)
    row[0] = channel + tones + lexicon + ngram + by_vectors + user
    row[1], row[2], row[3], row[4], row[5], row[6] = channel, tones, lexicon, ngram, by_vectors, user


@inline
def _score_by_pairs(pairs: Pairs, lattice: Lattice, lead: int, partials: Array, path: Record) -> float:
    entries, total, step, last = lattice.entries, 0.0, path.first, last_of_lead(lead)
    while len(pairs.scores) and partials[step].rest != MISSING:
        start, stop = entries.text_bounds[partials[step].entry], entries.text_bounds[partials[step].entry + 1]
        if start < stop:
            total += score_pair(pairs, last, widen(entries.text[start]))
        last = widen(entries.text[stop - 1]) if start < stop else _BREAK
        step = partials[step].rest
    return total


@inline
def _score_by_history(history: History, lattice: Lattice, lead: int, partials: Array, path: Record) -> float:
    entries, total, step = lattice.entries, 0.0, path.first
    while len(history.records) and partials[step].rest != MISSING:
        entry, rest = partials[step].entry, partials[step].rest
        cost = partials[step].ngram_cost - partials[rest].ngram_cost + entries.costs[entry]
        logprob = lattice.spans[partials[step].span].user_bonus - cost
        text = entries.text[entries.text_bounds[entry] : entries.text_bounds[entry + 1]]
        score, lead = score_word(history, lead, text, logprob)
        total += score
        step = rest
    return total


@inline
def _best_row(scores: Array) -> int:
    """The one with the highest sum. `np.argmax` would be slow to compile."""
    best = 0
    for row in range(len(scores)):
        if scores[row, 0] > scores[best, 0]:
            best = row
    return best
