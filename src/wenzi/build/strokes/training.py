"""Learns to tell characters apart from how each source's templates, distorted, differ from the other's.

Only characters with an even code point are used, so that the others can test it.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import eigh

from wenzi.build.strokes.distortion import Hand, distort
from wenzi.channels.strokes.directions import direction_map
from wenzi.channels.strokes.ink import Ink, Strokes, segments_of
from wenzi.channels.strokes.recogniser import Recogniser
from wenzi.channels.strokes.templates import UNIT, Templates, Weights
from wenzi.core.compiled import Array
from wenzi.learning import maxent
from wenzi.learning.lists import Lists

_DIMENSIONS = 96
_SHRINKAGE = 0.3  # of the mean variance among writers, which is added in every direction


def train(first: Templates, second: Templates, samples: int = 20_000) -> tuple[Templates, Templates, Weights]:
    """Gives each source its sketches."""
    generator, sources = np.random.default_rng(0), (first, second)
    maps = [np.array(list(map(_map, source.drawings()))) for source in sources]
    gaps = [
        _map(drawn) - maps[side][number]
        for side in range(2)
        for number, drawn in written(sources[1 - side], sources[side], samples, generator)
    ]
    weights = _discriminant(np.vstack(maps), np.array(gaps))
    first, second = (
        source._replace(sketches=np.round(UNIT * weights.sketch(own)).clip(-127, 127).astype(np.int8).ravel())
        for source, own in zip(sources, maps, strict=True)
    )
    errors, measures = [], []
    for source, known in ((first, second), (second, first)):
        recogniser = Recogniser(known, weights)
        for number, drawn in written(source, known, samples // 4, generator):
            listed, _, measured = recogniser.measure(Ink.of(drawn))
            errors.append(known.characters[listed[: len(measured)]] != known.characters[number])
            measures.append(measured)
    sizes = np.array(list(map(len, errors)))
    lists = Lists.of_dense(sizes, np.concatenate(errors), np.zeros(sizes.sum()), np.vstack(measures))
    found = maxent.fit(lists, np.zeros(measures[0].shape[1]), strength=0.05).weights
    return first, second, weights._replace(measures=-found / np.log(10))


def written(
    source: Templates, known: Templates, count: int, generator: np.random.Generator
) -> Iterator[tuple[int, list[Array]]]:
    """The number of a known template, and its character from the source in some hand. Simple ones come oftener."""
    numbers = {character: number for number, character in reversed(list(enumerate(known.characters.tolist())))}
    chances = (np.isin(source.characters, known.characters) & (source.characters % 2 == 0)) / (source.strokes + 2.0)
    drawings = source.drawings()
    for own in generator.choice(len(chances), count, p=chances / chances.sum()):
        hand = Hand(generator.uniform(0.6, 1.6), *generator.choice([0, 0, 0, 0.1, 0.2, 0.5], 2))
        yield numbers[source.characters[own]], distort(drawings[own], hand, generator)


def _map(strokes: Strokes) -> Array:
    return direction_map(segments_of(Ink.of(strokes)))


def _discriminant(maps: Array, gaps: Array) -> Weights:
    """Fisher's: the directions in which characters differ most, beside how much writers do."""
    within = gaps.T.astype(float) @ gaps / len(gaps)
    _, vectors = eigh(np.cov(maps.T), within + _SHRINKAGE * within.diagonal().mean() * np.eye(len(within)))
    return Weights(np.ascontiguousarray(vectors[:, -_DIMENSIONS:], np.float32), maps.mean(axis=0), np.empty(0))
