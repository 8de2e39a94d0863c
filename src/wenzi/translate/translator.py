"""The three phases in a row."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_KEYS, SCRIPTS, check_choice, check_count
from wenzi.lm.predict import unigram_logprobs
from wenzi.lm.stored import Stored
from wenzi.lm.trie import MISSING
from wenzi.lm.vocabulary import BOS, EOS, UNK
from wenzi.models import bundle
from wenzi.text.clauses import LATIN
from wenzi.text.script import Script
from wenzi.text.trees import Tree
from wenzi.translate import english
from wenzi.translate.analysis import Analyser
from wenzi.translate.generation import Judges, generate
from wenzi.translate.model import NUMERAL, Model
from wenzi.translate.sentences import parts, unwritten_end
from wenzi.translate.transfer import Derivation, derivation_of, transfer

BUNDLED = bundle.BUNDLED / "translate"
RARE = "<word>"
_BEAM = 16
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
        self._script = Script(check_choice("script", script, SCRIPTS))
        self.analyser = Analyser(model.codes, model.costs)
        self.general = general = general_model()
        self.judges = Judges(model.trie, general.trie, general_numbers(model.vocabulary.words, general), model.weights)

    def translate(self, text: str) -> str:
        return self.rank(text, 1)[0].text

    def rank(self, text: str, n: int = 5) -> list[Translation]:
        """From one to `n` different translations, best first."""
        (tokens, words), n = self.read(text), check_count(n)
        sentences = [self._sentence(tokens[part], words[part], n) for part in parts(words)]
        best = [own[0] for own in sentences]
        changes = [
            (sum(own[0].scores) - sum(each.scores), place, each)
            for place, own in enumerate(sentences)
            for each in own[1:]
        ]
        changes.sort(key=itemgetter(0))
        others = ([*best[:place], each, *best[place + 1 :]] for _, place, each in changes[: n - 1])
        found = [self._joined(each) for each in (best, *others)]
        return sorted({each.text: each for each in reversed(found)}.values(), key=lambda each: -sum(each.scores))

    def read(self, text: str) -> tuple[list[str], list[str]]:
        """Each token, and the word that the rules know it as. Unknown names in a row are one token."""
        if len(text) > MAX_KEYS:
            raise WenziError(f"{len(text):,} characters in one line are past the limit of {MAX_KEYS:,}; split the line")
        written, tokens, words, was_name = english.tokenise(text), list[str](), list[str](), False
        for token, word in zip(written, english.normalised(written, self.model.names), strict=True):
            word = self.analyser.known_form(token, word)
            is_name = token[0].isupper() and self.analyser.pattern_of([word]) < 0
            if is_name and was_name and self.analyser.pattern_of([words[-1], word]) < 0:
                token, word = f"{tokens.pop()} {token}", words.pop()
            tokens.append(token)
            words.append(word)
            was_name = is_name
        return tokens, words

    def derive(self, words: list[str], n: int) -> list[tuple[float, Derivation]]:
        """Of one sentence, each with its cost."""
        analyses, rules = self.analyser.analyse(words), self.model.rules
        phrases, first = generate(transfer(analyses, rules), rules, self.judges, max(_BEAM, min(n, 200) // 2), n)
        links, costs = phrases[["edge", "rule", "left", "right"]], phrases["cost"][first:].tolist()
        return [(cost, derivation_of(links, each, analyses, rules, words)) for each, cost in enumerate(costs, first)]

    def senses(self, words: Sequence[str]) -> dict[str, float]:
        """The Chinese of each rule for just these words, best first. Its score has no context."""
        rules, pattern, found = self.model.rules, self.analyser.pattern_of(words), dict[str, float]()
        for rule in range(*rules.bounds[pattern : pattern + 2]) if pattern >= 0 else ():
            if NUMERAL not in (side := rules.side(rule)):
                text = "".join([self.model.vocabulary.words[word] for word in side])
                found[text] = max(found.get(text, -np.inf), float(self._unigrams[side].sum() - rules.costs[rule]))
        return dict(sorted(found.items(), key=lambda item: -item[1]))

    @cached_property
    def _unigrams(self) -> Array:
        own, general, numbers, weights = self.judges
        return np.asarray(weights @ [unigram_logprobs(own), unigram_logprobs(general)[numbers[:-1]]])

    def _sentence(self, tokens: list[str], words: list[str], n: int) -> list[Translation]:
        model, chinese, found, added = self.model, self.model.vocabulary.words, [], unwritten_end(words)
        copies = list(map(english.copy_of, tokens + added))
        for cost, derivation in self.derive(words + added, n):
            text, nodes = _unspaced(derivation.texts(copies, chinese)), derivation.nodes()
            first, second = sum(model.costs[n.pattern] for n in nodes), sum(model.rules.costs[n.rule] for n in nodes)
            scores = Scores(-float(first), -float(second), float(first + second - cost))
            trees = derivation.english(tokens + added), derivation.chinese(copies, chinese)
            found.append(Translation(text.rstrip("。？！") if added else text, scores, [trees]))
        return found

    def _joined(self, sentences: list[Translation]) -> Translation:
        scores = Scores(*np.sum([(0.0, 0.0, 0.0), *(each.scores for each in sentences)], axis=0).tolist())
        [text] = self._script.write([_unspaced(each.text for each in sentences)])
        return Translation(text, scores, [pair for each in sentences for pair in each.trees])


def _unspaced(texts: Iterable[str]) -> str:
    """Only words of other scripts keep a space between them."""
    joined = [""]
    for part in filter(None, texts):
        joined.append(" " * bool(_IS_SPACED(joined[-1][-1:] + part[0])) + part)
    return "".join(joined)


def general_model() -> Stored:
    return bundle.load(None, "zh").language_model


def general_numbers(words: list[str], general: Stored) -> Array:
    """The number of each word in the conversion model, to which all marks are breaks; and then `MISSING`."""
    numbers = general.vocabulary.numbers

    def other(word: str) -> int:
        return EOS if not word[0].isalnum() else numbers[LATIN if word.isascii() else RARE]

    found = np.array([*(numbers.get(word) or other(word) for word in words), MISSING], np.int32)
    found[[UNK, BOS, EOS]] = numbers[LATIN], BOS, EOS
    return found
