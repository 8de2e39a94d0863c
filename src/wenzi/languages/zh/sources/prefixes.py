"""No syllable of pinyin starts with u or v, so those keys start a look-up. In Shuangpin, they are capitals."""

from wenzi.pipeline.extras import Query


def after_prefix(query: Query, letter: str) -> str:
    """The keys after the letter, if they start with it."""
    first = query.keys[:1]
    is_prefix = query.channel.is_in_full if first == letter else first == letter.upper()
    return query.keys[1:] if is_prefix else ""
