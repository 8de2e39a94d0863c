"""From Japanese files to the words of a model."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from wenzi.build.ja import references
from wenzi.build.ja.analysis import Word, analyse
from wenzi.build.ja.choosing import Analysed, choose_words
from wenzi.build.ja.word_list import read_word_lists
from wenzi.build.job import Job
from wenzi.build.progress import step
from wenzi.core.compiled import Array
from wenzi.core.parallel import slices
from wenzi.text.files import read_lines

_LINES = 20_000  # that are analysed as one task


def words_for(job: Job) -> dict[str, Array]:
    listed, texts = read_word_lists(job.word_lists, job.encoding), analysed_texts(job)
    with step(job.track, "Choosing words"):
        return job.recall_words(lambda: choose_words(texts, references.load(), listed, job.recipe.vocabulary))


def analysed_texts(job: Job) -> list[Analysed]:
    texts: list[Analysed] = []
    for path in job.track(job.files, "Analysing"):
        saved = job.checkpoints.recall(("ja", job.digests[path], job.recipe.replace), partial(_analyse_file, job, path))
        texts += [(float(job.recipe.weight_of(path)), words, tokens) for words, tokens in _parts(saved)]
    job.require_text(any(word.text != word.reading for _, words, _ in texts for word in words), "Japanese")
    return texts


def _analyse_file(job: Job, path: Path) -> dict[str, Array]:
    lines = read_lines(path, job.encoding, job.lang)
    lines = list(map(job.recipe.replaced, lines))
    arrays = {}
    for number, (words, tokens) in enumerate(job.spread(analyse, (lines[part] for part in slices(len(lines), _LINES)))):
        arrays[f"words {number}"] = np.frombuffer("\n".join(map("\t".join, words)).encode(), np.uint8)
        arrays[f"tokens {number}"] = tokens
    return arrays


def _parts(arrays: dict[str, Array]) -> Iterator[tuple[list[Word], Array]]:
    for number in range(len(arrays) // 2):
        rows = arrays[f"words {number}"].tobytes().decode().split("\n")
        yield list(map(_word, rows)), arrays[f"tokens {number}"]


@cache
def _word(row: str) -> Word:
    """One object for each, however many parts hold it."""
    return Word(*row.split("\t"))
