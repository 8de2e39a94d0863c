"""Whether a prepositional phrase belongs to the verb or to the noun before it, as in "ate pizza with a fork".

The features are the N-tuples of the four heads that hold the preposition, in which a word may give way to its class.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from wenzi.analysis.clustering.paths import Member
from wenzi.core.errors import WenziError
from wenzi.text.files import read_lines

_ENDING = re.compile(r"(?<=\w\w\w)(?:ies|ied|ing|ed|es|s|e|y)$")
_INTERCEPT = ("",)  # Every case has this feature, so the intercept is regularised as the weights are.
_DEPTH = 6  # bits of a path that make a class


class Heads(NamedTuple):
    verb: str
    noun: str
    preposition: str
    object: str


class Attacher:
    def __init__(self, examples: Sequence[tuple[Heads, str]], classes: Iterable[Member] = ()) -> None:
        """Each example is some heads, and V or N."""
        if {place for _, place in examples} != {"V", "N"}:
            raise WenziError("the examples need both attachments; give some of V and some of N")
        self._classes = {member.word.lower(): member.path[:_DEPTH] for member in classes}
        vectoriser = CountVectorizer(analyzer=self._tuples, binary=True)
        regression = LogisticRegression(alpha=1 / 1.5, solver="newton-cg", fit_intercept=False)
        self._model = make_pipeline(vectoriser, regression)
        self._model.fit(*zip(*examples, strict=True))

    def attach(self, cases: Sequence[Heads]) -> list[str]:
        return self._model.predict(cases).tolist() if cases else []

    def _tuples(self, heads: Heads) -> list[tuple[str, ...]]:
        words = [heads.verb, heads.noun, heads.object]
        forms = [["", _stem(word)] for word in words]
        classes = [["", f" {self._classes.get(word.lower()) or _stem(word)[-2:]}"] for word in words]
        tuples = [(heads.preposition.lower(), *each) for own in (forms, classes) for each in product(*own)]
        return [_INTERCEPT, *tuples, *((str(place), own[1]) for place, own in enumerate(forms))]


def _stem(word: str) -> str:
    """Numbers are one word, and so are names."""
    if word[0].isdigit():
        return "0"
    return "A" if word[0].isupper() and not word.isupper() else _ENDING.sub("", word.lower())


def read_examples(path: str | PathLike[str], encoding: str | None = None) -> list[tuple[Heads, str]]:
    """A line is the four heads, and V or N. A number may come first."""
    examples = []
    for number, line in enumerate(read_lines(Path(path), encoding), 1):
        if len(fields := line.split()) <= 4:
            fields = [each.strip() for each in re.split("[,;]", line) if each.strip()]
        if not fields:
            continue
        if len(fields) != 5 + (len(fields) > 5 and fields[0].isdigit()) or fields[-1] not in ("V", "N"):
            raise WenziError(f"{path}, line {number}: expected a verb, a noun, a preposition, its object, and V or N")
        examples.append((Heads(*fields[-5:-1]), fields[-1]))
    return examples
