"""Parsing, attachment and senses. Needs NLTK with treebank, sinica_treebank, ppattach and senseval. Prints Markdown.

python benchmarks/syntax.py penn sinica viterbi attachment senses
"""

import sys
import time
from collections import Counter
from pathlib import Path

import nltk
import numpy as np
from measure import row, table
from nltk.corpus import senseval, sinica_treebank, treebank

from wenzi.analysis import parsing
from wenzi.analysis.attachment import Attacher, read_examples
from wenzi.analysis.choosing import Chooser, Place
from wenzi.analysis.clustering.paths import Member
from wenzi.analysis.parsing.parser import RIVALS
from wenzi.analysis.parsing.treebank import tagged
from wenzi.evaluate.intervals import paired, rate
from wenzi.text.trees import Tree, read_trees

RANKINGS = {
    "the grammar": parsing.Scores(1, grammar=1),
    "the syntactic score, basic form": parsing.Scores(1, basic=1),
    "the syntactic score, run-time form": parsing.Scores(1, run_time=1),
    "the semantic score": parsing.Scores(1, semantic=1),
}


def penn_trees():
    """Files 1 to 159 are for training, and 180 to 199 for testing. Settings were chosen with those between."""
    paths = treebank.abspaths()
    return [[tree for path in own for tree in parsing.read_treebank(path)] for own in (paths[:159], paths[179:])]


def best(parses, weights):
    return max(parses, key=lambda parse: np.dot(parse.scores or parsing.Scores(), weights)).tree


def measure_parsers(known, unseen):
    unseen = [tree for tree in unseen if len(tree.words) <= 40]
    table(f"F1 on {len(unseen)}, ranked by", "plain grammar", "gain, 95% interval", "refined", "gain, 95% interval")
    columns = []
    for plain in (True, False):
        started = time.perf_counter()
        parser = parsing.train(known, plain)
        trained = time.perf_counter()
        lists = [(parser.parse(tree.words, RIVALS), tree) for tree in unseen]
        times = f"{trained - started:.0f} s, {1e3 * (time.perf_counter() - trained) / len(unseen):.0f} ms"
        rankings = [*RANKINGS.values(), parser.weights]
        rows = [[parsing.compare(best(own, weights), tree) for own, tree in lists] for weights in rankings]
        gains = ["{:+.1%} ({:+.1%} to {:+.1%})".format(*paired((rows[0], each)).rate) for each in rows]
        columns += [[*(f"{100 - 100 * rate(each).value:.1f}" for each in rows), times]]
        columns += [[*gains, np.round(parser.weights, 2)]]
    for cells in zip([*RANKINGS, "all, with learned weights", "training, a sentence; weights"], *columns, strict=True):
        row(*cells)


def penn():
    measure_parsers(*penn_trees())


def sinica():
    """Every tenth run of 100 trees is held out. Tags are cut to two letters."""

    def shortened(tree):
        if tree.is_tag:
            return Tree(tree.label[:2], tree.children)
        return Tree(tree.label, tuple(map(shortened, tree.children)))

    trees = list(map(shortened, read_trees(tree.pformat() for tree in sinica_treebank.parsed_sents())))
    measure_parsers(*([t for n, t in enumerate(trees) if (n // 100 % 10 == 9) == held] for held in (False, True)))


def viterbi():
    """The plain grammar, with the right tags for words. NLTK is too slow for long sentences."""
    known, unseen = penn_trees()

    def of_tags(tree):
        return tree.label if tree.is_tag else nltk.Tree(tree.label, list(map(of_tags, tree.children)))

    rules = [rule for tree in known for rule in nltk.Tree("ROOT", [of_tags(tree)]).productions()]
    peer = nltk.ViterbiParser(nltk.induce_pcfg(nltk.Nonterminal("ROOT"), rules), max_time=None)
    parser = parsing.train(known, True)
    table("Words", "sentences", "the same parse", "the same probability", "Wenzi, ms", "NLTK, ms", "faster")
    for low, high, most in ((1, 10, 15), (11, 15, 6)):
        results = []
        for tree in [each for each in unseen if low <= len(each.words) <= high][:most]:
            tags = [tag for _, tag in tagged(tree)]
            lexical = np.where(np.array(tags)[:, None] == parser.tagger.tags, 0, -np.inf)
            started = time.perf_counter()
            score, ours = next(parser.derive(tags, lexical))
            between, theirs = time.perf_counter(), next(peer.parse(tags))
            same = nltk.Tree.convert(theirs[0]) == of_tags(ours), abs(np.log10(theirs.prob()) - score) < 1e-3
            results.append((1, *same, 1e3 * (between - started), 1e3 * (time.perf_counter() - between)))
        *counts, ours, theirs = np.sum(results, axis=0)
        times = f"{ours / len(results):.1f}", f"{theirs / len(results):,.0f}", f"{theirs / ours:,.0f}×"
        row(f"{low} to {high}", *map(int, counts), *times)


def attachment():
    folder = Path(nltk.data.find("corpora/ppattach").path)
    classes = [Member(path, word, 1) for word, path in map(str.split, (folder / "bitstrings").read_text().splitlines())]
    cases, right = zip(*read_examples(folder / "test"), strict=True)
    table("Attachment", "right, %", "95% interval")
    for name, own in (("words", []), ("words and classes", classes)):
        found = Attacher(read_examples(folder / "training"), own).attach(cases)
        value, low, high = rate([(ours == theirs, 1) for ours, theirs in zip(found, right, strict=True)])
        row(name, f"{100 * value:.1f}", f"{100 * low:.1f} to {100 * high:.1f}")


def senses():
    """A random fifth is held out."""
    table("Senses right, %", "Wenzi", "the commonest")
    for name in senseval.fileids():
        instances = senseval.instances(name)
        cases = [(Place([word[0] for word in each.context], each.position), each.senses[0]) for each in instances]
        parts = np.split(np.random.default_rng(0).permutation(len(cases)), [len(cases) // 5])
        (places, right), (known, answers) = (zip(*(cases[n] for n in own), strict=True) for own in parts)
        found = Chooser(known, answers, 20).choose(places), Counter(answers).most_common(1)[0][0]
        row(name, *(f"{100 * np.mean(np.array(right) == each):.1f}" for each in found))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        {each.__name__: each for each in (penn, sinica, viterbi, attachment, senses)}[name]()
