"""Dates, times and weekdays: by their names, and as digits after v."""

import re
from datetime import datetime, timedelta

from wenzi.languages.zh.sources.prefixes import after_prefix
from wenzi.pipeline.extras import FIRST, Extra, Query, generated
from wenzi.text.numerals import digit_by_digit, in_words

_DAYS = {"前天": -2, "昨天": -1, "昨日": -1, "今天": 0, "今日": 0, "日期": 0, "明天": 1, "明日": 1, "后天": 2}
_YEARS = {"前年": -2, "去年": -1, "今年": 0, "年份": 0, "明年": 1, "后年": 2}
_TIMES, _WEEKDAYS = ("时间", "现在"), ("星期", "星期几", "周几", "礼拜几")
_INITIALS = {"rq": "日期", "sj": "时间", "xq": "星期"}
_NAMES = {*_DAYS, *_YEARS, *_TIMES, *_WEEKDAYS}
_ON_FIRST_PAGE = 2
_DATE = re.compile(r"([12][0-9]{3})([-./])([0-9]{1,2})\2([0-9]{1,2})")
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")


def named(query: Query) -> list[Extra]:
    name = _INITIALS.get(query.keys, query.words[0]) if query.channel.name == "pinyin" else query.words[0]
    if name not in _NAMES:
        return []
    return generated(forms_of(name, datetime.now()), early=_ON_FIRST_PAGE)


def written_out(query: Query) -> list[Extra]:
    digits = after_prefix(query, "v")
    if not digits:
        return []
    if time := _TIME.fullmatch(digits):
        return generated(_time_in_words(int(time[1]), int(time[2])), FIRST)
    if date := _DATE.fullmatch(digits):
        try:
            return generated(_date_forms(datetime(int(date[1]), int(date[3]), int(date[4]))), FIRST)
        except ValueError:  # There is no such day.
            return []
    return []


def forms_of(name: str, now: datetime) -> dict[str, str]:
    """The ways to write what a name stands for at some moment."""
    if name in _DAYS:
        return _date_forms(now + timedelta(_DAYS[name]))
    if name in _YEARS:
        year = now.year + _YEARS[name]
        in_cycle = "庚辛壬癸甲乙丙丁戊己"[year % 10] + "申酉戌亥子丑寅卯辰巳午未"[year % 12]
        return {
            "year": f"{year}年",
            "year in numerals": digit_by_digit(str(year)) + "年",
            "year of the cycle": f"{in_cycle}年",
            "year of the Republic": f"民国{year - 1911}年",
        }
    if name in _WEEKDAYS:
        return {"weekday": "星期" + _weekday(now), "short weekday": "周" + _weekday(now)}
    times = {"time": f"{now:%H:%M}", "date and time": f"{now:%Y-%m-%d %H:%M:%S}", "seconds": f"{now:%H:%M:%S}"}
    return times | _time_in_words(now.hour, now.minute)


def _date_forms(day: datetime) -> dict[str, str]:
    date = f"{day.year}年{day.month}月{day.day}日"
    return {
        "date": date,
        "date with dashes": f"{day:%Y-%m-%d}",
        "date in numerals": f"{digit_by_digit(str(day.year))}年{in_words(day.month)}月{in_words(day.day)}日",
        "date with slashes": f"{day:%Y/%m/%d}",
        "date and weekday": f"{date} 星期{_weekday(day)}",
    }


def _time_in_words(hour: int, minute: int) -> dict[str, str]:
    hours = "两" if hour == 2 else in_words(hour)
    minutes = ("零" if minute < 10 else "") + in_words(minute) + "分" if minute else "整"
    return {"time in words": f"{hour}点{minute:02}分", "time in numerals": f"{hours}点{minutes}"}


def _weekday(day: datetime) -> str:
    return "一二三四五六日"[day.weekday()]
