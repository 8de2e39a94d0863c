import random
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from helpers import wenzi as run

from wenzi import WenziError
from wenzi.analysis.parsing import Parser, compare, read_treebank, train
from wenzi.analysis.parsing.heads import learn_heads, ranked
from wenzi.analysis.parsing.treebank import tagged
from wenzi.text.trees import Tree, read_trees


def tree(text):
    [found] = read_trees(text.splitlines())
    return found


def sentence(generator):
    """A fork goes with the verb, and cheese with the noun. The tags do not tell."""
    who, food = generator.choice(["she", "he"]), generator.choice(["pizza", "rice", "soup"])
    last = generator.choice(["fork", "spoon", "cheese", "ham", ""])
    thing, phrase = f"(NP {'(DT the) ' * generator.randrange(2)}(NN {food}))", f"(PP (IN with) (NP (NN {last})))"
    rest = f"(NP {thing} {phrase})" if last in ("cheese", "ham") else thing + phrase * bool(last)
    return tree(f"(S (NP (PRP {who})) (VP (VBD ate) {rest}) (. .))")


@pytest.fixture(scope="module")
def trees():
    generator = random.Random(0)
    return [sentence(generator) for _ in range(300)]


@pytest.fixture(scope="module")
def parser(trees):
    return train(trees)


def test_a_treebank_is_cleaned(tmp_path):
    text = (
        "*x* a notice *x*\n( (S (NP-SBJ-1 (-NONE- *))\r\n (VP (VB go) (NP=2 (NP (-LRB- -LRB-)))) ))\n(ROOT (X (Y 雨)))"
    )
    (tmp_path / "trees").write_text(text, "utf-16")
    assert list(map(str, read_treebank(tmp_path / "trees"))) == ["(S (VP (VB go) (NP (-LRB- -LRB-))))", "(X (Y 雨))"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no tree"),
        ("(S (A a))\n(S (A a)", "line 2: its tree is never closed"),
        ("(S (A a)))", "outside any tree"),
        ("(S a (A a))", "line 1: expected"),
        ("(S ())", "line 1: expected"),
        ("(S " * 200, "over 100 deep"),
    ],
)
def test_broken_trees(tmp_path, text, cause):
    (tmp_path / "trees").write_text(text)
    with pytest.raises(WenziError, match=cause):
        read_treebank(tmp_path / "trees")


def test_brackets_are_counted_as_by_evalb():
    right = tree("(S (NP (N a)) (VP (V b) (NP (N c))) (. .))")
    assert compare(tree("(S (NP (N a)) (VP (V b) (NP (N c)) (. .)))"), right) == (0, 8)
    assert compare(tree("(S (NP (N a) (V b)) (NP (N c)) (X (N .)))"), right) == (3, 7)


def test_a_tree_is_drawn():
    lines = ["S", "├─ NP", "│  └─ N rain", "└─ V falls"]
    assert list(tree("(S (NP (N rain)) (V falls))").drawn()) == lines


def test_heads_are_learned(trees):
    heads, found = learn_heads(trees), set()
    for phrase in (each for own in trees for each in own.subtrees() if not each.is_tag and each.label != "NP"):
        found.add((phrase.label, phrase.children[ranked(heads, phrase.label, phrase.children)[0]].label))
    assert found == {("S", "VP"), ("VP", "VBD"), ("PP", "IN")}


def test_the_n_best_of_a_plain_grammar_are_those_of_brute_force(trees):
    rules = Counter((p.label, *(c.label for c in p.children)) for t in trees for p in t.subtrees() if not p.is_tag)
    totals = Counter(rule[0] for rule in rules.elements())
    tags = ["PRP", "VBD", "DT", "NN", "IN", "NN", "IN", "NN", "IN", "DT", "NN", "."]

    @cache
    def every(label, start, end):
        found = [(0.0, Tree(label, (label,)))] * (tags[start:end] == [label])
        for (parent, *children), count in rules.items():
            for cuts in combinations(range(start + 1, end), len(children) - 1) if parent == label else ():
                for parts in product(
                    *(every(c, *span) for c, span in zip(children, pairwise([start, *cuts, end]), strict=True))
                ):
                    scores, below = zip(*parts, strict=True)
                    found.append((np.log10(count / totals[parent]) + sum(scores), Tree(label, below)))
        return found

    plain, expected = train(trees, plain=True), {each: score for score, each in every("S", 0, len(tags))}
    found = list(plain.derive(tags, np.where(np.array(tags)[:, None] == plain.tagger.tags, 0, -np.inf)))
    assert len(expected) > 5 and {each: score for score, each in found} == pytest.approx(expected, abs=1e-4)
    assert all(first[0] >= second[0] - 1e-5 for first, second in pairwise(found))


def test_the_tutorials_eight_levels():
    example = tree("(A (B (D c1) (E c2)) (C (F c3) (G c4)))")
    parser, categories = train([example] * 5 + [tree("(A (D c1) (B (E c2) (F c3)) (G c4))")] * 5), [*"DEFG"]
    basic, run_time = (parser.levels.terms(example, categories, form) for form in ("basic", "run-time"))
    assert (len(basic), len(run_time)) == (7, 4)
    assert 10 ** run_time[1] == pytest.approx(0.5, abs=0.15) == 10 ** basic[2]  # where the two trees part: B → D E
    [scores] = [each.scores for each in parser.parse(example.words, 5) if each.tree == example]
    assert (scores.basic, scores.run_time) == pytest.approx((basic.sum(), run_time.sum()))


def test_heads_settle_what_the_grammar_cannot(parser):
    generator = random.Random(1)
    unseen = [sentence(generator) for _ in range(40)]
    wrong = {score: sum(parser.parse(t.words, 1, score)[0].tree != t for t in unseen) for score in ("all", "semantic")}
    assert wrong == {"all": 0, "semantic": 0}


def test_the_plain_grammar_parses_what_the_refined_one_cannot():
    parser = train([tree("(S (NP (P 我)) (VP (V 喜欢) (NP (N 猫))))"), tree("(S (NP (N 猫)) (VP (V 睡觉)))")])
    assert str(parser.parse(["猫", "喜欢", "我"])[0].tree) == "(S (NP (N 猫)) (VP (V 喜欢) (NP (P 我))))"


def test_every_sentence_gets_a_tree_of_its_words(parser):
    for words in (["with"], ["she", "ate", "(", "sushi", "."], ["she", "ate", "rice", *["with", "ham"] * 48, "."]):
        [found] = parser.parse(words)
        assert [word for word, _ in tagged(tree(str(found.tree)))] == [word.replace("(", "-LRB-") for word in words]
    with pytest.raises(WenziError, match="1 to 100"):
        parser.parse(["rice"] * 101)


def test_the_commands(trees, parser, tmp_path):
    (tmp_path / "trees").write_text("\n".join(map(str, trees)))
    assert run("parse", "train", tmp_path / "trees", "-o", tmp_path / "parser").returncode == 0
    words = ["he", "ate", "rice", "with", "ham", "."]
    assert Parser.load(tmp_path / "parser").parse(words, 3) == parser.parse(words, 3)
    done = run("parse", tmp_path / "parser", stdin=f"\n{' '.join(words)}".encode())
    assert done.stdout == f"\n{parser.parse(words)[0].tree}\n"
    assert "phrases: 100.00%" in run("parse", "eval", tmp_path / "parser", tmp_path / "trees").stdout
