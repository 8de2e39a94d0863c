"""The words of a language model, and their numbers."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from wenzi.compiled import Array

RESERVED = ("<unk>", "<s>", "</s>")
UNK, BOS, EOS = range(3)


class Vocabulary:
    """Words in the order of their numbers, kept as UTF-8 with a newline between them until they are asked for."""

    def __init__(self, data: Array) -> None:
        self.data = data

    @classmethod
    def of(cls, words: Iterable[str]) -> "Vocabulary":
        """The reserved words, then each other word in the order of its first appearance."""
        return cls(np.frombuffer("\n".join(dict.fromkeys([*RESERVED, *words])).encode(), np.uint8))

    @cached_property
    def words(self) -> list[str]:
        return self.data.tobytes().decode().split("\n")

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, sentences: Iterable[Sequence[str]]) -> Array:
        """Sentences as one array of word numbers, each between `BOS` and `EOS`."""
        marked = (word for sentence in sentences for word in ("<s>", *sentence, "</s>"))
        return np.fromiter((self.numbers.get(word, UNK) for word in marked), np.int32)
