"""Training on text without tags, by EM or by Viterbi training, from a tag dictionary or a small tagged seed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wenzi.analysis.tagging.files import Sentence
from wenzi.analysis.tagging.lattice import Scoring
from wenzi.analysis.tagging.lexicon import Options, options_of
from wenzi.analysis.tagging.supervised import Tagged
from wenzi.analysis.tagging.tagger import Tagger, batches, best_tags, count_steps, list_tags
from wenzi.analysis.tagging.traits import GAP, Numbered, number
from wenzi.core.compiled import Array, kernel
from wenzi.core.errors import WenziError
from wenzi.core.limits import check_choice
from wenzi.learning.em import climb
from wenzi.lm.ngrams import log10
from wenzi.lm.pack import pack_table
from wenzi.lm.vocabulary import BOS, EOS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

METHODS = ("em", "viterbi")
ROUNDS = 10
_LISTED = 0.01  # occurrences that an entry of the dictionary counts for


class Induced(NamedTuple):
    tagger: Tagger
    # For each portion, before each round: of it and the seed; by Viterbi, with its best tags.
    logprobs: list[list[float]]


class _Counts(NamedTuple):
    emissions: csr_array  # how often each word has each tag
    steps: Array  # how often each tag follows each

    def plus(self, other: _Counts) -> _Counts:
        return _Counts(self.emissions + other.emissions, self.steps + other.steps)


Expect = Callable[[Numbered, Options, Array, Array], tuple[_Counts, float]]


def induce(
    sentences: Sequence[Sequence[str]],
    dictionary: Mapping[str, Collection[str]] | None = None,
    seed: Sequence[Sentence] = (),
    method: str = "em",
    rounds: int = ROUNDS,
    portions: int = 1,
    form: str = "hmm",
) -> Induced:
    """The seed's counts never change. The text is taken in `portions`, each of which joins the seed once it is done."""
    from scipy.sparse import csr_array

    entries = [[(word, tag) for tag in _each(tags)] for word, tags in (dictionary or {}).items()]
    if not (entries or seed) or not any(sentences):
        raise WenziError("training without tags needs some text, and a tag dictionary or a tagged seed")
    tags = list_tags(tag for sentence in chain(entries, seed) for _, tag in sentence)
    text = number(sentences, chain(dictionary or (), (word for sentence in seed for word, _ in sentence)))
    listed, seeded = (Tagged.of(each, tags, text.words[1:]) for each in (entries, seed))
    fixed = _Counts(seeded.counts(len(tags)) + _LISTED * listed.counts(len(tags)), count_steps(seeded.tags, len(tags)))
    tagger, logprobs = Tagger.count(tags, text.traits, *fixed, form, len(entries)), []
    expect = {"em": _by_all_paths, "viterbi": _by_best_path}[check_choice("method", method, METHODS)]
    for portion in batches(text.tokens, -(-len(text.tokens) // max(portions, 1))):
        part = text._replace(tokens=text.tokens[portion])
        options = options_of(tagger.lexicon, text.traits, np.zeros(len(tags)))
        guess = np.repeat(np.bincount(part.tokens, minlength=len(text.words)), np.diff(options.bounds))
        emissions = csr_array((guess * 10.0**options.scores, options.tags, options.bounds), fixed.emissions.shape)
        steps = 10.0 ** tagger.weights.reshape(fixed.steps.shape).astype(float)
        start = _Counts(emissions + fixed.emissions, steps)
        fixed, logs = climb(partial(_step, expect, part, options, fixed), start, rounds, 1e-6)
        tagger = Tagger.count(tags, text.traits, *fixed, form, len(entries))
        logprobs.append(logs)
    return Induced(tagger, logprobs)


def _each(tags: Collection[str]) -> Collection[str]:
    return tags.split() if isinstance(tags, str) else tags


def _step(expect: Expect, text: Numbered, options: Options, fixed: _Counts, last: _Counts) -> tuple[_Counts, float]:
    """The parameters are those that make the last counts likeliest."""
    emissions = last.emissions.multiply(1 / np.maximum(last.emissions.sum(axis=0), 1e-300)).tocsr()
    steps = last.steps / np.maximum(last.steps.sum(axis=1, keepdims=True), 1e-300)
    words = np.repeat(np.arange(len(text.words)), np.diff(options.bounds))
    counts, logprob = expect(text, options, emissions[words, options.tags], steps)
    held = fixed.emissions.tocoo()
    logprob += held.data @ log10(emissions[held.row, held.col]) + np.sum(
        fixed.steps * log10(steps.ravel()).reshape(steps.shape)
    )
    return counts.plus(fixed), float(logprob)


def _by_all_paths(text: Numbered, options: Options, emissions: Array, steps: Array) -> tuple[_Counts, float]:
    from scipy.sparse import csr_array

    counts, taken = np.zeros(len(emissions)), np.zeros_like(steps)
    steps = np.vstack([steps[:EOS], steps[BOS], steps[EOS + 1 :]])  # a sentence starts after </s>
    parts = batches(text.tokens, 10_000)
    logprob = sum(_forward_backward(text.tokens[part], options, emissions, steps, counts, taken) for part in parts)
    taken[[BOS, EOS]] = taken[[EOS, BOS]]
    return _Counts(csr_array((counts, options.tags, options.bounds), (len(text.words), len(steps))), taken), logprob


def _by_best_path(text: Numbered, options: Options, emissions: Array, steps: Array) -> tuple[_Counts, float]:
    size, scores, transitions = len(steps), log10(emissions), log10(steps.ravel())
    scoring = Scoring(text.traits, options._replace(scores=scores), transitions, size)
    best = Tagged(text, best_tags(pack_table(transitions, size), scoring, text.tokens))
    counts = _Counts(best.counts(size, slice(1, None)), count_steps(best.tags, size))
    words = np.repeat(np.arange(len(text.words)), np.diff(options.bounds))
    return counts, float(counts.emissions[words, options.tags] @ scores + counts.steps.ravel() @ transitions)


@kernel
def _forward_backward(
    tokens: Array, options: Options, emissions: Array, steps: Array, counts: Array, taken: Array
) -> float:
    """Adds how often each option and each step is expected to `counts` and `taken`. Returns log10 P(words)."""
    bounds, tags = options.bounds, options.tags
    widest = max([bounds[word + 1] - bounds[word] for word in tokens])
    forward, backward, scales = np.zeros((len(tokens), widest)), np.zeros((len(tokens), widest)), np.ones(len(tokens))
    forward[0, GAP] = backward[-1, GAP] = 1
    for place in range(1, len(tokens)):
        low, first = bounds[tokens[place - 1]], bounds[tokens[place]]
        for option in range(first, bounds[tokens[place] + 1]):
            for before in range(low, bounds[tokens[place - 1] + 1]):
                step = steps[tags[before], tags[option]] * emissions[option]
                forward[place, option - first] += forward[place - 1, before - low] * step
        scales[place] = forward[place].sum()
        forward[place] /= scales[place]
    for place in range(len(tokens) - 1, 0, -1):
        low, first = bounds[tokens[place - 1]], bounds[tokens[place]]
        for option in range(first, bounds[tokens[place] + 1]):
            counts[option] += forward[place, option - first] * backward[place, option - first]
            for before in range(low, bounds[tokens[place - 1] + 1]):
                onward = steps[tags[before], tags[option]] * emissions[option] * backward[place, option - first]
                backward[place - 1, before - low] += onward / scales[place]
                taken[tags[before], tags[option]] += forward[place - 1, before - low] * onward / scales[place]
    return float(np.log10(scales).sum())
