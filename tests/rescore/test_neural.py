"""On real models, which are downloaded."""

# ruff: noqa: E402

import subprocess
import sys
import threading
import time
from operator import call
from queue import Queue

import numpy as np
import pytest
from helpers import SOIL_OR_SCHOLAR, count_searches, press, require_neural_extra, texts
from helpers import wenzi as run

import wenzi
from wenzi.languages import get_language
from wenzi.pipeline import deadline
from wenzi.session.hints import PAUSE
from wenzi.speech import Heard, Typewriter
from wenzi.user.settings import read_settings, save_setting
from wenzi.user.store import Store
from wenzi.user.tables import Word

require_neural_extra()

import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM

from wenzi.rescore.neural import causal, masked, rescorer
from wenzi.rescore.neural.network import Network

BERT = get_language("zh").neural_model.name
KEYS, CONTEXT, RIGHT = "tazaiyiyuangongzuo", "我妈妈是一名护士，", "她在医院工作"


@pytest.fixture(scope="module")
def neural():
    return wenzi.Engine(neural=True)


def logprobs(model, tokens):
    with torch.inference_mode():
        return model(torch.tensor([tokens])).logits[0].log_softmax(-1).numpy() / np.log(10)


def test_a_masked_model_in_bytes_and_in_one_run_agrees_with_plain_runs():
    network, model = rescorer._load(BERT), AutoModelForMaskedLM.from_pretrained(BERT)
    first, *others = network.encode(["这个方案很好", "这个反感很好", "这个方案很号", "这个方按很好", "这个反感很号"])

    def chain(text, places):
        rows = (
            [101, *(103 if p in places[n:] else t for p, t in enumerate(text)), 511, 102] for n in range(len(places))
        )
        return sum(logprobs(model, row)[place + 1, text[place]] for row, place in zip(rows, places, strict=True))

    expected = [
        chain(text, places) - chain(first, places) for text, places in zip(others, [[2, 3], [5], [3]], strict=False)
    ]
    found = masked.compare(network, [], [first, *others])
    assert found[1:4] == pytest.approx(expected, rel=0.25) and found[4] == pytest.approx(found[1] + found[2])


def test_a_causal_tree_agrees_with_plain_runs():
    name = "distilbert/distilgpt2"
    network, model = Network(name), AutoModelForCausalLM.from_pretrained(name)
    context, *rows = network.encode(["Cows live on", " a dairy farm", " a dairy form", " the financial form here"])
    whole = [[50256, *context, *row] for row in rows]
    expected = np.array([logprobs(model, row)[range(len(row) - 1), row[1:]].sum() for row in whole])
    assert causal.compare(network, context, rows) == pytest.approx(expected - expected[0], rel=0.06)


def test_it_reads_the_context(engine, neural):
    found = neural.convert(KEYS, 30, CONTEXT)
    assert found[0].text == RIGHT != engine.convert(KEYS, 1, CONTEXT)[0].text
    assert len(set(texts(found))) == 30 and [each.score for each in found] == sorted(
        (e.score for e in found), reverse=True
    )
    assert neural.convert_many([(KEYS, CONTEXT)]) == found[:1]


@pytest.mark.parametrize("keys", ["", " ", "[MASK] ta", "ta\udc80", "x" * 600, "woaita，" * 12, "women" * 60])
def test_odd_and_long_lines_keep_their_keys(neural, keys):
    assert "".join(segment.keys for segment in neural.convert(keys)[0].segments) == keys


def test_a_users_word_stays(user_dir):
    Store(user_dir).add([Word("衣远楼", "yi yuan lou", 0, 3)])
    assert wenzi.Engine(user_dir=user_dir, neural=True).convert("yiyuanlou", 1, "他生病了，住进了")[0].text == "衣远楼"


@pytest.mark.parametrize(("name", "compare"), [(BERT, masked.compare), ("distilbert/distilgpt2", causal.compare)])
def test_a_kept_context_gives_the_scores_of_a_whole_run(monkeypatch, name, compare):
    network = rescorer._load(name)
    context, other, *rows = network.encode([CONTEXT * 2, CONTEXT[::-1] * 2, "她在", "他在", "他再"])
    new, kept = compare(network, context, rows), compare(network, context, rows)
    assert list(new) == list(kept) != list(compare(network, other, rows))
    monkeypatch.setattr("wenzi.rescore.neural.network._SHORTEST_PREFIX", 1000)
    assert kept == pytest.approx(compare(network, context, rows), abs=0.3)


@pytest.fixture
def always_late(monkeypatch):
    monkeypatch.setattr(deadline, "DEADLINE", 0)


def test_in_a_session_it_orders_the_candidates(neural, monkeypatch):
    monkeypatch.setattr(deadline, "DEADLINE", 60)
    session = neural.session()
    session.context = CONTEXT
    assert press(session, KEYS).candidates[0].text == session.explain().candidates[0].text == RIGHT
    time.sleep(PAUSE + 0.2)
    assert not session.hint() and session.press("space").commit == RIGHT


@pytest.mark.parametrize(("key", "is_hint"), [("space", False), ("1", False), ("Tab", True)])
def test_only_tab_takes_a_late_answer(neural, always_late, key, is_hint):
    session, ready = neural.session(), threading.Event()
    session.context, session.on_hint = CONTEXT, ready.set
    shown = press(session, KEYS).candidates[0].text
    while not session.hint():
        assert ready.wait(60)
        ready.clear()
    assert session.hint() == RIGHT != shown
    assert session.press(key).commit == (RIGHT if is_hint else shown) and not session.hint()


def test_the_desktop_shows_the_hint_beside_the_candidates(user_dir, always_late):
    pytest.importorskip("dbus_fast")
    from wenzi.frontends.desktop.engines import Engines
    from wenzi.frontends.ibus.adapter import Adapter

    save_setting(user_dir, "neural", True)
    signals, calls = {}, Queue()
    adapter = Adapter(
        "zh", Engines(user_dir), lambda name, _, *values: signals.update({name: values}), lambda *call: calls.put(call)
    )
    adapter.call("FocusIn", [])
    for key in "womamashiyiminghushi ," + KEYS:
        adapter.call("ProcessKeyEvent", [ord(key), 0, 0])
    while "Tab" not in signals["UpdateAuxiliaryText"][0].value[2]:
        call(*calls.get(timeout=60))
    assert signals["UpdateAuxiliaryText"][0].value[2] == f"ta zai yi yuan gong zuo Tab: {RIGHT}"


def test_a_hint_that_was_not_shown_is_not_taken(neural, always_late):
    session = neural.session()
    session.context = CONTEXT
    press(session, KEYS)
    time.sleep(PAUSE + 1)
    assert not session.press("Tab").commit


def test_one_command_turns_it_on_and_then_no_network_is_needed(user_dir):
    assert run("neural", "on").returncode == 0
    assert (
        read_settings(user_dir, {}, id).neural == ["zh"] and not wenzi.Engine("ja", user_dir=user_dir).pipeline.is_slow
    )
    program = f"""
import sys
attempts = []
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and attempts.append(event))
import wenzi
print(wenzi.Engine(user_dir=sys.argv[1]).convert({KEYS!r}, 1, {CONTEXT!r})[0].text, attempts)
"""
    done = subprocess.run([sys.executable, "-c", program, user_dir], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout == f"{RIGHT} []\n"
    assert run("neural", "off").returncode == 0 and read_settings(user_dir, {}, id).neural is False


def test_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(wenzi.WenziError, match="cannot be loaded"):
        wenzi.Engine(neural=True, neural_model=str(tmp_path))


@pytest.mark.parametrize("keys", [KEYS, f"{KEYS}，" * 12])
def test_each_key_is_searched_once(neural, monkeypatch, keys):
    searched = count_searches(monkeypatch)
    found = neural.convert(keys, 5, CONTEXT)
    assert "".join(searched) == keys and found[0].text.startswith(RIGHT) and len(set(texts(found))) == 5


def test_explain_shows_its_score(neural):
    first, *others = neural.explain(KEYS, 5, CONTEXT).candidates
    assert first.text == RIGHT and first.scores["neural"] > 0
    assert all(sum(each.scores.values()) == pytest.approx(each.score) for each in [first, *others])


def test_it_rescores_speech():
    heard = Heard.of_list([("ta zai yi yuan gong zuo", 0)])
    plain, rescored = (Typewriter(neural=on).transcribe(heard, 1, CONTEXT)[0].text for on in (False, True))
    assert rescored == RIGHT != plain


def test_it_rescores_handwriting(engine, neural):
    contexts = ["古代把读书人称为", "花盆里装满了肥沃的黑色", "读书做官的人在古代叫作", "铲子上沾着一些潮湿的"]
    plain, rescored = (
        "".join(each.recognise(SOIL_OR_SCHOLAR, 1, context)[0].text for context in contexts)
        for each in (engine, neural)
    )
    assert rescored == "士土士土" != plain
