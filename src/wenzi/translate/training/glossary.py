"""What the input method offers for typed English."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wenzi.translate.training.glosses import Glosses
from wenzi.translate.training.pairs import Pair
from wenzi.translate.translator import Translator

_USUAL, _LONGEST = 3, 4  # sentences that a phrase must open, and its words


def glossary_lines(translator: Translator, pairs: Sequence[Pair], dictionary: Glosses) -> Iterator[str]:
    """Each under its letters alone. A rule that the dictionary bears out comes first."""
    words = Counter((word,) for pair in pairs for word in pair.english)
    openings = Counter(
        tuple(pair.english[:size]) for pair in pairs for size in range(2, len(pair.english))[: _LONGEST - 1]
    )
    usual, found = (phrase for phrase in openings if openings[phrase] >= _USUAL), dict[str, str]()
    for phrase in [*dict(words.most_common()), *sorted(dictionary, key=lambda each: each[0].istitle()), *usual]:
        key = "".join(phrase).lower().replace("-", "").replace("'", "")
        if len(key) > 2 and key.isascii() and key.isalpha() and not found.get(key):
            senses, listed = list(filter(str.isalpha, translator.senses(phrase))), dictionary.get(phrase, [])
            texts = [sense for sense in senses if sense in listed] or [*senses[:1], *listed[: 2 - bool(senses)]]
            found[key] = "\t".join(texts[:2])
    return (f"\n{key}\t{texts}" for key, texts in sorted(found.items()) if texts)
