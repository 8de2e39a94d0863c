"""Numbers: from digits after v to numerals, amounts of money and the results of sums, and from numerals to digits."""

import re
from decimal import Decimal

from wenzi.candidates.numbers import ordinal_forms
from wenzi.candidates.sums import result_of
from wenzi.languages.zh.sources.prefixes import after_prefix
from wenzi.pipeline.extras import FIRST, Extra, Query, generated
from wenzi.text.numerals import digit_by_digit, in_full, in_words, value_of

_FINANCIAL = str.maketrans("一二三四五六七八九十百千", "壹贰叁肆伍陆柒捌玖拾佰仟")
_AS_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_DIGITS = re.compile(r"([0-9]+)\.?([0-9]*)")
_NUMERAL = re.compile(
    "(百分之)?([〇零一二两三四五六七八九十百千万亿]+)(?:点([零一二三四五六七八九]+))?(元|块|年|月|日|号|岁|度)?"
)
_SHORT_FOR = {"万": "千", "千": "百", "百": "十"}  # 三百五 is short for 三百五十.
_MOST_DIGITS = 16


def written_out(query: Query) -> list[Extra]:
    typed = after_prefix(query, "v")
    if not typed:
        return []
    if number := _DIGITS.fullmatch(typed):
        return generated(forms_of(number[1], number[2]) | {"as typed": query.keys}, FIRST)
    expression = typed.removesuffix("=")
    result = result_of(expression)
    return generated({"result": result, "sum and result": f"{expression}={result}"}, FIRST) if result else []


def in_digits(query: Query) -> list[Extra]:
    for word in query.words:
        if len(word) > 1 and (numeral := _NUMERAL.fullmatch(word)):
            return generated(_digit_forms(*numeral.groups("")))
    return []


def forms_of(whole: str, fraction: str) -> dict[str, str]:
    """A number in everyday words, as on a cheque, digit by digit, and more."""
    one_by_one = digit_by_digit(whole) + (f"点{digit_by_digit(fraction)}" if fraction else "")
    if len(whole) > _MOST_DIGITS:
        return {"digit by digit": one_by_one}
    value = int(whole)
    tail = f"点{digit_by_digit(fraction)}".replace("〇", "零") if fraction else ""
    words, money = {"in words": in_words(value) + tail}, {"money": _money(value, fraction)}
    others = {"financial": ((in_full(value) or "零") + tail).translate(_FINANCIAL), "digit by digit": one_by_one}
    if fraction:
        return words | money | others | {"with commas": f"{Decimal(f'{whole}.{fraction}'):,f}"}
    return words | others | money | ordinal_forms(value) | {"with commas": f"{value:,}"}


def _money(yuan: int, fraction: str) -> str:
    """As the People's Bank of China's rules for bills have it. It is empty for an amount with a part of a fen."""
    cents = fraction.rstrip("0")
    if len(cents) > 2:
        return ""
    jiao, fen = map(int, cents.ljust(2, "0"))
    amount = f"{in_full(yuan) or '零'}元" if yuan or not cents else ""
    if jiao:
        amount += f"{in_full(jiao)}角"
    elif yuan and fen:
        amount += "零"
    if fen:
        amount += f"{in_full(fen)}分"
    return amount.translate(_FINANCIAL) + ("" if cents else "整")


def _digit_forms(percent: str, numeral: str, fraction: str, unit: str) -> dict[str, str]:
    digits = _digits_of(numeral.replace("两", "二"))
    if not digits:
        return {}
    decimals = f".{fraction.translate(_AS_DIGITS)}" if fraction else ""
    forms = {"in digits": digits + decimals + ("%" if percent else "") + unit}
    if (
        unit in ("", "元")
        and not percent
        and len(digits) <= _MOST_DIGITS
        and not numeral.translate(_AS_DIGITS).isascii()
    ):
        form = "money" if unit else "financial"
        forms[form] = forms_of(digits, decimals[1:])[form]
    return forms


def _digits_of(numeral: str) -> str:
    """It is empty unless the numeral is well formed. Two digits in a row, as in 三四, mean "three or four"."""
    if (digits := numeral.translate(_AS_DIGITS)).isascii():
        return "" if len(digits) == 2 else digits
    if numeral[-2:-1] in _SHORT_FOR and numeral[-1] in "一二三四五六七八九":
        numeral += _SHORT_FOR[numeral[-2]]
    value = value_of(numeral)
    return str(value) if value < 10**_MOST_DIGITS and numeral in (in_words(value), in_full(value)) else ""
