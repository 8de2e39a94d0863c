"""In the text here, who it is decides which of two homophones comes, and function words stand between the two."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import texts
from helpers import wenzi as run

import wenzi
from wenzi.analysis.tagging.heads import read_headwords
from wenzi.build.reranker.corpus import Corpus
from wenzi.build.reranker.rotation import Plan, System, train
from wenzi.core.limits import RERANKING_MODELS, TRAINERS
from wenzi.evaluate.reranking import compare_models, compare_trainers
from wenzi.evaluate.sets import Item
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.models import bundle
from wenzi.rescore.structured.columns import Columns
from wenzi.rescore.structured.hypotheses import Hypotheses
from wenzi.rescore.structured.models import SCORERS, Analysis, View, _parses, score
from wenzi.user.store import Store
from wenzi.user.tables import Word

PAIRS = [("老师", "教"), ("教授", "教"), ("小狗", "叫"), ("青蛙", "叫")]
BETWEEN = ["已经不会", "也就不会", "可以不"]
DOG, TEACHER = (
    Item("xiaogouyijingbuhuijiao", ["小狗已经不会叫"], ""),
    Item("laoshiyijingbuhuijiao", ["老师已经不会教"], ""),
)
NORMALISED = [name for name in RERANKING_MODELS if name not in ("dlm-1", "dlm-2", "atr-2", "characters", "cache")]


def quiet(message):
    pass


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    generator, path = random.Random(0), tmp_path_factory.mktemp("text") / "text.txt"
    lines = [generator.choice(BETWEEN).join(generator.choice(PAIRS)) + "。\n" for _ in range(600)]
    path.write_text("".join(lines) + "第3个是Wenzi，在西安。\n", "utf-8")
    return path


@pytest.fixture(scope="module")
def corpus(text):
    return Corpus.read([text], "zh", None)


@pytest.fixture(scope="module")
def system(corpus):
    return System(corpus, Plan(classes=4))


def numbers(corpus, words):
    return np.array([corpus.base.language_model.vocabulary.numbers[word] for word in words.split()], np.int32)


def test_the_names_are_those_of_the_models():
    assert tuple(SCORERS) == RERANKING_MODELS


def test_a_text_keeps_its_stand_ins_and_only_typable_clauses_are_asked(corpus):
    assert corpus.text().endswith("\n第0个是a\n在西安\n")
    *others, last = corpus.questions(1000)
    assert len(others) == 600 and (last.line[0], last.references) == ("zaixi'an", ["在西安"])
    assert last.line[1].endswith("。第0个是a。")


def test_the_folds_share_out_every_clause(corpus):
    folds = [corpus.split(fold, 3) for fold in range(3)]
    assert sorted("".join(held.text() for _, held in folds).split()) == sorted(corpus.text().split())
    assert all(len(rest.words) + len(held.words) == len(corpus.words) for rest, held in folds)


def test_what_stands_before_each_word(corpus, system):
    columns = Columns(numbers(corpus, "邻居 的 狗 也 叫 </s> 猫 </s>"), system.statistics)
    assert columns["F"].tolist() == [1, 0, 1, 0, 1, 0, 1, 0]
    for name, expected in [
        ("w2", "</s> </s> 邻居 的 狗 也 </s> </s>"),
        ("h1", "</s> 邻居 邻居 狗 狗 叫 </s> 猫"),
        ("h2", "</s> </s> </s> 邻居 邻居 狗 </s> </s>"),
    ]:
        assert columns[name].tolist() == numbers(corpus, expected).tolist()


@pytest.mark.parametrize("name", NORMALISED)
def test_probabilities_sum_to_one(corpus, system, name):
    """Up to the rounding of stored values."""
    outcomes = np.delete(np.arange(len(system.statistics.facts["F"]), dtype=np.int32), BOS)
    words = np.tile(numbers(corpus, "小狗 已经 不会 </s> </s>"), (len(outcomes), 1))
    words[:, 3] = outcomes
    every = SimpleNamespace(words=words.ravel(), lengths=outcomes, totals=lambda each: np.log10(each[3::5]))
    assert (10 ** score(SCORERS[name], View(every, system.statistics))).sum() == pytest.approx(1, abs=0.01)


def test_analyses_are_summed_by_their_shares():
    def scorer(view):
        yield Analysis(np.log10([6, 1]), np.log10([0.1, 0.1]))
        yield Analysis(np.array([np.log10(2), -np.inf]), np.log10([0.5, 0.5]))

    assert 10 ** score(scorer, None) == pytest.approx([0.1, 0.1])
    assert 10 ** score(scorer, None, 5) == pytest.approx([0.75 * 0.1 + 0.25 * 0.5, 0.1])


def test_each_further_parse_lacks_a_link_of_the_best(system):
    hypotheses = Hypotheses.of_lines(system.pipeline, [("laoshijiaoxiaogoujiao", ""), ("gou", "")], 1)
    view = View(hypotheses, system.statistics)
    exist = [np.isfinite(each.weights).tolist() for each in SCORERS["dlm-1"](view)]
    assert exist == [[True, True], *[[True, False]] * 3]
    best, *others = (links for links, _ in _parses(view, hypotheses.owners[view.heads], 2))
    assert all((best & ~links).any() for links in others) and not (best & np.all(others, axis=0)).any()


def test_an_unfinished_clause_opens_each_hypothesis_and_the_cache_knows_the_rest(corpus, system):
    hypotheses = Hypotheses.of_lines(system.pipeline, [("jiao", "他们在叫。小狗也")], 2)
    assert {each.text for each in hypotheses.lists[0]} == {"叫", "教"}
    called = texts(hypotheses.lists[0]).index("叫")
    assert hypotheses.words[hypotheses.owners == called].tolist() == [*numbers(corpus, "小狗 也 叫"), EOS]
    assert hypotheses.clauses[called] == "小狗也叫\n" and np.flatnonzero(hypotheses.repeats).tolist() == [
        4 * called + 2
    ]


def test_only_models_that_see_further_mend_the_trigrams_errors(corpus):
    rows = compare_models(corpus, [[DOG, TEACHER] * 5], Plan(RERANKING_MODELS, classes=4, analyses=2), quiet)
    errors = {name.partition(":")[0]: (alone or beside).cer for name, alone, beside in rows}
    assert errors["baseline"] == errors["3-gram"] == errors["combined"] == pytest.approx(100 / 14)
    assert not any(errors[name] for name in ("4-gram", "htm", "phtm", "c-phtm", "dlm-2", "atr-1", "atr-2", "selected"))


def test_every_trainer_is_set_against_adapting_by_counts(corpus):
    rows = list(compare_trainers(corpus, corpus, Plan(folds=2, lists=400), quiet))
    assert [row.name for row in rows] == ["not adapted", "baseline", *TRAINERS]
    assert rows[1].result.cer > 2 and rows[1].result.reduction == (0, 0, 0)


def test_a_trained_model_converts_from_its_folder(text, tmp_path, user_dir):
    done = run(
        "rerank", "train", text, "-o", tmp_path, "--models", "cache,htm", "--folds", 2, "--trainer", "margin", "--alone"
    )
    assert done.returncode == 0 and "htm" in done.stderr[-1] and "cache" not in done.stderr[-1]
    assert not any("t w" in name or "W" in name for name in bundle.load(tmp_path, "zh").reranker)
    engine, lines = wenzi.Engine(model=tmp_path), [DOG.keys, "", TEACHER.keys, f"{DOG.keys}，" * 9, "x" * 600]
    expected = [*DOG.references, "", *TEACHER.references, f"{DOG.references[0]}，" * 9]
    assert texts(engine.convert_many(lines))[:4] == expected
    assert engine.convert("yijingbuhuijiao", 1, "老师")[0].text == "已经不会教"
    assert engine.convert("xiaogouyijingbuhuijaio")[0].text == DOG.references[0]  # a slip is still mended
    Store(user_dir).add([Word("骄", "jiao", 1_000_000), Word("小苟", "xiao gou", 0, 10**15)])
    assert wenzi.Engine(model=tmp_path, user_dir=user_dir).convert("xiaogou")[0].text == "小苟"


def test_japanese_headwords_come_from_roles(tmp_path):
    lines = [f"{who}はもう{what}。\n" for who, what in [("先生", "帰った"), ("卵", "孵った"), ("学生", "帰った")]]
    (tmp_path / "text").write_text("".join(lines * 80), "cp932")
    corpus = Corpus.read([tmp_path / "text"], "ja", None)
    assert corpus.questions(1)[0].line[0] == "せんせいはもうかえった"
    assert corpus.headwords({})[corpus.words[:2]].tolist() == [1, 0]
    assert corpus.headwords({"先生": False, "は": True})[corpus.words[:2]].tolist() == [0, 1]
    bundle.save(tmp_path, "ja", train(corpus, Plan(["htm"], folds=2, lists=100), quiet)[0])
    assert wenzi.Engine("ja", tmp_path).convert("せんせいはもうかえった")[0].text == "先生はもう帰った"


def test_bad_input_is_named(tmp_path):
    (path := tmp_path / "text").write_text("的\tF\n狗\tN\n", "utf-8")
    with pytest.raises(wenzi.WenziError, match="line 2: expected a word"):
        read_headwords(path)
    with pytest.raises(wenzi.WenziError, match="is not in ja"):
        Corpus.read([path], "ja", None)
    assert "name another folder" in run("rerank", "train", path, "--model", tmp_path, "-o", tmp_path).stderr[0]
    with pytest.raises(wenzi.WenziError, match="no such model: 'hmm'"):
        Plan(["hmm"])
    assert run("rerank", "train", path, "-o", tmp_path / "model").stderr == [
        f"wenzi: {path}: has 2 clauses in zh to learn from; give 200 or more"
    ]
