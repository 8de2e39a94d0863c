"""Lists of rival candidates, as discriminative trainers see them."""

from typing import NamedTuple

from wenzi.compiled import Array, inline


class Lists(NamedTuple):
    """A candidate's score is its base, plus the value of each of its features times that feature's weight."""

    bounds: Array  # list l holds the candidates bounds[l]:bounds[l + 1]
    errors: Array  # of each candidate; those with the fewest in their list are right
    bases: Array
    feature_bounds: Array  # candidate c has the features feature_bounds[c]:feature_bounds[c + 1]
    features: Array  # one may be listed twice
    values: Array


@inline
def score_of(lists: Lists, weights: Array, candidate: int) -> float:
    score: float = lists.bases[candidate]
    for place in range(lists.feature_bounds[candidate], lists.feature_bounds[candidate + 1]):
        score += weights[lists.features[place]] * lists.values[place]
    return score
