"""Dates, times and weekdays by their names, and years from one calendar to the other."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import cache

from wenzi.languages.ja.numerals import NUMERAL, value_of
from wenzi.pipeline.extras import SECOND, Extra, Query, generated
from wenzi.text.sorted_table import SortedTable

ERAS = SortedTable("ja-eras.txt")  # A row has the first day of an era, and its name.
_DAYS = {"おととい": -2, "いっさくじつ": -2, "きのう": -1, "さくじつ": -1, "きょう": 0, "ほんじつ": 0, "ひづけ": 0}
_DAYS |= {"あした": 1, "あす": 1, "みょうにち": 1, "あさって": 2, "みょうごにち": 2, "しあさって": 3}
_MONTHS = {"せんげつ": -1, "こんげつ": 0, "らいげつ": 1}
_YEARS = {"おととし": -2, "きょねん": -1, "さくねん": -1, "ことし": 0, "らいねん": 1, "さらいねん": 2}
_TIMES, _WEEKDAY = ("いま", "じこく", "にちじ", "なう"), "ようび"
_NAMES = {*_DAYS, *_MONTHS, *_YEARS, *_TIMES, _WEEKDAY}
_YEAR = re.compile(f"(.*?)(元|{NUMERAL})年(度?)")


def named(query: Query) -> list[Extra]:
    return generated(forms_of(query.keys, datetime.now()), early=2) if query.keys in _NAMES else []


def in_other_calendar(query: Query) -> list[Extra]:
    for word in query.words:
        if (year := _YEAR.fullmatch(word)) and (texts := list(_other_years(year[1], year[2]))):
            return generated({f"year {number}": text + year[3] for number, text in enumerate(texts, 1)}, SECOND + 1)
    return []


def forms_of(name: str, now: datetime) -> dict[str, str]:
    """The ways to write what a name stands for at some moment."""
    if name in _DAYS:
        day = now.date() + timedelta(_DAYS[name])
        short = f"{day.month}月{day.day}日"
        return {
            "date": f"{day.year}年{short}",
            "date with slashes": f"{day:%Y/%m/%d}",
            "date in the era": _in_era(day) + short,
            "date with dashes": f"{day:%Y-%m-%d}",
            "day and weekday": f"{short}({_weekday(day)})",
            "weekday": f"{_weekday(day)}曜日",
        }
    if name in _MONTHS:
        year, month = divmod(12 * now.year + now.month - 1 + _MONTHS[name], 12)
        return {"month": f"{month + 1}月", "year and month": f"{year}年{month + 1}月"}
    if name in _YEARS:
        year = now.year + _YEARS[name]
        return {"year": f"{year}年", "year of the era": _in_era(date(year, now.month, 1))}
    if name == _WEEKDAY:
        return {"weekday": f"{_weekday(now)}曜日"}
    return {
        "time": f"{now:%H:%M}",
        "time in words": f"{now.hour}時{now.minute}分",
        "time of day": f"{'午前' if now.hour < 12 else '午後'}{now.hour % 12}時{now.minute}分",
        "date and time": f"{now:%Y/%m/%d %H:%M}",
    }


def _other_years(era: str, numeral: str) -> Iterator[str]:
    """A year in which an era began has two names."""
    number = 1 if numeral == "元" else value_of(numeral) or 0
    if era in ("", "西暦") and numeral != "元" and _eras()[0][0].year < number < 2200:
        yield from dict.fromkeys([_in_era(date(number, 12, 31)), _in_era(date(number, 1, 1))])
    elif 0 < number < 100:
        yield from (f"{start.year + number - 1}年" for start, name in _eras() if name == era)


def _in_era(day: date) -> str:
    start, name = max(era for era in _eras() if era[0] <= day)
    return f"{name}{day.year - start.year + 1 if day.year > start.year else '元'}年"


def _weekday(day: date) -> str:
    return "月火水木金土日"[day.weekday()]


@cache
def _eras() -> list[tuple[date, str]]:
    return [(date.fromisoformat(start), name) for start, name in ERAS.starting_with("")]
