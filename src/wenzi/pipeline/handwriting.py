"""Drawn characters to text: the likelihood of each drawing, times the language model."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from wenzi.channels.strokes.ink import Ink
from wenzi.channels.strokes.recogniser import Guesses, bundled
from wenzi.lexicon.spellings import Options, Spellings
from wenzi.lm.predict import unigram_logprobs
from wenzi.lm.vocabulary import EOS
from wenzi.pipeline.converter import Converter
from wenzi.search.viterbi import Beam
from wenzi.search.whole import search
from wenzi.text.clauses import LATIN, NUMBER, cut_clauses
from wenzi.text.script import Script

_OPEN = 3  # characters of context that may begin a word which the drawing goes on with
_IN_ROW = 12  # guesses at each character of a row
_OTHER_SCRIPT = 2.0  # the cost of a traditional character among simplified ones, or the reverse
_LETTER, _CAPITAL, _MARK, _UNKNOWN = 1.2, 1.8, 1.5, 4.5  # the last is of a character that the lexicon lacks
_traditional = cache(lambda: Script("traditional"))


class Reader:
    """Threads may share it."""

    def __init__(self, converter: Converter) -> None:
        self._converter, self._recogniser, find = converter, bundled(), converter.model.vocabulary.find
        self._spellings = Spellings(converter.stock.words.entries, unigram_logprobs(converter.model.trie))
        self._runs = find(NUMBER), find(LATIN)
        self._unknown = find("<character>" if converter.lang == "zh" else "<other>")

    def read(self, row: Sequence[Ink], n: int, context: str) -> list[tuple[list[str], float]]:
        """The words of the best texts, each with its log10 score."""
        converter, tail = self._converter, context[-_OPEN:]
        known = next(tail[start:] for start in range(len(tail) + 1) if self._is_plain(tail[start:]))
        guesses = [self._recogniser.guess(ink, n if len(row) == 1 else 0) for ink in row]
        kept = slice(None if len(row) == 1 else _IN_ROW)
        places = [Guesses(np.array([character]), np.zeros(1)) for character in known]
        places += [Guesses(characters[kept], costs[kept]) for characters, costs in guesses]
        lattice = self._spellings.lattice(list(map(self._options, places)))
        [histories] = converter.histories([context.removesuffix(known)]).histories
        beam = Beam(max(3 * n, 32), np.inf if len(row) == 1 or n > 1 else 6.0)
        routes = search(converter.model.trie, lattice, beam, n, histories)
        text, bounds = lattice.entries.text.tobytes().decode("utf-32-le"), lattice.entries.text_bounds
        found = []
        for cost, ends, entries in routes:
            steps = zip(ends - len(known), bounds[entries], bounds[entries + 1], strict=True)
            found.append(([text[max(low, high - end) : high] for end, low, high in steps if end > 0], -cost))
        return found

    def _is_plain(self, text: str) -> bool:
        return cut_clauses(text, self._converter.lang) == text and not any(map(str.isascii, text))

    def _options(self, guesses: Guesses) -> Options:
        shown, costs = spelled, _ = guesses
        if self._converter.lang == "zh":
            script = self._converter.script
            spelled = np.array(list((_traditional() if script.is_simplified else script).read(" ".join(shown))[::2]))
            costs = costs + _OTHER_SCRIPT * np.array(
                [each not in self._forms(own) for each, own in zip(shown, spelled, strict=True)]
            )
        words, word_costs = np.array(list(map(self._sign, shown.tolist()))).T
        return Options(shown, spelled, costs, words.astype(int), word_costs, np.isin(words, self._runs))

    def _sign(self, character: str) -> tuple[int, float]:
        """The word that a character stands for by itself, and its cost among those that do."""
        if character.isascii() and character.isalnum():
            return self._runs[character.isalpha()], _CAPITAL if character.isupper() else _LETTER
        return (self._unknown, _UNKNOWN) if character.isalpha() else (EOS, _MARK + _MARK * character.isascii())

    def _forms(self, character: str) -> list[str]:
        """Of a simplified character, in the user's script."""
        return [*self._converter.script.forms(character), *self._converter.script.write([character])]
