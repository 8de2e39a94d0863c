"""The pipeline finds the best texts by their sounds and their words. The integrated score then ranks them."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wenzi.analysis.tagging.tagger import Tagger
from wenzi.channels.speech.channel import SpeechChannel
from wenzi.channels.speech.heard import Heard
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import check_count
from wenzi.engine import Engine
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lm.predict import unigram_logprobs
from wenzi.models.bundle import BUNDLED
from wenzi.pipeline.candidates import Candidate
from wenzi.pipeline.decoder import Input
from wenzi.pipeline.nbest import CHANNEL
from wenzi.pipeline.rescoring import Depth
from wenzi.search.viterbi import Beam
from wenzi.text.outputs import FileKind, write_blocks
from wenzi.text.records import read_records

RIVALS = 20  # At least so many texts are ranked.
_TAGGER = BUNDLED / "speech" / "tagger.bin"
_BEAM = Beam(32, 5.0)
_RAREST = -5.0  # No character has a lower log10 probability, given its syllable.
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
    def load(cls, path: str | PathLike[str]) -> Weights:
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
    """`tagger` is a file from `wenzi tag train`. The other arguments are as for an engine. Threads may share it."""

    def __init__(
        self,
        weights: Weights | None = None,
        model: Place = None,
        tagger: Place = None,
        script: str | None = None,
        user_dir: Place = None,
        **settings: Any,
    ) -> None:
        self.weights = weights or Weights()
        if not self.weights.is_valid:
            raise WenziError("the weights of syllables and of words must be above 0, and all finite")
        self._pipeline = pipeline = Engine("zh", model or None, user_dir=user_dir, script=script, **settings).pipeline
        self._channel = SpeechChannel(pipeline.stock.sounds)
        self._tagger = Tagger.load(tagger or _TAGGER)
        self._characters = _character_scores(pipeline.stock, unigram_logprobs(pipeline.model.language_model.trie))

    def transcribe(self, heard: Heard, n: int = 1, context: str = "") -> list[Transcript]:
        """From one to `n` different texts, best first."""
        pipeline, size = self._pipeline, max(check_count(n), RIVALS)
        pipeline.memory.refresh()
        # The decoder gives the language a weight of 1, so the channel's costs are scaled to match.
        scale, bonus = self.weights.syllable / self.weights.word, self.weights.length / self.weights.word
        arcs, least_cost = self._channel.arcs(heard, scale, bonus)
        depth = Depth.covering([pipeline.depth, Depth(size, math.inf, _BEAM)])
        decoder, contexts = pipeline.new_decoder(depth), pipeline.context_reader.read([context])
        [nbest] = pipeline.run(decoder, Input.of_sounds(arcs), contexts, size, margin=0.0, depth=depth)

        transcripts = []
        for path, lexical in zip(nbest.paths, self._tagger.scores([path.texts for path in nbest.paths]), strict=True):
            syllables = " ".join(decoder.dictionary.reading(entry) for _, _, entry in path.steps).split()
            acoustic = (path.scores[CHANNEL] - least_cost - bonus * len(syllables)) / scale
            terms = Weights(
                syllable=acoustic - heard.best / math.log(10),
                character=sum(self._characters.get(pair, _RAREST) for pair in zip(path.text, syllables, strict=False)),
                word=sum(score for name, score in path.scores.items() if name != CHANNEL),
                lexical=lexical,
                length=len(syllables),
            )
            text = Candidate.of(path, pipeline.script).text
            transcripts.append(Transcript(text, float(np.dot(self.weights, terms)), syllables, terms))

        by_text: dict[str, Transcript] = {}
        for transcript in sorted(transcripts, key=attrgetter("score"), reverse=True):
            by_text.setdefault(transcript.text, transcript)
        return list(by_text.values())[:n]


def _character_scores(dictionary: Dictionary, unigrams: Array) -> dict[tuple[str, str], float]:
    """log10 P(character | syllable), from the words of one character."""
    entries, readings = dictionary.index.entries, dictionary.index.readings
    masses = defaultdict[str, dict[str, float]](lambda: defaultdict(float))
    for entry in range(readings.entry_bounds[readings.child_bounds[1]]):
        mass = 10.0 ** float(unigrams[entries.words[entry]] - entries.costs[entry])
        masses[dictionary.reading(entry)][dictionary.text(entry)] += mass
    scores: dict[tuple[str, str], float] = {}
    for sound, own in masses.items():
        logs = np.log10(list(own.values())) - np.log10(sum(own.values()))
        scores |= {(text, sound): max(log, _RAREST) for text, log in zip(own, logs.tolist(), strict=True)}
    return scores
