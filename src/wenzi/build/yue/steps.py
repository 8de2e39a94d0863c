"""From Cantonese files to a model."""

import re
from collections import defaultdict

from wenzi.build.job import Job
from wenzi.build.progress import step
from wenzi.build.regional import Regional
from wenzi.build.yue.words import Words, in_hong_kong_forms, read_word_lists, respelled
from wenzi.languages.yue import LANGUAGE
from wenzi.models import bundle
from wenzi.text.clauses import HAN, cut_clauses
from wenzi.text.files import read_lines

_TRUST, _ROUNDS = 0.5, 2


def model_for(job: Job) -> bundle.Bundle:
    """The language model and the vectors are those of the bundled Chinese model."""
    listed, texts = respelled(read_word_lists(job.word_lists, job.encoding), job.recipe), clean(job)
    standard = bundle.load(None, "zh")
    with step(job.track, "Choosing words"):
        regional = Regional(standard, list(Words(standard, listed).entries()), LANGUAGE.tone_count)
        regional.follow_counts(texts, _TRUST)
    for seed in job.track(range(_ROUNDS), "Tuning"):
        regional.tune(LANGUAGE, texts, seed)
    return bundle.Bundle(standard.language_model, regional.arrays(), standard.vectors)


def clean(job: Job) -> dict[float, str]:
    """The clauses of all files, joined by weight."""
    texts = defaultdict[float, str](str)
    for path in job.track(job.files, "Cleaning"):
        text = job.recipe.replaced("\n".join(read_lines(path, job.encoding, job.lang)) + "\n")
        texts[float(job.recipe.weight_of(path))] += cut_clauses(in_hong_kong_forms(text))
    job.require_text(any(re.search(f"[{HAN}]", text) for text in texts.values()), "Cantonese")
    return texts
