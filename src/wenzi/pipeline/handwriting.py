"""Drawn characters to candidates. The recogniser's guesses become a lattice of words, for the pipeline to search."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from wenzi.channels.strokes.ink import Ink
from wenzi.channels.strokes.recogniser import Guesses, bundled
from wenzi.lexicon.spellings import Options, Spellings
from wenzi.lm.predict import unigram_logprobs
from wenzi.lm.vocabulary import EOS
from wenzi.pipeline.candidates import Candidate, make_candidates
from wenzi.pipeline.decoder import Input
from wenzi.pipeline.nbest import Path, with_leaders_first
from wenzi.pipeline.pipeline import Pipeline
from wenzi.pipeline.rescoring import Depth
from wenzi.search.viterbi import Beam
from wenzi.text.clauses import LATIN, NUMBER, cut_clauses
from wenzi.text.script import AS_WRITTEN, Script

_OPEN_CHARACTERS = 3  # So many characters of context may begin a word that the drawing goes on with.
_GUESSES_IN_ROW = 12  # In a row, so many guesses are kept for each character.
_ROW_WIDTH = 6.0  # The beam is this wide for the one best reading of a row.
_OTHER_SCRIPT_COST = 2.0  # A traditional character among simplified ones costs this, and so does the reverse.
_LETTER_COST, _CAPITAL_COST, _MARK_COST, _ASCII_MARK_COST = 1.2, 1.8, 1.5, 3.0
_UNKNOWN_COST = 4.5  # A character that the lexicon lacks costs this.
_traditional = cache(lambda: Script("traditional"))


class Handwriting:
    """Threads may share it."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._recogniser = pipeline, bundled()
        vocabulary, trie, _ = pipeline.model.language_model
        self._stock_spellings = Spellings.of(pipeline.stock, unigram_logprobs(trie))
        self._current = pipeline.stock, self._stock_spellings
        self._number, self._latin = vocabulary.find(NUMBER), vocabulary.find(LATIN)
        self._unknown = vocabulary.find(pipeline.language.unknown_character)

    def read(self, row: Sequence[Ink], n: int, context: str) -> list[Candidate]:
        pipeline, is_single = self._pipeline, len(row) == 1
        opening = self._opening_of(context)
        places = [Guesses(np.array([character]), np.zeros(1)) for character in opening]
        for ink in row:
            characters, costs = self._recogniser.guess(ink, n if is_single else 0)
            kept = slice(None if is_single else _GUESSES_IN_ROW)
            places.append(Guesses(characters[kept], costs[kept]))
        given = Input.of_words(self._spellings().lattice(list(map(self._options, places))))

        beam = Beam(3 * n, np.inf if is_single or n > 1 else _ROW_WIDTH)
        depth = Depth.covering([pipeline.depth, Depth(beam=beam)])
        contexts = pipeline.context_reader.read([context.removesuffix(opening)])
        [nbest] = pipeline.run(pipeline.new_decoder(depth), given, contexts, n, depth=depth)
        drawn = (_without_opening(path, len(opening)) for path in with_leaders_first(nbest.paths)[:n])
        return make_candidates(drawn, AS_WRITTEN)

    def _spellings(self) -> Spellings:
        """With the user's words as they are now."""
        (known, spellings), dictionary = self._current, self._pipeline.memory.dictionary
        if dictionary is not known:
            spellings = self._stock_spellings.with_added(dictionary)
            self._current = dictionary, spellings
        return spellings

    def _opening_of(self, context: str) -> str:
        """The longest end of the context that may be the start of a word."""
        tail = context[-_OPEN_CHARACTERS:]
        while tail and (cut_clauses(tail, self._pipeline.language.letters) != tail or any(map(str.isascii, tail))):
            tail = tail[1:]
        return tail

    def _options(self, guesses: Guesses) -> Options:
        shown, costs = guesses
        spelled = shown
        if self._pipeline.language.scripts:
            script = self._pipeline.script
            spelled = np.array(list((_traditional() if script.is_simplified else script).read(" ".join(shown))[::2]))
            is_usual = [form in self._forms(character) for form, character in zip(shown, spelled, strict=True)]
            costs = costs + np.where(is_usual, 0.0, _OTHER_SCRIPT_COST)
            if script.is_native:
                spelled = np.where(is_usual, shown, [script.write([character])[0] for character in spelled.tolist()])
        words, word_costs = np.array(list(map(self._word_of, shown.tolist()))).T
        runs_on = np.isin(words, (self._number, self._latin))
        return Options(shown, spelled, costs, words.astype(int), word_costs, runs_on)

    def _word_of(self, character: str) -> tuple[int, float]:
        """The word that a character stands for by itself, and its cost among the characters that do."""
        if not character.isascii():
            return (self._unknown, _UNKNOWN_COST) if character.isalpha() else (EOS, _MARK_COST)
        if character.isalpha():
            return self._latin, _CAPITAL_COST if character.isupper() else _LETTER_COST
        return (self._number, _LETTER_COST) if character.isdigit() else (EOS, _ASCII_MARK_COST)

    def _forms(self, character: str) -> list[str]:
        """The forms of a simplified character in the user's script."""
        return [*self._pipeline.script.forms(character), *self._pipeline.script.write([character])]


def _without_opening(path: Path, size: int) -> Path:
    """Leave out the first `size` characters, which are the context's."""
    kept = [(text, step) for text, step in zip(path.texts, path.steps, strict=True) if step[1] > size]
    texts = [text[max(size - start, 0) :] for text, (start, _, _) in kept]
    return replace(path, texts=texts, steps=[step for _, step in kept])
