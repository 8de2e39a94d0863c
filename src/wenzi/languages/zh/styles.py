"""The styles of typing pinyin that the user's settings ask for."""

from wenzi.channels.pinyin.accents import fuzzy_habits, usual_styles
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.styles import Styles
from wenzi.core.errors import WenziError
from wenzi.user.settings import Settings

_FUZZY_RATE = 0.2


def styles_of(settings: Settings) -> Styles:
    rates = {habit: _FUZZY_RATE for pair in settings.fuzzy for habit in _habits_of(pair)}
    styles = usual_styles().with_care(Layout(settings.layout).care)
    if settings.typing:
        styles = Styles.of(settings.typing, styles)
    return styles.at_least(rates)


def _habits_of(pair: str) -> list[str]:
    """The habits that confuse a pair of sounds, such as n/l."""
    habits = [habit for habit, sounds in fuzzy_habits().items() if set(sounds) == set(str(pair).split("/"))]
    if not habits:
        pairs = dict.fromkeys("/".join(sorted(sounds)) for sounds in fuzzy_habits().values())
        raise WenziError(f"fuzzy cannot hold {pair!r}; choose from {', '.join(pairs)}")
    return habits
