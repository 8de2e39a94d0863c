"""A language model as it is kept in memory and in its binary file: a vocabulary and a packed trie."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.trie import LAYOUT, Trie
from wenzi.lm.vocabulary import Vocabulary
from wenzi.storage import arrayfile

FORMAT = arrayfile.Format("language model", 1)


class Stored(NamedTuple):
    """The data of one model, which the functions of `query` score."""

    vocabulary: Vocabulary
    trie: Trie
    normalised: bool = True  # Whether its scores are probabilities.

    @property
    def order(self) -> int:
        return len(self.trie.layout)

    @property
    def sizes(self) -> list[int]:
        """How many n-grams there are of each order."""
        return [int(size) for size in self.trie.layout["size"]]

    @property
    def nbytes(self) -> int:
        return self.vocabulary.data.nbytes + sum(array.nbytes for array in self.trie)

    def save(self, path: Path) -> int:
        """Write the file, and return its checksum."""
        return arrayfile.write(path, FORMAT, self.arrays())

    def arrays(self) -> dict[str, Array]:
        """The arrays that the file holds."""
        arrays = {"vocabulary": self.vocabulary.data, **_arrays_of(self.trie)}
        # A flag is stored as an empty array of that name.
        if self.vocabulary.characters:
            arrays["characters"] = np.empty(0, np.uint8)
        if not self.normalised:
            arrays["unnormalised"] = np.empty(0, np.uint8)
        return arrays

    @classmethod
    def of(cls, contents: arrayfile.Contents) -> Stored:
        """The model in a file that `save` wrote."""
        arrays = contents.arrays
        vocabulary = Vocabulary(arrays["vocabulary"], characters="characters" in arrays)
        return cls(vocabulary, _trie_of(arrays), normalised="unnormalised" not in arrays)


def tries_to_arrays(tries: Mapping[str, Trie]) -> dict[str, Array]:
    """The arrays of some named tries, for a file that holds them among other arrays."""
    return {f"trie:{name}:{part}": array for name, trie in tries.items() for part, array in _arrays_of(trie).items()}


def tries_of(arrays: Mapping[str, Array]) -> dict[str, Trie]:
    """The tries that `tries_to_arrays` put among some arrays."""
    trie_arrays = arrayfile.within("trie", arrays)
    names = {key.partition(":")[0] for key in trie_arrays}
    return {name: _trie_of(arrayfile.within(name, trie_arrays)) for name in names}


def _arrays_of(trie: Trie) -> dict[str, Array]:
    return trie._replace(layout=trie.layout.view("<i8"))._asdict()


def _trie_of(arrays: Mapping[str, Array]) -> Trie:
    return Trie(arrays["layout"].view(LAYOUT), arrays["bits"], arrays["blocks"], arrays["codebook"])
