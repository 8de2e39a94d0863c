"""The text before the cursor, as words for the language model, and the words that may come after it."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lm.predict import continuations, unigram_logprobs
from wenzi.lm.sentence import follow
from wenzi.lm.stored import Stored
from wenzi.lm.trie import MISSING
from wenzi.lm.vectors.model import TOPIC
from wenzi.lm.vocabulary import EOS, UNK
from wenzi.text.clauses import STAND_INS, cut_clauses

WINDOW = 32  # characters of context that are looked at
_LONGEST_WORD = 8
_SPARE = 50  # predictions, as some are listed twice and some are not offered
# Marks and classes are no words, and harm is not suggested to anyone.
_UNOFFERED = re.compile("[<、「」（）・死杀殺奸虐]|自[残伤傷尽焚]|轻生|跳楼|割腕|上吊|暴力|暴行|首吊").search


class Before(NamedTuple):
    """A row for each line."""

    histories: Array  # those that its context allows
    topics: Array  # its last words


class Histories:
    """Makes the rows from which a search begins. A word of the model is its text, and perhaps a slash and a reading."""

    def __init__(self, model: Stored, lang: str) -> None:
        self._model, self._lang, self._size = model, lang, max(model.order - 1, 1)
        # With no context, the input follows a break, a number or Latin letters: anything but a word of the language.
        openings = [EOS, *map(model.vocabulary.find, STAND_INS.values())]
        self._unknown = np.array([[[MISSING] * (self._size - 1) + [word] for word in openings]], np.int64)

    def before(self, contexts: Sequence[str]) -> Before:
        histories, topics = self._unknown.repeat(len(contexts), axis=0), np.full((len(contexts), TOPIC), EOS)
        for line, context in enumerate(contexts):
            if context:
                topics[line] = self._last_words(context, TOPIC)
                histories[line] = topics[line, -self._size :]
        return Before(histories, topics)

    def next_words(self, context: str, n: int) -> list[str]:
        state, words = np.full(self._size, MISSING), self._model.vocabulary.words
        follow(self._model.trie, state, np.array(self._last_words(context, self._size)))
        listed, logprobs = continuations(self._model.trie, state, self._commonest[: n + _SPARE])
        best = np.argpartition(-logprobs, min(n + _SPARE, len(listed) - 1))[: n + _SPARE]
        texts = (words[word].partition("/")[0] for word in listed[best[np.argsort(-logprobs[best])]].tolist())
        return [text for text in dict.fromkeys(texts) if not _UNOFFERED(text)][:n]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """The commonest word of each text."""
        words = self._model.vocabulary.words
        return {words[number].partition("/")[0]: number for number in self._commonest[::-1].tolist()}

    @cached_property
    def _commonest(self) -> Array:
        return np.argsort(-unigram_logprobs(self._model.trie), kind="stable")

    def _last_words(self, context: str, count: int) -> list[int]:
        """Cut from the right into the longest words that the model knows, with </s> for breaks and before the start."""
        text, numbers, words = cut_clauses(context[-WINDOW:].rstrip(" "), self._lang), self._numbers, list[int]()
        while text and len(words) < count:
            endings = (text[-size:] for size in range(_LONGEST_WORD, 1, -1))
            word = next((ending for ending in endings if ending in numbers), text[-1])
            words.append(EOS if word == "\n" else numbers.get(STAND_INS.get(word, word), UNK))
            text = text.removesuffix(word)
        return [EOS] * (count - len(words)) + words[::-1]
