"""The candidates for some pinyin."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from wenzi.languages.zh import extras
from wenzi.languages.zh.openings import openings
from wenzi.pipeline.converter import Converter
from wenzi.pipeline.live import LiveSearch
from wenzi.pipeline.ranking import Piece
from wenzi.session.menu import GIVEN, PASSING, UNREAD, Choice, as_choice
from wenzi.text.glossary import translations
from wenzi.user.store import Pin

NUMBER = re.compile(r"[vV]([0-9]+\.?[0-9]*)")
ADDRESS_WITHIN = re.compile(r"www\.|https?:")
ADDRESS = re.compile(r"(www\.|(https?|ftp):|[A-Za-z]+@)[!-~]*")


def in_mail_address(context: str) -> bool:
    """After a name that was typed straight into the text, as digits are, and an @."""
    return context[-1:] == "@" and context[-2:].isascii() and context[-2:-1].isalnum()


def choices_for(converter: Converter, search: LiveSearch, keys: str, context: str, pin: Pin | None) -> Iterator[Choice]:
    """The last pick for these keys, the likeliest sentences, and then the words that they may start with."""
    if ADDRESS.fullmatch(keys) or in_mail_address(context):
        return iter([Choice(keys, len(keys), [Piece(keys, keys, PASSING)])])
    if number := NUMBER.fullmatch(keys):
        return (as_choice(converter, [Piece(text, keys, PASSING)]) for text in [*extras.numerals_for(number[1]), keys])
    typed = keys.rstrip("'") or keys
    pinned = [Choice(pin.text, len(typed), [Piece(converter.script.read(pin.text), typed, GIVEN)])] if pin else []
    listed = chain(search.sentences(typed, context), ([piece] for piece in search.head.words(openings)))
    choices = chain(pinned, _in_all_forms(converter, listed))
    return _with_extras(converter, choices, typed) if converter.settings.extras else choices


def _in_all_forms(converter: Converter, listed: Iterable[list[Piece]]) -> Iterator[Choice]:
    for pieces in listed:
        yield (choice := as_choice(converter, pieces))
        for form in converter.script.forms(pieces[0].text) if len(pieces) == 1 else ():
            yield choice._replace(text=form)


def _with_extras(converter: Converter, choices: Iterator[Choice], keys: str) -> Iterator[Choice]:
    """Up to two, for English keys or the first candidates that cover them all. They come after the third."""
    first: dict[str, Choice] = {}
    while len(first) < 3 and (choice := next(choices, None)):
        first.setdefault(choice.text, choice)
    yield from first.values()
    words = [each.written for each in first.values() if each.length == len(keys)]
    for piece in islice(_extras(converter, words, keys), 2):
        yield as_choice(converter, [piece])
    yield from choices


def _extras(converter: Converter, words: list[str], keys: str) -> Iterator[Piece]:
    if (meanings := translations(keys.replace("'", ""))) and (keys in words or not converter.channel.is_spelled(keys)):
        yield from (Piece(text, keys, PASSING) for text in meanings)
    for text in extras.figures_for(words[0]) if words else ():
        yield Piece(text, keys, PASSING)
    for word in words:
        for text in extras.emoji_for(word):
            yield Piece(text, keys, UNREAD)
