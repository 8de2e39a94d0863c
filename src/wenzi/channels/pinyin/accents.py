"""What pinyin adds to the slips of any keyboard: fuzzy sounds, and initials in place of syllables."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path

from wenzi.channels.pinyin.layouts import Layout, parts
from wenzi.channels.typing.styles import Styles, read_styles
from wenzi.channels.typing.variants import Manner, Variant, neighbours, typings

_INITIAL = Manner(("initial",), ("initial",))
_LONG_INITIAL = _INITIAL._replace(choices=2)  # zh, ch and sh


def usual_styles() -> Styles:
    return read_styles(Path(__file__).with_name("typing.toml"))


@cache
def fuzzy_habits() -> dict[str, list[str]]:
    """Each with the sound that is meant and the one that is typed."""
    return {habit: habit.split("-") for habit in usual_styles().habits if "-" in habit}


def variants(layout: Layout, syllables: Mapping[str, int]) -> Iterator[Variant]:
    near = neighbours(layout.keys)
    for syllable, sound in syllables.items():
        initials, finals = _accented(*parts(syllable))
        spellings = layout.spellings(syllable)
        chances = ("initial", *(habit for _, shown in (*initials, *finals) for habit in shown))
        for spelling in spellings:
            yield from typings(spelling, sound, chances, near)
        for (initial, first), (final, second) in list(product(initials, finals))[1:]:
            for spelling in layout.spellings(initial + final):
                yield Variant(spelling, sound, Manner(first + second, chances))
        if len(spellings[0]) > 1:
            yield Variant(spellings[0][0], sound, _INITIAL)
        if layout.name == "pinyin" and syllable[1:2] == "h":
            yield Variant(syllable[:2], sound, _LONG_INITIAL)


def _accented(initial: str, final: str) -> tuple[list[tuple[str, tuple[str, ...]]], ...]:
    """What each part may be typed as, with the habits that this shows. The part itself comes first."""
    initials, finals = [(initial, tuple[str, ...]())], [(final, tuple[str, ...]())]
    for habit, (meant, typed) in fuzzy_habits().items():
        if initial == meant and final:
            initials.append((typed, (habit,)))
        elif final.endswith(meant) and meant[0] in "aei":
            finals.append((final.removesuffix(meant) + typed, (habit,)))
    return initials, finals
