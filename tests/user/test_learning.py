import random
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing

import pytest
from helpers import choose, press, texts

import wenzi
from wenzi.pipeline.kernel import decode
from wenzi.user.store import FILE, Store
from wenzi.user.tables import Lesson, Word

LEARNER = """
import itertools, pathlib, sys
from wenzi.user.pins import Pin
from wenzi.user.store import Store
from wenzi.user.tables import Lesson, Word
store = Store(pathlib.Path(sys.argv[1]))
for number in itertools.count():
    text = f"{sys.argv[2]} {number}"
    store.learn(Lesson([Word(text, "a")], [Pin("pinyin", text, text, "a")], {}))
    print(text, flush=True)
"""


def test_without_a_folder_nothing_is_learned(engine, user_dir):
    choose(engine.session(), "nage", "哪个")
    assert (engine.convert("nage")[0].text, user_dir.exists()) == ("那个", False)


def test_a_pick_reaches_an_engine_that_is_already_open(user_dir):
    other = wenzi.Engine(user_dir=user_dir)
    session = other.session()
    assert not user_dir.exists()
    choose(wenzi.Engine(user_dir=user_dir).session(), "nage", "哪个")
    assert texts(other.convert("nage", 2)) == texts(press(session, "nage").candidates[:2]) == ["哪个", "那个"]
    Store(user_dir).forget("哪个")
    assert other.convert("nage")[0].text == "那个"


def test_picks_under_one_initial_leave_a_fuzzy_one_alone(user_dir):
    engine = wenzi.Engine(user_dir=user_dir, fuzzy=["n/l"])
    session = engine.session()
    for _ in range(20):
        choose(session, "n", "你")
    for text in texts(press(session, "l").candidates)[:3]:
        assert any(reading.startswith("l") for reading in engine.pipeline.stock.readings(text))


def test_an_accent_is_learned_from_commits(user_dir, engine):
    learner = wenzi.Engine(user_dir=user_dir)
    session = learner.session()
    for keys, text in [("hangbian", "方便"), ("heichang", "非常"), ("haxian", "发现")] * 2:
        choose(session, keys, text)
    assert learner.convert("hangjian")[0].text == "房间"
    assert learner.convert("hangjian")[0].score > engine.convert("hangjian")[0].score + 1


def test_more_words_than_there_was_room_for(user_dir):
    engine, store = wenzi.Engine(user_dir=user_dir), Store(user_dir)
    for size in (1, 10, 20_000, 3):
        store.add(
            Word(f"词{size}.{number}", "ci " * (number % 7 + 2) + "ku", 1 + (number == 0) * size)
            for number in range(size)
        )
        assert engine.convert("ciciku")[0].text in ("词1.0", "词10.0", "词20000.0")
    assert engine.convert("ciciku")[0].text == "词20000.0"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_only_the_owner_can_read_and_forgetting_leaves_no_trace(user_dir):
    session = wenzi.Engine(user_dir=user_dir).session()
    choose(session, "zhangweijie", "章", "苇", "洁")
    assert {stat.S_IMODE(path.stat().st_mode) for path in [user_dir, *user_dir.iterdir()]} == {0o700, 0o600}
    press(session, "zhangweijie{Control+Delete}")
    assert not any("章苇洁".encode() in path.read_bytes() for path in user_dir.iterdir())


@pytest.mark.parametrize("kept", [0, 4096])
def test_a_damaged_database_is_set_aside(user_dir, caplog, kept):
    store = Store(user_dir)
    store.add([Word("你好", "ni hao", 1)])
    store.close()
    junk = store.path.read_bytes()[:kept] + random.Random(0).randbytes(40_000)
    store.path.write_bytes(junk)
    session = wenzi.Engine(user_dir=user_dir).session()
    choose(session, "nage", "哪个")
    [aside], [message] = user_dir.glob("*damaged*"), caplog.messages
    assert aside.read_bytes() == junk and str(aside) in message
    assert press(session, "nage").candidates[0].text == "哪个"


def test_typing_goes_on_where_nothing_can_be_written(tmp_path, caplog):
    (tmp_path / "file").touch()
    session = wenzi.Engine(user_dir=tmp_path / "file" / "wenzi").session()
    assert [choose(session, "nage", "哪个").commit for _ in range(2)] == ["哪个"] * 2
    [message] = caplog.messages
    assert "nothing is being learned" in message and "哪个" not in message


def test_a_pick_waits_for_a_locked_database(user_dir):
    Store(user_dir).add([])
    session = wenzi.Engine(user_dir=user_dir).session()
    with closing(sqlite3.connect(user_dir / FILE)) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert choose(session, "nage", "哪个").commit == "哪个"
    assert press(session, "{Return}nage").candidates[0].text == "哪个"


def test_a_pick_that_waits_outlasts_its_process_and_counts_once(user_dir):
    Store(user_dir).add([])
    typist = "import sys, wenzi; s = wenzi.Engine(user_dir=sys.argv[1]).session(); [*map(s.press, 'nage2')]"
    with closing(sqlite3.connect(user_dir / FILE)) as database:
        database.execute("BEGIN EXCLUSIVE")
        subprocess.run([sys.executable, "-c", typist, user_dir], check=True)
        stores = [Store(user_dir), Store(user_dir)]
    for store in stores:
        assert store.read().words == [Word("哪个", "na ge", 0, 1)]
    assert wenzi.Engine(user_dir=user_dir).convert("nage")[0].text == "哪个"


@pytest.mark.parametrize("damaged", ["earlier", "now", "never"])
def test_forgetting_everything_leaves_no_copy_in_any_file(user_dir, damaged):
    store, other = Store(user_dir, wait=0), Store(user_dir)
    store.add(Word(f"章苇洁{number}", "zhang wei jie", 1) for number in range(3000))
    with closing(sqlite3.connect(user_dir / FILE)) as database:
        database.execute("BEGIN EXCLUSIVE")
        store.learn(Lesson([Word("章苇洁", "zhang wei jie")], [], {}))
    if damaged == "never":
        other.read()  # An open connection keeps the log in being.
    else:
        store.close()
        store.path.write_bytes(b"junk" + store.path.read_bytes()[4:])
    if damaged == "earlier":
        store.read()
    assert any("章苇洁".encode() in path.read_bytes() for path in user_dir.iterdir())
    store.forget_all()
    assert not any(b"zhang wei jie" in path.read_bytes() for path in user_dir.iterdir())
    assert not Store(user_dir).read().words


def test_learning_needs_no_second_compilation(user_dir):
    session = wenzi.Engine(user_dir=user_dir).session()
    choose(session, "nage", "哪个")
    press(session, "nage")
    session.explain()
    assert len({str(signature[0]) for signature in decode.signatures}) == 1


def test_a_later_format_is_left_alone(user_dir):
    Store(user_dir).add([])
    with closing(sqlite3.connect(user_dir / FILE)) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(wenzi.WenziError, match="later Wenzi"):
        wenzi.Engine(user_dir=user_dir)


def test_a_hundred_kills_of_two_writers_lose_nothing(user_dir):
    generator, learned = random.Random(0), set()
    for turn in range(50):
        command = [sys.executable, "-c", LEARNER, user_dir]
        writers = [subprocess.Popen([*command, f"{turn}{name}"], stdout=subprocess.PIPE, text=True) for name in "ab"]
        learned.add(writers[0].stdout.readline())
        time.sleep(generator.random() / 30)
        for writer in writers:
            writer.kill()
        for writer in writers:
            with writer:
                learned.update(line for line in writer.stdout if line.endswith("\n"))
    contents = Store(user_dir).read()
    assert {f"{word.text}\n" for word in contents.words} == {f"{pin.text}\n" for pin in contents.pins} >= learned
    with closing(sqlite3.connect(user_dir / FILE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_undoing_can_be_tried_again_once_the_database_is_free(user_dir):
    session = wenzi.Engine(user_dir=user_dir).session()
    choose(session, "nage", "哪个")
    session.reset()
    with closing(sqlite3.connect(user_dir / FILE)) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert press(session, "nage{Control+Alt+z}").candidates[0].text == "哪个"
    assert press(session, "{Control+Alt+z}").candidates[0].text == "那个"


def test_a_conversion_outlasts_the_words_that_it_was_made_of(user_dir):
    Store(user_dir).add([Word("汰郎丸", "た ろ う ま る", 10_000, 5)])
    session = wenzi.Engine("ja", user_dir=user_dir).session()
    assert press(session, "taroumaru{space}").preedit == "汰郎丸"
    Store(user_dir).forget_all()
    session._memory.refresh()
    assert press(session, "{Return}").commit == "汰郎丸"
