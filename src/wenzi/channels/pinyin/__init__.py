"""The pinyin channel: letters to every sequence of syllables that they can spell."""

from wenzi.channels.pinyin.channel import PinyinChannel

__all__ = ["PinyinChannel"]
