"""The user's own phrases, and the words and addresses that were committed as they were typed."""

from collections.abc import Iterator

from wenzi.pipeline.extras import AFTER_LEADERS, FIRST, SECOND, Extra, Query
from wenzi.user.phrases import Phrase

_MOST_PHRASES = 20_000  # A user who has more has imported a table of codes, such as Wubi's.
_LEAST_COMPLETED, _MOST_COMPLETIONS = 3, 2


def phrases(query: Query) -> list[Extra]:
    known = query.memory.phrases
    if not known:
        return []
    typed = query.leaders[0].path.keys
    found = known.get(query.keys) or known.get(typed)
    return [*(Extra(each.text, _place_of(each, query), is_literal=True) for each in found), *_completions(query)]


def _place_of(phrase: Phrase, query: Query) -> int:
    """Unless the user named a place, a phrase goes first. A mere word, or a code of a large table, does not."""
    if phrase.place:
        return phrase.place - 1
    is_word = phrase.is_learned or phrase.text.lower() == query.leaders[0].path.keys.lower()
    if is_word:
        return AFTER_LEADERS if query.channel.is_spelled(query.keys) else SECOND
    return SECOND if query.memory.phrases.added_count > _MOST_PHRASES else FIRST


def _completions(query: Query) -> Iterator[Extra]:
    """A word that was committed only once is not given away to someone who types its start."""
    if len(query.keys) < _LEAST_COMPLETED or not query.keys.isascii():
        return
    for _, phrase in query.memory.phrases.learned_after(query.keys)[:_MOST_COMPLETIONS]:
        if phrase.picks > 1 or "@" in phrase.text:
            yield Extra(phrase.text, is_literal=True)
