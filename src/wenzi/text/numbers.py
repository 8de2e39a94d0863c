"""Counts as people and spreadsheets write them in tables."""

import re
from unicodedata import normalize

from wenzi.text.tables import Row

is_number = re.compile(r"(?i)[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?%?", re.ASCII).fullmatch
_GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}([, '’]\d{3})+)(?P<fraction>\.\d+|)")
_GROUPED_BY_POINTS = re.compile(r"(?P<whole>[1-9]\d{0,2}([., '’]\d{3})+)(?P<fraction>[.,]\d+|)")
_DECIMAL_COMMA = re.compile(r"[\d.]+,\d\d?")


def uses_decimal_commas(rows: list[Row], separator: str) -> bool:
    """Semicolons between fields, or a comma before a fraction, show a list in which a point parts thousands."""
    sample = (field for _, fields in rows[:1000] for field in fields)
    return separator == ";" or any(map(_DECIMAL_COMMA.fullmatch, sample))


def plain_number(field: str, has_decimal_commas: bool) -> str:
    """In ASCII digits, with no marks between thousands. Any other field stays as it is."""
    if not field[:1].isdecimal():
        return field
    number = normalize("NFKC", field)
    if grouped := (_GROUPED_BY_POINTS if has_decimal_commas else _GROUPED).fullmatch(number):
        number = re.sub(r"\D", "", grouped["whole"]) + grouped["fraction"]
    if has_decimal_commas:
        number = number.replace(",", ".")
    return number if is_number(number) else field
