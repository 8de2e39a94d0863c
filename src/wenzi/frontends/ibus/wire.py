"""IBus's objects as D-Bus values. The fields are in the order of its `ibus_*_serialize` functions."""

from collections.abc import Sequence
from enum import IntEnum

from dbus_fast import Variant

_UNDERLINE, _FOREGROUND, _BACKGROUND = 1, 2, 3
_HORIZONTAL = 0


class Kind(IntEnum):
    NORMAL = 0
    TOGGLE = 1
    RADIO = 2
    MENU = 3


def _object(name: str, signature: str, *fields: object) -> Variant:
    return Variant(f"(sa{{sv}}{signature})", [name, {}, *fields], verify=False)


_PLAIN = _object("IBusAttrList", "av", [])


def text(string: str, attributes: Sequence[tuple[int, int, int, int]] = ()) -> Variant:
    """An attribute is its type, its value, its start and its end."""
    listed = [_object("IBusAttribute", "uuuu", *attribute) for attribute in attributes]
    return _object("IBusText", "sv", string, _object("IBusAttrList", "av", listed) if listed else _PLAIN)


def preedit(string: str, focus: tuple[int, int]) -> Variant:
    """Underlined, and with the focus picked out if that is only a part."""
    attributes = [(_UNDERLINE, 1, 0, len(string))]
    start, end = focus
    if end - start < len(string):
        attributes += [(_FOREGROUND, 0x000000, start, end), (_BACKGROUND, 0xCFE3FF, start, end)]
    return text(string, attributes)


def candidate(string: str, note: str) -> Variant:
    """A note follows its candidate in grey."""
    if not note:
        return text(string)
    return text(f"{string} {note}", [(_FOREGROUND, 0x808080, len(string), len(string) + 1 + len(note))])


def lookup_table(texts: Sequence[Variant], labels: Sequence[str], highlight: int, before: bool, after: bool) -> Variant:
    """One page. A panel offers to turn pages only if the table has others, so blanks stand in for them."""
    size = max(len(texts), 1)
    blanks_before = [text("")] * size if before else []
    blanks_after = [text("")] if after else []
    rows = [*blanks_before, *texts, *blanks_after]
    cursor = len(blanks_before) + max(highlight, 0)
    fields = size, cursor, highlight >= 0, False, _HORIZONTAL, rows, list(map(text, labels))
    return _object("IBusLookupTable", "uubbiavav", *fields)


def item(
    key: str, kind: Kind, label: str, *, checked: bool = False, symbol: str = "", items: Sequence[Variant] = ()
) -> Variant:
    """An entry of the menu, which IBus calls a property."""
    fields = key, int(kind), text(label), "", text(label), True, True, int(checked), menu(items), text(symbol)
    return _object("IBusProperty", "suvsvbbuvv", *fields)


def menu(items: Sequence[Variant]) -> Variant:
    return _object("IBusPropList", "av", list(items))
