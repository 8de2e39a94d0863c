"""The words of a language model, and the numbers by which tries, counts and compiled code know them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.tokens import LF, index

RESERVED = ("<unk>", "<s>", "</s>")
UNK, BOS, EOS = range(3)
_CHARACTER = re.compile("|".join([*RESERVED, "[^ ]"]))


class Vocabulary:
    """Words in the order of their numbers, kept as UTF-8 with a newline between them until they are asked for."""

    def __init__(self, data: Array, characters: bool = False) -> None:
        self.data = data
        self.characters = characters  # Whether text is cut into characters, and not at spaces.

    @classmethod
    def of(cls, words: Iterable[str], characters: bool = False) -> Vocabulary:
        """The reserved words, then each other word in the order of its first appearance."""
        distinct = dict.fromkeys([*RESERVED, *words])
        return cls(np.frombuffer("\n".join(distinct).encode(), np.uint8), characters)

    @cached_property
    def words(self) -> list[str]:
        return self.data.tobytes().decode().split("\n")

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def table(self) -> Array:
        """A hash table from words to their numbers, for compiled code."""
        return index(self.data)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.data == LF)) + 1

    def find(self, word: str) -> int:
        """The number of one word, or `UNK`. It scans the bytes, which is quicker than building `numbers` first."""
        before, found, _ = (self.data.tobytes() + b"\n").partition(f"\n{word}\n".encode())
        return before.count(b"\n") + 1 if found else UNK

    def numbers_for(self, other: Vocabulary) -> Array:
        """Our number for each of another vocabulary's words, and `UNK` for those that we lack."""
        return np.array([self.numbers.get(word, UNK) for word in other.words], np.int32)

    def used_by(self, tokens: Array) -> tuple[Vocabulary, Array]:
        """The vocabulary of only those words that some text uses, and the text in its numbers."""
        used = Vocabulary.of((self.words[number] for number in np.unique(tokens)), self.characters)
        return used, used.numbers_for(self)[tokens]

    def cut(self, line: bytes) -> list[str]:
        """The words of one line, cut as compiled code cuts them."""
        words = [word.decode(errors="replace") for word in line.split()]
        return _CHARACTER.findall(" ".join(words)) if self.characters else words


def mark_sentences(tokens: Array) -> Array:
    """Put BOS at the start, and after each EOS but the last."""
    ends = np.flatnonzero(tokens == EOS)
    starts = np.append(0, ends[:-1] + 1)
    return np.insert(tokens, starts, BOS)
