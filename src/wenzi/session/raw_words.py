"""What is learned from keys that are committed as they were typed: words and mail addresses, and never a password."""

import re
from functools import cache

from wenzi.channels.typing.channel import english_words

_MAIL_ADDRESS = re.compile(r"(?<![!-~])[A-Za-z0-9][\w.+-]{0,30}@(?:[A-Za-z0-9-]{1,20}\.){1,3}[A-Za-z]{2,8}\Z", re.ASCII)
# A word is in lower case, is a short abbreviation, or has up to three humps, as GitHub and iPad have.
_is_word = re.compile(r"[a-z]{3,16}|[A-Z]{3,6}|(?=.{3,16}$)[a-z]?(?:[A-Z][a-z]{2,}){1,3}").fullmatch
_MENTIONS_SECRET = re.compile(r"密码|密碼|口令|暗号|密钥|秘钥|验证码|パスワード|pass(word|wd|code)|pwd", re.IGNORECASE)
_NEAR = 20  # A secret may be mentioned within so many characters before it.
_SHORTEST_PASSWORD = 6


def learnable(text: str, context: str) -> str:
    """The word or the mail address that some text completes, or nothing."""
    if _MENTIONS_SECRET.search(context[-_NEAR:]):
        return ""
    if address := _MAIL_ADDRESS.search(context + text):
        return address[0]
    is_part = "!" <= context[-1:] <= "~"
    return text if not is_part and _is_word(text) and not _may_be_password(text.lower()) else ""


def _may_be_password(word: str) -> bool:
    """Letters that are long enough for one are learned only if they look like English."""
    if len(word) < _SHORTEST_PASSWORD:
        return False
    unusual = _triples(word) - _english_triples()
    return len(unusual) > len(word) // 7 or bool(re.search("qwer|asdf|zxcv|abcd|passw|love", word))


def _triples(word: str) -> set[str]:
    return {word[start : start + 3] for start in range(len(word) - 2)}


@cache
def _english_triples() -> set[str]:
    return set().union(*(_triples(word.decode()) for word in english_words() if len(word) >= _SHORTEST_PASSWORD))
