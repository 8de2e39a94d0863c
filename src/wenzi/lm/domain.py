"""Making the most of a little text from the domain that matters: filtering other text, and adapting a model."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.parallel import in_threads
from wenzi.lm.batch import score_tokens, sentence_totals
from wenzi.lm.corpus import Text, select, sentences
from wenzi.lm.mixing import Mixture
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.pack import pack
from wenzi.lm.pruning import mended
from wenzi.lm.tokens import split
from wenzi.lm.training import Settings, counted, estimate, read
from wenzi.lm.vocabulary import EOS, Vocabulary

MOST_OWN_WEIGHT = 0.5  # for conversion, as people also type what their documents are not about
_HELD_OUT = 5  # the last of this many parts of a domain's text chooses its weight


class Adapted(NamedTuple):
    model: BackoffModel
    weight: float  # of the domain's own model


def adapt(general: BackoffModel, vocabulary: Vocabulary, tokens: Array, most_weight: float = 0.95) -> Adapted:
    """Mix a model with one of a domain's text.

    The weight is fitted on the text's last part. Sentences from all over it would lie beside their neighbours in
    training, and overrate it.
    """
    settings, ends = Settings(order=len(general.levels)), np.count_nonzero(tokens == EOS)
    general, weight = mended(general), 0.5
    if ends >= _HELD_OUT:
        held = np.arange(ends) >= ends - ends // _HELD_OUT
        trial = Mixture([general, _model(*vocabulary.used_by(select(tokens, ~held)), settings)])
        numbers = trial.vocabulary.numbers_for(vocabulary)
        weight = min(float(trial.fit(numbers[select(tokens, held)])[1]), most_weight)
    return Adapted(Mixture([general, _model(vocabulary, tokens, settings)]).merge([1 - weight, weight]), weight)


def filter_text(text: Text, seed: Text, keep: float, settings: Settings) -> Iterator[bytes]:
    """The share `keep` of a text's lines that are most like `seed`, in their order (Moore and Lewis, 2010).

    A line's merit is its mean log probability under a model of the seed, less that under a model of as much of the
    text. Both know only the words that the seed has twice.
    """
    if not 0 < keep <= 1:
        raise WenziError(f"cannot keep {keep} of the lines; give a share above 0 and at most 1")
    words, tokens = read(seed, settings)
    repeated = np.flatnonzero(np.bincount(tokens) > 1)
    vocabulary = Vocabulary.of((words.words[word] for word in repeated), settings.characters)
    tokens = vocabulary.numbers_for(words)[tokens]
    blocks, table = list(text.blocks()), vocabulary.table
    parts = list(in_threads(lambda block: sentences(table, split(block, settings.characters), True), blocks))
    lengths = np.concatenate([[], *(np.diff(np.flatnonzero(part == EOS), prepend=-1) - 1 for part in parts)])
    if not (lengths > 1).any():
        raise WenziError(f"{text.name}: no sentence to filter; give one a line")

    pooled = np.concatenate(parts)
    sampled = np.arange(len(lengths)) % max(len(pooled) // len(tokens), 1) == 0
    inside, outside = (pack(_model(vocabulary, each, settings)).trie for each in (tokens, select(pooled, sampled)))
    gains = in_threads(
        lambda part: sentence_totals(part, score_tokens(inside, part) - score_tokens(outside, part)), parts
    )
    merits = np.where(lengths > 1, np.concatenate(list(gains)) / lengths, -np.inf)
    chosen = np.zeros(len(merits), bool)
    chosen[np.argsort(-merits, kind="stable")[: max(round(keep * np.count_nonzero(lengths > 1)), 1)]] = True
    decisions = iter(chosen.tolist())
    for block in blocks:
        yield b"".join([line + b"\n" for line in block.tobytes().splitlines() if next(decisions)])


def _model(vocabulary: Vocabulary, tokens: Array, settings: Settings) -> BackoffModel:
    return estimate(counted(vocabulary, tokens, settings), tokens, settings)
