import json
import math
from itertools import groupby, product

import numpy as np
import pytest
from helpers import texts
from helpers import wenzi as run

from wenzi import WenziError
from wenzi.channels.speech.channel import SpeechChannel
from wenzi.channels.speech.files import read_labels, read_utterances
from wenzi.channels.speech.slf import read_slf
from wenzi.speech import Heard, Typewriter, Weights, train
from wenzi.user.store import Store
from wenzi.user.tables import Word

SLF = """VERSION=1.0
# the second syllable is unsure
base=10.0 N=6 L=6
I=0 t=0.00 W=!NULL
I=1 W=bei3
I=2 W=jin1
I=3 W="j\\304\\253ng"
I=4 W=sil
I=5 W=</s>
J=0 S=0 E=1 a=-20 l=-9
J=1 S=1 E=2 a=-30.0 l=0
J=2 S=1 E=3 a=-30.2 l=-99
J=3 S=2 E=4 a=-1
J=4 S=3 E=4 a=-1
J=5 S=4 E=5
"""


@pytest.fixture(scope="module")
def typewriter():
    return Typewriter()


def sausage(*places):
    """Each place is its syllables, each likelier by a factor of e than the next."""
    return Heard.of_lattice(
        (p, p + 1, own, -rank) for p, each in enumerate(places) for rank, own in enumerate(each.split())
    )


def best_of_each(arcs):
    """The least cost of each row of sounds, by following every path."""
    paths = {0: {(): 0.0}}
    for arc in arcs:
        for sounds, cost in paths[arc["start"]].items():
            own, longer = paths.setdefault(arc["end"], {}), (*sounds, arc["sound"])
            own[longer] = min(own.get(longer, math.inf), cost + arc["cost"])
    return {sounds[:-1]: cost for sounds, cost in paths[arcs[-1]["end"]].items()}


@pytest.mark.parametrize("seed", range(6))
def test_posteriors_give_each_row_of_syllables_its_best_alignment(seed):
    matrix, best = np.random.default_rng(seed).dirichlet([1, 1, 1], 5), {}
    for path in product(range(3), repeat=5):
        sounds = tuple(label for label, _ in groupby(path) if label != 1)
        best[sounds] = min(best.get(sounds, math.inf), -np.log10(matrix[range(5), path]).sum())
    expected = {sounds: cost - min(best.values()) for sounds, cost in best.items() if cost < min(best.values()) + 2}
    for form in (matrix, np.log(matrix), np.log(matrix)[None] + 5):
        heard = Heard.of_posteriors(form, ["ma", "<blank>", "ba"])
        found = best_of_each(SpeechChannel({"ma": 0, "ba": 2, "</s>": 9}).arcs(heard, 1.0)[0])
        assert {sounds: found[sounds] for sounds in expected} == pytest.approx(expected, abs=1e-4)


def test_the_language_mends_a_misheard_syllable(typewriter):
    [best] = typewriter.transcribe(sausage("wo", "men", "qu", "bei", "jin jing", "sil", "li lv", "you"))
    assert (best.text, best.syllables[4:6]) == ("我们去北京旅游", ["jing", "lv"])
    assert best.terms.syllable == pytest.approx(-2 / math.log(10), abs=1e-4)
    assert best.score == pytest.approx(np.dot(best.terms, Weights())) and max(best.terms.character, best.terms.word) < 0


@pytest.mark.parametrize(
    ("syllables", "text"),
    [
        ("mai3", "买"),
        ("mai4", "卖"),
        ("mài", "卖"),
        ("shui3 jiao3", "水饺"),
        ("shui4 jiao4", "睡觉"),
        ("NU:3 er2", "女儿"),
        ("shui2 jiao3", "水饺"),
        ("SENT-START zai4 ▁nar3 ++noise++", "在哪儿"),
        ("ng4 hao3", "嗯好"),
    ],
)
def test_tones_count(typewriter, syllables, text):
    assert typewriter.transcribe(sausage(*syllables.split()))[0].text == text


def test_context_script_silence_and_length(typewriter):
    assert typewriter.transcribe(sausage("shu"), 1, "门前有一棵")[0].text == "树"
    assert Typewriter(script="traditional").transcribe(sausage("tou", "fa"))[0].text == "頭髮"
    assert texts(typewriter.transcribe(sausage("sil", "<unk>"), 5)) == [""]
    assert len(set(texts(typewriter.transcribe(sausage("shi", "yi"), 30)))) == 30
    assert typewriter.transcribe(sausage(*["ni", "hao xyz"] * 300))[0].text == "你好" * 300


def test_a_long_list_keeps_its_hypotheses_apart(typewriter):
    """Its arcs reach back over hundreds of nodes."""
    others = [(f"zhua {'nv ' * (number % 5)}kui", -0.001 * number) for number in range(300)]
    assert typewriter.transcribe(Heard.of_list([("jin tian tian qi hen hao", 0.1), *others]))[0].text == "今天天气很好"


def test_a_syllable_that_is_likelier_than_silence_is_not_dropped(typewriter):
    heard = Heard.of_posteriors(np.column_stack([[0.2] * 3, 0.8 * np.eye(3)]), np.array(["_", "wo3", "wang4", "le5"]))
    assert typewriter.transcribe(heard)[0].text == "我忘了"


def test_neither_many_like_paths_nor_a_poor_score_hides_the_right_one(typewriter):
    others = [(f"ta guo ren min {last}", 0) for last in ("bi", "a", "ba", "de", "kui")] * 10 + [("a", -math.inf)]
    assert typewriter.transcribe(Heard.of_list([*others, ("zhong guo ren min", -0.1)]))[0].text == "中国人民"
    timings = [link for node in range(2, 99) for link in [(0, node, "ta1", 0), (node, 1, "", 0)]]
    assert (
        typewriter.transcribe(Heard.of_lattice([*timings, (0, 1, "zhong1", -1), (1, 99, "guo2", 0)]))[0].text == "中国"
    )
    said = "zhong hua ren min gong he gu"
    assert typewriter.transcribe(Heard.of_list([(said + "a", 0), (said + "o", -8)]))[0].text == "中华人民共和国"


@pytest.mark.parametrize(
    ("name", "text"), [("a", "<blk>\nma\n"), ("a", "ma 1\n<blk> 0\n#0 2"), ("a.json", '{"ma": 1, "<blk>": 0}')]
)
def test_files_of_labels(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_labels(tmp_path / name) == ["<blk>", "ma"]


def test_the_lexical_term_is_the_taggers_own_score(typewriter):
    tagger, sentences = typewriter._tagger, [["我", "去", "北京"], [], ["很", "好"]]
    assert tagger.scores(sentences)[::2] == pytest.approx([tagger.rank(words, 1)[0][1] for words in sentences[::2]])


def test_an_htk_lattice(typewriter):
    [best] = typewriter.transcribe(read_slf(SLF.splitlines()))
    assert (best.text, best.terms.syllable) == ("北京", pytest.approx(-0.2, abs=1e-4))
    on_links = ["start=0 end=2", "NODES=3 LINKS=2", "J=0 START=0 END=1 WORD=ni", "J=1 S=1 E=2 W=hao acoustic=-3"]
    assert typewriter.transcribe(read_slf(on_links))[0].text == "你好"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("J=5 S=4 E=5\n", "", "counts 6 links, and it has 5"),
        ("S=4 E=5", "S=4 E=1", "a cycle through node"),
        ("S=4 E=5", "S=4 E=7", "line 15 links a node that is not listed"),
        ("S=3 E=4", "S=2 E=4", "both node 3 and node 5 end it"),
        ("a=-20", "a=x", "line 10 is no link"),
        ("a=-20", "a=nan", "no finite number"),
        ("J=5", "N=2 J=5", "another lattice"),
    ],
)
def test_broken_htk_lattices(old, new, cause):
    with pytest.raises(WenziError, match=cause):
        read_slf(SLF.replace(old, new).splitlines())


def arcs(*rows):
    return {"arcs": [dict(zip(("start", "end", "syllable", "score"), row, strict=False)) for row in rows]}


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({}, "holds no utterance"),
        (arcs(), "has 0 arcs"),
        (arcs((0, 0, "a", 0)), "cycle"),
        (arcs((0, 1, "a", 0), (2, 3, "a", 0)), "broken"),
        (arcs((0, 1, "a", 0), (2, 3, "a", 0)) | {"start": 0, "end": 3}, "no path leads"),
        (arcs((0, 1, "a")), "lacks 'score'"),
        (arcs((0, 1, "a", "0")), "no finite number"),
        (arcs(([], 1, "a", 0)), "not two nodes"),
        ({"nbest": 3}, "wrong kind"),
        ({"nbest": [{"syllables": "hello", "score": 0}]}, "no Mandarin syllable, such as 'hello'"),
        ({"posteriors": [[0.5, 0.5]], "labels": ["a", "e"]}, "no label is the blank"),
        ({"posteriors": [[0.5, 0.5]], "labels": ["_"]}, "1 by 2"),
        ({"posteriors": [[1, 0], [0, 0]], "labels": ["_", "a"]}, "frame 2"),
        ({"posteriors": [[1, 0], [1]], "labels": ["_", "a"]}, "no matrix"),
    ],
)
def test_broken_json(typewriter, tmp_path, record, cause):
    (tmp_path / "file").write_text(json.dumps(record, indent=1))
    with pytest.raises(WenziError, match=cause):
        [typewriter.transcribe(each.heard) for _, each in read_utterances(tmp_path / "file")]


def test_training_learns_to_trust_a_recogniser_that_is_always_right(typewriter):
    said = [("bei jin", "bei jing", "被禁"), ("ni hai", "ni hao", "你还"), ("zong guo", "zhong guo", "总过")]
    examples = [(Heard.of_list([(right, 0), (usual, -0.5)]), "", text) for right, usual, text in said] * 30
    weights = train(typewriter, examples)
    assert weights.syllable > 2 * Weights().syllable and typewriter.weights == Weights()
    assert (
        typewriter.transcribe(examples[0][0])[0].text
        == "北京"
        != Typewriter(weights).transcribe(examples[0][0])[0].text
    )


def test_the_commands(tmp_path):
    (tmp_path / "a.slf").write_text(SLF.replace("\n", "\r\n"), "utf-16")
    (tmp_path / "b.json").write_text(
        json.dumps({"nbest": [{"syllables": ["xie4", "xie5"], "score": -1}], "text": "谢谢"})
    )
    (tmp_path / "labels").write_text("ma1 1\n<blk> 0\n")
    np.save(tmp_path / "c.npy", np.eye(2)[[1, 1, 0, 1]])
    assert run("speech", "train", tmp_path / "b.json", "-o", tmp_path / "weights").returncode == 0
    files = (tmp_path / name for name in ("a.slf", "b.json", "c.npy"))
    done = run("speech", *files, "--labels", tmp_path / "labels", "--weights", tmp_path / "weights")
    assert done.stdout.split() == ["北京", "谢谢", "妈妈"]


def test_silence_at_the_end_is_charged_to_the_sound(typewriter):
    heard = Heard.of_lattice([(0, 1, "wo3", 0), (1, 2, "men", 0), (1, 2, "sil", -math.log(10))])
    terms = {each.text: each.terms for each in typewriter.transcribe(heard, 20)}
    assert terms["我"].syllable == pytest.approx(-1, abs=1e-4)
    assert terms["我"].word == pytest.approx(typewriter.transcribe(Heard.of_list([("wo3", 0)]))[0].terms.word)


def test_a_users_word_is_heard(typewriter, user_dir):
    heard = Heard.of_list([("wo zhao zhang wei jie", 0)])
    Store(user_dir).add([Word("章苇洁", "zhang wei jie", 100)])
    assert (
        Typewriter(user_dir=user_dir).transcribe(heard)[0].text == "我找章苇洁" != typewriter.transcribe(heard)[0].text
    )
