"""Romaji as it is typed and edited. The keys are kept, and shown as kana."""

from wenzi.channels.kana.romaji import chunks, to_kana, to_keys
from wenzi.text.kana import hiragana


class Composer:
    """`before` and `after` are the keys on each side of the cursor."""

    def __init__(self, keys: str = "") -> None:
        self.before, self.after = keys, ""

    @property
    def keys(self) -> str:
        return self.before + self.after

    def shown(self) -> tuple[str, int]:
        """The kana, and the cursor's place in them."""
        before = "".join([kana for _, kana in chunks(self.before)])
        return before + to_kana(self.after), len(before)

    def insert(self, character: str) -> None:
        self.before += to_keys(hiragana(character))

    def settled(self) -> str:
        """All the keys, with none whose meaning depends on a key across the cursor."""
        if not (self.after and self.before):
            return self.keys
        found = chunks(self.before)
        return _settled(found) + "'" * ("a" <= found[-1][1][-1] <= "z") + self.after

    def back(self) -> None:
        """Delete one kana, or one key that spells nothing yet."""
        *kept, (keys, kana) = chunks(self.before) or [("", "")]
        self.before = _settled(kept) + (keys[:-1] if keys == kana else to_keys(kana[:-1]))

    def delete(self) -> None:
        self.after = "".join(keys for keys, _ in chunks(self.after)[1:])

    def left(self) -> None:
        if self.before:
            *kept, last = chunks(self.before)
            self.before, self.after = _settled(kept), _settled([last]) + self.after

    def right(self) -> None:
        if self.after:
            first, *kept = chunks(self.after)
            self.before, self.after = self.before + _settled([first]), "".join(keys for keys, _ in kept)

    def start(self) -> None:
        self.before, self.after = "", self.settled()

    def end(self) -> None:
        self.before, self.after = self.settled(), ""


def _settled(found: list[tuple[str, str]]) -> str:
    """The keys, with a last っ or ん spelled so that it needs no key after it."""
    return "".join(keys for keys, _ in found[:-1]) + "".join(
        to_keys(kana) if kana in "っん" else keys for keys, kana in found[-1:]
    )
