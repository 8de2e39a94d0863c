"""Zhuyin keyboards, and the rules by which the keys of one syllable become its symbols."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

_INITIALS, _MEDIALS = "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙ", "ㄧㄨㄩ"
_FINALS = "ㄚㄛㄜㄝㄞㄟㄠㄡㄢㄣㄤㄥㄦ"
SYMBOLS = _INITIALS + _MEDIALS + _FINALS
TONE_MARKS = "ˉˊˇˋ˙"
ANY_TONE = "'"  # This ends a syllable and leaves its tone open.
LONGEST = 3  # A syllable has no more symbols.
_SLOTS = {symbol: slot for slot, symbols in enumerate([_INITIALS, _MEDIALS, _FINALS]) for symbol in symbols}


class Keyboard:
    """A key may stand for several symbols, the likeliest first, and for a tone too. A symbol stands for itself."""

    def __init__(self, keys: Mapping[str, str], syllables: Collection[str]) -> None:
        self._syllables = syllables
        meanings = {**keys, **{symbol: symbol for symbol in SYMBOLS + TONE_MARKS}, " ": "ˉ"}
        self._symbols = {key: [each for each in own if each in SYMBOLS] for key, own in meanings.items()}
        self._tones = {key: own[-1] for key, own in meanings.items() if own[-1] in TONE_MARKS}

    def spells(self, key: str) -> bool:
        return bool(self._symbols.get(key))

    def tone_of(self, key: str) -> str:
        """The mark of the tone that a key gives if a syllable is open, or nothing."""
        return self._tones.get(key, "")

    def syllable_of(self, keys: str) -> str:
        """The one syllable that some keys spell in any order, or nothing."""
        if len(keys) > LONGEST:
            return ""
        ways = self._ways(keys)
        orders = [*ways, *("".join(sorted(way, key=_SLOTS.__getitem__)) for way in ways)]
        return next((symbols for symbols in orders if symbols in self._syllables), "")

    def shown(self, keys: str) -> str:
        """The symbols of keys that no tone has ended yet. Those that could make one syllable are put in order."""
        if len(keys) <= LONGEST:
            for way in self._ways(keys):
                if len(set(map(_SLOTS.get, way))) == len(way):
                    return "".join(sorted(way, key=_SLOTS.__getitem__))
        return "".join([self._symbols[key][0] for key in keys])

    def settled(self, keys: str) -> str:
        """The symbols that a tone ends: one syllable, several with no tones between them, or else nothing.

        A key that is neither replaces an earlier one of its kind, so that a slip needs no Backspace.
        """
        as_typed = "".join([self._symbols[key][0] for key in keys])
        if syllable := self.syllable_of(keys):
            return syllable
        if len(keys) > LONGEST + 1 or self._is_spelled(as_typed):
            return as_typed
        latest = {_SLOTS[symbol]: symbol for symbol in as_typed}
        return self.syllable_of("".join(latest.values()))

    def symbols_of(self, typed: str) -> str:
        """A whole line, with a symbol or a mark for each key. Any other character stays as it is."""
        line = "".join(self._read(typed))
        is_toneless = not any(mark in line for mark in TONE_MARKS[1:]) and "ˉ" not in typed and typed[-1:] != " "
        return line.replace("ˉ", ANY_TONE) if is_toneless else line

    def _read(self, typed: str) -> Iterator[str]:
        keys = ""
        for key in typed:
            if keys and (tone := self.tone_of(key)):
                syllable = self.syllable_of(keys)
                yield syllable or self.shown(keys)
                yield tone if syllable or key != " " else ANY_TONE
                keys = ""
            elif self.spells(key):
                keys += key
            else:
                yield self._toneless(keys) + key
                keys = ""
        yield self._toneless(keys)

    def _toneless(self, keys: str) -> str:
        """Such keys may be several syllables or initials, so they keep their order."""
        ways = self._ways(keys) if len(keys) <= LONGEST else []
        return next((way for way in ways if way in self._syllables), "".join([self._symbols[key][0] for key in keys]))

    def _ways(self, keys: str) -> list[str]:
        return list(map("".join, product(*(self._symbols[key] for key in keys))))

    def _is_spelled(self, symbols: str) -> bool:
        starts = (size for size in range(1, LONGEST + 1) if symbols[:size] in self._syllables)
        return not symbols or any(self._is_spelled(symbols[size:]) for size in starts)
