import pytest
from helpers import choose, press, texts

import wenzi
from wenzi.user.store import Store
from wenzi.user.tables import Word


def accounts(engine, keys, context=""):
    return {each.text: each for each in engine.explain(keys, 30, context).candidates}


@pytest.mark.parametrize("keys", ["", "fangan", "wm qu zhognguo", "di3ge, try yixia", "xi'an"])
def test_the_terms_add_up_to_the_score_of_convert(engine, keys):
    explanation = engine.explain(keys)
    assert [(each.text, each.score) for each in explanation.candidates] == [
        (c.text, c.score) for c in engine.convert(keys)
    ]
    for each in explanation.candidates:
        assert each.typing + each.language == pytest.approx(each.score) and each.learning == 0
        assert sum(each.scores.values()) == pytest.approx(each.score)
        assert "".join(edge.text for edge in each.path) == each.text and set(each.path) <= set(explanation.lattice)
        assert "".join(keys[edge.start : edge.end] for edge in each.path) == keys


def test_a_slip_changes_only_the_typing_term_and_context_only_the_language(engine):
    clean, slip, later = (
        accounts(engine, *line)["中国"] for line in [["zhongguo"], ["zhognguo"], ["zhongguo", "我爱"]]
    )
    assert slip.typing < clean.typing - 1 and slip.language == pytest.approx(clean.language, abs=1e-4)
    assert later.typing == pytest.approx(clean.typing) and later.language != pytest.approx(clean.language, abs=0.1)


@pytest.mark.parametrize("keys", ["fangan", "wofangan", "fagnan"])
def test_a_users_word_changes_the_learning_term(engine, user_dir, keys):
    Store(user_dir).add([Word("反感", "fan gan", 0, 100), Word("繁淦", "fan gan", 1000)])
    before, after = accounts(engine, keys), accounts(wenzi.Engine(user_dir=user_dir), keys)
    text = "我" * keys.startswith("wo") + "反感"
    assert after[text].typing == pytest.approx(before[text].typing, abs=1e-4)
    assert after[text].language == pytest.approx(before[text].language, abs=1e-4)
    assert after[text].learning > 0.1 and after[text.replace("反感", "繁淦")].learning > 0


def test_a_guests_picks_stay_in_its_session(user_dir):
    engine = wenzi.Engine(user_dir=user_dir)
    guest = engine.session(guest=True)
    choose(guest, "fangan", "反感")
    assert texts(press(guest, "{Return}fangan").candidates)[0] == "反感"
    first, second = guest.explain().candidates[:2]
    assert first.score == second.score == pytest.approx(first.typing + first.language + first.learning)
    assert press(engine.session(guest=True), "fangan ").commit == "方案" and not user_dir.exists()
    assert texts(press(guest, "{Control+Alt+z}").candidates)[0] == "方案"
    choose(guest, "{Escape}fangan", "反感")
    assert texts(press(guest, "{Return}fangan{Control+Delete}").candidates)[0] == "方案"


@pytest.mark.parametrize(
    ("lang", "settings", "keys"),
    [
        ("zh", {}, "jintian"),
        ("zh", {}, "womendeshijie"),
        ("zh", {}, "v1005"),
        ("zh", {"script": "taiwan"}, "fa"),
        ("ja", {}, "kyouha"),
        ("ja", {}, "haikeiwo "),
    ],
)
def test_a_session_explains_the_candidates_that_it_shows(lang, settings, keys):
    session = wenzi.Engine(lang, **settings).session()
    shown = press(session, keys).candidates
    explained = session.explain().candidates
    assert texts(explained) == texts(shown)
    for each in explained:
        if each.score is None:
            assert not each.scores and each.typing is None
        else:
            assert each.typing + each.language + each.learning == pytest.approx(each.score)
    assert (explained[0].score is None) == keys.startswith("v")


def test_a_learned_name_has_all_its_terms(user_dir):
    engine = wenzi.Engine(user_dir=user_dir)
    choose(engine.session(), "zhangweijie", "章", "苇", "洁")
    first = engine.explain("zhangweijie", 1).candidates[0]
    assert first.text == "章苇洁" and first.language < 0 < first.learning
    assert first.typing + first.language + first.learning == pytest.approx(first.score)
