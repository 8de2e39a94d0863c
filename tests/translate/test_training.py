import random
from itertools import combinations, product

import numpy as np
import pytest
from helpers import wenzi as run

from wenzi import WenziError
from wenzi.translate import Translator
from wenzi.translate.patterns import GAP, NOTHING, code_of, shapes_for
from wenzi.translate.training.alignment import Direction, _posteriors, align
from wenzi.translate.training.extraction import Aligned, extract
from wenzi.translate.training.pairs import in_words, read_pairs
from wenzi.translate.training.tuning import bleu


def test_shapes_are_all_the_ways_to_leave_gaps():
    shapes, expected = shapes_for(8), set()
    for start, end in combinations(range(9), 2):
        inner = [each for each in combinations(range(start, end + 1), 2) if each != (start, end)]
        for gaps in (each for count in range(3) for each in combinations(inner, count)):
            slots = [
                GAP if any(at == low for low, _ in gaps) else at
                for at in range(start, end)
                if not any(low < at < high for low, high in gaps)
            ]
            is_apart = len(gaps) < 2 or gaps[0][1] < gaps[1][0] or (gaps[0][1] == gaps[1][0] and len(slots) == 2)
            if is_apart and len(slots) <= 6:
                expected.add((*(start, end, *sum(gaps, ()), 0, 0, 0, 0)[:6], *(slots + [NOTHING] * 6)[:6]))
    assert sorted(map(tuple, np.hstack(shapes).tolist())) == sorted(expected)


def test_forward_backward_agrees_with_listing_every_alignment():
    generator, cells = np.random.default_rng(0), np.arange(12).reshape(4, 3)
    model = Direction(generator.random(12), generator.random(4), generator.random(15))
    expected, total = np.zeros((4, 3)), 0
    for sources in product([None, 0, 1, 2], repeat=4):
        chance, last = 1, -1
        for place, source in enumerate(sources):
            jumps = model.jumps[7 - last : 10 - last]
            chance *= (
                0.15 * model.nulls[place]
                if source is None
                else 0.85 * jumps[source] / jumps.sum() * model.pairs[cells[place, source]]
            )
            last = last if source is None else source
        expected += chance * (np.array(sources)[:, None] == np.arange(3))
        total += chance
    posteriors, log = _posteriors(cells, np.arange(4), model, Direction(*map(np.zeros_like, model)))
    assert posteriors == pytest.approx(expected / total) and log == pytest.approx(np.log10(total))


def test_em_finds_a_hidden_dictionary():
    generator = random.Random(0)
    english = [generator.sample(range(20), generator.randrange(2, 6)) for _ in range(300)]
    chinese = [[word + 5 for word in (*words[1:], words[0])] for words in english]
    right = [np.equal.outer(np.add(ours, 5), theirs) for ours, theirs in zip(english, chinese, strict=True)]
    assert all(map(np.array_equal, align(english, chinese), right))


def test_the_rules_of_a_worked_example():
    """The capital of China is 中国 的 首都, here 7 8 9."""
    links = np.array([[0, 0, 1], [0, 1, 0], [1, 0, 0]], bool)
    rules = extract(
        Aligned(["capital", "of", "china"], np.array([7, 8, 9]), links, (np.zeros(4), np.zeros(4))),
        np.zeros(10, np.uint8),
    )
    expected = {
        "capital": "9",
        "of": "8",
        "china": "7",
        "capital of": "89",
        "of china": "78",
        "capital of china": "789",
    }
    expected |= {"X of": "81", "capital X": "19", "X china": "71", "of X": "18", "X of china": "781"}
    expected |= {"capital X china": "719", "capital of X": "189", "X of X": "281"}
    found = {(rule["code"], "".join(map(str, rule["side"])).rstrip("0")) for rule in rules}
    assert found == {
        (code_of([word.replace("X", " ") for word in pattern.split()]), side) for pattern, side in expected.items()
    }


def test_bleu_of_a_worked_example():
    """abcde beside abcdxy."""
    assert bleu(np.array([4, 3, 2, 1, 5, 4, 3, 2, 6])) == pytest.approx(100 * 0.2**0.25 * np.exp(1 - 6 / 5))


def test_a_model_learns_to_reorder(tmp_path):
    who = {"I": "我", "You": "你", "They": "他们", "We": "我们", "Teachers": "老师", "Doctors": "医生"}
    does = {"sleep": "睡觉", "work": "工作", "sing": "唱歌", "swim": "游泳", "dance": "跳舞", "rest": "休息"}
    places = {"Beijing": "北京", "Paris": "巴黎", "London": "伦敦", "Tokyo": "东京", "Rome": "罗马", "Berlin": "柏林"}
    places |= dict(
        zip(
            ["Japan", "China", "India", "Egypt", "Spain", "Italy", "Canada", "Brazil", "France"],
            ["日本", "中国", "印度", "埃及", "西班牙", "意大利", "加拿大", "巴西", "法国"],
            strict=True,
        )
    )
    rows = [(f"{a} {b} in {c}.", f"{who[a]}在{places[c]}{does[b]}。") for a, b, c in product(who, does, places)]
    rows += [(f"{a} {b}.", f"{who[a]}{does[b]}。") for a, b in product(who, does)] + [*places.items()]
    known = [f"{english}\t{chinese}\n" for english, chinese in rows if "swim in Rome" not in english]
    (tmp_path / "pairs").write_text("".join([*known, "Three cats.\t猫。"]), "gb18030")
    done = run("translate", "train", tmp_path / "pairs", "-o", tmp_path / "model")
    assert done.stderr[1:] == ["wenzi: tuning the weights", "wenzi: learning the rules"]
    found = list(
        map(Translator(tmp_path / "model").translate, ["We swim in Rome.", "Doctors sing in Xyzzy.", "giraffes"])
    )
    assert found == ["我们在罗马游泳。", "医生在Xyzzy唱歌。", "长颈鹿"]


def test_quoted_fields(tmp_path):
    (tmp_path / "pairs").write_text('"Say ""hi""."\t"说“嗨”."\r\n', "utf-8-sig")
    assert read_pairs([tmp_path / "pairs"]) == [('Say "hi".', "说“嗨”。")]


def test_numbers_must_agree():
    pairs = [
        ("Ten cats at 7:30.", "7:30有十只猫。"),
        ("3 cats.", "三只猫。"),
        ("MP 3.", "MP3。"),
        ("Ten cats.", "十一只猫。"),
    ]
    assert [pair.chinese.count("<number>") for pair in in_words(pairs, set())] == [2, 1]


def test_the_chinese_may_come_first(tmp_path):
    (tmp_path / "pairs").write_text("你好。\tHi\xa0there.", "utf-8")
    assert read_pairs([tmp_path / "pairs"]) == [("Hi there.", "你好。")]


@pytest.mark.parametrize("text", ["", "English\tChinese\nHi.\t你好。", "Hi.\t你好。\nBye."])
def test_bad_pairs(tmp_path, text):
    (tmp_path / "pairs").write_text(text, "utf-8")
    with pytest.raises(WenziError, match=r"line \d: expected English|makes 0 pairs"):
        read_pairs([tmp_path / "pairs"])
