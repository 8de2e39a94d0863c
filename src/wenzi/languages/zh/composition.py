"""What has been typed and not yet committed: picks, and then keys with a cursor among them."""

import re
from dataclasses import dataclass, field

from wenzi.channels.pinyin.keys import is_letter
from wenzi.channels.pinyin.layouts import Layout
from wenzi.languages.zh.addresses import goes_on_address
from wenzi.session.lessons import Pick

_LAST_RUN = re.compile("[a-z;]*$")
_FIGURES = re.compile(r"[vV][0-9(][-0-9.:/+*^%()]*=?")  # These are a number, a date, a time or a sum.


@dataclass
class Composition:
    layout: Layout
    picks: list[Pick] = field(default_factory=list)
    keys: str = ""
    cursor: int = 0

    @property
    def picked(self) -> str:
        return "".join([pick.text for pick in self.picks])

    @property
    def open_keys(self) -> str:
        """Those that candidates are offered for."""
        return self.keys[: self.cursor] or self.keys

    def takes(self, key: str, context: str) -> bool:
        """Whether a character spells something here."""
        before, layout = self.keys[: self.cursor], self.layout
        if key.isascii() and key.isalpha():
            return True
        if layout.is_full_pinyin and is_letter(key):
            return True
        if goes_on_address(before, key, context):
            return True
        if _FIGURES.fullmatch(before + key) and (before[0] == "V" or layout.is_full_pinyin):
            return True
        if key == ";" and key in layout.keys:
            return len(_LAST_RUN.findall(before[-200:])[0]) % 2 == 1
        return key in "'’" and before[-1:] not in ("", "'")

    def insert(self, key: str) -> None:
        self.keys = self.keys[: self.cursor] + key.replace("’", "'") + self.keys[self.cursor :]
        self.cursor += 1

    def move_to(self, cursor: int) -> None:
        self.cursor = min(max(cursor, 0), len(self.keys))

    def delete(self) -> None:
        """With the last key gone, the last pick is opened again."""
        self.keys = self.keys[: self.cursor] + self.keys[self.cursor + 1 :]
        if self.picks and not self.keys:
            self.back()

    def back(self) -> None:
        """Undo the last pick, or else delete the key before the cursor."""
        if self.picks:
            self.keys = self.picks.pop().keys + self.keys
            self.cursor = len(self.keys)
        elif self.cursor:
            self.cursor -= 1
            self.delete()

    def delete_back_to(self, position: int) -> None:
        """Delete the keys from a position to the cursor."""
        self.keys = self.keys[:position] + self.keys[self.cursor :]
        self.cursor = position
        if self.picks and not self.keys:
            self.back()

    def covered_by(self, length: int) -> str:
        """The keys that a candidate of this length uses up."""
        return self.keys[: len(self.keys) - len(self.keys[length:].lstrip("'"))]

    def accept(self, pick: Pick) -> None:
        self.picks.append(pick)
        self.keys = self.keys[len(pick.keys) :]
        self.cursor = len(self.keys)
