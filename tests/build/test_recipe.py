from pathlib import Path

import pytest

from wenzi import WenziError
from wenzi.build.recipe import read_recipe


def test_the_bundled_recipe():
    recipe = read_recipe(Path(__file__).parents[2] / "recipes/zh.toml")
    assert recipe.weight_of(Path("text/wiki-a.txt")) > recipe.weight_of(Path("mine.txt")) == 1
    assert "wiki-*" not in recipe.unused_patterns([Path("wiki-a.txt")]) and "news-*" in recipe.unused_patterns([])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("order = 2.5", "whole number from 1 to 6"),
        ("bits = true", "whole number"),
        ("size = 3", "no such setting"),
        ("weights = 3", "must be a table"),
        ("[weights]\na = 0", "the weight of 'a'"),
        ("[replace]\n'(' = ''", "missing \\)"),
        ("[weights]\nmegabytes = 20", "move it above"),
        ("megabytes = inf", "number from 1"),
        ("[replace]\na = '\\g<x>'", "unknown group"),
        ("order =", "line 1|end of document"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    (tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(WenziError, match=f"recipe.toml: .*({message})"):
        read_recipe(tmp_path / "recipe.toml")
