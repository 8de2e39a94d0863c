"""A translation model, and its folder. All costs are minus weighted log10 scores."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.lm.stored import tries_of, tries_to_arrays
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import Vocabulary
from wenzi.storage import arrayfile

FORMAT, FILE = arrayfile.Format("translation model", 1), "translation.bin"
COPIED, FIRST_GAP, SECOND_GAP, NUMERAL = range(4)  # in the Chinese side of a rule. The first and the last are copied.


class Rules(NamedTuple):
    """The Chinese for each pattern, cheapest first."""

    bounds: Array  # of each pattern's rules
    costs: Array
    word_bounds: Array  # of each rule's words
    words: Array

    def side(self, rule: int) -> list[int]:
        return list(self.words[self.word_bounds[rule] : self.word_bounds[rule + 1]].tolist())


class Model(NamedTuple):
    codes: Array  # of each English pattern
    costs: Array  # of finding it to be a phrase
    rules: Rules
    vocabulary: Vocabulary
    trie: Trie  # a trigram of the Chinese side of the training text, with its punctuation
    weights: Array  # of that and of the conversion model's n-grams
    names: set[str]  # words that keep their capital at the start of a sentence

    def save(self, folder: Path) -> None:
        rules = self.rules
        arrays = {"codes": self.codes, "vocabulary": self.vocabulary.data, "weights": self.weights}
        arrays |= {"names": np.frombuffer(" ".join(sorted(self.names)).encode(), np.uint8)}
        arrays |= {"costs": self.costs.astype("f2"), "rule costs": rules.costs.astype("f2"), "words": rules.words}
        arrays |= {"rules": np.diff(rules.bounds).astype("u1"), "lengths": np.diff(rules.word_bounds).astype("u1")}
        arrayfile.write(folder / FILE, FORMAT, arrays | tries_to_arrays({"own": self.trie}))

    @classmethod
    def load(cls, folder: Path) -> Model:
        if not (folder / FILE).is_file():
            raise WenziError(f"{folder}: lacks {FILE}; name a folder from `wenzi translate train`")
        arrays = arrayfile.read(folder / FILE, FORMAT).arrays
        bounds, word_bounds = (np.append(0, np.cumsum(arrays[name], dtype=np.int64)) for name in ("rules", "lengths"))
        rules = Rules(bounds, arrays["rule costs"].astype(float), word_bounds, arrays["words"].copy())
        names = set(arrays["names"].tobytes().decode().split())
        rest = Vocabulary(arrays["vocabulary"]), tries_of(arrays)["own"], arrays["weights"].copy()
        return cls(arrays["codes"].copy(), arrays["costs"].astype(float), rules, *rest, names)
