"""Spaced text as arrays of word numbers, in which each sentence stands between `BOS` and `EOS`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path

import numpy as np

from wenzi.core.compiled import Array, kernel
from wenzi.core.errors import WenziError
from wenzi.core.hashtable import ABSENT, slot_of
from wenzi.core.parallel import in_threads
from wenzi.lm.tokens import Words, index, learn, split
from wenzi.lm.vocabulary import BOS, EOS, UNK, Vocabulary
from wenzi.text.files import name_of, read_blocks, split_lines

_LINES = 10_000  # that are joined into one block


@dataclass(frozen=True)
class Text:
    """Files, or "-" for standard input, or else lines."""

    files: tuple[Path, ...] = ()
    lines: Iterable[str] = ()
    encoding: str | None = None
    lang: str = ""  # The language that is expected helps to tell the encoding.

    @classmethod
    def of(cls, text: TextLike, encoding: str | None = None) -> Text:
        if isinstance(text, Text):
            return text
        if isinstance(text, str | PathLike):
            return cls(files=(Path(text),), encoding=encoding)
        return cls(lines=text)

    @property
    def name(self) -> str:
        return ", ".join(map(name_of, self.files)) or "the text"

    def blocks(self) -> Iterator[Array]:
        """Whole lines of UTF-8."""
        for path in self.files:
            for block in read_blocks(path, self.encoding, self.lang):
                yield np.frombuffer(block, np.uint8)
        lines = iter(self.lines)
        while batch := [_one_line(line) for line in islice(lines, _LINES)]:
            yield np.frombuffer("\n".join([*batch, ""]).encode(), np.uint8)

    def each_line(self) -> Iterator[str]:
        return (line for block in self.blocks() for line in split_lines(block.tobytes().decode()))


TextLike = Text | str | PathLike[str] | Iterable[str]  # a lone string is a path


def _one_line(line: str | Iterable[str]) -> str:
    """A line may be a list of words, as in NLTK."""
    return (line if isinstance(line, str) else " ".join(line)).replace("\n", " ").replace("\r", " ")


def read_open(text: Text, characters: bool) -> tuple[Vocabulary, Array]:
    """The words of a text in the order of their first appearance, and its sentences that are not blank."""
    vocabulary, tokens = number_words(text.blocks(), characters)
    require_sentences(len(tokens) > 0, text)
    return vocabulary, tokens


def number_words(blocks: Iterable[Array], characters: bool) -> tuple[Vocabulary, Array]:
    listed = [Vocabulary.of([]).data]
    table, size, tokens = index(listed[0]), EOS + 1, bytearray()
    for block, words in in_threads(lambda block: (block, split(block, characters)), blocks):
        table, size, added = learn(table, size, block, words)
        listed.append(added)
        tokens += sentences(table, words, False).data
    return Vocabulary(np.concatenate(listed), characters), np.frombuffer(tokens, np.int32)


def read_known(text: Text, vocabulary: Vocabulary) -> Array:
    """The sentences that are not blank, with `UNK` for each word that `vocabulary` lacks."""
    tokens = look_up_words(text.blocks(), vocabulary)
    require_sentences(len(tokens) > 0, text)
    return tokens


def look_up_words(blocks: Iterable[Array], vocabulary: Vocabulary) -> Array:
    table, tokens = vocabulary.table, bytearray()
    for part in in_threads(lambda block: sentences(table, split(block, vocabulary.characters), False), blocks):
        tokens += part.data
    return np.frombuffer(tokens, np.int32)


def require_sentences(found: object, text: Text) -> None:
    if not found:
        raise WenziError(f"{text.name}: holds no sentence; give one a line, with spaces between its words")


def select(tokens: Array, chosen: Array) -> Array:
    """The sentences for which `chosen` is true."""
    return np.compress(np.repeat(chosen, np.diff(np.flatnonzero(tokens == EOS), prepend=-1)), tokens)


@kernel
def sentences(table: Array, words: Words, keep_blank: bool) -> Array:
    """A line is a sentence. Any <s> or </s> that is written in it is passed over."""
    tokens, size, first = np.empty(2 * len(words.hashes) + 1, np.int32), 1, 0
    tokens[0] = BOS
    for code in words.hashes:
        if code:
            word = table[slot_of(table, code), 1]
            tokens[size] = UNK if word == ABSENT else word
            size += word != BOS and word != EOS
        elif keep_blank or size > first + 1:
            tokens[size], tokens[size + 1] = EOS, BOS
            first, size = size + 1, size + 2
    return tokens[:first]
