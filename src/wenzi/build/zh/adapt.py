"""Adapts a conversion model to a user's documents. Its lexicon stays as it is."""

import numpy as np

from wenzi.analysis.segmenting.segmenter import UNKNOWN, Segmenter
from wenzi.build.job import Job
from wenzi.build.progress import step
from wenzi.build.zh import references
from wenzi.build.zh.segmenting import SYMBOLS
from wenzi.build.zh.steps import clean
from wenzi.lexicon.table import Lexicon
from wenzi.lm import domain
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.vocabulary import mark_sentences


def adapt(job: Job, general: BackoffModel, _lexicon: Lexicon) -> BackoffModel:
    texts = clean(job, references.standard())
    with step(job.track, "Adapting"):
        return adapt_to(general, "".join(texts.values()))


def adapt_to(general: BackoffModel, text: str) -> BackoffModel:
    """Cleaned text is cut into the model's own words, so a term that it lacks is learned as a sequence of those."""
    symbols = {word: symbol for symbol, word in SYMBOLS.items()}
    texts = [symbols.get(word, "" if word.startswith("<") else word) for word in general.vocabulary.words]
    cut = Segmenter.of_words(texts, 10 ** general.logprobs[0].astype(np.float64)).number(text)
    tokens = mark_sentences(np.where(cut == UNKNOWN, general.vocabulary.find("<character>"), cut))
    return domain.adapt(general, *general.vocabulary.used_by(tokens), domain.MOST_OWN_WEIGHT).model
