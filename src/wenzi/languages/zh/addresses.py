"""Web and mail addresses, which take any key and stay as they are typed."""

import re

_WITHIN = re.compile(r"www\.|https?:")
_ADDRESS = re.compile(r"(www\.|(https?|ftp):|[A-Za-z][A-Za-z0-9]*@)[!-~]*")


def is_address(keys: str, context: str) -> bool:
    return bool(_ADDRESS.fullmatch(keys)) or _is_after_name(context)


def goes_on_address(before: str, key: str, context: str) -> bool:
    """Whether a key is part of an address that the keys before it hold, or that it begins."""
    if not "!" <= key <= "~":
        return False
    return bool(_WITHIN.search(before + key) or (before and is_address(before + key, context)))


def _is_after_name(context: str) -> bool:
    """Whether the text ends in a name and an @. Digits go straight into the text, and are not composed."""
    return context[-1:] == "@" and context[-2:].isascii() and context[-2:-1].isalnum()
