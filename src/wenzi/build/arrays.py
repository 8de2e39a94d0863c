"""What each language hands to the training of its model."""

from collections.abc import Iterable, Mapping

from wenzi.core.compiled import Array
from wenzi.lexicon.table import Entry, tabulate
from wenzi.lm.counts import Source
from wenzi.lm.vocabulary import Vocabulary


def word_arrays(
    vocabulary: Vocabulary, prior: Array, tokens: Mapping[float, Array], entries: Iterable[Entry], tone_count: int = 0
) -> dict[str, Array]:
    """The vocabulary, its prior, the text of each weight and the lexicon, in a form that a checkpoint can hold."""
    lexicon = {f"lexicon {name}": array for name, array in tabulate(entries, tone_count).items()}
    return {
        "vocabulary": vocabulary.data,
        "prior": prior,
        **{f"tokens {w}": text for w, text in tokens.items()},
        **lexicon,
    }


def lexicon_of(arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {name.removeprefix("lexicon "): array for name, array in arrays.items() if name.startswith("lexicon ")}


def sources_of(arrays: Mapping[str, Array]) -> list[Source]:
    return [Source(array, float(name.split()[1])) for name, array in arrays.items() if name.startswith("tokens ")]
