"""From Chinese files to the words of a model."""

from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np

from wenzi.build.job import Job
from wenzi.build.zh import references
from wenzi.build.zh.assembling import assemble
from wenzi.build.zh.clean import Cleaner
from wenzi.build.zh.names import Names
from wenzi.build.zh.segmenting import choose_words
from wenzi.build.zh.word_list import read_word_lists
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError

MAX_CHARACTERS = 2_000_000_000


def words_for(job: Job) -> dict[str, Array]:
    known = references.load()
    listed = read_word_lists(job.word_lists, known.syllables, job.encoding)
    texts = clean(job, known.standard)
    names = Names(listed.name_parts)
    return job.recall_words(
        lambda: choose_words(assemble(known, listed), names, texts, job.recipe, job.track, job.spread)
    )


def clean(job: Job, standard: set[str]) -> dict[float, str]:
    """The clauses of all files, joined by weight."""
    cleaner, parts, size = Cleaner(standard, job.recipe.replace), defaultdict(list), 0

    def clean_file(path: Path) -> dict[str, Array]:
        return {"text": np.frombuffer(cleaner.clean(path, job.encoding).encode(), np.uint8)}

    for path in job.track(job.files, "Cleaning"):
        saved = job.checkpoints.recall((job.digests[path], job.recipe.replace), partial(clean_file, path))
        size += len(text := saved["text"].tobytes().decode())
        if size > MAX_CHARACTERS:
            raise WenziError(f"{path}: takes the text past the limit of {MAX_CHARACTERS:,} characters; use less")
        if text:
            parts[float(job.recipe.weight_of(path))].append(text)
    job.require_text(bool(parts), "Chinese")
    return {weight: "".join(texts) for weight, texts in sorted(parts.items())}
