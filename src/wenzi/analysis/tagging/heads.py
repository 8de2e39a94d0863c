"""Which words are headwords, and which are function words."""

from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from wenzi.analysis.tagging.files import Sentence
from wenzi.core.errors import WenziError
from wenzi.text.tables import read_table

# Of Universal Dependencies, and of the older universal set.
FUNCTION_TAGS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ", "SYM", "CONJ", "PRT", ".")


def headwords(sentences: Iterable[Sentence], function_tags: Collection[str] = FUNCTION_TAGS) -> dict[str, bool]:
    """For each word, commonest first, whether it is a headword at least as often as not."""
    counts, as_function = Counter[str](), Counter[str]()
    for sentence in sentences:
        counts.update(word for word, _ in sentence)
        as_function.update(word for word, tag in sentence if tag in function_tags)
    if not any(map(str.isalpha, as_function)):
        raise WenziError("no word has a function word's tag; name those tags, as they are written, with --function")
    return {word: 2 * as_function[word] <= count for word, count in counts.most_common()}


def read_headwords(path: Path, encoding: str | None = None) -> dict[str, bool]:
    """From lines of a word and H or F."""
    rows = read_table(path, encoding).rows
    for number, fields in rows or [(1, [])]:
        if fields[1:2] not in (["H"], ["F"]):
            raise WenziError(f"{path}, line {number}: expected a word, a tab and H or F; fix or remove the line")
    return {word: kind == "H" for _, (word, kind, *_) in rows}
