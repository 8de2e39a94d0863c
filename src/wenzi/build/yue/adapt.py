"""Adapts a Cantonese conversion model to a user's documents. Its lexicon stays as it is."""

import numpy as np

from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.build.job import Job
from wenzi.build.progress import step
from wenzi.build.yue.steps import clean
from wenzi.build.zh.segmenting import SYMBOLS
from wenzi.lexicon.table import Lexicon
from wenzi.lm import domain
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.vocabulary import mark_sentences


def adapt(job: Job, general: BackoffModel, lexicon: Lexicon) -> BackoffModel:
    text, vocabulary = "".join(clean(job).values()), general.vocabulary
    with step(job.track, "Adapting"):
        symbols, entries = {word: symbol for symbol, word in SYMBOLS.items()}, lexicon.all_entries()
        texts = [entry.text or symbols[entry.reading[0]] for entry in entries]
        words, costs = lexicon.entries.words, lexicon.entries.costs
        cut = Segmenter.of_words(texts, 10.0 ** (general.logprobs[0][words] - costs).astype(float)).number(text)
        tokens = mark_sentences(np.where(cut == UNKNOWN, vocabulary.find("<character>"), words[cut]))
        return domain.adapt(general, *vocabulary.used_by(tokens), domain.MOST_OWN_WEIGHT).model
