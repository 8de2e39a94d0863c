"""Long lines, for slow rescorers.

The best paths of a long line differ in only a few places, which leaves a rescorer little to choose from. So the line
is cut at its punctuation, and each part goes through the pipeline with the parts before it as its context.
"""

from collections.abc import Callable, Sequence

from wenzi.channels.typing.channel import TypingChannel
from wenzi.core.limits import check_keys
from wenzi.pipeline.nbest import Line, Path

_SHORTEST_PART = 15  # This counts sounds.
_KEPT_CONTEXT = 400  # This counts characters.


def cut_into_parts(channel: TypingChannel, typed: str) -> list[str]:
    keys, parts, start = channel.read(check_keys(typed)), [], 0
    for end in channel.clause_ends(keys):
        part = keys.typed[start:end]
        is_spelled_in_letters = part[:-1].isascii()
        sounds = len(part) / channel.keys_per_sound if is_spelled_in_letters else len(part)
        if sounds >= _SHORTEST_PART and end < len(keys.typed):
            parts.append(part)
            start = end
    return [*parts, keys.typed[start:]]


def find_in_parts(find: Callable[[Line], list[Path]], parts: Sequence[str], context: str, n: int) -> list[Path]:
    """The best path of each part in turn, joined. The other paths differ from that in one part."""
    best: list[Path] = []
    changes: list[tuple[float, int, Path]] = []
    for place, keys in enumerate(parts):
        first, *others = find((keys, context))
        best.append(first)
        changes += [(first.score - other.score, place, other) for other in others]
        context = context[-_KEPT_CONTEXT:] + first.text
    changes.sort(key=lambda change: change[0])
    changed = ([*best[:place], other, *best[place + 1 :]] for _, place, other in changes[: n - 1])
    return [Path.joined(best), *map(Path.joined, changed)]
