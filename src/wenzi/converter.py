"""All that it takes to turn keys into text, which an engine and its sessions share."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wenzi import bundle
from wenzi.channels.pinyin import PinyinChannel
from wenzi.channels.pinyin.keys import Keys
from wenzi.channels.pinyin.layouts import Layout
from wenzi.compiled import Array
from wenzi.context import Histories
from wenzi.decoder import Batch
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lm.predict import next_probabilities
from wenzi.lm.sentence import follow
from wenzi.lm.trie import MISSING
from wenzi.search.viterbi import Beam
from wenzi.settings import Settings
from wenzi.text.script import Script

# Marks and classes are no words, and harm is not suggested to anyone.
_UNOFFERED = re.compile("<|[死杀殺奸虐]|自[残伤傷尽焚]|轻生|跳楼|割腕|上吊|暴力|暴行|首吊").search
_OPEN_COST, _OPEN_SYLLABLE_COST, _MOST_OPEN_COST = 0.2, 0.2, 1.3


class Converter:
    """`dictionary` is replaced as the user's words change, and `stock` is the model's own."""

    def __init__(self, lang: str, folder: Path | None, settings: Settings, beam: Beam) -> None:
        loaded = bundle.load(folder or bundle.BUNDLED / lang, lang)
        self.model, self.settings, self.beam = loaded.language_model, settings, beam
        self.dictionary = self.stock = Dictionary(loaded.lexicon, self.model)
        self.channel = PinyinChannel(
            self.stock.sounds, self.stock.frequencies, Layout(settings.layout), settings.styles
        )
        self._open_key_cost = _OPEN_SYLLABLE_COST / (3.2 if settings.layout == "pinyin" else 2)
        self.script = Script(settings.script)
        self._histories = Histories(self.model)

    def batch(self, lines: Sequence[Keys], histories: Array) -> Batch:
        """The shorter a line, the likelier it stops in the middle of a clause."""
        open_costs = [min(_OPEN_COST + self._open_key_cost * len(line.symbols), _MOST_OPEN_COST) for line in lines]
        return Batch(*self.channel.arcs(lines), histories, np.array(open_costs))

    def histories(self, contexts: Sequence[str]) -> Array:
        return self._histories.before(
            [context and self.script.read(context[-Histories.WINDOW :]) for context in contexts]
        )

    def predict(self, context: str, n: int) -> list[str]:
        """The likeliest next words."""
        history = self.histories([context])[0, 0]
        state = np.full(len(history), MISSING)
        follow(self.model.trie, state, history[history != MISSING])
        probabilities, words = next_probabilities(self.model.trie, state), self.model.vocabulary.words
        best = np.argpartition(-probabilities, min(n + 20, len(words) - 1))[: n + 20]
        return [words[word] for word in best[np.argsort(-probabilities[best])] if not _UNOFFERED(words[word])][:n]
