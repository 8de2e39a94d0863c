"""A stored language model: its file, and scores for sentences."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from wenzi import arrayfile
from wenzi.lm.query import score_words
from wenzi.lm.trie import LAYOUT, Trie
from wenzi.lm.vocabulary import Vocabulary

FORMAT = arrayfile.Format("language model", 1)


@dataclass(frozen=True)
class Model:
    """An n-gram model that is ready for queries."""

    vocabulary: Vocabulary
    trie: Trie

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

    def score(self, sentence: str, bos: bool = True, eos: bool = True) -> float:
        """The log10 probability of spaced words, by default as a whole sentence."""
        words = self.vocabulary.encode([sentence.split()])[0 if bos else 1 : None if eos else -1]
        return float(score_words(self.trie, words)[int(bos) :].sum())

    def save(self, path: Path) -> int:
        """Write the model to a file, and return the file's checksum."""
        arrays = self.trie._replace(layout=self.trie.layout.view("<i8"))._asdict()
        return arrayfile.write(path, FORMAT, {"vocabulary": self.vocabulary.data, **arrays})

    @classmethod
    def of(cls, contents: arrayfile.Contents) -> "Model":
        arrays = contents.arrays
        trie = Trie(arrays["layout"].view(LAYOUT), arrays["bits"], arrays["blocks"], arrays["codebook"])
        return cls(Vocabulary(arrays["vocabulary"]), trie)


def load(path: str | PathLike[str]) -> Model:
    """Map a model file."""
    return Model.of(arrayfile.read(Path(path), FORMAT))
