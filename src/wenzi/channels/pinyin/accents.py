"""The variants of a pinyin syllable.

To the slips of any keyboard, pinyin adds two habits: fuzzy sounds, as when an accent makes zh into z, and typing only
the initial of a syllable.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from wenzi.channels.pinyin.layouts import Layout, split_syllable
from wenzi.channels.typing.styles import Styles, read_styles
from wenzi.channels.typing.variants import Manner, Variant, keyboard_variants, neighbours

_INITIAL = Manner(("initial",), ("initial",))
_TWO_LETTER_INITIAL = _INITIAL._replace(choices=2)  # The initials zh, ch and sh may be typed as one letter or two.


class Part(NamedTuple):
    """An initial or a final as it is typed, and the fuzzy habits that this shows."""

    letters: str
    habits: tuple[str, ...] = ()


def usual_styles() -> Styles:
    return read_styles(Path(__file__).with_name("typing.toml"))


@cache
def fuzzy_habits() -> dict[str, list[str]]:
    """Each fuzzy habit, such as zh-z, with the sound that is meant and the one that is typed."""
    return {habit: habit.split("-") for habit in usual_styles().habits if "-" in habit}


def variants(
    layout: Layout, syllables: Mapping[str, int], parts_of: Callable[[str], tuple[list[Part], list[Part]]]
) -> Iterator[Variant]:
    """Every way in which each syllable may be typed in a layout. `parts_of` is as `fuzzy_parts`."""
    near = neighbours(layout.keys)
    for syllable, sound in syllables.items():
        initials, finals = parts_of(syllable)
        fuzzy_chances = [habit for part in initials + finals for habit in part.habits]
        chances = ("initial", *fuzzy_chances)

        spellings = layout.spellings(syllable)
        for spelling in spellings:
            yield from keyboard_variants(spelling, sound, chances, near)

        for initial, final in product(initials, finals):
            if shown := initial.habits + final.habits:
                for spelling in layout.spellings(initial.letters + final.letters):
                    yield Variant(spelling, sound, Manner(shown, chances))

        usual_spelling = spellings[0]
        if len(usual_spelling) > 1:
            yield Variant(usual_spelling[0], sound, _INITIAL)
        if layout.is_full_pinyin and syllable[1:2] == "h":
            yield Variant(syllable[:2], sound, _TWO_LETTER_INITIAL)


def fuzzy_parts(syllable: str) -> tuple[list[Part], list[Part]]:
    """What the initial and the final of a syllable may each be typed as. The right form comes first."""
    initial, final = split_syllable(syllable)
    initials = [Part(initial)]
    finals = [Part(final)]
    for habit, (meant, typed) in fuzzy_habits().items():
        is_habit_of_finals = meant[0] in "aei"
        if initial == meant and final:
            initials.append(Part(typed, (habit,)))
        elif is_habit_of_finals and final.endswith(meant):
            finals.append(Part(final.removesuffix(meant) + typed, (habit,)))
    return initials, finals
