"""Directs training in parts: read, deal, survey, smooth, merge and write."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.lm import formats
from wenzi.lm.corpus import Text
from wenzi.lm.counts import Counts, Tally, count_of_counts
from wenzi.lm.interpolate import interpolate
from wenzi.lm.ngrams import Listed, Listing, unigrams
from wenzi.lm.scale import tasks
from wenzi.lm.scale.runners import Handle, Runner, runner_for
from wenzi.lm.smoothing.kneser_ney import ESTIMATORS, shares_of
from wenzi.lm.training import Settings, require_training
from wenzi.lm.vocabulary import EOS, Vocabulary

LEAST_MEMORY = 600e6
_RESERVED = 400e6  # bytes for Python, compiled code and the vocabulary
_CHUNK = 8 << 20  # bytes of text


def train_in_parts(
    text: Text, settings: Settings, output: Path, bits: int, memory: float, scheduler: str | None
) -> list[int]:
    """Write the model, with at most about `memory` bytes for any one task. Returns its sizes."""
    if settings.order == 1 or settings.smoothing not in ESTIMATORS or any(settings.cutoffs):
        raise WenziError("training in parts gives a Kneser-Ney model of order 2 or more, with no cut-offs")
    if memory < LEAST_MEMORY:
        raise WenziError(f"training needs at least {LEAST_MEMORY / 1e6:.0f}M of memory; allow more")
    with runner_for(scheduler, output) as runner:
        listing = estimate(runner, text, settings, (memory - _RESERVED) / _bytes_per_pivot(settings.order))
        formats.save_listing(listing, output, bits)
    return listing.sizes


def estimate(runner: Runner, text: Text, settings: Settings, most_pivots: float) -> Listing:
    [shared_settings] = runner.run(1, _keep, settings)
    chunks = [runner.run(2, tasks.read_chunk, chunk, shared_settings) for chunk in _chunks(text)]
    vocabulary, renumberings, occurrences = _joint_vocabulary(runner, chunks, settings.characters)
    require_training(bool(occurrences.any()), text, settings)
    edges = _edges(occurrences, most_pivots, runner.slots, settings.order)
    plan = tasks.Plan(settings.order, settings.closed, vocabulary.data, edges)
    parts = len(plan.edges) - 1
    [planned] = runner.run(1, _keep, plan)

    dealt = [
        runner.run(parts, tasks.deal, planned, numbers, chunk[1])
        for numbers, chunk in zip(renumberings, chunks, strict=True)
    ]
    stretches = list(map(list, zip(*dealt, strict=True)))
    surveys = [runner.run(1, tasks.survey, planned, part, ours)[0] for part, ours in enumerate(stretches)]
    whole = runner.fetch(surveys[0])
    for survey in surveys[1:]:
        whole = tasks.Survey(*map(np.add, whole, runner.fetch(survey)))

    estimator, seen = ESTIMATORS[settings.smoothing], whole.continuations.astype(np.int32)
    words = Counts(vocabulary, [unigrams(len(seen))], [Tally.even(seen)], settings.closed)
    shares = shares_of(words.levels[0], words.tallies[0], estimator(count_of_counts(seen, 4)))
    [shared], discounts = runner.run(1, _keep, shares), np.array(list(map(estimator, whole.count_of_counts)))
    found = [
        runner.run(parts, tasks.smooth, planned, part, ours, shared, discounts) for part, ours in enumerate(stretches)
    ]

    logprobs = interpolate(words, [shares.copy()]).logprobs[0]
    firsts = map(Listed, *(np.split(column, plan.edges[1:-1]) for column in (words.levels[0].words[:, None], logprobs)))
    merged = [
        runner.run(settings.order, tasks.merge, ours, list(pieces))
        for ours, *pieces in zip(firsts, *found, strict=True)
    ]
    return Listing(
        vocabulary, [len(seen), *whole.sizes.tolist()], lambda n: (runner.fetch(levels[n]) for levels in merged)
    )


def _keep(value: object) -> list[object]:
    return [value]


def _bytes_per_pivot(order: int) -> int:
    """Measured, with a margin. A pivot brings `order` words, which each start `order` rows of up to that length."""
    return 32 + 4 * order**3


def _chunks(text: Text) -> Iterator[bytes]:
    chunk = bytearray()
    for block in text.blocks():
        chunk += block.data
        chunk += b"\n" * (not chunk.endswith(b"\n"))  # a file's last line may lack one
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _joint_vocabulary(
    runner: Runner, chunks: list[list[Handle]], characters: bool
) -> tuple[Vocabulary, list[Array], Array]:
    """All words in the order of their first appearance, each chunk's words in those numbers, and each word's count."""
    numbers, renumberings, occurrences = dict[str, int](), [], np.zeros(0, np.int64)
    for summary, _ in chunks:
        listed, counts = runner.fetch(summary)
        renumberings.append(
            np.array([numbers.setdefault(word, len(numbers)) for word in Vocabulary(listed).words], np.int32)
        )
        occurrences = np.pad(occurrences, (0, len(numbers) - len(occurrences)))
        occurrences[renumberings[-1]] += counts
    return Vocabulary.of(numbers, characters), renumberings, occurrences


def _edges(occurrences: Array, most: float, slots: int, order: int) -> Array:
    """Cut the vocabulary into parts of at most `most` occurrences, and into enough to keep a cluster busy."""
    pivots = np.where(np.arange(len(occurrences)) == EOS, 0, occurrences)
    if pivots.max() > most:
        needed = math.ceil((_RESERVED + pivots.max() * _bytes_per_pivot(order)) / 1e6)
        raise WenziError(f"one word occurs {pivots.max():,} times, and all of those go in one part; allow {needed}M")
    totals, edges = np.cumsum(np.append(0, pivots)), [0]
    size = min(most, totals[-1] / (2 * slots))
    while edges[-1] < len(pivots):
        edges.append(max(int(np.searchsorted(totals, totals[edges[-1]] + size, "right")) - 1, edges[-1] + 1))
    return np.array(edges)
