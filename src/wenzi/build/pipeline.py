"""The steps of a build, in order."""

import shutil
from importlib import import_module
from pathlib import Path

from wenzi.build.arrays import lexicon_of, sources_of
from wenzi.build.job import Job
from wenzi.build.progress import step
from wenzi.build.train import fit, smooth, vectors_for
from wenzi.lexicon.table import Lexicon
from wenzi.lm.counts import count
from wenzi.lm.pruning import likelihoods_of
from wenzi.lm.stored import Stored
from wenzi.lm.unpack import unpack
from wenzi.lm.vocabulary import Vocabulary
from wenzi.models import bundle


def build(job: Job) -> Stored:
    """Make a model. The same inputs give the same bytes."""
    steps = import_module(f"wenzi.build.{job.lang}.steps")
    if hasattr(steps, "model_for"):  # Such a language trains no language model of its own.
        return _finish(job, steps.model_for(job))
    words = steps.words_for(job)
    sources, lexicon = sources_of(words), lexicon_of(words)
    with step(job.track, "Training vectors"):
        vectors = vectors_for(sources, words["prior"], lexicon, job.recipe)
    with step(job.track, "Counting"):
        counts = count(Vocabulary(words["vocabulary"]), sources, job.recipe.order)
    with step(job.track, "Smoothing, pruning"):
        model = fit(smooth(counts, words["prior"], job.recipe), counts.frequencies, lexicon, job.recipe, vectors.nbytes)
    return _finish(job, bundle.Bundle(model, lexicon, vectors))


def adapt(job: Job, base: Path) -> Stored:
    """Make a model from the one in `base` and some documents."""
    loaded = bundle.load(base, job.lang)
    general, lexicon = unpack(loaded.language_model), {name: array.copy() for name, array in loaded.table.items()}
    mixed = import_module(f"wenzi.build.{job.lang}.adapt").adapt(job, general, Lexicon.of(lexicon))
    with step(job.track, "Pruning"):
        model = fit(mixed, likelihoods_of(mixed), lexicon, job.recipe, loaded.vectors.nbytes)
    traditional = {name: array.copy() for name, array in loaded.traditional.items()}
    return _finish(job, bundle.Bundle(model, lexicon, loaded.vectors, traditional=traditional))


def _finish(job: Job, model: bundle.Bundle) -> Stored:
    bundle.save(job.folder, job.lang, model)
    shutil.rmtree(job.checkpoints.folder)
    return model.language_model
