"""From text to a model with a reranker.

A language model is too sure of the text that it was trained on. So each fold of the text is converted and scored by
models of the other folds, and the weights are learned from that. The models are then trained once more, on all of it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from wenzi.build.reranker.corpus import Corpus, Question
from wenzi.build.reranker.estimation import BITS, Estimator
from wenzi.build.reranker.samples import Sample, errors_held_out, fit, sample_of, select_models
from wenzi.core.errors import WenziError
from wenzi.core.limits import RERANKING_MODELS, TRAINERS, check_choice
from wenzi.languages import get_language
from wenzi.lm import domain
from wenzi.lm.pack import pack
from wenzi.lm.unpack import unpack
from wenzi.lm.vocabulary import mark_sentences
from wenzi.models import bundle
from wenzi.pipeline.pipeline import Pipeline
from wenzi.rescore.structured.hypotheses import Hypotheses
from wenzi.rescore.structured.reranker import Reranker
from wenzi.user.settings import Settings

LEAST_CLAUSES = 200
Tell = Callable[[str], object]  # says what is being done


@dataclass(frozen=True)
class Plan:
    models: Sequence[str] = ()
    trainer: str = TRAINERS[0]
    adapt: bool = False  # the first pass is the base model, adapted by counts; else it is a trigram of the text
    folds: int = 4
    lists: int = 20_000
    n: int = 30
    analyses: int = 1
    classes: int = 256
    heads: Mapping[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_choice("trainer", self.trainer, TRAINERS)
        for name in self.models:
            check_choice("model", name, RERANKING_MODELS)


class System:
    """A first pass and structured models, all of one text."""

    def __init__(self, corpus: Corpus, plan: Plan) -> None:
        estimator, base, self._plan = Estimator(corpus, plan.classes, plan.heads), corpus.base, plan
        if plan.adapt:
            text = base.language_model.vocabulary.used_by(mark_sentences(corpus.words))
            adapted = domain.adapt(unpack(base.language_model), *text, domain.MOST_OWN_WEIGHT).model
            self.model = bundle.Bundle(pack(adapted, BITS), base.table, base.vectors)
        else:
            self.model = bundle.Bundle(pack(estimator.trigram, BITS), base.table)
        self.pipeline = Pipeline(get_language(corpus.lang), self.model, Settings())
        self.statistics = estimator.statistics

    def sample(self, questions: Sequence[Question]) -> tuple[Sample, list[list[str]]]:
        plan = self._plan
        return sample_of(self.pipeline, questions, plan.n, (self.statistics, plan.models, plan.analyses))


def check_size(corpus: Corpus, name: object) -> None:
    if (found := len(corpus.questions(LEAST_CLAUSES))) < LEAST_CLAUSES:
        raise WenziError(f"{name}: has {found} clauses in {corpus.lang} to learn from; give {LEAST_CLAUSES} or more")


def rotated(corpus: Corpus, plan: Plan, tell: Tell) -> Sample:
    parts = []
    for fold in range(plan.folds):
        tell(f"converting fold {fold + 1} of {plan.folds}")
        rest, held = corpus.split(fold, plan.folds)
        if questions := held.questions(-(-plan.lists // plan.folds)):
            parts.append(System(rest, plan).sample(questions)[0])
    return Sample.joined(parts)


def train(corpus: Corpus, plan: Plan, tell: Tell) -> tuple[bundle.Bundle, Reranker]:
    sample = rotated(corpus, plan, tell)
    tell("learning the weights")
    chosen = select_models(sample)
    weights, _ = fit(sample.only(chosen), plan.trainer)
    tell(
        "errors on the lists that were held out: {:,} by the first pass, and {:,} reranked".format(
            *errors_held_out(sample.only(chosen), weights)
        )
    )
    tell("training on all the text")
    system = System(corpus, plan)
    reranker = Reranker([plan.models[each] for each in chosen], plan.n, plan.analyses, weights, system.statistics)
    # Scoring one line makes just the tables that the chosen models ask for.
    reranker.gains(Hypotheses.of_lines(system.pipeline, [corpus.questions(1)[0].line], plan.n))
    return system.model._replace(reranker=reranker.arrays()), reranker
