"""Yuret's (1998) parser, which links each word to each earlier one in turn.

A link that would cross others, or close a cycle, is made only if it is stronger than each that it crosses and than the
weakest of the cycle. Those are then undone. So the links stay planar and acyclic, and a pair takes constant time.
"""

import numpy as np

from wenzi.core.compiled import Array, kernel

WINDOW = 8  # the most words that a link may span
_LINK = np.dtype([("left", "i8"), ("right", "i8"), ("strength", "f8")])


@kernel
def parse(strengths: Array) -> Array:
    """Which links are made. [j, d] is that between words j and j - d - 1. A strength of -inf bars it."""
    words, window = strengths.shape
    made, size = np.zeros((words, window), np.bool_), 0
    links = np.empty(words + window, _LINK)  # by their right end, and then from the shortest
    crossed, strongest = np.empty(2 * window + 1, np.int64), np.full(2 * window + 2, -np.inf)  # a stack, and its maxima
    weakest = np.empty(window + 1, np.int64)  # on the path to word j from the word that far before it, or -1 if none
    for j in range(words):
        unseen, height = size, 0
        for i in range(j - 1, max(j - window, 0) - 1, -1):
            cycle = -1
            while height and links[crossed[height - 1]].left == i:  # the last of these is the longest
                height -= 1
                own, further = crossed[height], weakest[j - links[crossed[height]].right]
                cycle = own if further >= 0 and links[own].strength < links[further].strength else further
            strength = strengths[j, j - i - 1]
            if strength > strongest[height] and (cycle < 0 or strength > links[cycle].strength):
                crossed[height] = cycle
                for undone in crossed[: height + (cycle >= 0)]:
                    made[links[undone].right, links[undone].right - links[undone].left - 1] = False
                links[size].left, links[size].right, links[size].strength = i, j, strength
                made[j, j - i - 1], cycle, size, height = True, size, size + 1, 0
            weakest[j - i] = cycle
            while unseen and links[unseen - 1].right == i:
                unseen -= 1
                crossed[height], strongest[height + 1] = unseen, max(strongest[height], links[unseen].strength)
                height += 1
        kept = unseen
        for link in links[unseen:size]:
            if made[link.right, link.right - link.left - 1]:
                links[kept], kept = link, kept + 1
        size = kept
    return made
