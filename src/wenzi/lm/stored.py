"""A packed language model, and its binary file."""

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
    vocabulary: Vocabulary
    trie: Trie
    normalised: bool = True  # whether its scores are probabilities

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
        """Returns the file's checksum."""
        return arrayfile.write(path, FORMAT, self.arrays())

    def arrays(self) -> dict[str, Array]:
        """A trait of the model is an empty array of that name."""
        arrays = _arrays_of(self.trie)
        traits = {"characters": self.vocabulary.characters, "unnormalised": not self.normalised}
        arrays |= {trait: np.empty(0, np.uint8) for trait, held in traits.items() if held}
        return {"vocabulary": self.vocabulary.data, **arrays}

    @classmethod
    def of(cls, contents: arrayfile.Contents) -> "Stored":
        arrays = contents.arrays
        return cls(
            Vocabulary(arrays["vocabulary"], "characters" in arrays), _trie_of(arrays), "unnormalised" not in arrays
        )


def tries_to_arrays(tries: Mapping[str, Trie]) -> dict[str, Array]:
    """For a file that holds several among other arrays."""
    return {f"trie:{name}:{part}": array for name, trie in tries.items() for part, array in _arrays_of(trie).items()}


def tries_of(arrays: Mapping[str, Array]) -> dict[str, Trie]:
    own = arrayfile.within("trie", arrays)
    return {name: _trie_of(arrayfile.within(name, own)) for name in {each.partition(":")[0] for each in own}}


def _arrays_of(trie: Trie) -> dict[str, Array]:
    return trie._replace(layout=trie.layout.view("<i8"))._asdict()


def _trie_of(arrays: Mapping[str, Array]) -> Trie:
    return Trie(arrays["layout"].view(LAYOUT), arrays["bits"], arrays["blocks"], arrays["codebook"])
