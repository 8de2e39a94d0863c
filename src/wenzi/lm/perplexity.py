"""The perplexity of a text: 10 to the power of minus its mean log10 probability."""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.parallel import in_threads
from wenzi.lm.batch import score_tokens
from wenzi.lm.corpus import Text, sentences
from wenzi.lm.spelling import Speller
from wenzi.lm.stored import Stored
from wenzi.lm.tokens import split
from wenzi.lm.vocabulary import EOS, UNK


class Perplexity(NamedTuple):
    """The end of a sentence counts as a word, and as a character. Spaces do not count."""

    sentences: int
    words: int
    characters: int
    unknown: int  # how many words the model lacks
    logprob: float
    unknown_logprob: float  # their part of that
    spelling_logprob: float  # of spelling them, which is no part of that

    @property
    def per_word(self) -> float:
        return float(10 ** (-self.logprob / self.words))

    @property
    def per_known_word(self) -> float:
        return float(10 ** ((self.unknown_logprob - self.logprob) / (self.words - self.unknown)))

    @property
    def per_character(self) -> float:
        """Unknown words must be spelled, so that models with different vocabularies can be compared."""
        return float(10 ** (-(self.logprob + self.spelling_logprob) / self.characters))


def measure(model: Stored, text: Text) -> Perplexity:
    table, speller = model.vocabulary.table, Speller(model.vocabulary)

    def measure_block(block: Array) -> Array:
        words = split(block, model.vocabulary.characters)
        tokens = sentences(table, words, False)
        scores, unknown = score_tokens(model.trie, tokens).astype(np.float64), tokens == UNK
        ends, markers = np.count_nonzero(tokens == EOS), block.tobytes()
        spelled = np.count_nonzero((block > 32) & (block & 0xC0 != 0x80))
        if not model.vocabulary.characters:
            spelled -= 3 * markers.count(b"<s>") + 4 * markers.count(b"</s>")
        counts = [ends, len(tokens) - ends, spelled + ends, unknown.sum()]
        return np.array([*counts, scores.sum(), scores[unknown].sum(), speller.logprob(block, words)])

    totals = sum(in_threads(measure_block, text.blocks()), np.zeros(len(Perplexity._fields))).tolist()
    if not totals[0]:
        raise WenziError(f"{text.name}: no sentence to measure; give one a line")
    return Perplexity._make([*map(int, totals[:4]), *totals[4:]])
