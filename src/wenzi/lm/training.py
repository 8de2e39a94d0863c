"""Text to a model, with the smoother chosen by name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_ORDER, SMOOTHERS, check_choice
from wenzi.lm.corpus import Text, look_up_words, number_words, read_known, require_sentences, select
from wenzi.lm.counts import Counts, Source, count
from wenzi.lm.interpolate import Shares, interpolate
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.pruning import cut_off
from wenzi.lm.smoothing import backoff, flat, kneser_ney, linear
from wenzi.lm.smoothing.held_out import Events, events_of
from wenzi.lm.vocabulary import EOS, UNK, Vocabulary

_COUNT = re.compile(rb"(?<=\S)\t[0-9.]+\s*$")
_FITTED = ("linear", "deleted", "modified-absolute")
_FITTING_WORDS = 200_000  # are enough to fit a few dozen weights


@dataclass(frozen=True)
class Settings:
    order: int = 3
    characters: bool = False  # cut the text into characters, and not at spaces
    smoothing: str = "modified-kneser-ney"
    constant: float | None = None  # the smoother's δ, floor, discount or factor
    fit: str = "em"  # or "powell", for interpolation weights
    held_out: Text | None = None  # else some of the training text is held out while fitting
    cutoffs: Sequence[int] = ()  # drop bigrams, trigrams and so on that are seen at most this often
    words: Sequence[str] | None = None  # all others become <unk>
    closed: bool = False  # <unk> is impossible, and sentences that hold it are left out

    def __post_init__(self) -> None:
        if not 1 <= self.order <= MAX_ORDER:
            raise WenziError(f"cannot train order {self.order}; choose 1 to {MAX_ORDER}")
        check_choice("smoothing", self.smoothing, SMOOTHERS)
        if self.words is not None and not all(word.encode().split() == [word.encode()] for word in self.words):
            raise WenziError("a word of the vocabulary is empty or holds white space; give each word by itself")
        if self.held_out is not None and self.smoothing not in ("linear", "modified-absolute"):
            raise WenziError(f"{self.smoothing} fits nothing on held-out text; leave that out")
        if len(self.cutoffs) >= self.order or [0, *self.cutoffs] != sorted([0, *self.cutoffs]):
            raise WenziError(f"expected at most {self.order - 1} cut-offs, from the bigrams up, that never fall")
        if self.fit == "powell" and self.smoothing not in _FITTED:
            raise WenziError(f"{self.smoothing} has no weights to fit; leave that out")
        if self.fit not in ("em", "powell"):
            raise WenziError(f"no such way to fit: {self.fit!r}; choose em or powell")
        if self.constant is not None and self.smoothing not in ("add-delta", "floor", "absolute", "stupid"):
            raise WenziError(f"{self.smoothing} has no constant; leave it out")
        if self.constant is not None and not 0 < self.constant < (np.inf if self.smoothing == "add-delta" else 1):
            raise WenziError(f"{self.constant} is no constant for {self.smoothing}; choose one between 0 and 1")


def read_words(text: Text, characters: bool) -> list[str]:
    """A vocabulary: spaced words, or a word a line with a tab and its count."""
    lines = (line for block in text.blocks() for line in block.tobytes().splitlines())
    cutter = Vocabulary.of([], characters)
    words = [word for line in lines for word in cutter.cut(_COUNT.sub(b"", line))]
    if not words:
        raise WenziError(f"{text.name}: holds no word; give a vocabulary with white space between its words")
    return words


def read(text: Text, settings: Settings) -> tuple[Vocabulary, Array]:
    vocabulary, tokens = number(text.blocks(), settings)
    require_training(len(tokens) > 0, text, settings)
    return vocabulary, tokens


def number(blocks: Iterable[Array], settings: Settings) -> tuple[Vocabulary, Array]:
    """The vocabulary, and the sentences to train on."""
    if settings.words is None:
        vocabulary, tokens = number_words(blocks, settings.characters)
    else:
        vocabulary = Vocabulary.of(settings.words, settings.characters)
        tokens = look_up_words(blocks, vocabulary)
    if settings.closed:
        tokens = select(tokens, np.diff(np.cumsum(tokens == UNK)[tokens == EOS], prepend=0) == 0)
    return vocabulary, tokens


def require_training(found: bool, text: Text, settings: Settings) -> None:
    if settings.closed and not found:
        raise WenziError(f"{text.name}: holds no sentence within the closed vocabulary; widen it")
    require_sentences(found, text)


def train(text: Text, settings: Settings) -> BackoffModel:
    vocabulary, tokens = read(text, settings)
    counts = counted(vocabulary, tokens, settings)
    tokens = tokens if settings.smoothing in _FITTED else tokens[:0].copy()  # frees the text
    return estimate(counts, tokens, settings)


def counted(vocabulary: Vocabulary, tokens: Array, settings: Settings) -> Counts:
    return replace(count(vocabulary, [Source(tokens)], settings.order), closed=settings.closed)


def estimate(counts: Counts, tokens: Array, settings: Settings) -> BackoffModel:
    model = interpolate(counts, _smooth(counts, tokens, settings))
    return cut_off(model, counts, settings.cutoffs) if any(settings.cutoffs) else model


def _smooth(counts: Counts, tokens: Array, settings: Settings) -> list[Shares]:
    constant, fit = settings.constant, linear.fit_by_em if settings.fit == "em" else linear.fit_by_powell
    smoothers = {
        "maximum-likelihood": lambda: flat.maximum_likelihood(counts),
        "add-one": lambda: flat.add_delta(counts, 1.0),
        "add-delta": lambda: flat.add_delta(counts, constant or 0.01),
        "floor": lambda: flat.floor_clipping(counts, constant or 0.5 / counts.outcomes),
        "good-turing": lambda: flat.good_turing(counts),
        "katz": lambda: backoff.katz(counts),
        "linear": lambda: linear.linear(counts, fit(_held_out(counts, tokens, settings))),
        "deleted": lambda: linear.linear(counts, fit(events_of(counts, _sample(tokens, 1)[0]).deleted())),
        "absolute": lambda: backoff.absolute(counts, constant),
        "modified-absolute": lambda: backoff.modified_absolute(counts, _held_out(counts, tokens, settings)),
        "kneser-ney": lambda: kneser_ney.kneser_ney(counts, estimator=kneser_ney.single_discount),
        "modified-kneser-ney": lambda: kneser_ney.kneser_ney(counts),
        "stupid": lambda: backoff.stupid(counts, constant or 0.4),
    }
    return smoothers[settings.smoothing]()


def _held_out(counts: Counts, tokens: Array, settings: Settings) -> Events:
    if settings.held_out is not None:
        return events_of(counts, _sample(read_known(settings.held_out, counts.vocabulary), 1)[0])
    held, chosen = _sample(tokens, 10)
    return events_of(counts if chosen.all() else counted(counts.vocabulary, select(tokens, ~chosen), settings), held)


def _sample(tokens: Array, least_stride: int) -> tuple[Array, Array]:
    """Evenly spaced sentences, and which they are."""
    chosen = np.arange(np.count_nonzero(tokens == EOS)) % max(least_stride, len(tokens) // _FITTING_WORDS) == 0
    return select(tokens, chosen), chosen
