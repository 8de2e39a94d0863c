"""Finding and forgetting the user's words by hand."""

from collections.abc import Iterable

from wenzi.text.script import Script
from wenzi.user.respelling import simplified_forms
from wenzi.user.store import Store
from wenzi.user.tables import Word


def matching(words: Iterable[Word], part: str) -> list[Word]:
    """Those whose text, reading or code holds `part`."""
    letters = part.replace(" ", "").replace("'", "")
    return [word for word in words if part in word.text or letters in word.reading.replace(" ", "")]


def forget(store: Store, texts: Iterable[str]) -> list[str]:
    """Forgets each text in any script, and returns those that were not there."""
    simplified = Script("taiwan").read  # Learned words are kept so, but picks and imported words as they were written.
    imported = simplified_forms(store.read().words)

    def was_there(text: str) -> bool:
        forms = {text, simplified(text), *(word.text for word, simple in imported.items() if simple == text)}
        return store.path.exists() and any([*map(store.forget, forms)])

    return [text for text in texts if not was_there(text)]
