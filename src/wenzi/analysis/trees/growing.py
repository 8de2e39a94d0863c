"""CART (Breiman et al. 1984), with features from sequential forward selection and a size from cross-validation."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from wenzi.analysis.trees.tree import Measure, Node, Table, Tree
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.parallel import cores

_FOLDS = 5
_MOST_VALUES = 50  # of one feature that are asked about
_MOST_TRIED = 16  # measures in selection: those that a whole tree finds most useful
_MOST_ROWS = 100_000  # that features and size are chosen with
_SIZES = 16


def grow(table: Table, targets: Sequence[Any] | Array, regression: bool = False, select: bool = True) -> Tree:
    from joblib import parallel_config
    from sklearn.model_selection import KFold
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    measures = [measure for feature, column in table.items() for measure in _measures(feature, column)]
    if not measures or len(targets) < _FOLDS or any(len(column) != len(targets) for column in table.values()):
        raise WenziError(f"a tree needs a feature, and {_FOLDS} examples or more that each have a target; give those")
    # Ranks and standard scores, as scikit-learn works in single precision and with fixed tolerances.
    levels, ranks = zip(*(np.unique(measure.of(table), return_inverse=True) for measure in measures), strict=True)
    rows = np.column_stack(ranks).astype(np.float32)
    labels, numbers = np.unique(np.asarray(targets, float if regression else None), return_inverse=True)
    scale = (labels[-1] - labels[0] or 1) if regression else 1
    wanted = (labels[numbers] - labels[0]) / scale if regression else numbers
    model = (
        DecisionTreeRegressor(random_state=0)
        if regression
        else DecisionTreeClassifier(criterion="entropy", random_state=0)
    )
    sample, folds = np.random.default_rng(0).permutation(len(rows))[:_MOST_ROWS], KFold(_FOLDS)
    with parallel_config("threading", n_jobs=cores()), warnings.catch_warnings(action="ignore"):
        choices = [np.arange(len(measures))]
        if select and len(measures) > 2:
            choices.insert(0, _select(model, rows[sample], wanted[sample], folds))
        # Features that help only together escape forward selection. So it must hold its own against using all.
        sized = [(*_size(model, rows[sample][:, kept], wanted[sample], folds), kept) for kept in choices]
    _, cost, kept = min(sized, key=lambda choice: choice[0] * (1.05 if choice is sized[-1] else 1))
    tree, nodes = model.set_params(ccp_alpha=cost).fit(rows[:, kept], wanted).tree_, []
    for number, [values] in enumerate(tree.value):
        if regression:
            answer, error = labels[0] + scale * values[0], scale * max(tree.impurity[number], 0) ** 0.5
        else:
            answer, error = labels[values.argmax()], 1 - values.max()
        nodes.append(Node(np.asarray(answer).item(), int(tree.n_node_samples[number]), float(error)))
        if tree.feature[number] >= 0:
            asked, children = kept[tree.feature[number]], (tree.children_left[number], tree.children_right[number])
            threshold = np.interp(tree.threshold[number], range(len(levels[asked])), levels[asked])
            nodes[-1] = Node._make([*nodes[-1][:3], measures[asked], float(threshold), *map(int, children)])
    return Tree(_simplified(nodes))


def _measures(feature: str, column: Sequence[Any] | Array) -> list[Measure]:
    if not any(isinstance(value, str) for value in column):
        return [Measure(feature)]
    values = [
        value for value, _ in Counter(filter(lambda value: isinstance(value, str), column)).most_common(_MOST_VALUES)
    ]
    return [Measure(feature, str(value)) for value in (values[:1] if len(values) == 2 else values)]


def _select(model: Any, rows: Array, wanted: Array, folds: Any) -> Array:
    """Adds the measure that helps most, until none does. Squared error goes on falling where the share wrong stalls."""
    from sklearn.feature_selection import SequentialFeatureSelector
    from sklearn.tree import DecisionTreeRegressor

    tried = np.argsort(-model.fit(rows, wanted).feature_importances_, kind="stable")[:_MOST_TRIED]
    outputs = wanted if wanted.dtype == float else wanted[:, None] == np.argsort(-np.bincount(wanted))[:-1][:20]
    if not outputs.size:
        return tried[:1]
    small = DecisionTreeRegressor(max_leaf_nodes=64, min_samples_leaf=2, random_state=0)
    gain = 1e-4 * np.var(outputs, axis=0).mean() + 1e-300
    selector = SequentialFeatureSelector(small, tol=gain, scoring="neg_mean_squared_error", cv=folds)
    selected: Array = tried[selector.fit(rows[:, tried], outputs.astype(float)).get_support()]
    return np.sort(selected)


def _size(model: Any, rows: Array, wanted: Array, folds: Any) -> tuple[float, float]:
    """The least cross-validated error among the pruned trees, and the cost of a leaf that gives it."""
    from sklearn.model_selection import validation_curve

    costs = np.maximum(model.cost_complexity_pruning_path(rows, wanted).ccp_alphas, 0)[::-1]
    costs = np.append(2 * costs[0], np.sqrt(costs[1:] * costs[:-1]))  # one in each tree's range, smallest tree first
    costs = costs[np.unique(np.geomspace(1, len(costs), _SIZES).round().astype(int) - 1)]
    scoring, best = ("neg_mean_squared_error", 0) if wanted.dtype == float else ("accuracy", 1)
    _, scores = validation_curve(
        model, rows, wanted, param_name="ccp_alpha", param_range=costs, cv=folds, scoring=scoring
    )
    errors = best - scores.mean(axis=1)
    return float(errors.min()), float(costs[errors.argmin()])


def _simplified(nodes: list[Node]) -> list[Node]:
    """A question is not asked if both its answers lead to the same class."""
    for number, node in reversed(list(enumerate(nodes))):
        low, high = nodes[node.low], nodes[node.high]
        if node.measure and not (low.measure or high.measure) and low.answer == high.answer:
            nodes[number] = node._replace(measure=None)
    return nodes
