import random

import numpy as np
import pytest
from helpers import wenzi

from wenzi import Engine, WenziError
from wenzi.channels.pinyin.accents import usual_styles
from wenzi.channels.typing.fitting import fit
from wenzi.channels.typing.styles import Styles


@pytest.fixture(scope="module")
def align(engine):
    return lambda keys, reading: engine.pipeline.channel.align(keys, [[each] for each in reading.split()])


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("zhongguo", [()]),
        ("zhognguo", [("swap",)]),
        ("zhoggnuo", []),
        ("zongguo", [("drop",), ("zh-z",)]),
        ("zguo", [("initial",)]),
        ("zhonggu", [("drop",), ("unfinished",)]),
        ("zhong'gup", [("neighbour",)]),
    ],
)
def test_alignments(align, keys, shown):
    assert sorted(way.shown for way in align(keys, "zhong guo") if len(way.shown) < 2) == shown


def test_a_swap_across_syllables_is_one_slip(align):
    assert align("nhiao", "ni hao")[0].shown == ("swap",)


def test_em_finds_the_rates_and_shares_that_made_the_keys(align):
    generator, lines = random.Random(0), []
    for _ in range(1500):
        syllables = generator.choices(["zhi", "dao", "men", "ke", "zhuang"], k=8)
        flat, rate = (True, 0) if generator.random() < 0.3 else (False, 0.1)
        typed = [
            each.replace("zh", "z") if flat else each[0] if generator.random() < rate else each for each in syllables
        ]
        lines.append(align("".join(typed), " ".join(syllables)))
    styles, logprobs = fit(
        Styles.of({"a": {"initial": 0.3}, "b": {"zh-z": 0.5, "initial": 0.01}}, usual_styles()), lines
    )
    rates = dict(zip(styles.habits, styles.rates, strict=True))
    assert (np.diff(logprobs) > -0.01).all() and logprobs[-1] > logprobs[0]
    assert [styles.shares[1], rates["initial"][0], rates["zh-z"][1]] == pytest.approx([0.3, 0.1, 1], abs=0.03)


def test_fitted_tables_are_settings(tmp_path, user_dir, engine):
    (tmp_path / "typed.tsv").write_text("lihao\t你好\nlali\t哪里\nlulixuexi\t努力学习\nxyz\t你好\n" * 20, "utf-8")
    done = wenzi("fit", tmp_path / "typed.tsv")
    assert "60 of 80 lines" in done.stderr[0]
    user_dir.mkdir()
    (user_dir / "settings.toml").write_text(done.stdout, "utf-8")
    assert engine.convert("liulai")[0].score + 1 < Engine(user_dir=user_dir).convert("liulai")[0].score


@pytest.mark.parametrize("table", [{"swap": 1}, {"swap": "0.1"}, {"swop": 0.1}, {"share": 0}, 3])
def test_bad_rates_are_refused(table):
    with pytest.raises(WenziError, match="typing"):
        Engine(typing={"mine": table})


def test_fitting_romaji(tmp_path, user_dir):
    typed = (
        "kyouhaiitenkidesu\t今日はいい天気です\nwatashihagakuseidseu\t私は学生です\nnihonggonobenkyou\t日本語の勉強\n"
    )
    (tmp_path / "typed.tsv").write_text(typed * 10, "utf-8")
    done = wenzi("fit", "--lang", "ja", tmp_path / "typed.tsv")
    assert "30 of 30 lines" in done.stderr[0] and "[romaji." in done.stdout
    user_dir.mkdir()
    (user_dir / "settings.toml").write_text(done.stdout, "utf-8")
    fitted, usual = (Engine("ja", user_dir=each).convert("gakuseidseu", 1)[0] for each in (user_dir, None))
    assert fitted.text == "学生です" and fitted.score > usual.score
