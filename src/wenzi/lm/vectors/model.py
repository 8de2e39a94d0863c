"""Each word has a vector as a neighbour, and one as itself.

A word's history is a sum of neighbours' vectors, weighed by their place: the last word, the one before, and a bag of
earlier ones. Its product with the word's own vector estimates how much likelier that is there than anywhere. Words that
are used alike get like vectors, so this judges pairs that no n-gram holds.
"""

from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, single, unordered, widen
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.storage import arrayfile

FORMAT = arrayfile.Format("word vectors", 1)
BAG = 2  # how many words have places of their own
TOPIC = 12  # words before a stretch that are in its bag
STRETCH = 32  # the most words that share a bag
WORD = np.dtype([("neighbour", "<f4"), ("own", "<f4"), ("bias", "<f4")])  # the first two scale its vectors


class Vectors(NamedTuple):
    neighbours: Array  # a row for each word
    owns: Array
    words: Array  # a WORD for each
    gains: Array  # a row for each place, from the nearest, and for the bag
    share: Array  # one number: how much of an n-gram model's score these take the place of

    def arrays(self) -> dict[str, Array]:
        return {name: array.ravel() for name, array in self._replace(words=self.words.view("<f4"))._asdict().items()}

    @classmethod
    def of(cls, arrays: dict[str, Array]) -> "Vectors":
        words, gains = arrays["words"].view(WORD), arrays["gains"].reshape(BAG + 1, len(arrays["gains"]) // (BAG + 1))
        shape = len(words), gains.shape[1]
        return cls(arrays["neighbours"].reshape(shape), arrays["owns"].reshape(shape), words, gains, arrays["share"])

    @classmethod
    def none(cls) -> "Vectors":
        """Of the same types as those from a file, so that one compiled kernel serves both."""
        kinds = {"neighbours": "i1", "owns": "i1", "words": "<f4", "gains": "<f4", "share": "<f4"}
        return cls.of({name: np.frombuffer(b"", kind) for name, kind in kinds.items()})

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self)


@inline
def score_words(vectors: Vectors, tokens: Array, first: int, scratch: Array) -> float:
    """The sum for those from `first` on. A </s> stands at the start and between clauses. `scratch` has two rows."""
    size, total = 0, 0.0
    for place in range(first, len(tokens)):
        if (place - first) % STRETCH == 0:
            size = fill_bag(vectors, tokens[max(place - TOPIC, 0) : max(place - BAG - 1, 0)], scratch[0])
        size += add_to_bag(vectors, tokens[max(place - BAG - 1, 0)], scratch[0])
        recall(vectors, tokens, place, scratch[0], size, scratch[1])
        total += score_in(vectors, tokens[place], scratch[1])
    return total


@inline
def fill_bag(vectors: Vectors, tokens: Array, bag: Array) -> int:
    size = 0
    clear(bag)
    for word in tokens:
        size += add_to_bag(vectors, word, bag)
    return size


@inline
def add_to_bag(vectors: Vectors, word: int, bag: Array) -> int:
    if word > EOS:
        add_scaled(bag, vectors.neighbours[word], vectors.words[word].neighbour)
    return int(word > EOS)


@inline
def share_of(size: int) -> float:
    """With which a bag of so many words counts."""
    return single(1 / np.sqrt(max(size, 1)))


@inline
def neighbour_of(tokens: Array, place: int, distance: int) -> int:
    """Before the start of its clause there is <s>."""
    return BOS if distance and tokens[place - 1] == EOS else widen(tokens[place - 1 - distance])


@unordered
def recall(vectors: Vectors, tokens: Array, place: int, bag: Array, size: int, history: Array) -> None:
    gains, share = vectors.gains[BAG], share_of(size)
    for dimension in range(len(history)):
        history[dimension] = gains[dimension] * share * bag[dimension]
    for distance in range(BAG):
        word = neighbour_of(tokens, place, distance)
        row, scale, gains = vectors.neighbours[word], vectors.words[word].neighbour, vectors.gains[distance]
        for dimension in range(len(history)):
            history[dimension] += gains[dimension] * scale * single(row[dimension])


@unordered
def score_in(vectors: Vectors, word: int, history: Array) -> float:
    row, product = vectors.owns[word], single(0)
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
