"""Queries on a language model: the interface of the `kenlm` module, and a few calls more."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, entry_point
from wenzi.core.compiled.held import Held, hold
from wenzi.core.errors import WenziError
from wenzi.core.parallel import as_they_come, in_threads
from wenzi.lm.batch import score_tokens, sentence_totals
from wenzi.lm.config import Config
from wenzi.lm.corpus import Text, TextLike, sentences
from wenzi.lm.formats import load_stored
from wenzi.lm.perplexity import Perplexity, measure
from wenzi.lm.predict import next_probabilities, sample
from wenzi.lm.sentence import Scorer, follow, step, total
from wenzi.lm.stored import Stored
from wenzi.lm.tokens import split
from wenzi.lm.trie import MISSING
from wenzi.lm.vocabulary import BOS, EOS, UNK
from wenzi.text.files import STDIN


@dataclass(unsafe_hash=True, order=True, slots=True)
class State:
    """What a model remembers of the words so far. Equal states score all that follows alike."""

    ngrams: tuple[int, ...] = ()


class FullScore(NamedTuple):
    log_prob: float
    ngram_length: int  # of the longest n-gram that ends in the word
    oov: bool


class Model:
    """An n-gram model, from a binary or an ARPA file. All scores are log10. Threads may share a model."""

    def __init__(
        self,
        path: str | bytes | os.PathLike[str] | Stored,
        config: Config | None = None,
        *,
        encoding: str | None = None,
    ) -> None:
        """`config` changes nothing. The attribute `path` is empty for a model that has no file."""
        if isinstance(path, Stored):
            self.path, self.stored = b"", path
        else:
            file = Path(os.fsdecode(path))
            self.path, self.stored = os.fsencode(file.absolute()), load_stored(file, encoding)
        self.vocabulary, self._trie, _ = self.stored
        self.order = self.stored.order
        self._nothing = (MISSING,) * max(self.order - 1, 1)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process makes its own compiled form."""
        return type(self), (self.stored,), {"path": self.path}

    @cached_property
    def _scorer(self) -> Held[Scorer]:
        return hold(Scorer(self._trie, self.vocabulary.table, self.vocabulary.characters))

    @cached_property
    def _total(self) -> Callable[..., float]:
        return entry_point(total, self._scorer, b"", True, True)

    @cached_property
    def _step(self) -> Callable[..., tuple[float, tuple[int, ...]]]:
        return entry_point(step, self._scorer, self._nothing, UNK)

    def __contains__(self, word: str | bytes) -> bool:
        return self._number(word) != UNK

    def score(self, sentence: str | bytes, bos: bool = True, eos: bool = True) -> float:
        """The score of spaced words, by default as a whole sentence."""
        return self._total(self._scorer, _utf8(sentence), bos, eos)

    def full_scores(self, sentence: str | bytes, bos: bool = True, eos: bool = True) -> Iterator[FullScore]:
        """The score of each word, and of the sentence's end if `eos`."""
        words = [*map(self._number, self.vocabulary.cut(_utf8(sentence))), *[EOS] * eos]
        return iter(self._follow(self._start(bos), words))

    def perplexity(self, sentence: str | bytes) -> float:
        """Of one sentence, whose end counts as a word."""
        self._require_probabilities()
        return float(10 ** (-self.score(sentence) / (len(self.vocabulary.cut(_utf8(sentence))) + 1)))

    def score_many(self, text: TextLike) -> Array:
        """The score of each of some lines, or of each line of a file, found on all cores."""
        return np.concatenate([np.empty(0), *self.score_blocks(Text.of(text))])

    def score_blocks(self, text: Text) -> Iterator[Array]:
        """`score_many` a part at a time, as the text is read."""
        table = self.vocabulary.table

        def score_block(block: Array) -> Array:
            tokens = sentences(table, split(block, self.vocabulary.characters), True)
            return sentence_totals(tokens, score_tokens(self._trie, tokens))

        return (as_they_come if STDIN in text.files else in_threads)(score_block, text.blocks())

    def evaluate(self, text: TextLike) -> Perplexity:
        """The perplexity of some lines, or of a file. Blank lines are passed over."""
        self._require_probabilities()
        return measure(self.stored, Text.of(text))

    def predict(self, before: str = "", n: int = 10) -> list[tuple[str, float]]:
        """The `n` likeliest words after the start of a sentence, with their scores. </s> may be one."""
        probabilities = next_probabilities(self._trie, self._state_after(before))
        best = np.argsort(-probabilities, kind="stable")[: max(min(n, np.count_nonzero(probabilities)), 0)]
        return [(self.vocabulary.words[word], float(np.log10(probabilities[word]))) for word in best]

    def generate(self, before: str = "", words: int = 50, seed: int | np.random.Generator | None = None) -> list[str]:
        """Random words that carry on from the start of a sentence, until it ends or there are `words` of them."""
        drawn = sample(self._trie, self._state_after(before), words, np.random.default_rng(seed))
        return [self.vocabulary.words[word] for word in drawn]

    def BeginSentenceWrite(self, state: State) -> None:  # noqa: N802
        state.ngrams = tuple(self._start(True).tolist())

    def NullContextWrite(self, state: State) -> None:  # noqa: N802
        state.ngrams = self._nothing

    def BaseScore(self, in_state: State, word: str | bytes, out_state: State) -> float:  # noqa: N802
        """The score of one word after `in_state`. The state after it is written to `out_state`."""
        number = self.vocabulary.numbers.get(word) or self._number(word)  # type: ignore[arg-type]
        ngrams = in_state.ngrams or self._nothing
        if len(ngrams) == len(self._nothing):
            score, after = self._step(self._scorer, ngrams, number)
            if not isnan(score):
                out_state.ngrams = after
                return score
        raise WenziError("this state is from another model; start with BeginSentenceWrite or NullContextWrite")

    def BaseFullScore(self, in_state: State, word: str | bytes, out_state: State) -> FullScore:  # noqa: N802
        before = np.array(in_state.ngrams or self._nothing)
        self.BaseScore(in_state, word, out_state)
        return self._follow(before, [self._number(word)])[0]

    def _number(self, word: str | bytes) -> int:
        return self.vocabulary.numbers.get(word if isinstance(word, str) else word.decode(errors="replace"), UNK)

    def _start(self, bos: bool) -> Array:
        return np.array((BOS, *self._nothing[1:]) if bos else self._nothing)

    def _follow(self, state: Array, words: list[int]) -> list[FullScore]:
        steps = follow(self._trie, state, np.array(words, np.int64))
        return [FullScore(score, length, word == UNK) for (score, length), word in zip(steps, words, strict=True)]

    def _state_after(self, before: str) -> Array:
        state = self._start(True)
        self._follow(state, list(map(self._number, self.vocabulary.cut(_utf8(before)))))
        return state

    def _require_probabilities(self) -> None:
        if not self.stored.normalised:
            raise WenziError("stupid back-off gives scores, which have no perplexity; train with another smoothing")


def _utf8(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else str.encode(text, errors="surrogateescape")
