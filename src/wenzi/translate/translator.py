"""The three phases in a row."""

import re
from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi import bundle
from wenzi.compiled import Array
from wenzi.limits import SCRIPTS, check_choice, check_count, check_keys
from wenzi.lm.predict import unigram_logprobs
from wenzi.lm.stored import Stored
from wenzi.lm.trie import MISSING
from wenzi.lm.vocabulary import BOS, EOS, UNK
from wenzi.text.clauses import LATIN
from wenzi.text.script import Script
from wenzi.text.trees import Tree
from wenzi.translate import english
from wenzi.translate.analysis import Analyser
from wenzi.translate.generation import Judges, generate
from wenzi.translate.model import Model
from wenzi.translate.transfer import Derivation, derivation_of, transfer

BUNDLED = bundle.BUNDLED / "translate"
RARE = "<word>"
_BEAM = 16
_MARKS = dict(zip(',.?!:;()"', "，。？！：；（）”", strict=True)) | {"？": "？", "“": "“", "...": "……"}
_IS_SPACED = re.compile(r"[^\W\u2e80-\U0003ffff]{2}").fullmatch


class Scores(NamedTuple):
    """Weighted log10 scores, whose sum ranks a translation."""

    analysis: float
    transfer: float
    generation: float


class Translation(NamedTuple):
    text: str
    scores: Scores
    trees: list[tuple[Tree, Tree]]  # the English and the Chinese of each sentence


class Translator:
    """`model` is a folder from `wenzi translate train`. Threads may share a translator."""

    def __init__(self, model: str | PathLike[str] | Model | None = None, script: str = "simplified") -> None:
        self.model = model = model if isinstance(model, Model) else Model.load(Path(model or BUNDLED))
        self.general, self._script = (
            general_model(),
            Script(check_choice("script", script, SCRIPTS)),
        )
        self.analyser, general = Analyser(model.codes, model.costs), self.general
        self.judges = Judges(model.trie, general.trie, general_numbers(model.vocabulary.words, general), model.weights)

    def translate(self, text: str) -> str:
        return self.rank(text, 1)[0].text

    def rank(self, text: str, n: int = 5) -> list[Translation]:
        """From one to `n` different translations, best first."""
        tokens, words = self.read(check_keys(text))
        sentences = [self._sentence(tokens[part], words[part], check_count(n)) for part in english.parts(words)]
        best = [own[0] for own in sentences]
        changes = [
            (sum(own[0].scores) - sum(each.scores), place, each)
            for place, own in enumerate(sentences)
            for each in own[1:]
        ]
        others = ([*best[:place], each, *best[place + 1 :]] for _, place, each in sorted(changes)[: n - 1])
        found = [self._joined(each) for each in (best, *others)]
        return sorted({each.text: each for each in reversed(found)}.values(), key=lambda each: -sum(each.scores))

    def read(self, text: str) -> tuple[list[str], list[str]]:
        """Each word as it would be copied, and as the rules know it."""
        tokens = english.tokenise(text)
        words = english.normalised(tokens)
        is_name = [
            token[0].isupper() and before not in ".!?“" for before, token in zip([".", *words], tokens, strict=False)
        ]
        known = list(map(self.analyser.known_form, words, is_name))
        return [_MARKS.get(word, token) for word, token in zip(words, tokens, strict=True)], known

    def derive(self, words: list[str], n: int) -> list[tuple[float, Derivation]]:
        """Of one sentence, each with its cost."""
        analyses, rules = self.analyser.analyse(words), self.model.rules
        phrases, first = generate(transfer(analyses, rules), rules, self.judges, max(_BEAM, min(n, 200) // 2), n)
        links, costs = phrases[["edge", "rule", "left", "right"]], phrases["cost"][first:].tolist()
        return [(cost, derivation_of(links, each, analyses, rules, words)) for each, cost in enumerate(costs, first)]

    def senses(self, words: list[str]) -> dict[str, float]:
        """The Chinese of each rule for just these words, best first. Its score has no context."""
        rules, pattern, chinese = self.model.rules, self.analyser.pattern_of(words), self.model.vocabulary.words
        sides = (
            [(rules.side(rule), rules.costs[rule]) for rule in range(*rules.bounds[pattern : pattern + 2])]
            if pattern >= 0 and english.DIGITS not in words
            else []
        )
        found = sorted(
            (self._unigrams[side].sum() - cost, "".join([chinese[word] for word in side])) for side, cost in sides
        )
        return dict(sorted({text: score for score, text in found}.items(), key=lambda item: -item[1]))

    @cached_property
    def _unigrams(self) -> Array:
        own, general, numbers, weights = self.judges
        return np.asarray(weights @ [unigram_logprobs(own), unigram_logprobs(general)[numbers[:-1]]])

    def _sentence(self, tokens: list[str], words: list[str], n: int) -> list[Translation]:
        model, chinese, found = self.model, self.model.vocabulary.words, []
        added = english.unwritten_end(words)
        tokens, words = tokens + [_MARKS[mark] for mark in added], words + added
        for cost, derivation in self.derive(words, n):
            text = _unspaced(derivation.texts(tokens, chinese))
            text = text.rstrip("。？！") if added else text
            nodes, trees = (
                derivation.nodes(),
                (
                    derivation.english([word.lstrip(english.COMMON) or word for word in words]),
                    derivation.chinese(tokens, chinese),
                ),
            )
            first, second = sum(model.costs[n.pattern] for n in nodes), sum(model.rules.costs[n.rule] for n in nodes)
            found.append(
                Translation(text, Scores(-float(first), -float(second), float(first + second - cost)), [trees])
            )
        return found

    def _joined(self, sentences: list[Translation]) -> Translation:
        scores = Scores(*np.sum([(0.0, 0.0, 0.0), *(each.scores for each in sentences)], axis=0).tolist())
        [text] = self._script.write([_unspaced(each.text for each in sentences)])
        return Translation(text, scores, [pair for each in sentences for pair in each.trees])


def _unspaced(parts: Iterable[str]) -> str:
    """Only words of other scripts keep a space between them."""
    joined = [""]
    for part in filter(None, parts):
        joined.append(" " * bool(_IS_SPACED(joined[-1][-1:] + part[0])) + part)
    return "".join(joined)


def general_model() -> Stored:
    return bundle.load(bundle.BUNDLED / "zh", "zh").language_model


def general_numbers(words: list[str], general: Stored) -> Array:
    """The number of each word in the conversion model, to which all marks are breaks; and then `MISSING`."""
    numbers = general.vocabulary.numbers

    def other(word: str) -> int:
        return EOS if not word[0].isalnum() else numbers[LATIN if word.isascii() else RARE]

    found = np.array([*(numbers.get(word) or other(word) for word in words), MISSING], np.int32)
    found[[UNK, BOS, EOS]] = numbers[LATIN], BOS, EOS
    return found
