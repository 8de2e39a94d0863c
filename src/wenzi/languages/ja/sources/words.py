"""Other ways to write a word: as a symbol, in Latin letters, with variant kanji, or as a rare homophone.

`recipes/symbols.py` and `recipes/ja_tables.py` make the tables.
"""

from collections.abc import Iterator

from wenzi.candidates.symbols import Symbols, as_extra
from wenzi.channels.kana.romaji import morae
from wenzi.pipeline.candidates import CandidateSource
from wenzi.pipeline.extras import AFTER_LEADERS, LATER, SECOND, Extra, Query
from wenzi.text.kana import is_hiragana, katakana
from wenzi.text.sorted_table import SortedTable

SYMBOLS = Symbols("ja")
LATIN = SortedTable("ja-latin.txt")  # A row has a reading and its spellings.
KANJI = SortedTable("ja-kanji.txt")  # A row has a reading and a string of kanji, or a name and its variants.
_EARLY_SYMBOLS, _MOST_PARTICLES = 4, 4
_SHORT_READING = 2  # So few kana have many homophones, which need the first page.


def symbols(query: Query) -> Iterator[Extra]:
    named = sorted(
        SYMBOLS.read_as(query.keys), key=lambda each: (-min(each.own_count, 1), each.name not in query.words)
    )
    found = list(dict.fromkeys(symbol for each in named for symbol in each.symbols))
    place = LATER - _EARLY_SYMBOLS if len(query.keys) <= _SHORT_READING else AFTER_LEADERS
    yield from (as_extra(symbol, place) for symbol in found[:_EARLY_SYMBOLS])
    # A name with many symbols of its own is that of a kind, and is typed to see them all.
    later = LATER if named and named[0].own_count > _EARLY_SYMBOLS else 4 * LATER
    yield from (as_extra(symbol, later) for symbol in found[_EARLY_SYMBOLS:])


def latin(query: Query) -> Iterator[Extra]:
    for kana, particles in _nouns(query):
        is_loanword = katakana(kana) + particles in query.words
        for spellings in LATIN.get(kana):
            place = SECOND + 1 if is_loanword else LATER
            yield from (Extra(spelling + particles, place) for spelling in spellings)
            if spellings[0].islower():
                yield from (Extra(form(spellings[0]) + particles, LATER) for form in (str.capitalize, str.upper))


def variants(query: Query) -> Iterator[Extra]:
    for leader in query.leaders:
        name, *others = leader.texts
        for forms in KANJI.get(name) if not is_hiragana(name) else ():
            for form in forms:
                yield Extra(form + "".join(others), AFTER_LEADERS + 1, CandidateSource.SPELLING)


def homophones(query: Query) -> Iterator[Extra]:
    """The plain kana, all the words that the lexicon reads so, and then single kanji."""
    nouns = list(_nouns(query))
    if not nouns:
        return
    texts = [query.keys, katakana(query.keys)]
    yield from (Extra(text, LATER, CandidateSource.SPELLING) for text in texts)
    for kana, particles in nouns:
        words = query.memory.stock.words_read(morae(kana))
        kanji = [each for row in KANJI.get(kana) for each in row[0]]
        yield from (Extra(text + particles, 3 * LATER, CandidateSource.SPELLING) for text in [*words, *kanji] if text)


def _nouns(query: Query) -> Iterator[tuple[str, str]]:
    """The kana of a short phrase as one word, and then as its first word and the particles after that."""
    first, *others = query.leaders[0].texts
    if not is_hiragana(query.keys):
        return
    particles = "".join(others)
    is_noun_phrase = is_hiragana(particles) and len(particles) <= _MOST_PARTICLES and query.keys.endswith(particles)
    if len(others) <= 2 or is_noun_phrase:
        yield query.keys, ""
    if is_noun_phrase and not is_hiragana(first[-1]):
        yield query.keys.removesuffix(particles), particles
