"""The line of romaji that a Japanese session is editing.

The keys are kept as they were typed, so that the channel can correct slips in them. They are shown as kana, and the
cursor moves over them a mora at a time.
"""

from wenzi.channels.kana.romaji import chunks, kana_so_far, to_kana, to_keys
from wenzi.text.kana import hiragana

_Chunks = list[tuple[str, str]]  # The keys of each mora, with its kana.


class Composer:
    """`before` and `after` are the keys on each side of the cursor."""

    def __init__(self, keys: str = "") -> None:
        self.before = keys
        self.after = ""

    @property
    def keys(self) -> str:
        return self.before + self.after

    def shown(self) -> tuple[str, int]:
        """The kana, and the cursor's place in them."""
        before = kana_so_far(self.before)
        return before + to_kana(self.after), len(before)

    def insert(self, character: str) -> None:
        """Type a key, or a kana, at the cursor."""
        kana = hiragana(character)
        self.before += "xn" if kana == "ん" else to_keys(kana)  # The second n of nn could begin the next mora.

    def settled(self) -> str:
        """All the keys, respelled so that none depends for its meaning on a key across the cursor."""
        if not (self.before and self.after):
            return self.keys
        before = chunks(self.before)
        _, last_kana = before[-1]
        ends_in_letter = "a" <= last_kana[-1] <= "z"
        separator = "'" if ends_in_letter else ""
        return _settled_keys(before) + separator + self.after

    def back(self) -> None:
        """Delete the kana before the cursor, or one key that spells nothing yet."""
        if not self.before:
            return
        *kept, (keys, kana) = chunks(self.before)
        remainder = keys[:-1] if keys == kana else to_keys(kana[:-1])
        self.before = _settled_keys(kept) + remainder

    def delete(self) -> None:
        """Delete the mora after the cursor."""
        self.after = _keys_of(chunks(self.after)[1:])

    def left(self) -> None:
        if self.before:
            *kept, last = chunks(self.before)
            self.before = _settled_keys(kept)
            self.after = _settled_keys([last]) + self.after

    def right(self) -> None:
        if self.after:
            first, *kept = chunks(self.after)
            self.before += _settled_keys([first])
            self.after = _keys_of(kept)

    def start(self) -> None:
        """Move the cursor to the start."""
        self.after = self.settled()
        self.before = ""

    def end(self) -> None:
        """Move the cursor to the end."""
        self.before = self.settled()
        self.after = ""


def _keys_of(morae: _Chunks) -> str:
    return "".join(keys for keys, _ in morae)


def _settled_keys(morae: _Chunks) -> str:
    """The keys of some morae, with a last っ or ん spelled so that it needs no key after it."""
    if not morae:
        return ""
    last_keys, last_kana = morae[-1]
    if last_kana in ("っ", "ん"):
        last_keys = to_keys(last_kana)
    return _keys_of(morae[:-1]) + last_keys
