"""Every interface takes one way, so they all agree."""

import random

import pytest
from helpers import SOIL_OR_SCHOLAR, count_searches, press, texts

import wenzi
from wenzi.pipeline.candidates import CandidateSource
from wenzi.pipeline.rescoring import Depth
from wenzi.rescore import RESCORERS
from wenzi.speech import Heard, Typewriter

PIECES = {
    "zh": "wo ta shi yi jian de li zhong guo xie ren gong zuo xian fang an bu z g sh zhogn",
    "ja": "kyou ha ii tenki desu ne kisha no ga hashi wo kaku watashi kou en ni iku",
}


class Liking:
    """A whole rescorer. It likes some characters."""

    name = "liking"
    depth = Depth(n=20, margin=3.5)
    is_slow = False

    def __init__(self, characters):
        self.characters = characters

    def score(self, lists):
        return [[5.0 * sum(map(path.text.count, self.characters)) for path in nbest.paths] for nbest in lists]


@pytest.fixture
def add_rescorer():
    usual = list(RESCORERS)
    yield lambda rescorer: RESCORERS.append(lambda pipeline: rescorer)
    RESCORERS[:] = usual


def test_a_new_rescorer_reaches_every_interface(add_rescorer, engine):
    def firsts(engine):
        return [
            engine.convert("fangan")[0].text,
            engine.convert_many(["fangan"])[0].text,
            engine.explain("fangan").candidates[0].text,
            press(engine.session(), "fangan").candidates[0].text,
            Typewriter().transcribe(Heard.of_list([("ta men", 0)]))[0].text,
            engine.recognise(SOIL_OR_SCHOLAR, context="一片")[0].text,
        ]

    assert firsts(engine) == ["方案"] * 4 + ["他们", "土"]
    add_rescorer(Liking("感她士"))
    assert firsts(wenzi.Engine()) == ["反感"] * 4 + ["她们", "士"]


def test_rescorers_combine(add_rescorer, engine):
    second = Liking("感")
    second.name = "second liking"
    add_rescorer(Liking("反"))
    add_rescorer(second)
    plain = {each.text: each for each in engine.explain("fangan").candidates}["反感"]
    first = wenzi.Engine().explain("fangan").candidates[0]
    assert first.scores == pytest.approx(plain.scores | {"liking": 5, "second liking": 5})
    assert first.score == pytest.approx(plain.score + 10) and plain.scores["vectors"] != 0


@pytest.mark.parametrize("lang", ["zh", "ja"])
def test_convert_explain_and_a_session_agree(lang):
    engine, generator = wenzi.Engine(lang), random.Random(0)
    session = engine.session()
    for size in [1, 2, 3, 5, 8] * 40 + [30, 100]:
        keys, context = "".join(generator.choices(PIECES[lang].split(), k=size)), generator.choice(["", "今日"])
        listed = engine.convert(keys, 10, context)
        assert [engine.convert(keys, n, context) for n in (1, 2, 5)] == [listed[:1], listed[:2], listed[:5]]
        assert engine.convert(keys, 40, context)[0] == listed[0]
        assert texts(engine.explain(keys, 10, context).candidates) == texts(listed)

        session.reset()
        session.context = context
        shown = press(session, keys).candidates
        whole = [each.text for each in shown if each.length == len(keys) and each.source is CandidateSource.SEARCH]
        assert shown[0] == listed[0]
        assert [text for text in whole if text in texts(listed)] == [text for text in texts(listed) if text in whole]


def test_a_plain_conversion_searches_once(engine, monkeypatch):
    searched = count_searches(monkeypatch)
    assert len(engine.convert("nihao")) == 5
    assert searched == ["nihao"]


def test_a_lone_character_has_all_its_forms():
    assert {"發", "髮"} <= set(texts(wenzi.Engine(script="taiwan").convert("fa", 10)))
