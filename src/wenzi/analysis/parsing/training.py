"""From trees to a parser. Its weights are learned on some of them, which a parser of the others has not seen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from wenzi.analysis import tagging
from wenzi.analysis.clustering.classes import classify
from wenzi.analysis.parsing.counting import count_grammar
from wenzi.analysis.parsing.heads import Heads, learn_heads
from wenzi.analysis.parsing.levels import SEMANTIC, SYNTACTIC, Levels, category, step_of
from wenzi.analysis.parsing.parser import RIVALS, Parser, Scores
from wenzi.analysis.parsing.treebank import compare, tagged
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.learning.lists import Lists
from wenzi.learning.margin import Margin, MarginLearner
from wenzi.lm.pack import pack
from wenzi.lm.smoothing.conditional import estimate_table
from wenzi.lm.vocabulary import EOS, RESERVED, mark_sentences
from wenzi.text.trees import Tree

_FOLDS, _CLASSES = 4, 48
_FEWEST, _MOST, _LONGEST = 20, 400, 40  # trees that the weights are learned on, and their words
_USUAL = Scores(lexical=1.0, grammar=0.5, run_time=0.25, semantic=0.25)
_MARGIN, _ROUNDS = Margin(margin=0.2, softness=2.0, rate=0.03), 10


def train(trees: Sequence[Tree], plain: bool = False) -> Parser:
    """A plain grammar has the treebank's own rules."""
    if all(tree.is_tag for tree in trees):
        raise WenziError("there is no phrase to learn from; give some trees")
    parser, size = _counted(trees, plain), min(len(trees) // 10, _MOST)
    if size < _FEWEST:
        return parser
    trial, held = _counted(trees[:-size], plain), [tree for tree in trees[-size:] if len(tree.words) <= _LONGEST]
    lists = [(parses, tree) for tree in held if len(parses := trial.parse(tree.words, RIVALS)) > 1]
    errors = np.array([compare(parse.tree, tree)[0] for parses, tree in lists for parse in parses])
    scores = np.array([parse.scores for parses, _ in lists for parse in parses]).reshape(-1, len(_USUAL))
    rivals = Lists.of_dense(np.array([len(parses) for parses, _ in lists], int), errors, np.zeros(len(errors)), scores)
    learner = MarginLearner(np.array(_USUAL, np.float32), _MARGIN)
    for number in range(_ROUNDS):
        learner.learn(rivals, number)
    return replace(parser, weights=Scores(*learner.weights.tolist()))


def _counted(trees: Sequence[Tree], plain: bool) -> Parser:
    sentences, heads = list(map(tagged, trees)), learn_heads(trees)
    grammars = [count_grammar(trees, each) for each in [heads, None][plain:]]
    return Parser(tagging.train(sentences), grammars, _levels(trees, heads), _USUAL)


def _levels(trees: Sequence[Tree], heads: Heads) -> Levels:
    phrases, sentences = [each for tree in trees for each in tree.subtrees()], [tree.words for tree in trees]
    counts = Counter(word.lower() for words in sentences for word in words)
    names = {
        "labels": _numbered(
            [*(each.label for each in phrases), *(category(each.label) for each in phrases if each.is_tag)]
        ),
        "words": _numbered(word for word, count in counts.items() if count > 1),
        "steps": _numbered(map(step_of, phrases)),
    }
    levels = Levels(heads, names, _classes(sentences, names["words"]), {})
    steps = np.vstack(list(map(levels.steps, zip(trees), sentences, _categories(trees))))
    floor = np.bincount(steps[:, -1]) + 0.5
    for name in (*SYNTACTIC, *SEMANTIC):
        levels.tables[name] = pack(estimate_table(*levels.columns(steps, name), floor / floor.sum()).model, 8).trie
    return levels


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names), 2)}


def _classes(sentences: list[list[str]], numbers: dict[str, int]) -> Array:
    """Brown's, from 2 on."""
    first, classes = len(RESERVED), np.minimum(np.arange(len(numbers) + 2), 1)
    tokens = [
        token for words in sentences for token in (*(first + numbers.get(word.lower(), 0) for word in words), EOS)
    ]
    words, _, found, _ = classify(mark_sentences(np.array(tokens, np.int32)), first + len(classes), _CLASSES, "brown")
    classes[words - first] = found + 2
    return classes


def _categories(trees: Sequence[Tree]) -> list[list[str]]:
    """By taggers that have not seen them, so that these err as they will later."""
    sentences, size, found = list(map(tagged, trees)), -(-len(trees) // _FOLDS), []
    for start in range(0, len(trees), size):
        tagger = tagging.train(sentences[:start] + sentences[start + size :] or sentences)
        found += tagger.tag_many(tree.words for tree in trees[start : start + size])
    return found
