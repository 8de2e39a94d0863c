"""Word association: pairs that come together more often than by chance."""

import math
from typing import NamedTuple

import numpy as np

from wenzi.analysis.pairs import count_pairs, likelihood_ratio, mutual_information
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_WINDOW, check_choice
from wenzi.lm.corpus import Text, TextLike, read_open
from wenzi.lm.vocabulary import RESERVED

ORDERS = ("significance", "information")


class Collocation(NamedTuple):
    first: str
    second: str
    count: int  # type: ignore[assignment]
    information: float  # mutual, in bits
    significance: float  # G²

    @property
    def p(self) -> float:
        """The chance of so large a G² if the words were independent."""
        return math.erfc(math.sqrt(self.significance / 2))


def collocations(
    text: TextLike, window: int = 5, least: int = 5, n: int = 100, by: str = "significance", word: str | None = None
) -> list[Collocation]:
    """The `n` strongest pairs that lie, in order, within `window` words at least `least` times.

    Pairs with punctuation are left out, and if a `word` is given, so are those without it.
    """
    if not 2 <= window <= MAX_WINDOW:
        raise WenziError(f"a window cannot hold {window} words; choose 2 to {MAX_WINDOW}")
    check_choice("order", by, ORDERS)
    vocabulary, tokens = read_open(Text.of(text), False)
    words, pairs = vocabulary.words, count_pairs(tokens, len(vocabulary), range(1, window), least, len(RESERVED))
    information, significance = mutual_information(pairs), likelihood_ratio(pairs)
    is_word = np.array([any(map(str.isalnum, each)) for each in words])
    kept = (information > 0) & is_word[pairs.firsts] & is_word[pairs.seconds]
    if word is not None:
        kept &= (pairs.firsts == vocabulary.find(word)) | (pairs.seconds == vocabulary.find(word))
    strength = (significance if by == "significance" else information)[kept]
    best = np.flatnonzero(kept)[np.argsort(-strength, kind="stable")[:n]]
    rows = zip(*(column[best].tolist() for column in (*pairs[:3], information, significance)), strict=True)
    return [Collocation(words[first], words[second], *figures) for first, second, *figures in rows]
