"""How a masked model compares texts with the first of them, in one run.

Only the stretches where a text differs are scored, each by the chain rule: it is masked, and shown a token at a time.
Stretches that overlap form a slot. The first text is run once for each slot with that masked, and each state of a
stretch is a short branch that sees the rest of that run. The context is run once for all.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Hamming, Levenshtein

from wenzi.core.compiled import Array
from wenzi.rescore.neural.network import Network
from wenzi.rescore.neural.packing import Packing

_ENDING = "。"


class _Change(NamedTuple):
    """Tokens in the place of first[start:stop]."""

    start: int
    stop: int
    tokens: tuple[int, ...]


def compare(network: Network, context: Sequence[int], texts: Sequence[Sequence[int]]) -> Array:
    """Each text's log10 probability, less that of the first."""
    first, tokenizer, packing = [*texts[0]], network.tokenizer, Packing()
    changes = [_changes(first, text) for text in texts]
    wanted = {each for listed in changes for change in listed for each in (change, _kept(first, change))}
    before = packing.add([tokenizer.cls_token_id, *context], 0)
    ending, terms = [*network.encode([_ENDING])[0], tokenizer.sep_token_id], {}
    for low, high in _slots(wanted):
        masks = (tokenizer.mask_token_id,) * (high - low)
        run = packing.add([*first[:low], *masks, *first[high:], *ending], len(before), before)
        branches, around = {masks: run[low:high]}, before + run[:low] + run[high:]
        for change in sorted(each for each in wanted if low <= each.start < high):
            for shown, token in enumerate(change.tokens):
                hidden = masks[:1] * (len(change.tokens) - shown)
                state = (*first[low : change.start], *change.tokens[:shown], *hidden, *first[change.stop : high])
                if state not in branches:
                    branches[state] = packing.add(state, len(before) + low, around)
                terms[change, shown] = branches[state][change.start - low + shown], token
    scores = dict.fromkeys(wanted, 0.0)
    logprobs = network.logprobs(packing, list(terms.values()), len(before)) if terms else ()
    for (change, _), logprob in zip(terms, logprobs, strict=True):
        scores[change] += logprob
    return np.array([sum(scores[each] - scores[_kept(first, each)] for each in listed) for listed in changes], float)


def _changes(first: Sequence[int], text: Sequence[int]) -> list[_Change]:
    """One that would only add or only remove tokens takes in a neighbour."""
    steps, changes = (Hamming if len(first) == len(text) else Levenshtein).opcodes(first, text), []
    for is_same, group in groupby(steps, lambda step: step.tag == "equal"):
        (_, start, _, low, _), (_, _, stop, _, high) = (run := list(group))[0], run[-1]
        if not is_same:
            left = int(start > 0 and (start == stop or low == high))
            right = int(not left and (start == stop or low == high))
            changes.append(_Change(start - left, stop + right, tuple(text[low - left : high + right])))
    return changes


def _kept(first: Sequence[int], change: _Change) -> _Change:
    return change._replace(tokens=tuple(first[change.start : change.stop]))


def _slots(changes: Iterable[_Change]) -> list[tuple[int, int]]:
    slots: list[tuple[int, int]] = []
    for start, stop, _ in sorted(changes):
        if slots and start < slots[-1][1]:
            slots[-1] = slots[-1][0], max(stop, slots[-1][1])
        else:
            slots.append((start, stop))
    return slots
