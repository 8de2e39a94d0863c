"""The bundled English-Chinese glossary. Its keys are the letters of a word or phrase, without spaces."""

from wenzi.text.sorted_table import SortedTable

GLOSSARY = "glossary.txt"
_TABLE = SortedTable(GLOSSARY, "translate")


def translations(letters: str) -> list[str]:
    """The translations of a word or phrase in any case, or none if it is not listed."""
    rows = _TABLE.get(letters.lower())
    return rows[0] if rows else []
