"""The traditional lexicon and the Cantonese model, which both lead to the Chinese language model."""

import random

import numpy as np
import pytest
from helpers import texts

from wenzi import Engine, WenziError
from wenzi.build import pipeline
from wenzi.build.job import Job
from wenzi.build.recipe import Recipe
from wenzi.build.yue.words import in_hong_kong_forms, read_word_lists, respelled
from wenzi.build.zh.forms import pair_scores
from wenzi.lexicon.patch import apply_patch, make_patch, with_neutral_tone
from wenzi.lexicon.table import Entry, Lexicon, in_order, nodes_of, tabulate


def random_entries(generator, sounds, characters):
    def entry():
        size = generator.randint(1, 3)
        reading, text = tuple(generator.choices(sounds, k=size)), "".join(generator.choices(characters, k=size))
        return Entry(reading, generator.randrange(300), generator.randrange(20) / 4, text, generator.randrange(1 << 12))

    return in_order(entry() for _ in range(60))


@pytest.mark.parametrize("seed", range(10))
def test_a_patch_gives_back_any_lexicon_whatever_its_origins(seed):
    generator = random.Random(seed)
    old, new = random_entries(generator, "acd", "发面𠮷"), random_entries(generator, "abcde", "髮發麵𠮷")
    base = tabulate(old, 4) | {"tones": np.array([entry.tones for entry in old], np.uint16)}
    assert Lexicon.of(base).all_entries() == old

    old_nodes, new_nodes = (nodes_of(entry.reading for entry in each) for each in (old, new))
    origins = (np.array(generator.choices(range(len(a)), k=len(b))) for a, b in [(old_nodes, new_nodes), (old, new)])
    text = "".join(entry.text for entry in new)
    patch = make_patch(base, tabulate(new, 5), tuple(origins), {"taiwan": text, "other": text.replace("麵", "麪")})
    assert Lexicon.of(apply_patch(base, patch, "taiwan")).all_entries() == new
    assert Lexicon.of(apply_patch(base, patch, "other")).text == text.replace("麵", "麪")


def test_the_neutral_tone():
    assert with_neutral_tone(np.array([0, 0b0100, 0b1111_0001])).tolist() == [0b10000, 0b00100, 0b11111_00001]


def test_a_neighbour_speaks_for_the_form_that_it_is_seen_with():
    scores = pair_scores({"面": "面麵", "麵": "面麵"}, {"面": 9 / 64, "麵": 1 / 64}, {"吃麵": 9, "方面": 89})
    assert scores["吃麵"] == pytest.approx(np.log10(0.91 / 0.1))
    assert scores["吃面"] == -1 and "方麵" not in scores


def test_a_word_that_the_recipe_respells_hands_over_its_counts():
    listed = {"哩個": {"ni1 go3": 90.0}, "呢個": {"ni1 go3": 10.0}, "咖哩": {"gaa3 lei1": 5.0}}
    assert respelled(listed, Recipe(replace={"哩(?=個)": "呢"})) == {
        "哩個": {"ni1 go3": 1.0},
        "呢個": {"ni1 go3": 100.0},
        "咖哩": {"gaa3 lei1": 5.0},
    }


def test_hong_kong_forms():
    assert in_hong_kong_forms("因爲他説牀裏臺着") == "因為他說床裏台着"


def test_a_cantonese_model_learns_from_its_text_and_adapts(tmp_path):
    (tmp_path / "text.txt").write_text("".join(f"{each}個波鞋好靚。\n" for each in "我你佢呢嗰一兩三四五") * 5, "utf-8")
    (tmp_path / "words.tsv").write_text("波鞋\tbo1 haai4\t100\n3Q\tfen1 kiu4\n", "utf-8")
    pipeline.build(Job([tmp_path / "text.txt"], [tmp_path / "words.tsv"], Recipe(), tmp_path / "model", "yue"))
    engine = Engine("yue", tmp_path / "model")
    assert texts(engine.convert_many(["bohaaihouleng", "keoidei", "zingfu"])) == ["波鞋好靚", "佢哋", "政府"]

    (tmp_path / "own.txt").write_text("我哋要搵市長。\n佢係師長。\n" * 30, "utf-8")
    pipeline.adapt(Job([tmp_path / "own.txt"], [], Recipe(megabytes=25), tmp_path / "own", "yue"), tmp_path / "model")
    firsts = [each.convert("keoihaisizoeng")[0].text for each in (engine, Engine("yue", tmp_path / "own"))]
    assert firsts[0] != firsts[1] == "佢係師長"


def test_a_listed_word_needs_its_jyutping(tmp_path):
    (tmp_path / "words.tsv").write_text("波鞋\tbo1 haai4\n雪櫃\tsyut gwai\n", "utf-8")
    with pytest.raises(WenziError, match="line 2: expected a word, a tab, spaced Jyutping with tones"):
        read_word_lists([tmp_path / "words.tsv"])
