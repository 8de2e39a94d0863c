"""What a character's neighbour says about its form, as 吃 says that 面 is 麵."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

_SMOOTHING = 1.0  # A neighbour is taken to be seen so many times more, with each form as often as usual.
_LEAST_SCORE, _MOST_SCORE, _SLIGHT = -1.0, 1.8, 0.2
_RARE = 0.1


def pair_scores(
    rivals: Mapping[str, Sequence[str]], probabilities: Mapping[str, float], counts: Mapping[str, float]
) -> dict[str, float]:
    """For each counted pair, log10 P(form | neighbour) / P(form).

    `rivals` has all the forms that go with each form, and `probabilities` has what the lexicon gives each form.
    """
    neighbours = set[tuple[str, str, str]]()
    for first, second in map(tuple, counts):
        neighbours.update(("", form, second) for form in rivals.get(first, ()))
        neighbours.update((first, form, "") for form in rivals.get(second, ()))

    scores = defaultdict[str, float](float)
    for before, form, after in sorted(neighbours):
        usual = probabilities[form] / sum(probabilities[rival] for rival in rivals[form])
        beside = sum(counts.get(before + rival + after, 0.0) for rival in rivals[form])
        share = (counts.get(before + form + after, 0.0) + _SMOOTHING * usual) / (beside + _SMOOTHING)
        if usual > _RARE or share > usual:  # A rare form loses anyway.
            scores[before + form + after] += min(max(math.log10(share / usual), _LEAST_SCORE), _MOST_SCORE)
    return {pair: score for pair, score in scores.items() if abs(score) >= _SLIGHT}
