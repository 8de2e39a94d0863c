"""Symbols and emoji: a few beside the word that names them, and all of a name or a kind after v."""

from collections.abc import Iterator

from wenzi.candidates.symbols import Named, Symbols, as_extra
from wenzi.languages.zh.sources.prefixes import after_prefix
from wenzi.pipeline.extras import AFTER_LEADERS, FIRST, LATER, SECOND, Extra, Query

SYMBOLS = Symbols("zh")
_ON_FIRST_PAGE, _OFFERED = 2, 5
_UNMISTAKABLE = 3  # A name of so many characters has few homophones.


def named(query: Query) -> Iterator[Extra]:
    pinyin = query.channel.in_full(query.keys)
    for each in SYMBOLS.read_as(pinyin) if pinyin else SYMBOLS.called(query.words[0]):
        is_shown = each.name in query.words
        count = _count_on_first_page(each, is_shown)
        note = "" if is_shown else each.name
        yield from (as_extra(symbol, AFTER_LEADERS, note) for symbol in each.symbols[:count])
        if is_shown and len(each.name) > 1:
            yield from (as_extra(symbol, LATER) for symbol in each.symbols[count:_OFFERED])


def of_kind(query: Query) -> list[Extra]:
    """After v comes a name, or the code of a kind. Alone, v shows those codes."""
    if query.keys == ("v" if query.channel.is_in_full else "V"):
        return [as_extra(each.symbols[0], SECOND, query.keys + each.name) for each in SYMBOLS.read_as("?")]
    name = after_prefix(query, "v")
    if len(name) < 2:
        return []
    found = SYMBOLS.read_as(f"v {name}") or SYMBOLS.read_as(query.channel.in_full(name))
    # Keys such as `via` and `vue` are more likely to be English than to ask for a syllable's symbols.
    return [as_extra(symbol, FIRST) for each in found if len(each.name) > 1 or len(name) > 2 for symbol in each.symbols]


def _count_on_first_page(named: Named, is_shown: bool) -> int:
    """A single syllable has many homophones, which need the room."""
    if len(named.name) == 1:
        return min(named.own_count, 1) if is_shown else 0
    if is_shown or len(named.name) >= _UNMISTAKABLE:
        return min(max(named.own_count, 1), _ON_FIRST_PAGE)
    return min(named.own_count, 1)
