"""The models that score hypotheses. `statistics.py` has the notation, and the λs are those of Gao and Suzuki (2004)."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array
from wenzi.rescore.structured.columns import TRIGGERS, Columns
from wenzi.rescore.structured.hypotheses import Hypotheses
from wenzi.rescore.structured.parser import parse
from wenzi.rescore.structured.statistics import Statistics, characters_of

_LN10 = np.log(10)


class View(Columns):
    """Some hypotheses, and each probability that has been looked up for their words."""

    def __init__(self, hypotheses: Hypotheses, statistics: Statistics) -> None:
        super().__init__(hypotheses.words, statistics)
        self.hypotheses, self._found = hypotheses, dict[tuple[str, str], Array]()

    def p(self, table: str, columns: str = "") -> Array:
        """For each word. Other columns may stand in for the table's own."""
        if (table, columns) not in self._found:
            values = [self[name] for name in (columns or table.partition("/")[0]).split() if " " in table]
            found = self.statistics.look_up(table, values) if values else self.statistics.follow(table, self.words)
            self._found[table, columns] = found
        return self._found[table, columns]


class Analysis(NamedTuple):
    """A hidden structure s for each hypothesis W. Both are log10."""

    weights: Array  # P(s | W) times any constant, or -inf for a hypothesis that has no more structures
    scores: Array  # P(W | s)


Scorer = Callable[[View], Iterable[Analysis]]  # best first


def score(scorer: Scorer, view: View, analyses: int = 1) -> Array:
    """Of each hypothesis: under its best analysis, or summed over a few, each by its share of their probability."""
    weights, scores = _LN10 * np.array(list(islice(scorer(view), analyses))).swapaxes(0, 1)
    return np.asarray((np.logaddexp.reduce(weights + scores) - np.logaddexp.reduce(weights)) / _LN10)


def _certain(model: Callable[[View], Array]) -> Scorer:
    """From a model that gives each word's probability, and whose structure is never in doubt."""
    return lambda view: [Analysis(np.zeros(len(view.hypotheses.lengths)), view.hypotheses.totals(model(view)))]


def _mix(weight: float | Array, first: Array, second: Array) -> Array:
    return np.asarray(weight * first + (1 - weight) * second)


def combined(view: View) -> Array:
    return np.asarray(view.p("W2 W1 W") * view.p("W2 W1 W w"))


def _with_heads(view: View, weight: float, headwords: Array, trigram: Array) -> Array:
    """Beside the trigram: first whether a headword comes, and then which word. Only headwords look further back."""
    return _mix(weight, view.p("w2 w1 F") * np.where(view["F"], headwords, view.p("w2 w1 F w")), trigram)


def headword(view: View, first: float, second: float) -> Array:
    """The two headwords before count in their order, and swapped."""
    headwords = _mix(second, view.p("h2 h1 F w"), view.p("h2 h1 F w", "h1 h2 F w"))
    return _with_heads(view, first, headwords, view.p("3-gram"))


def clustered_headword(view: View, first: float, second: float) -> Array:
    """Half is `headword`, and half the same with combined cluster models."""
    orders = [view.p("H2 H1 F W", f"{h} F W") * view.p("H2 H1 W w", f"{h} W w") for h in ("H2 H1", "H1 H2")]
    return _mix(0.5, headword(view, first, second), _with_heads(view, first, _mix(second, *orders), combined(view)))


def dependency(view: View, first: float, second: float) -> Iterator[Analysis]:
    """After the best parse come those that the parser finds when each of its links is barred, from the weakest."""
    owners, size = view.hypotheses.owners[view.heads], len(view.hypotheses.lengths)
    for links, exists in _parses(view, owners, size):
        far = view.statistics.look_up("l F w", [view.linked_words(links), view["F"], view["w"]])
        far = _mix(second, view.p("h2 h1 F w"), far) if second else far
        weights = np.bincount(owners, np.where(links, view.strengths, 0).sum(axis=1), size)
        scores = view.hypotheses.totals(_with_heads(view, first, far, view.p("3-gram")))
        yield Analysis(np.where(exists, weights, -np.inf), scores)


def _parses(view: View, owners: Array, size: int) -> Iterator[tuple[Array, Array]]:
    """Links, and the hypotheses for which they are new."""
    yield view.links, np.ones(size, bool)
    rights, distances = np.nonzero(view.links)
    order = np.lexsort((view.strengths[view.links], owners[rights]))
    ranks = np.arange(len(order)) - np.searchsorted(owners[rights], owners[rights])
    for rank in range(ranks.max(initial=-1) + 1):
        barred, strengths = order[ranks == rank], view.strengths.copy()
        strengths[rights[barred], distances[barred]] = -np.inf
        yield parse(strengths), np.bincount(owners[rights[barred]], minlength=size) > 0


def triggers(view: View) -> Array:
    """The mean of P(w | trigger) over the words before, and the start of the clause."""
    reach = np.minimum(view.depths + 1, TRIGGERS)
    return np.asarray(sum(view.p("t w", f"w{far} w") * (far <= reach) for far in range(1, TRIGGERS + 1)) / reach)


def trigger_information(view: View) -> Array:
    """The trigram, times a root of how much likelier each trigger beyond it makes the word."""
    frequencies, distances = view.statistics.facts["frequency"][view.words], range(3, TRIGGERS + 1)
    gains = [np.where(far <= view.depths, view.p("t w", f"w{far} w") / frequencies, 1) for far in distances]
    return np.asarray(view.p("3-gram") * np.prod(gains, axis=0) ** (1 / len(gains)))


def characters(view: View) -> Iterator[Analysis]:
    clauses = view.hypotheses.clauses
    probabilities = view.statistics.follow("characters", characters_of("".join(clauses)))
    owners = np.repeat(np.arange(len(clauses)), list(map(len, clauses)))
    yield Analysis(np.zeros(len(clauses)), np.bincount(owners, np.log10(probabilities)))


SCORERS: dict[str, Scorer] = {
    **{name: _certain(partial(View.p, table=name)) for name in ("3-gram", "4-gram", "5-gram", "6-gram")},
    "pruned": _certain(lambda view: view.p("3-gram/pruned")),
    "predictive": _certain(lambda view: view.p("w2 w1 W") * view.p("w2 w1 W w")),
    "predictive-pruned": _certain(lambda view: view.p("w2 w1 W/pruned") * view.p("w2 w1 W w/pruned")),
    "conditional": _certain(lambda view: view.p("W2 W1 w")),
    "combined": _certain(combined),
    "htm": _certain(lambda view: headword(view, 0.2, 1)),
    "phtm": _certain(lambda view: headword(view, 0.2, 0.7)),
    "c-phtm": _certain(lambda view: clustered_headword(view, 0.3, 0.7)),
    "dlm-1": lambda view: dependency(view, 0.1, 0),
    "dlm-2": lambda view: dependency(view, 0.3, 0.7),
    "atr-1": _certain(triggers),
    "atr-1-mixed": _certain(lambda view: _mix(0.1, triggers(view), view.p("3-gram"))),
    "atr-2": _certain(trigger_information),
    "characters": characters,
    "cache": _certain(lambda view: _mix(0.02, view.hypotheses.repeats, view.p("3-gram"))),
}
