"""All that it takes to turn keys into text, which an engine and its sessions share."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from wenzi.channels.kana.channel import KanaChannel
from wenzi.channels.pinyin import PinyinChannel
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.channel import Keys, TypingChannel
from wenzi.core.compiled import steady
from wenzi.lexicon.dictionary import Dictionary
from wenzi.models import bundle
from wenzi.pipeline.context import WINDOW, Before, Histories
from wenzi.pipeline.decoder import Batch, Models
from wenzi.search.astar import Wanted
from wenzi.search.viterbi import Beam
from wenzi.text.script import Script
from wenzi.user.settings import Settings

BEAMS = {"zh": Beam(32, 4.0), "ja": Beam(16, 3.5)}
_OPEN_COST, _OPEN_SOUND_COST, _MOST_OPEN_COST = 0.2, 0.2, 1.3


class Converter:
    """`dictionary` is replaced as the user's words change, and `stock` is the model's own."""

    def __init__(self, lang: str, model: Path | bundle.Bundle | None, settings: Settings, beam: Beam) -> None:
        self.lang, self.settings, self.beam = lang, settings, beam
        self.model, lexicon, self._vectors, self.reranker = bundle.open_model(model, lang)
        self.dictionary = self.stock = stock = Dictionary(lexicon, self.model)
        self.channel: TypingChannel
        if lang == "ja":
            self.channel, self.script = KanaChannel(stock.sounds, stock.frequencies), Script("")
        else:
            self.channel = PinyinChannel(stock.sounds, stock.frequencies, Layout(settings.layout), settings.styles)
            self.script = Script(settings.script)
        script = "" if self.script.is_simplified else f"/{settings.script}"
        self.name = self.channel.name + script  # under which picks are kept
        self._histories = Histories(self.model, lang)
        self.steady = cache(steady)  # a model's arrays keep their types, even as words are added

    def models(self, dictionary: Dictionary) -> Models:
        return Models(self.model.trie, dictionary.words, self._vectors)

    def wanted(self, n: int, margin: float = np.inf, close: int = 8, closeness: float = 1.5) -> Wanted:
        """Any vectors judge the `close` best paths, if those are within `closeness` of the best."""
        return Wanted(n, margin, close, closeness) if len(self._vectors.words) else Wanted(n, margin)

    def batch(self, lines: Sequence[Keys], before: Before) -> Batch:
        """The shorter a line, the likelier it stops in the middle of a clause."""
        sounds = (len(line.symbols) / self.channel.keys_per_sound for line in lines)
        open_costs = [min(_OPEN_COST + _OPEN_SOUND_COST * count, _MOST_OPEN_COST) for count in sounds]
        return Batch(*self.channel.arcs(lines), *before, np.array(open_costs))

    def histories(self, contexts: Sequence[str]) -> Before:
        return self._histories.before([context and self.script.read(context[-WINDOW:]) for context in contexts])

    def predict(self, context: str, n: int) -> list[str]:
        """The likeliest next words."""
        return self._histories.next_words(self.script.read(context[-WINDOW:]), n)
