"""Structured models side by side, and trainers side by side, as in the two tables of Gao and Suzuki's tutorial."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wenzi.build.reranker.corpus import Corpus, Question
from wenzi.build.reranker.rotation import Plan, System, Tell, rotated
from wenzi.build.reranker.samples import Sample, fit, fit_dense, sample_of, select_models
from wenzi.core.compiled import Array
from wenzi.core.limits import TRAINERS
from wenzi.evaluate.intervals import Rate, paired, rate
from wenzi.evaluate.rates import Outcome, judge
from wenzi.evaluate.sets import Item
from wenzi.languages import get_language
from wenzi.pipeline.pipeline import Pipeline
from wenzi.rescore.structured.reranker import FIXED
from wenzi.user.settings import Settings

_HELD_OUT, _TESTED = 20, 5  # one part in so many: of the text, for the weights; of the domain's, for the test
_WEIGHING_LISTS = 3000


class Result(NamedTuple):
    """Per cent."""

    cer: float
    reduction: Rate  # of the baseline's errors, with a paired interval


class ModelRow(NamedTuple):
    name: str
    alone: Result | None  # in place of the trigram
    beside: Result | None  # weighed with it


class TrainerRow(NamedTuple):
    name: str
    result: Result
    features: int = 0
    seconds: float = 0
    iterations: int = 0


class _Test:
    """Sets of lists, whose baseline is their own order."""

    def __init__(self, sets: Sequence[Sequence[Question]], sample: Sample, texts: list[list[str]]) -> None:
        self.sample, self._sets, self._texts = sample, sets, texts
        self._baseline = self.outcomes(sample.features.dense[:, 0])

    def outcomes(self, scores: Array) -> list[list[Outcome]]:
        lists = np.split(scores, np.cumsum(self.sample.sizes)[:-1])
        best = (texts[own.argmax()] for texts, own in zip(self._texts, lists, strict=True))
        return [[judge([next(best)], question.references) for question in questions] for questions in self._sets]

    def result(self, scores: Array) -> Result:
        return self.compared(self.outcomes(scores))

    def compared(self, outcomes: list[list[Outcome]]) -> Result:
        before, gap = rate(*self._baseline).value, paired(*zip(self._baseline, outcomes, strict=True)).rate
        return Result(100 * (before - gap.value), Rate(*(100 * min(each / (before or 1), 1) for each in gap)))


def compare_models(corpus: Corpus, sets: Sequence[Sequence[Item]], plan: Plan, tell: Tell) -> Iterator[ModelRow]:
    tell("training the models")
    rest, held = corpus.split(0, _HELD_OUT)
    system = System(rest, plan)
    questions = [[Question((item.keys, item.context), item.references) for item in items] for items in sets]
    weighing, _ = system.sample(held.questions(_WEIGHING_LISTS))
    test = _Test(questions, *system.sample([question for own in questions for question in own]))
    dense = test.sample.features.dense

    def weighed(models: list[int]) -> Result:
        return test.result(test.sample.only(models).features.dense @ fit_dense(weighing.only(models)).weights)

    yield ModelRow("baseline", test.result(dense[:, 0]), weighed([]))
    yield ModelRow(f"oracle of {plan.n}", test.result(-test.sample.errors), None)
    for number, name in enumerate(plan.models):
        yield ModelRow(name, test.result(dense[:, 0] + dense[:, len(FIXED) + number]), weighed([number]))
    chosen = select_models(weighing)
    yield ModelRow("selected: " + (", ".join(plan.models[each] for each in chosen) or "none"), None, weighed(chosen))


def compare_trainers(corpus: Corpus, domain: Corpus, plan: Plan, tell: Tell) -> Iterator[TrainerRow]:
    """A trigram of `corpus` is adapted to a domain by counts. Each trainer goes on from there, with no other model."""
    background = System(corpus, plan).model
    known, unseen = replace(domain, base=background).split(0, _TESTED)
    plan, questions = replace(plan, adapt=True, models=()), unseen.questions(plan.lists // 4)
    system, general = System(known, plan), Pipeline(get_language(corpus.lang), background, Settings())
    test = _Test([questions], *system.sample(questions))
    unadapted = _Test([questions], *sample_of(general, questions, 1, (system.statistics, (), 1)))
    yield TrainerRow("not adapted", test.compared(unadapted.outcomes(unadapted.sample.errors)))
    yield TrainerRow("baseline", test.result(test.sample.features.dense[:, 0]))
    sample = rotated(known, replace(plan, n=Plan.n), tell)
    for name in TRAINERS:
        start = time.perf_counter()
        weights, iterations = fit(sample, name)
        seconds = time.perf_counter() - start
        yield TrainerRow(
            name, test.result(weights.scores(test.sample.features)), len(weights.ngrams), seconds, iterations
        )
