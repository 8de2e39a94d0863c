"""A log-bilinear language model, whose word vectors rescore the best paths of the n-gram search.

Each word has one vector as a neighbour of others, and one of its own. A word's history is a sum of neighbours' vectors,
weighted by their place: the last word, the one before, and a bag of earlier ones. The product of the history with the
word's own vector estimates how much likelier the word is there than anywhere. Words that are used alike get like
vectors, so this judges pairs that no n-gram holds.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, single, unordered, widen
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.storage import arrayfile

FORMAT = arrayfile.Format("word vectors", 1)
BAG = 2  # This many of the last words have places of their own, and the place after theirs is the bag's.
STRETCH = 32  # The bag grows for this many words, and is then filled afresh.
TOPIC = 12  # A fresh bag reaches this many words back.

# Vectors are stored as bytes. The first two fields are the scales of a word's two vectors.
WORD = np.dtype([("neighbour", "<f4"), ("own", "<f4"), ("bias", "<f4")])


class Vectors(NamedTuple):
    """The parameters of the model."""

    neighbours: Array  # Each word's vector as a neighbour.
    owns: Array  # Each word's own vector.
    words: Array  # A `WORD` for each word.
    gains: Array  # A weight for each place and dimension. The nearest place comes first, and the bag last.
    share: Array  # One number, which is how much of the n-gram model's score the vectors replace.

    def arrays(self) -> dict[str, Array]:
        """The flat arrays that a file holds."""
        fields = self._replace(words=self.words.view("<f4"))._asdict()
        return {name: array.ravel() for name, array in fields.items()}

    @classmethod
    def of(cls, arrays: dict[str, Array]) -> Vectors:
        """The model whose flat arrays these are."""
        words = arrays["words"].view(WORD)
        places = BAG + 1
        dimensions = len(arrays["gains"]) // places
        return cls(
            neighbours=arrays["neighbours"].reshape(len(words), dimensions),
            owns=arrays["owns"].reshape(len(words), dimensions),
            words=words,
            gains=arrays["gains"].reshape(places, dimensions),
            share=arrays["share"],
        )

    @classmethod
    def none(cls) -> Vectors:
        """A model of no words. Its arrays have the types of those from a file, so one compiled kernel serves both."""
        dtypes = {"neighbours": "i1", "owns": "i1", "words": "<f4", "gains": "<f4", "share": "<f4"}
        return cls.of({name: np.frombuffer(b"", dtype) for name, dtype in dtypes.items()})

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self)


@inline
def score_words(vectors: Vectors, tokens: Array, first: int, scratch: Array) -> float:
    """The total score of the tokens from `first` on.

    A </s> stands at the start of the tokens and between their clauses. `scratch` has room for two vectors.
    """
    bag, history = scratch[0], scratch[1]
    bag_size = 0
    total = 0.0
    for place in range(first, len(tokens)):
        newest = max(place - BAG - 1, 0)  # The word here has just become too far back for a place of its own.
        if (place - first) % STRETCH == 0:
            bag_size = fill_bag(vectors, tokens[max(place - TOPIC, 0) : newest], bag)
        bag_size += add_to_bag(vectors, tokens[newest], bag)
        recall(vectors, tokens, place, bag, bag_size, history)
        total += score_in(vectors, tokens[place], history)
    return total


@inline
def fill_bag(vectors: Vectors, tokens: Array, bag: Array) -> int:
    """Set `bag` to the sum of some words' vectors, and return how many words it holds."""
    clear(bag)
    size = 0
    for word in tokens:
        size += add_to_bag(vectors, word, bag)
    return size


@inline
def add_to_bag(vectors: Vectors, word: int, bag: Array) -> int:
    """Add a word unless it is a reserved one, and return how many words were added."""
    if word <= EOS:
        return 0
    add_scaled(bag, vectors.neighbours[word], vectors.words[word].neighbour)
    return 1


@inline
def share_of(size: int) -> float:
    """The weight of a bag of so many words."""
    return single(1 / np.sqrt(max(size, 1)))


@inline
def neighbour_of(tokens: Array, place: int, distance: int) -> int:
    """The word before `place`, with `distance` words between. Before the start of the clause there is only <s>."""
    if distance > 0 and tokens[place - 1] == EOS:
        return BOS
    return widen(tokens[place - 1 - distance])


@unordered
def recall(vectors: Vectors, tokens: Array, place: int, bag: Array, size: int, history: Array) -> None:
    """Set `history` to the history of the word at `place`, given the bag of `size` earlier words."""
    gains = vectors.gains[BAG]
    share = share_of(size)
    for dimension in range(len(history)):
        history[dimension] = gains[dimension] * share * bag[dimension]
    for distance in range(BAG):
        word = neighbour_of(tokens, place, distance)
        row = vectors.neighbours[word]
        scale = vectors.words[word].neighbour
        gains = vectors.gains[distance]
        for dimension in range(len(history)):
            history[dimension] += gains[dimension] * scale * single(row[dimension])


@unordered
def score_in(vectors: Vectors, word: int, history: Array) -> float:
    """The score of a word after a history."""
    row = vectors.owns[word]
    product = single(0)
    for dimension in range(len(row)):
        product += history[dimension] * single(row[dimension])
    return vectors.words[word].own * product + vectors.words[word].bias  # type: ignore[no-any-return]


@inline
def clear(row: Array) -> None:
    for dimension in range(len(row)):
        row[dimension] = 0


@unordered
def add_scaled(total: Array, row: Array, scale: float) -> None:
    for dimension in range(len(total)):
        total[dimension] += scale * single(row[dimension])
