"""Finds which keys of a word were typed for which of its syllables, so that the preedit can show that."""

from functools import lru_cache

from rapidfuzz.distance import OSA

_LONGEST_SYLLABLE = 8  # This allows for a slip and a separator.
_UNFINISHED_COST = 0.3  # A slip costs 1.


@lru_cache(maxsize=256)
def best_cuts(keys: str, syllables: tuple[tuple[str, ...], ...], separators: str) -> list[int]:
    """Each syllable is given as its spellings. A separator belongs to the syllable before it."""
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}  # For each end, this has a cost and the starts so far.
    for spellings in syllables:
        reached: dict[int, tuple[float, list[int]]] = {}
        for start, (cost, starts) in best.items():
            for end in range(start + 1, min(start + _LONGEST_SYLLABLE, len(keys)) + 1):
                way = cost + _cost(keys[start:end].rstrip(separators), spellings), [*starts, start]
                reached[end] = min(reached.get(end, way), way)
        best = reached
    return best[len(keys)][1][1:] if len(keys) in best else []


def _cost(keys: str, spellings: tuple[str, ...]) -> float:
    if keys in spellings:
        return 0.0
    if keys and any(spelling.startswith(keys) for spelling in spellings):
        return _UNFINISHED_COST
    return min(OSA.distance(keys, spelling) for spelling in spellings)
