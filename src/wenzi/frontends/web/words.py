"""The routes by which the owner lists, adds and forgets words."""

from collections.abc import Callable
from pathlib import Path

from fastapi import APIRouter, Depends, HTTPException, Request

from wenzi.core.errors import WenziError
from wenzi.frontends import own_words
from wenzi.frontends.web.guard import Role
from wenzi.frontends.web.schema import NewWord, OwnWord, OwnWords, WordSearch, WordText
from wenzi.user import editing
from wenzi.user.readings import is_code, language_of, parse_code
from wenzi.user.store import Store
from wenzi.user.tables import Word


def _require_owner(request: Request) -> None:
    if request.state.role is not Role.OWNER:
        raise HTTPException(403, "these words are the owner's; use the secret that `wenzi serve` printed")


def word_routes(folder: Path) -> APIRouter:
    """Each request has a thread, and a connection to the database, of its own."""
    router = APIRouter(prefix="/v1/words", dependencies=[Depends(_require_owner)])

    def with_store[Value](work: Callable[[Store], Value]) -> Value:
        store = Store(folder)
        try:
            return work(store)
        except WenziError as error:
            raise HTTPException(422, str(error)) from None
        finally:
            store.close()

    @router.post("/list")
    def list_words(asked: WordSearch) -> OwnWords:
        """The owner's words, the most often picked first."""
        found = editing.matching(with_store(Store.read).words, asked.part)
        found.sort(key=lambda word: (-word.picks, word.reading))
        return OwnWords(words=list(map(_described, found[: asked.n])), total=len(found))

    @router.post("/add")
    def add_word(asked: NewWord) -> OwnWord:
        """As `wenzi dict add`."""
        return _described(with_store(lambda store: own_words.add(store, asked.text, asked.keys, asked.lang or "")))

    @router.post("/forget")
    def forget_word(asked: WordText) -> WordText:
        """As `wenzi dict forget`."""
        if with_store(lambda store: editing.forget(store, [asked.text])):
            raise HTTPException(422, "that is not among your words")
        return asked

    return router


def _described(word: Word) -> OwnWord:
    lang = language_of(word.reading)
    keys = parse_code(word.reading).keys if is_code(word.reading) else word.reading.removeprefix(f"{lang}/")
    return OwnWord(text=word.text, keys=keys, lang=lang, picks=word.picks)
