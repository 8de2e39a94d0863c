"""Brown's merging (Brown et al. 1992): join the two classes whose union loses least mutual information, and repeat."""

from collections.abc import Iterator

import numpy as np

from wenzi.analysis.pairs import x_log_x
from wenzi.core.compiled import Array


def merges(bigrams: Array, size: int) -> Iterator[tuple[int, int]]:
    """From how often each class follows each. A pair's second joins its first. Only the first `size` are merged."""
    table, alive = bigrams.astype(float), np.arange(size)
    losses = np.array([_losses(table, one, alive) for one in range(size)])
    while len(alive) > 1:
        np.fill_diagonal(losses, np.inf)
        first, second = sorted(divmod(int(np.argmin(losses)), len(alive)))
        kept, gone = int(alive[first]), int(alive[second])
        yield kept, gone
        alive, losses = np.delete(alive, second), np.delete(np.delete(losses, second, 0), second, 1)
        for view in (table, table.T):  # as contexts of the others, they become one
            _add_context(losses, view[alive, kept], -1)
            _add_context(losses, view[alive, gone], -1)
            _add_context(losses, view[alive, kept] + view[alive, gone], 1)
        for view in (table, table.T):
            view[kept] += view[gone]
            view[gone] = 0
        losses[first] = losses[:, first] = _losses(table, kept, alive)


def _blur(first: Array, second: Array) -> Array:
    """What the sum of n log n falls by if two counts become one. It is never positive."""
    return np.asarray(x_log_x(first) + x_log_x(second) - x_log_x(first + second))


def _add_context(losses: Array, counts: Array, sign: int) -> None:
    present = np.flatnonzero(counts)
    losses[np.ix_(present, present)] += sign * _blur(counts[present, None], counts[present])


def _losses(table: Array, one: int, others: Array) -> Array:
    """Of merging one class with each of the others, in nats of likelihood."""
    own, out, back, theirs = table[one, one], table[one, others], table[others, one], table[others, others]
    # Their four cells become one. The loop below joins them only in pairs, once by rows and once by columns.
    losses: Array = _blur(own + out, back + theirs) - _blur(own, back) - _blur(out, theirs)
    for view in (table, table.T):
        present = np.flatnonzero(view[one])
        losses += _blur(view[one, present], view[np.ix_(others, present)]).sum(axis=1)
        losses -= _blur(view[one].sum(), view.sum(axis=1)[others])
    return losses
