import random

import numpy as np
import pytest
from helpers import wenzi

from wenzi import WenziError
from wenzi.analysis.trees import Splitter, Tree, grow, read_features


def table(size=400):
    generator = np.random.default_rng(0)
    return {name: generator.random(size) for name in "abcd"} | {
        "colour": generator.choice(["red", "green", "blue"], size)
    }


def test_noise_is_neither_selected_nor_fitted(tmp_path):
    rows = table()
    right = np.where((rows["b"] > 0.5) & (rows["colour"] == "red"), "yes", "no")
    grow(rows, np.where(np.arange(400) % 20, right, right[::-1])).save(tmp_path / "tree")
    tree = Tree.load(tmp_path / "tree")
    assert set(tree.measures) == {("b", None), ("colour", "red")} and len(str(tree).splitlines()) == 5
    assert np.mean(tree.predict(rows) == right) > 0.99


def test_features_that_help_only_together_are_kept():
    rows = {name: np.round(column) for name, column in table().items() if name != "colour"}
    right = rows["a"] != rows["c"]
    assert grow(rows, right).predict(rows) == right.tolist()


def test_each_row_is_one_example(tmp_path):
    (tmp_path / "table").write_text(',petal colour,size\n0,"dark\nred",1\n,,\n2,red,3\n')
    expected = {"petal colour": ["dark\nred", "", "red"], "size": [1, np.nan, 3]}
    np.testing.assert_equal(read_features(tmp_path / "table"), expected)


@pytest.mark.parametrize(("base", "step"), [(0, 1e-10), (1_700_000_000, 1), (2000, 1), (0, 1e25)])
def test_any_scale(base, step):
    rows = {"x": base + step * np.arange(40)}
    right = np.where(np.arange(40) < 20, rows["x"][0], rows["x"][-1])
    tree = grow(rows, right, regression=True)
    assert tree.predict(rows) == pytest.approx(right, abs=step / 100) and f"≤ {base + 19.5 * step:.12g}" in str(tree)


def test_regression_with_missing_numbers():
    rows = table()
    rows["a"][:50] = np.nan
    tree = grow(rows, np.where(np.isnan(rows["a"]), 7, 3 * (rows["a"] > 0.3)), regression=True)
    assert tree.predict({"a": [np.nan, 0.1, 0.9]}) == pytest.approx([7, 0, 3]) and "a is missing: 7" in str(tree)


@pytest.mark.parametrize(
    "text",
    [
        "size,kind\n1.5,a\n,b\n",
        "Title;\r\n\r\nsize;kind\r\n1,5;a\r\nNA;b\r\n;\r\n",
        '"size"\t"kind"\n1.5\t"a"\n?\tb',
        ",size,kind\n0,1.5,a\n1,,b",
        "size\tkind\n1,5\ta\n\tb",
        "size,kind\n1.5,a\n   \n,b\n \n",
    ],
)
def test_tables_as_they_are_saved(tmp_path, text):
    (tmp_path / "table").write_text(text, "utf-16", newline="")
    np.testing.assert_equal(read_features(tmp_path / "table"), {"size": [1.5, np.nan], "kind": ["a", "b"]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no table"),
        ("a,a\n1,2", "one name"),
        ("a,b\n1,2\n2,2\n3O,2", "line 4: '3O'"),
        ("a;b\n1.200;2\n7;2", "thousands"),
    ],
)
def test_bad_tables(tmp_path, text, cause):
    (tmp_path / "table").write_text(text)
    with pytest.raises(WenziError, match=cause):
        read_features(tmp_path / "table")


@pytest.mark.parametrize(
    "text",
    ['N,b\n"1,200.5",x\n"3,000",y\n7.5,z', "n;b\n1.200,5;x\n3.000;y\n7,5;z", "n,b\n１２００．５,x\n3e3,y\n7.5,z"],
)
def test_numbers_and_names_as_spreadsheets_write_them(tmp_path, text):
    (tmp_path / "table").write_text(text, "utf-8")
    assert read_features(tmp_path / "table", numbers=["n"])["n"].tolist() == [1200.5, 3000, 7.5]


def test_the_tree_commands(tmp_path):
    (path := tmp_path / "table.csv").write_text("n,half\n" + "".join(f"{n % 10},{n % 10 // 5:02}\n" for n in range(60)))
    done = wenzi(
        "tree", "train", path, "--target", "half", "-o", tmp_path / "tree", "--estimate", "rotation", "--folds", 3
    )
    assert done.stdout == "rows right: 100.00%; 95% interval 94.04% to 100.00%; tested on 60\n"
    assert wenzi("tree", "run", tmp_path / "tree", path).stdout.split() == (["00"] * 5 + ["01"] * 5) * 6


def sentences(size):
    choice = random.Random(0).choice
    frames = [
        "Dr. {} came at 3.5 p.m. that day.",
        'We asked, "Is {} here?"',
        "The dog saw Mr. {} and the cat.",
        "It was {}!",
        "他来了。",
    ]
    return [choice(frames).format(choice(["Lee", "Brown", "J. Smith"])) for _ in range(size)]


def test_sentence_ends(tmp_path):
    model = tmp_path / "model"
    assert wenzi("sentences", "train", "-o", model, stdin="\n".join(sentences(300)).encode()).returncode == 0
    expected = ["A title", "The dog saw Mr. J. Smith and the cat.", "Dr. Lee came at 3.5 p.m. that day."]
    expected += ['We asked, "Is Brown here?"', "It was Lee!", "他来了。", "他来了。"]
    text = "{}\n\n{} {}\r\n{} {}\n\n{}他\n来了。".format(*expected).replace("Mr. ", "Mr.\n")
    assert wenzi("sentences", "run", model, stdin=text.encode()).stdout.splitlines() == expected
    splitter = Splitter.load(model)
    assert splitter.split(text) == expected and splitter.split("") == [] and splitter.split("no mark") == ["no mark"]
    assert set(splitter.judge(sentences(50))) == {(0, 1)}
