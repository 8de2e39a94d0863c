"""The steps of a build, in order."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from wenzi import bundle
from wenzi.build.adapt import adapt_to
from wenzi.build.checkpoints import Checkpoints, digest
from wenzi.build.progress import Track, quietly, step
from wenzi.build.recipe import Recipe
from wenzi.build.train import fit, smooth
from wenzi.build.words import choose_words
from wenzi.build.zh import references
from wenzi.build.zh.clean import Cleaner
from wenzi.build.zh.dictionary import assemble
from wenzi.build.zh.word_list import read_word_lists
from wenzi.compiled import Array
from wenzi.errors import WenziError
from wenzi.lm.counts import Source, count
from wenzi.lm.pruning import likelihoods_of
from wenzi.lm.stored import Stored
from wenzi.lm.unpack import unpack
from wenzi.lm.vocabulary import Vocabulary
from wenzi.parallel import Spread, in_threads

UNFINISHED = ".unfinished"
MAX_CHARACTERS = 2_000_000_000


def build(
    files: Sequence[Path],
    word_lists: Sequence[Path],
    recipe: Recipe,
    folder: Path,
    track: Track = quietly,
    spread: Spread = in_threads,
) -> Stored:
    """Make a Chinese model in `folder`. The same inputs give the same bytes."""
    known = references.load()
    listed = read_word_lists(word_lists, known.syllables)
    digests = {path: digest(path) for path in [*files, *word_lists]}
    checkpoints = Checkpoints(folder / UNFINISHED)
    texts = _clean(files, digests, Cleaner(known.standard, recipe.replace), recipe, checkpoints, track)

    inputs = ([(digests[path], recipe.weight_of(path)) for path in digests], recipe.replace, recipe.vocabulary)
    words = checkpoints.recall(
        inputs, lambda: choose_words(assemble(known, listed), texts, recipe.vocabulary, track, spread)
    )
    lexicon = {name.removeprefix("lexicon "): array for name, array in words.items() if name.startswith("lexicon ")}
    sources = [Source(words[f"tokens {weight}"], weight) for weight in texts]

    with step(track, "Counting"):
        counts = count(Vocabulary(words["vocabulary"]), sources, recipe.order)
    with step(track, "Smoothing, pruning"):
        model = fit(smooth(counts, words["prior"], recipe), counts.frequencies, lexicon, recipe)
    return _finish(model, lexicon, checkpoints, folder)


def adapt(files: Sequence[Path], base: Path, recipe: Recipe, folder: Path, track: Track = quietly) -> Stored:
    """Make a model in `folder` from the one in `base` and some documents."""
    loaded = bundle.load(base, "zh")
    general, lexicon = unpack(loaded.language_model), {name: array.copy() for name, array in loaded.table.items()}
    digests, checkpoints = {path: digest(path) for path in files}, Checkpoints(folder / UNFINISHED)
    texts = _clean(files, digests, Cleaner(references.standard(), recipe.replace), recipe, checkpoints, track)
    with step(track, "Adapting"):
        mixed = adapt_to(general, "".join(texts.values()))
    with step(track, "Pruning"):
        model = fit(mixed, likelihoods_of(mixed), lexicon, recipe)
    return _finish(model, lexicon, checkpoints, folder)


def _finish(model: Stored, lexicon: dict[str, Array], checkpoints: Checkpoints, folder: Path) -> Stored:
    for path in bundle.save(checkpoints.folder, "zh", model, lexicon):
        path.replace(folder / path.name)
    shutil.rmtree(checkpoints.folder)
    return model


def _clean(
    files: Sequence[Path], digests: dict[Path, str], cleaner: Cleaner, recipe: Recipe, saved: Checkpoints, track: Track
) -> dict[float, str]:
    """The clauses of all files, joined by weight."""

    def clean(path: Path) -> dict[str, Array]:
        return {"text": np.frombuffer(cleaner.clean(path).encode(), np.uint8)}

    parts, size = defaultdict(list), 0
    for path in track(files, "Cleaning"):
        text = saved.recall((digests[path], recipe.replace), partial(clean, path))["text"].tobytes().decode()
        size += len(text)
        if size > MAX_CHARACTERS:
            raise WenziError(f"{path}: takes the text past the limit of {MAX_CHARACTERS:,} characters; use less")
        if text:
            parts[float(recipe.weight_of(path))].append(text)
    if not parts:
        raise WenziError(
            f"{files[0]}{' and the other files' * (len(files) > 1)}: no Chinese text; name files with some"
        )
    return {weight: "".join(texts) for weight, texts in sorted(parts.items())}
