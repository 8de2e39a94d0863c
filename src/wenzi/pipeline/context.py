"""The text before the cursor, as words for the language model, and the words that may come after it."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lm.predict import continuations, unigram_logprobs
from wenzi.lm.sentence import follow
from wenzi.lm.trie import MISSING
from wenzi.lm.vectors.model import TOPIC
from wenzi.lm.vocabulary import EOS, UNK
from wenzi.pipeline.sensitive import SensitiveWords
from wenzi.text.clauses import STAND_INS, cut_clauses
from wenzi.text.script import Script
from wenzi.user import history

_WINDOW = 32  # So many characters of context are looked at.
_LONGEST_WORD = 8
_LEAD = 3
_TO_MARKS = str.maketrans({"\n": history.BREAK, "0": history.NUMBER, "a": history.LATIN})
_SPARE_PREDICTIONS = 50  # Some words are listed twice, and some are not offered.
_is_mark_or_class = re.compile("[<、「」（）・]").search


class Contexts(NamedTuple):
    """The text before each of some lines. The arrays are as in the kernel's `Batch`."""

    texts: Sequence[str]
    histories: Array
    topics: Array
    leads: Array


class ContextReader:
    """Cuts text into the language model's words. Such a word is its text, and perhaps a slash and a reading."""

    def __init__(self, stock: Dictionary, script: Script, letters: str, sensitive: SensitiveWords) -> None:
        self._stock, self._sensitive, model = stock, sensitive, stock.language_model
        self._model, self._script, self._letters = model, script, letters
        self._history_size = max(model.order - 1, 1)
        # With no context, the input follows a break, a number or Latin letters: anything but a word of the language.
        openers = [EOS, *map(model.vocabulary.find, STAND_INS.values())]
        padding = [MISSING] * (self._history_size - 1)
        self._unknown_histories = np.array([[[*padding, word] for word in openers]], np.int64)

    def read(self, texts: Sequence[str]) -> Contexts:
        histories = self._unknown_histories.repeat(len(texts), axis=0)
        topics = np.full((len(texts), TOPIC), EOS)
        leads = np.full(len(texts), ord(history.BREAK))
        for line, text in enumerate(texts):
            if text:
                clauses = self._clauses(text)
                leads[line] = history.code_of_lead(_lead_of(clauses))
                topics[line] = self._last_words(clauses, TOPIC)
                histories[line] = topics[line, -self._history_size :]
        return Contexts(texts, histories, topics, leads)

    def lead_of(self, context: str) -> str:
        """The last few characters of a context, as `marked` writes them. A break stands before its start."""
        return _lead_of(self._clauses(context))

    def marked(self, text: str) -> str:
        """Text in the lexicon's forms, with the history's marks for all that is not the language's own letters."""
        return cut_clauses(self._script.as_in_lexicon(text), self._letters).translate(_TO_MARKS)

    def predict(self, context: str, n: int) -> list[str]:
        """The likeliest next words, in the user's script."""
        trie, enough = self._model.trie, n + _SPARE_PREDICTIONS
        state = np.full(self._history_size, MISSING)
        before = self._last_words(self._clauses(context), self._history_size)
        follow(trie, state, np.array(before))
        last_word = self._text_of(before[-1])
        words, logprobs = continuations(trie, state, self._commonest[:enough])
        best = np.argpartition(-logprobs, min(enough, len(words) - 1))[:enough]
        ranked = words[best[np.argsort(-logprobs[best])]].tolist()
        offered = (
            self._native_texts.get(word) or self._script.write([text])[0]
            for word, text in zip(ranked, map(self._text_of, ranked), strict=True)
            if not (_is_mark_or_class(text) or self._sensitive.is_withheld(text, last_word))
        )
        found: dict[str, None] = {}
        while len(found) < n and (text := next(offered, "")):
            found[text] = None
        return list(found)

    def _text_of(self, word: int) -> str:
        return self._model.vocabulary.words[word].partition("/")[0]

    @cached_property
    def _word_by_text(self) -> dict[str, int]:
        """The commonest word that has each text."""
        words = self._model.vocabulary.words
        by_text = {words[word].partition("/")[0]: word for word in self._commonest[::-1].tolist()}
        return by_text | dict(self._native_spellings)

    @cached_property
    def _native_texts(self) -> dict[int, str]:
        return {word: text for text, word in self._native_spellings}

    @cached_property
    def _native_spellings(self) -> list[tuple[str, int]]:
        """The ways in which a traditional lexicon writes the language model's words. The likeliest come last."""
        return self._stock.spellings_of_words() if self._script.is_native else []

    @cached_property
    def _commonest(self) -> Array:
        return np.argsort(-unigram_logprobs(self._model.trie), kind="stable")

    def _clauses(self, context: str) -> str:
        return cut_clauses(self._script.as_in_lexicon(context[-_WINDOW:]).rstrip(" "), self._letters)

    def _last_words(self, text: str, count: int) -> list[int]:
        """Cut from the right into the longest words that the model knows, with </s> for breaks and before the start."""
        known, words = self._word_by_text, list[int]()
        while text and len(words) < count:
            endings = (text[-size:] for size in range(_LONGEST_WORD, 1, -1))
            last = next((ending for ending in endings if ending in known), text[-1])
            words.append(EOS if last == "\n" else known.get(STAND_INS.get(last, last), UNK))
            text = text.removesuffix(last)
        return [EOS] * (count - len(words)) + words[::-1]


def _lead_of(clauses: str) -> str:
    return f"\n{clauses}"[-_LEAD:].translate(_TO_MARKS)
