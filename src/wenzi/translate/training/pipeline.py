"""The steps of training, in order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.lm.corpus import Text
from wenzi.lm.pack import pack
from wenzi.lm.training import Settings, train
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import Vocabulary
from wenzi.text.clauses import NUMBER
from wenzi.text.glossary import GLOSSARY
from wenzi.text.outputs import FileKind, replacing_files
from wenzi.translate import numbers
from wenzi.translate.english import ENDS
from wenzi.translate.model import FILE, FORMAT, Model
from wenzi.translate.training.alignment import align
from wenzi.translate.training.extraction import Aligned, with_lexical_scores
from wenzi.translate.training.glossary import glossary_lines
from wenzi.translate.training.glosses import Glosses, glosses
from wenzi.translate.training.pairs import Pair, in_words, names_in
from wenzi.translate.training.table import FEATURES, Table, table_of_rules
from wenzi.translate.training.tuning import tune
from wenzi.translate.translator import Translator

_HELD_OUT, _FEWEST = 2000, 50  # sentences to tune on
_WORDS = 65_000  # different Chinese ones
_GLOSSES, _KNOWN = 2, 8  # that are taken for a word or phrase, unless it occurs so often
_STEM = 5  # letters
_UNUSUAL = 2  # occurrences
OUTPUTS = {FILE: FORMAT.file_kind, GLOSSARY: FileKind.of_lines("glossary", r"[a-z]+\t.+")}


def train_model(texts: Sequence[tuple[str, str]], folder: Path, tell: Callable[[str], object]) -> None:
    """The weights are tuned on pairs that the rules have not seen. Then the rules are learned again, from all."""
    names, unused = names_in(source for source, _ in texts), "too long, or their final marks or numbers differ"
    if not (pairs := in_words(texts, names)):
        raise WenziError(f"all pairs are {unused}; give a short sentence on each line")
    if len(pairs) < len(texts):
        tell(f"passing over {len(texts) - len(pairs):,} pairs, as they are {unused}")
    dictionary, weights = glosses(), np.array(list(FEATURES.values()))
    different = list({pair.source: pair.target for pair in pairs}.items())
    if len(held := dict(different[:: max(len(different) // _HELD_OUT, 10)])) >= _FEWEST:
        tell("tuning the weights")
        weights = tune(*_learn([pair for pair in pairs if pair.source not in held], dictionary, names), [*held.items()])
    tell("learning the rules")
    model, _ = _learn(pairs, dictionary, names)[1](weights)
    with replacing_files(folder) as draft:
        model.save(draft)
        (draft / GLOSSARY).write_bytes("".join(glossary_lines(Translator(model), pairs, dictionary)).encode())


def _learn(
    pairs: Sequence[Pair], dictionary: Glosses, names: set[str]
) -> tuple[Table, Callable[[Array], tuple[Model, Array]]]:
    """The rules, and what makes a model of them for some weights."""
    seen = Counter(
        tuple(p.english[at : at + n]) for p in pairs for n in (1, 2, 3) for at in range(len(p.english) - n + 1)
    )
    needed = {phrase: words[:_GLOSSES] for phrase, words in dictionary.items() if seen[phrase] < _KNOWN}
    counts = Counter(word for words in (*(pair.chinese for pair in pairs), *needed.values()) for word in words)
    vocabulary = Vocabulary.of([NUMBER, *dict(counts.most_common(_WORDS))])
    hints = [
        Pair("", "", [*phrase], [word])
        for phrase in seen
        if len(phrase) == 1
        for word in dictionary.get(phrase, [])[:_GLOSSES]
    ]
    pairs, hints = ([pair for pair in own if all(map(vocabulary.numbers.get, pair.chinese))] for own in (pairs, hints))
    table = table_of_rules(_aligned(pairs, hints, vocabulary), needed, vocabulary)
    return table, partial(table.model, vocabulary=vocabulary, trie=_trigram(pairs, vocabulary, counts), names=names)


def _aligned(pairs: Sequence[Pair], hints: list[Pair], vocabulary: Vocabulary) -> list[Aligned]:
    """The hints only help to align, for which an English word is its stem. Numbers and final marks are linked."""
    stems, forms = (defaultdict[str, int](count().__next__) for _ in range(2))
    chinese = [[vocabulary.numbers[word] for word in pair.chinese] for pair in (*pairs, *hints)]
    links = align([[stems[word[:_STEM]] for word in pair.english] for pair in (*pairs, *hints)], chinese)[: len(pairs)]
    for (_, _, source, target), own in zip(pairs, links, strict=True):
        ours = [i for i, word in enumerate(source) if word in numbers.KINDS]
        theirs = [j for j, word in enumerate(target) if word == NUMBER]
        for i, j in [*zip(ours, theirs, strict=False), *[(-1, -1)] * (source[-1] in ENDS and target[-1] in "。？！")]:
            own[i], own[:, j], own[i, j] = False, False, True
    numbered = [[forms[word] for word in pair.english] for pair in pairs]
    return with_lexical_scores([pair.english for pair in pairs], numbered, chinese[: len(pairs)], links)


def _trigram(pairs: Sequence[Pair], vocabulary: Vocabulary, counts: Counter[str]) -> Trie:
    """Some sentences count again with <unk> for a name or an unusual word, to show where a copied word may stand."""
    masked = (["<unk>" if counts[word] <= _UNUSUAL else word for word in pair.chinese] for pair in pairs)
    named = [["<unk>", *pair.chinese[1:]] for pair in pairs if pair.english[0].istitle()][::3]
    lines = [*(pair.chinese for pair in pairs), *named, *(words for words in masked if "<unk>" in words)]
    return pack(train(Text.of(map(" ".join, lines)), Settings(words=vocabulary.words, cutoffs=(0, 1))), 8).trie
