"""Dates, times and numbers, which no lexicon holds."""

import re
from datetime import datetime, timedelta

from wenzi.pipeline.candidates import Extra, Query
from wenzi.text.numerals import in_full, in_words, value_of

_FINANCIAL = str.maketrans("一二三四五六七八九十百千", "壹贰叁肆伍陆柒捌玖拾佰仟")
_ONE_BY_ONE = str.maketrans("0123456789.", "〇一二三四五六七八九点")
_AS_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_DAYS = {"前天": -2, "昨天": -1, "今天": 0, "日期": 0, "明天": 1, "后天": 2}
_NUMERAL = re.compile("[〇零一二两三四五六七八九十百千万亿]{2,}").fullmatch
_MOST_DIGITS = 16


def extras(query: Query) -> list[Extra]:
    return list(map(Extra, figures_for(query.words[0]))) if query.words else []


def figures_for(word: str) -> list[str]:
    """The date or time that a word names, or the number that it spells."""
    if word in _DAYS:
        day = datetime.now() + timedelta(_DAYS[word])
        return [f"{day.year}年{day.month}月{day.day}日", f"{day:%Y-%m-%d}"]
    if word in ("时间", "现在"):
        return [f"{datetime.now():%H:%M}"]
    if word == "星期":
        return [word + "一二三四五六日"[datetime.now().weekday()]]
    if len(word) > 2 * _MOST_DIGITS or not _NUMERAL(word):
        return []
    if (digits := word.translate(_AS_DIGITS)).isascii():
        return [digits] if len(word) > 2 else []
    value = value_of(word.replace("两", "二"))
    return [str(value)] if value < 10**_MOST_DIGITS and in_words(value) == word.replace("两", "二") else []


def numerals_for(digits: str) -> list[str]:
    """A number in Chinese: in everyday words, as on a cheque, and digit by digit."""
    whole, _, fraction = digits.partition(".")
    if len(whole) > _MOST_DIGITS:
        return [digits.translate(_ONE_BY_ONE)]
    tail = f".{fraction}".translate(_ONE_BY_ONE).replace("〇", "零") if fraction else ""
    cheque = ((in_full(int(whole)) or "零") + tail).translate(_FINANCIAL)
    return [in_words(int(whole)) + tail, cheque, digits.rstrip(".").translate(_ONE_BY_ONE)]
