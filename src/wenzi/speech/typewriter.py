"""The search finds the best texts by their sounds and their words. The integrated score then ranks them."""

import json
import math
from collections import defaultdict
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.analysis.tagging.tagger import Tagger
from wenzi.channels.speech.channel import SpeechChannel
from wenzi.channels.speech.heard import Heard
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import check_count
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lexicon.match import WRONG_TONE_COST
from wenzi.lm.predict import unigram_logprobs
from wenzi.models.bundle import BUNDLED
from wenzi.pipeline.converter import BEAMS, Converter
from wenzi.pipeline.decoder import Batch, cut, decode, new_search, no_spans
from wenzi.search.viterbi import Beam
from wenzi.text.outputs import FileKind, write_blocks
from wenzi.text.records import read_records
from wenzi.user.settings import Settings

RIVALS = 20  # texts that are ranked
_TAGGER = BUNDLED / "speech" / "tagger.bin"
_BEAM = Beam(BEAMS["zh"].size, 5.0)
_RAREST = -5.0  # log10 P(character | syllable)
Place = str | PathLike[str] | None

WEIGHTS = FileKind("speech weights", lambda head: all(f'"{name}"'.encode() in head for name in Weights._fields))


class Weights(NamedTuple):
    """Of the terms of the integrated score; or else those terms themselves, of which four are in log10."""

    syllable: float = 1.5  # P(syllables | sound), beside that of the best
    character: float = 0.0  # P(characters | syllables)
    word: float = 1.0  # P(words, their readings), by the language model
    lexical: float = 0.05  # P(parts of speech | words)
    length: float = 2.6  # in syllables: without it, the fewer were heard, the less the words would cost

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Weights":
        records = [record for _, record in read_records(Path(path))]
        if [set(record) for record in records] != [set(cls._fields)] or not (found := cls(**records[0])).is_valid:
            raise WenziError(f"{path}: not the five weights; give a file from `wenzi speech train`")
        return found

    def save(self, path: str | PathLike[str]) -> None:
        write_blocks(Path(path), [json.dumps(self._asdict()).encode() + b"\n"])

    @property
    def is_valid(self) -> bool:
        are_numbers = all(isinstance(each, int | float) and abs(each) < 1e6 for each in self)
        return are_numbers and min(self.syllable, self.word) > 1e-6


class Transcript(NamedTuple):
    text: str
    score: float
    syllables: list[str]
    terms: Weights


class Typewriter:
    """`model` is a folder from `wenzi build`, and `tagger` a file from `wenzi tag train`. Threads may share it."""

    def __init__(
        self, weights: Weights | None = None, model: Place = None, tagger: Place = None, script: str = "simplified"
    ) -> None:
        self.weights = weights or Weights()
        if not self.weights.is_valid:
            raise WenziError("the weights of syllables and of words must be above 0, and all finite")
        self._converter = Converter("zh", Path(model) if model else None, Settings(script=script), _BEAM)
        self._channel, self._tagger = SpeechChannel(self._converter.stock.sounds), Tagger.load(tagger or _TAGGER)
        self._characters = _character_scores(self._converter.stock, unigram_logprobs(self._converter.model.trie))

    def transcribe(self, heard: Heard, n: int = 1, context: str = "") -> list[Transcript]:
        """From one to `n` different texts, best first."""
        converter, dictionary, trust = self._converter, self._converter.stock, self.weights.syllable / self.weights.word
        bonus, size = self.weights.length / self.weights.word, max(check_count(n), RIVALS)
        arcs, least = self._channel.arcs(heard, trust, bonus)
        batch = Batch(arcs, np.array([0, len(arcs)]), *converter.histories([context]), np.array([np.inf]))
        search = new_search(converter.model.trie, arcs["end"][-1] + 1, _BEAM, (arcs["end"] - arcs["start"]).max() + 1)
        wanted = converter.wanted(size, np.inf, size, np.inf)
        paths, steps, spans = decode(converter.models(dictionary), batch, search, no_spans(), 0, wanted)
        found, misfits = list(cut(paths, steps)), spans["misfits"].tolist()
        words = [[dictionary.text(entry) for _, _, entry, _ in path] for *_, path in found]
        transcripts = []
        for (_, cost, acoustic, path), own, lexical in zip(found, words, self._tagger.scores(words), strict=True):
            syllables = [sound for _, _, entry, _ in path for sound in dictionary.reading(entry).split()]
            characters = sum(self._characters.get(pair, _RAREST) for pair in zip("".join(own), syllables, strict=False))
            acoustic -= WRONG_TONE_COST * sum(misfits[span] for *_, span in path)
            sound = -(acoustic + least + bonus * len(syllables)) / trust - heard.best / math.log(10)
            terms = Weights(sound, characters, acoustic - cost, lexical, len(syllables))
            text = "".join(converter.script.write(own))
            transcripts.append(Transcript(text, float(np.dot(self.weights, terms)), syllables, terms))
        transcripts.sort(key=lambda each: each.score)
        return sorted({each.text: each for each in transcripts}.values(), key=lambda each: -each.score)[:n]


def _character_scores(dictionary: Dictionary, unigrams: Array) -> dict[tuple[str, str], float]:
    """log10 P(character | syllable), from the words of one character."""
    entries, readings = dictionary.words.entries, dictionary.words.readings
    masses = defaultdict[str, dict[str, float]](dict)
    for entry in range(readings.entry_bounds[readings.child_bounds[1]]):
        mass = 10.0 ** float(unigrams[entries.words[entry]] - entries.costs[entry])
        masses[dictionary.reading(entry)][dictionary.text(entry)] = mass
    scores: dict[tuple[str, str], float] = {}
    for sound, own in masses.items():
        logs = np.log10(list(own.values())) - np.log10(sum(own.values()))
        scores |= {(text, sound): max(log, _RAREST) for text, log in zip(own, logs.tolist(), strict=True)}
    return scores
