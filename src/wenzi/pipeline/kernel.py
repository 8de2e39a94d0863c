"""The decoder's compiled part: from the arcs of a batch of lines to their scored paths, in one call.

Word vectors are the one rescorer that is cheap enough to be compiled in.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, enlarged, inline, kernel, routine, widen
from wenzi.lexicon.index import Index
from wenzi.lexicon.match import WRONG_TONE_COST, Walks, add_spans, extend_walks, width_at
from wenzi.lm.trie import Trie
from wenzi.lm.vectors.model import Vectors, score_words
from wenzi.search.astar import CompletePath, NBestOptions, Step, best_paths
from wenzi.search.lattice import Lattice
from wenzi.search.viterbi import Trellis, begin, extend

Scores = tuple[float, float, float, float, float, float]  # These are channel, tones, lexicon, n-gram, vectors and user.
Row = tuple[int, bool, int, float, Scores]  # These are a path's line, whether it contends, its steps' stop and its sum.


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


class Workspace(NamedTuple):
    """The state of the search of one line. `bounds` and `keys` are those of its lattice."""

    walks: Walks
    bounds: Array
    keys: Array
    trellis: Trellis
    width: float


@kernel
def decode(
    models: Models,
    batch: Batch,
    workspace: Workspace,
    spans: Array,
    old_arcs: Array,
    options: NBestOptions,
    kept: int,
    final_width: float,
) -> tuple[list[Row], list[tuple[int, int, int]], Array]:
    """The `kept` best paths of each line after rescoring, all their steps, and the spans, which may have grown.

    If the workspace and the spans hold a search of `old_arcs`, the work on the positions that are alike is kept.
    The beam at the last two positions is at least `final_width` wide, which is a cheap way to more paths.
    """
    trie, index, vectors = models
    trellis = workspace.trellis
    lattice = Lattice(index.entries, spans, workspace.bounds, workspace.keys)
    rows = [(0, True, 0, 0.0, (0.0, 0.0, 0.0, 0.0, 0.0, 0.0))][:0]
    kept_steps = [(0, 0, 0)][:0]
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
                add_spans(index, workspace.walks, lattice, trellis, position, position + 1 == end)
            if position + 1 >= end:
                trellis.widths[position] = max(trellis.widths[position], final_width)
            extend(trie, lattice, trellis, position)

        steps = [(0, 0, 0, 0)][:0]
        paths = best_paths(trie, lattice, trellis, ((end, 0.0), (end - 1, batch.open_costs[line])), options, steps)
        scores, totals = _score_paths(vectors, lattice, batch.topics[line], paths, steps)
        for _ in range(min(kept, len(paths))):
            best = _highest(totals)
            for step in range(paths[best].first, paths[best].stop):
                kept_steps.append(steps[step][:3])
            rows.append((line, paths[best].is_contender, len(kept_steps), totals[best], scores[best]))
            totals[best] = -np.inf
    return rows, kept_steps, spans


@routine
def _count_shared(old: Array, new: Array) -> int:
    """How many arcs end at positions that need no new search. The last two positions of either line always do."""
    if len(old) == 0 or len(new) == 0:
        return 0
    old_bytes, new_bytes, same = old.view(np.uint8), new.view(np.uint8), 0
    while same < min(len(old_bytes), len(new_bytes)) - 1 and old_bytes[same] == new_bytes[same]:
        same += 1
    count = same // old.itemsize
    first_changed = min(old[count].end, new[count].end, old[-1].end - 1, new[-1].end - 1)
    while count and new[count - 1].end >= first_changed:
        count -= 1
    return count


@routine
def _score_paths(
    vectors: Vectors, lattice: Lattice, topic: Array, paths: list[CompletePath], steps: list[Step]
) -> tuple[list[Scores], Array]:
    """The scores of each path, and their sums."""
    scores, totals = [(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)][:0], np.empty(len(paths))
    words = np.empty(len(topic) + len(steps), np.int64)
    scratch = np.empty((2, vectors.gains.shape[1]), np.float32)
    for place, word in enumerate(topic):
        words[place] = word
    for number, path in enumerate(paths):
        channel = tones = lexicon = user = by_vectors = 0.0
        size = len(topic)
        for step in range(path.first, path.stop):
            entry, span = steps[step][2], lattice.spans[steps[step][3]]
            channel -= span.channel_cost
            tones -= WRONG_TONE_COST * span.wrong_tones
            lexicon -= lattice.entries.costs[entry]
            user += span.user_bonus
            words[size] = lattice.entries.words[entry]
            size += 1
        ngram = -path.ngram_cost
        if len(vectors.words):
            ngram *= 1.0 - vectors.share[0]
            by_vectors = score_words(vectors, words[:size], len(topic), scratch)
        scores.append((channel, tones, lexicon, ngram, by_vectors, user))
        totals[number] = channel + tones + lexicon + ngram + by_vectors + user
    return scores, totals


@inline
def _highest(totals: Array) -> int:
    """As `np.argmax`, which is slow to compile."""
    best = 0
    for number in range(len(totals)):
        if totals[number] > totals[best]:
            best = number
    return best
