"""Adapts a Japanese conversion model to a user's documents. Its lexicon stays as it is."""

from wenzi.build.ja.choosing import in_vocabulary
from wenzi.build.ja.steps import analysed_texts
from wenzi.build.job import Job
from wenzi.build.progress import step
from wenzi.lexicon.table import Lexicon
from wenzi.lm import domain
from wenzi.lm.ngrams import BackoffModel


def adapt(job: Job, general: BackoffModel, _lexicon: Lexicon) -> BackoffModel:
    texts = analysed_texts(job)
    with step(job.track, "Adapting"):
        tokens = in_vocabulary(texts, general.vocabulary)
        return domain.adapt(general, *general.vocabulary.used_by(tokens), domain.MOST_OWN_WEIGHT).model
