"""Adding a word by hand, which the command and the page both do."""

from wenzi.languages import get_language
from wenzi.models import bundle
from wenzi.user.adding import word_for
from wenzi.user.lists.entries import Entry, has_kana
from wenzi.user.readings import Reader
from wenzi.user.store import Store
from wenzi.user.tables import Word


def reader_for(lang: str) -> Reader:
    language = get_language(lang)
    dictionary = bundle.load(None, language.code).dictionary()
    return Reader(dictionary, language.has_simplified_lexicon, language.learning.reading_prefix)


def add(store: Store, text: str, keys: str, lang: str = "", place: int = 0, conjugation: str = "") -> Word:
    """With no language, kana make it Japanese."""
    lang = lang or ("ja" if has_kana(text + keys) else "zh")
    entry = Entry(0, text.strip(), keys.strip(), lang=lang, conjugation=conjugation)
    word = word_for(entry, place, reader_for(lang))
    store.read()  # This sets a damaged file aside.
    store.add([word], [])
    return word
