"""A packed language model, and its binary file."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi import arrayfile
from wenzi.lm.trie import LAYOUT, Trie
from wenzi.lm.vocabulary import Vocabulary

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
        """Returns the file's checksum. A trait of the model is an empty array of that name."""
        arrays = self.trie._replace(layout=self.trie.layout.view("<i8"))._asdict()
        traits = {"characters": self.vocabulary.characters, "unnormalised": not self.normalised}
        arrays |= {trait: np.empty(0, np.uint8) for trait, held in traits.items() if held}
        return arrayfile.write(path, FORMAT, {"vocabulary": self.vocabulary.data, **arrays})

    @classmethod
    def of(cls, contents: arrayfile.Contents) -> "Stored":
        arrays = contents.arrays
        trie = Trie(arrays["layout"].view(LAYOUT), arrays["bits"], arrays["blocks"], arrays["codebook"])
        return cls(Vocabulary(arrays["vocabulary"], "characters" in arrays), trie, "unnormalised" not in arrays)
