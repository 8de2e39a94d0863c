"""Many inputs that share tokens, as one sequence. A token is computed once, and attends only to those of its input."""

from collections.abc import Sequence

import numpy as np

from wenzi.core.compiled import Array


class Packing:
    def __init__(self) -> None:
        self.tokens, self.positions = list[int](), list[int]()
        self._blocks = list[tuple[list[int], Sequence[int]]]()

    def add(self, tokens: Sequence[int], position: int, seeing: Sequence[int] = ()) -> list[int]:
        """Tokens from some position on, which see each other and some earlier places. Returns their places."""
        places = list(range(len(self.tokens), len(self.tokens) + len(tokens)))
        self.tokens += tokens
        self.positions += range(position, position + len(tokens))
        self._blocks.append((places, seeing))
        return places

    @property
    def sight(self) -> Array:
        """Whether each place attends to each."""
        sight = np.zeros((len(self.tokens), len(self.tokens)), bool)
        for places, seeing in self._blocks:
            sight[np.ix_(places, [*places, *seeing])] = True
        return sight
