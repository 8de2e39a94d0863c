"""What is learned from all committed text, and where a pick wins."""

import math
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from helpers import choose, press, texts, wenzi

from wenzi import Engine
from wenzi.lm import Model
from wenzi.user import tables
from wenzi.user.history import FADING, strings_of
from wenzi.user.store import FILE, Store
from wenzi.user.tables import Lesson

KILLER = """
import itertools, os, random, signal, sys, time, wenzi
session, generator = wenzi.Engine(user_dir=sys.argv[1]).session(), random.Random(0)
for turn in range(100):
    ready, told = os.pipe()
    if not (child := os.fork()):
        for number in itertools.count():
            generator.seed(f"{turn} {number}")
            keys = "".join(generator.choices(["shi", "yi", "jian", "li", "zhong", "xie", "gong"], k=2))
            session.context = ""
            commit = "".join(session.press(key).commit for key in [*keys, "2", "space", "space"]).strip()
            os.write(1, f"{keys} {commit}\\n".encode())
            os.write(told, b".")
    os.read(ready, 1)
    time.sleep(generator.random() / 50)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    os.close(ready), os.close(told)
"""


@pytest.fixture
def learner(user_dir):
    return Engine(user_dir=user_dir)


def pick(engine, context, keys, *words):
    session = engine.session()
    session.context = context
    choose(session, keys, *words)
    return session


def first(engine, context, keys):
    session = engine.session()
    session.context = context
    shown = press(session, keys).candidates[0].text
    assert shown == engine.convert(keys, 1, context)[0].text
    return shown


def strings(user_dir):
    return {seen.text for seen in Store(user_dir).read().history}


def test_the_strings_of_a_commit():
    assert strings_of("。我", "在看＃书") == dict.fromkeys(
        ["在", "我在", "。我在", "看", "在看", "我在看", "书", "＃书"], 1
    )
    assert strings_of("。", "哈哈哈") == {"哈": 3, "哈哈": 2, "。哈": 1, "。哈哈": 1, "哈哈哈": 1}


@pytest.mark.parametrize(
    ("context", "keys", "picked", "elsewhere", "right"),
    [
        ("你", "zai", "再", "我现在", "在"),
        ("", "de", "地", "这是我", "的"),
        ("", "lianjie", "链接", "数据库", "连接"),
        ("他很", "xiang", "像", "其实我", "想"),
        ("有", "qianli", "千里", "发展", "潜力"),
    ],
)
def test_a_pick_wins_in_its_context_or_with_none(learner, context, keys, picked, elsewhere, right):
    pick(learner, context, keys, picked)
    assert first(learner, elsewhere, keys) == right
    assert first(learner, context, keys) == first(learner, "", keys) == first(learner, f"{elsewhere}\n", keys) == picked
    assert not context or first(learner, f"好的，{context}", keys) == picked


@pytest.mark.parametrize(
    ("context", "keys", "picked", "elsewhere", "right"),
    [
        ("有点", "shi", "市", "北京市", "是"),
        ("有点", "you", "油", "汽油", "有"),
        ("", "de", "地", "这是当地", "的"),
        ("", "de", "地", "《红楼梦》", "的"),
    ],
)
def test_a_pick_does_not_win_after_a_like_character_or_a_mark(learner, context, keys, picked, elsewhere, right):
    pick(learner, context, keys, picked)
    assert first(learner, elsewhere, keys) != picked and right in texts(learner.convert(keys, 3, elsewhere))
    assert first(learner, context + picked, keys) == picked


def test_undo_keeps_later_text_and_brings_back_nothing_that_was_forgotten(learner, user_dir):
    session = pick(learner, "你", "zai", "再")
    press(session, "zaijian zaijian nihao {Control+Alt+z}")
    assert {"再", "再见"} <= strings(user_dir) and {"你再", "你好"}.isdisjoint(strings(user_dir))
    press(session, "yiyuzheng yiyuzheng ")
    Store(user_dir).forget_all()
    press(session, "{Control+Alt+z}")
    assert not strings(user_dir)


def test_forgetting_takes_nothing_unrelated(learner, user_dir):
    press(pick(learner, "我们的", "shi", "诗"), "womende de{Control+Delete}")
    assert wenzi("dict", "forget", "我们的秘密基地").returncode == 1
    assert first(learner, "我们的", "shi") == "诗" and "我们" in strings(user_dir)


def test_each_context_keeps_its_own_pick(learner):
    pick(learner, "他们的", "gongshi", "工事")
    pick(learner, "这里的", "gongshi", "攻势")
    assert [first(learner, context, "gongshi") for context in ("他们的", "这里的", "")] == ["工事", "攻势", "攻势"]


def test_text_that_needed_no_correction_is_evidence(learner, engine):
    session = learner.session()
    assert press(session, "shuxuegongshi ,wuligongshi ").commit == "数学公式，物理公式"
    assert first(learner, "公司的", "gongshi") == "公式" != first(engine, "公司的", "gongshi")
    [explained] = learner.explain("gongshi", 1, "公司的").candidates
    assert explained.learning == pytest.approx(explained.scores["history"])


def test_the_score_is_that_of_the_formula(learner, user_dir):
    store = Store(user_dir)
    store.learn(Lesson(strings=strings_of("。", "你好世界")))
    store.learn(Lesson(strings=strings_of("。", "啊" * 10)))
    [word] = learner.explain("shijie", 1, "你好").candidates
    weights = learner.pipeline.language.learning.history

    stored = learner.pipeline.model.language_model
    model = Model(stored)
    context = learner.pipeline.context_reader.read(["你好"]).histories[0, 0]
    before = " ".join(stored.vocabulary.words[number] for number in context if number > 2)
    logprob = model.score(f"{before} 世界", eos=False) - model.score(before, eos=False) + word.scores["lexicon"]
    cache = 0.012 / 30 + 0.036 * math.exp(-10 / FADING) / (FADING * (1 - math.exp(-14 / FADING)) + 1000)
    expected = weights.word * math.log10(1 + cache / 10**logprob) + weights.character * 2 * 30 / 40
    expected += (weights.pair + 2 * weights.triple) * 200 / 210
    assert word.scores["history"] == pytest.approx(expected, abs=1e-3)


def test_no_line_digit_or_letter_is_stored(learner, user_dir):
    session = learner.session()
    committed = press(session, "wodemimashi 13579,secret{Return}jintianxiawuqugongyuansanbu v2468 yuan ").commit
    assert committed.startswith("我的密码是") and "今天下午去公园散步二千" in committed
    assert {"密码", "公园散", "＠今"} <= strings(user_dir) and max(map(len, strings(user_dir))) == 3
    assert not any(character.isascii() or character in "千百十八" for text in strings(user_dir) for character in text)
    stored = b"".join(path.read_bytes() for path in user_dir.iterdir())
    assert not any(text.encode() in stored for text in ["secret", "去公园散步", "我的密码"])


@pytest.mark.parametrize("between", ["", ",", "de ", "wode {BackSpace}{BackSpace}"])
def test_private_text_is_not_learned_even_as_context(learner, user_dir, between):
    session = learner.session()
    session.private = True
    assert press(session, "mimi ").commit == "秘密" and not user_dir.exists()
    session.private = False
    choose(session, between + "nage", "哪个")
    assert not any("密".encode() in path.read_bytes() for path in user_dir.iterdir())


def test_undo_takes_back_the_last_correction_and_the_last_commit(learner, user_dir):
    session = learner.session()
    press(session, "nihao ,")
    before = Store(user_dir).read()
    choose(session, "zhangweijie", "章", "苇", "洁")
    press(session, "laile {Control+Alt+z}")
    assert Store(user_dir).read()[1:] == before[1:]


def test_forgetting_reaches_the_history(learner, user_dir):
    session = pick(learner, "我找", "zhangweijie", "章", "苇", "洁")
    press(session, "liaotian ")
    assert wenzi("dict", "forget", "章苇洁").returncode == wenzi("dict", "forget", "聊天").returncode == 0
    assert not any(text in string for string in strings(user_dir) for text in ("苇", "聊天"))
    assert strings(user_dir) and wenzi("dict", "forget", "--all").returncode == 0 and not strings(user_dir)


def test_the_history_is_bounded_and_a_long_session_agrees_with_a_new_one(learner, user_dir, monkeypatch):
    monkeypatch.setattr(tables, "SPAN", 5000)
    generator, store = random.Random(0), Store(user_dir)
    for _ in range(150):
        text = "".join(chr(generator.randrange(0x4E00, 0x5E00)) for _ in range(100))
        store.learn(Lesson(strings=strings_of("。", text + "工事")))
        learner.pipeline.memory.refresh()
    assert 10_000 < len(strings(user_dir)) <= 3 * 5102
    assert learner.convert("gongshi")[0] == Engine(user_dir=user_dir).convert("gongshi")[0]


@pytest.mark.parametrize("name", ["backup.tsv", "backup.csv"])
def test_an_export_carries_all_that_was_learned(learner, user_dir, tmp_path, name):
    session = pick(learner, "你", "zai", "再")
    choose(session, "hangbian", "方便")
    choose(session, "haha", "😄")
    press(session, "jintiantianqizhenhao ")
    assert (
        wenzi("dict", "export", tmp_path / name).returncode == wenzi("dict", "export", tmp_path / name).returncode == 0
    )

    for _ in range(2):
        done = wenzi("dict", "import", tmp_path / name, WENZI_USER_DIR=str(tmp_path / "new"))
        assert done.returncode == 0 and len(done.stderr) == 1
    old, new = Store(user_dir).read(), Store(tmp_path / "new").read()
    assert all(old[1:]) and (sorted(new.words), *new[2:]) == (sorted(old.words), *old[2:])
    assert Engine(user_dir=tmp_path / "new").convert("tianqi") == learner.convert("tianqi")


@pytest.mark.parametrize(
    "row", ["#history\t今天天气\t1\t0", "#history\t天\tnan\t0", "#pick\tpinyin", "#habit\tn-l\t3\t1"]
)
def test_a_damaged_row_of_an_export_is_named(imported, row):
    done = imported(f"方案\tfang an\t1\t0\n{row}\n#history\t天\t1\t0\n")
    assert len(done.words) == len(done.learned[0].history) == 1 and "line 2" in done.faults[0]


def test_a_taught_word_keeps_the_forms_that_were_picked(user_dir):
    engine = Engine(user_dir=user_dir, script="taiwan")
    pick(engine, "", "chenlifa", "陳", "里", "髮")
    assert first(engine, "", "wojiaochenlifa") == "我叫陳里髮"


def test_an_idle_word_can_be_typed_and_no_longer_displaces_others(learner, user_dir, monkeypatch):
    pick(learner, "", "zhangweijie", "章", "苇", "洁")
    pick(learner, "", "gongshi", "工事")
    session = learner.session()
    press(session, "nihao " * 6)

    def boost(engine):
        return {each.text: each.scores["user"] for each in engine.explain("gongshi", 20, "他").candidates}["工事"]

    monkeypatch.setattr(tables, "IDLE", 5)
    later = Engine(user_dir=user_dir)
    assert boost(later) < boost(learner) - 0.5 and first(later, "", "gongshi") == "工事"
    assert first(later, "联系", "zhangweijie") == "章苇洁"


def test_a_guest_reads_the_history_and_adds_nothing(learner, user_dir):
    press(learner.session(), "shuxuegongshi ,wuligongshi ")
    before, guest = strings(user_dir), learner.session(guest=True)
    guest.context = "公司的"
    assert texts(press(guest, "gongshi").candidates)[0] == "公式"
    assert press(guest, " nihao ").commit == "公式你好" and strings(user_dir) == before


@pytest.mark.skipif(sys.platform != "linux", reason="forks a session")
def test_a_hundred_kills_of_a_whole_session_damage_nothing(user_dir):
    done = subprocess.run([sys.executable, "-c", KILLER, user_dir], capture_output=True, encoding="utf-8", check=True)
    with closing(sqlite3.connect(user_dir / FILE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    lines = [line.split() for line in done.stdout.splitlines()]
    assert len(lines) >= 100 and not done.stderr and not list(user_dir.glob("*damaged*"))
    assert {commit for _, commit in lines} <= strings(user_dir)
