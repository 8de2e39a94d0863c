"""The steps of training, in order."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from wenzi.analysis.segmenting import Segmenter
from wenzi.compiled import Array
from wenzi.errors import WenziError
from wenzi.lm.corpus import Text
from wenzi.lm.pack import pack
from wenzi.lm.training import Settings, train
from wenzi.lm.vocabulary import Vocabulary
from wenzi.text.clauses import HAN, NUMBER
from wenzi.text.files import read_lines, write_blocks
from wenzi.text.glossary import GLOSSARY
from wenzi.translate import english
from wenzi.translate.model import Model
from wenzi.translate.training.alignment import align
from wenzi.translate.training.dictionary import Glosses, glosses
from wenzi.translate.training.extraction import Aligned, with_lexical_scores
from wenzi.translate.training.table import FEATURES, Table, table_of_rules
from wenzi.translate.training.tuning import tune
from wenzi.translate.translator import RARE, Translator, general_model, general_numbers

MAX_PAIRS = 500_000
_HELD_OUT, _FEWEST = 2000, 50  # pairs to tune on
_WORDS, _LONGEST = 65_000, 50  # different Chinese words, and those of a sentence
_KNOWN = 8  # an English word or phrase that occurs so often needs no dictionary
_FULL_WIDTH = str.maketrans(",?!:;()", "，？！：；（）")
_NUMBER = re.compile(english.NUMBER_PATTERN)
_HAS_HAN = re.compile(f"[{HAN}]").search
_STEM = 5  # letters
_UNUSUAL, _USUAL = 2, 3  # occurrences
Pair = tuple[str, str]
Cut = tuple[list[str], list[str]]  # a pair, in words


def read_pairs(paths: Iterable[Path]) -> list[Pair]:
    """A line is English, a tab and Chinese. Further columns are passed over."""
    pairs: list[Pair] = []
    for path in paths:
        for number, line in enumerate(read_lines(path, ["gb18030"]), 1):
            source, target, *_ = (*map(str.strip, line.split("\t")), "")
            if (source or target) and (not (source and target) or (not pairs and not _HAS_HAN(target))):
                raise WenziError(f"{path}, line {number}: expected English, a tab and Chinese; fix or remove the line")
            pairs += [(source, _cleaned(target))] * bool(source)
        if not 0 < len(pairs) <= MAX_PAIRS:
            raise WenziError(f"{path}: makes {len(pairs):,} pairs; give 1 to {MAX_PAIRS:,}")
    return pairs


def _cleaned(text: str) -> str:
    return re.sub(r"\.$", "。", unicodedata.normalize("NFKC", text).replace("...", "…").translate(_FULL_WIDTH))


def _is_usable(source: str, target: str) -> bool:
    """A pair whose final marks or numbers differ would teach rules to add those, or to change them."""
    tokens = english.tokenise(source)
    marks = (
        [mark == "?" for mark in tokens if mark in english.ENDS],
        [each == "？" for each in re.findall("[。？！]", target)],
    )
    numbers = [each for each in tokens if _NUMBER.fullmatch(each)], _NUMBER.findall(target)
    return (
        0 < len(tokens) <= english.LONGEST
        and len(target) <= _LONGEST
        and marks[0] == marks[1]
        and numbers[0] == numbers[1]
    )


def train_model(pairs: Sequence[Pair], folder: Path, tell: Callable[[str], object]) -> None:
    """The weights are tuned on pairs that the rules have not seen. Then the rules are learned again, from all."""
    dictionary, weights = glosses(), np.array(list(FEATURES.values()))
    if not (short := [pair for pair in pairs if _is_usable(*pair)]):
        raise WenziError(f"no pair has up to {english.LONGEST} words and like final marks; give a sentence a line")
    held = dict(short[:: max(len(short) // _HELD_OUT, 10)])
    if len(held) >= _FEWEST:
        tell("tuning the weights")
        table, make = _learn([pair for pair in short if pair[0] not in held], dictionary)
        weights = tune(table, make, list(held.items()))
    tell("learning the rules")
    model, _ = _learn(short, dictionary)[1](weights)
    model.save(folder)
    write_blocks(folder / GLOSSARY, ["".join(_glossary(Translator(model), short, dictionary)).encode()])


def _learn(pairs: Sequence[Pair], dictionary: Glosses) -> tuple[Table, Callable[[Array], tuple[Model, Array]]]:
    """The rules, and what makes a model of them for some weights."""
    sources = [english.words_of(source) for source, _ in pairs]
    cut, seen = Segmenter.load().cut_many(target for _, target in pairs), _phrases(sources, 3)
    targets = [[NUMBER if _NUMBER.fullmatch(word) else word for word in words] for words in cut]
    needed = _needed(dictionary, seen, {token for source, _ in pairs for token in english.tokenise(source)[1:]})
    counts = Counter(word for words in (*targets, *needed.values()) for word in words)
    vocabulary = Vocabulary.of([NUMBER, *(word for word, _ in counts.most_common(_WORDS))])
    kept = [
        pair
        for pair in zip(sources, targets, strict=True)
        if all(map(vocabulary.numbers.get, pair[1])) and pair[0].count(english.DIGITS) == pair[1].count(NUMBER)
    ]
    hints = [([*phrase], [word]) for phrase in seen if len(phrase) == 1 for word in _listed(dictionary, phrase)]
    aligned = _aligned(kept, [hint for hint in hints if hint[1][0] in vocabulary.numbers], vocabulary)
    general = general_model()
    is_rare = general_numbers(vocabulary.words, general) == general.vocabulary.find(RARE)
    table = table_of_rules(aligned, needed, vocabulary, is_rare)
    masked = [["<unk>" if counts[word] <= _UNUSUAL else word for word in words] for words in targets]
    lines = [*targets, *(words for words in masked if "<unk>" in words)]  # teach it where a copied word may stand
    own = pack(train(Text.of(map(" ".join, lines)), Settings(words=vocabulary.words, cutoffs=(0, 1))), 8)
    return table, partial(table.model, vocabulary=vocabulary, trie=own.trie)


def _needed(dictionary: Glosses, seen: Counter[tuple[str, ...]], written: set[str]) -> Glosses:
    """By the pattern for each. A name, such as Bob, must not be taken for a common word."""
    needed: Glosses = defaultdict(list)
    for (first, *rest), words in dictionary.items():
        phrase, is_common = (first.lower(), *rest), first.islower() and not rest
        if seen[phrase] < _KNOWN and not (is_common and first.title() in written and first not in written):
            needed[(english.COMMON + first,) if is_common and not seen[phrase] else phrase] += words
    return needed


def _listed(dictionary: Glosses, phrase: tuple[str, ...]) -> list[str]:
    return dictionary.get(phrase, []) + dictionary.get(tuple(map(str.title, phrase)), [])


def _aligned(pairs: list[Cut], hints: list[Cut], vocabulary: Vocabulary) -> list[Aligned]:
    """The hints only help to align, for which an English word is its stem. Numbers and final marks are linked."""
    stems, forms = (defaultdict[str, int](count().__next__) for _ in range(2))
    chinese = [[vocabulary.numbers[word] for word in target] for _, target in pairs + hints]
    links = align([[stems[word[:_STEM]] for word in source] for source, _ in pairs + hints], chinese)[: len(pairs)]
    for (source, target), own in zip(pairs, links, strict=True):
        sure = list(zip(_places(source, english.DIGITS), _places(target, NUMBER), strict=False))
        for i, j in sure + [(-1, -1)] * (source[-1] in english.ENDS and target[-1] in "。？！"):
            own[i], own[:, j], own[i, j] = False, False, True
    numbered = [[forms[word] for word in source] for source, _ in pairs]
    return with_lexical_scores([source for source, _ in pairs], numbered, chinese[: len(pairs)], links)


def _places(words: list[str], word: str) -> list[int]:
    return [place for place, each in enumerate(words) if each == word]


def _phrases(sentences: Iterable[list[str]], longest: int) -> Counter[tuple[str, ...]]:
    sizes = range(1, longest + 1)
    return Counter(tuple(words[at : at + n]) for words in sentences for n in sizes for at in range(len(words) - n + 1))


def _glossary(translator: Translator, pairs: Sequence[Pair], dictionary: Glosses) -> Iterator[str]:
    """Words, what the dictionary lists, and the usual openings of sentences, each under its letters alone."""
    sources, found = [english.words_of(source) for source, _ in pairs], dict[str, str]()
    openings = Counter(tuple(words[:size]) for words in sources for size in range(2, min(len(words), 5)))
    listed = (tuple(map(str.lower, phrase)) for phrase in dictionary)
    for phrase in [*_phrases(sources, 1), *listed, *(each for each in openings if openings[each] >= _USUAL)]:
        key = "".join(phrase).replace("-", "").replace("'", "")
        if len(key) > 2 and key.isascii() and key.isalpha() and not found.get(key):
            senses, known = list(translator.senses(list(phrase))), _listed(dictionary, phrase)
            texts = [*senses[:1], *(sense for sense in senses if sense in known)] or known
            found[key] = "\t".join(list(dict.fromkeys(filter(str.isalpha, texts)))[:2])
    return (f"\n{key}\t{texts}" for key, texts in sorted(found.items()) if texts)
