"""Numerals, amounts of money, dates and sums."""

import re
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenzi.build.ja.numbers import readings_of
from wenzi.candidates.sums import result_of
from wenzi.languages.ja import numerals
from wenzi.languages.ja.sources import dates as japanese_dates
from wenzi.languages.zh.sources import dates, numbers


@pytest.mark.parametrize(
    ("digits", "words"),
    [
        ("0", "零"),
        ("15", "十五"),
        ("110", "一百一十"),
        ("10010", "一万零一十"),
        ("100000001", "一亿零一"),
        ("3.05", "三点零五"),
    ],
)
def test_chinese_numerals(engine, digits, words):
    assert engine.convert(f"v{digits}", 1)[0].text == words


@given(st.integers(11, 10**16 - 1))
def test_a_chinese_numeral_reads_back(value):
    words = numbers.forms_of(str(value), "")["in words"]
    assert numbers._digits_of(words) == str(value) and not re.search("零零|零$", words)


@pytest.mark.parametrize(
    ("amount", "written"),
    [
        ("1409.50", "壹仟肆佰零玖元伍角"),
        ("6007.14", "陆仟零柒元壹角肆分"),
        ("16409.02", "壹万陆仟肆佰零玖元零贰分"),
        ("325.04", "叁佰贰拾伍元零肆分"),
        ("10", "壹拾元整"),
        ("0.5", "伍角"),
        ("0", "零元整"),
        ("1.005", ""),
    ],
)
def test_money(amount, written):
    """The first four are the worked examples of the rules for filling in bills."""
    whole, _, fraction = amount.partition(".")
    assert numbers.forms_of(whole, fraction)["money"] == written


@pytest.mark.parametrize(
    ("value", "forms"),
    [
        (15000, ("1万5000", "一万五千", "壱萬五千")),
        (1110, ("1110", "千百十", "壱千壱百拾")),
        (10**7, ("1000万", "一千万", "壱千萬")),
        (10**8 + 2, ("1億2", "一億二", "壱億弐")),
    ],
)
def test_japanese_numerals(value, forms):
    assert (numerals.in_myriads(value), numerals.in_kanji(value), numerals.in_daiji(value)) == forms


@given(st.integers(1, 10**16 - 1))
def test_a_japanese_numeral_reads_back(value):
    assert numerals.value_of(numerals.in_kanji(value)) == value == numerals.value_of(numerals.in_myriads(value))


def test_readings_of_numbers():
    assert readings_of(3800) == ["さんぜんはっぴゃく", "さんぜんはっぴゃっ"]
    assert readings_of(2024) == ["にせんにじゅうよん", "にせんにじゅうよ", "にせんにじゅうし"]


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        *[("0.1+0.2", "0.3"), ("2^10", "1024"), ("-(1+2)*3", "-9"), ("200*15%", "30"), ("08+01", "9")],
        *[("1/3", "0.333333333333"), ("1/0", ""), ("9^9^9", ""), ("(1+2", ""), ("12", ""), ("1..2+1", "")],
    ],
)
def test_sums(expression, result):
    assert result_of(expression) == result


@given(st.integers(0, 9999), st.lists(st.tuples(st.sampled_from("+-*/"), st.integers(1, 9999)), min_size=1, max_size=4))
def test_a_sum_agrees_with_fractions(first, steps):
    expression = str(first) + "".join(f"{sign}{number}" for sign, number in steps)
    exact = eval(re.sub("[0-9]+", r"Fraction(\g<0>)", expression), {"Fraction": Fraction})
    assert float(Decimal(result_of(expression))) == pytest.approx(float(exact), rel=1e-11, abs=1e-25)


@given(st.text("0123456789.+-*/^()%", max_size=12))
def test_any_keys_give_a_number_or_nothing(keys):
    assert re.fullmatch(r"(-?[0-9]+(\.[0-9]+)?)?", result_of(keys))


def test_chinese_dates():
    now = datetime(2024, 2, 28, 14, 5)
    assert dates.forms_of("明天", now)["date and weekday"] == "2024年2月29日 星期四"
    assert dates.forms_of("后天", now)["date in numerals"] == "二〇二四年三月一日"
    assert dates.forms_of("今年", now)["year of the cycle"] == "甲辰年"
    assert dates.forms_of("时间", now)["time in numerals"] == "十四点零五分"


def test_japanese_dates():
    now = datetime(2019, 4, 30, 12, 5)
    assert japanese_dates.forms_of("きょう", now)["date in the era"] == "平成31年4月30日"
    assert japanese_dates.forms_of("あした", now)["date in the era"] == "令和元年5月1日"
    assert japanese_dates.forms_of("らいげつ", datetime(2026, 12, 31))["year and month"] == "2027年1月"
    assert japanese_dates.forms_of("いま", now)["time of day"] == "午後0時5分"
