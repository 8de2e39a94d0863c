import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from helpers import wenzi

from wenzi import WenziError
from wenzi.analysis import tagging
from wenzi.analysis.tagging import Tagger

WORDS = {
    "DET": "the a this",
    "ADJ": "light famous curious nervous obvious",
    "NOUN": "light can fish plan station nation motion lotion",
    "VERB": "can fish plan walked talked jumped kicked",
    "PUNCT": ".",
}
FRAMES = ["DET NOUN VERB PUNCT", "DET ADJ NOUN VERB DET NOUN PUNCT", "DET NOUN VERB DET ADJ NOUN PUNCT"]
DICTIONARY = {word: [tag for tag in WORDS if word in WORDS[tag].split()] for word in " ".join(WORDS.values()).split()}


def corpus(seed, size):
    choice = random.Random(seed).choice
    return [[(choice(WORDS[tag].split()), tag) for tag in choice(FRAMES).split()] for _ in range(size)]


def untagged(sentences):
    return [[word for word, _ in sentence] for sentence in sentences]


def error_rate(tagger):
    errors, words = np.sum(tagger.judge(corpus(99, 200)), axis=0)
    return errors / words


@pytest.mark.parametrize("form", ["hmm", "garside"])
@pytest.mark.parametrize("rounds", [0, 3])
def test_context_and_endings_decide(form, rounds, tmp_path):
    tagging.train(corpus(0, 25), form, rounds).save(tmp_path / "tagger")
    tagger = Tagger.load(tmp_path / "tagger")
    assert error_rate(tagger) < 0.02
    assert tagger.tag(["the", "glorious", "Portion", "bumped", "."]) == ["DET", "ADJ", "NOUN", "VERB", "PUNCT"]
    assert list(map(len, tagger.tag_many([[], ["", "a\nb", "İ\ud800"], []]))) == [0, 3, 0] and tagger.tag_many([]) == []


def test_the_two_forms_differ_by_the_priors_of_the_tags():
    sentences, words = corpus(0, 300), ["the", "light", "can", "."]
    hmm, garside = (
        {tuple(tags): score for tags, score in tagging.train(sentences, form, 0).rank(words, 50)}
        for form in ("hmm", "garside")
    )
    tags = [tag for sentence in sentences for _, tag in [*sentence, ("", "end")]]
    for row in [("DET", "NOUN", "VERB", "PUNCT"), ("DET", "ADJ", "NOUN", "PUNCT")]:
        priors = sum(np.log10(tags.count(tag) / len(tags)) for tag in row)
        assert garside[row] - hmm[row] == pytest.approx(priors, abs=0.01)


def test_press_the_left_button():
    seen = [("Press", "v"), ("the", "art"), ("button", "n")] + [
        ("left", tag) for tag in ["v"] * 5 + ["n"] * 2 + ["adj"] * 3
    ]
    tagger = tagging.train([seen] * 5000, "garside", 0)
    steps = {"<s> v": -0.7, "v art": -0.52, "art v": -0.7, "v n": -0.16, "art n": -0.3, "n n": -0.7, "art adj": -0.52}
    steps |= {"adj n": -0.16, "n </s>": 0}
    weights = np.array([steps.get(f"{first} {second}", -9) for first, second in product(tagger.tags, repeat=2)], "f4")
    tagger, words = replace(tagger, weights=weights), ["Press", "the", "left", "button"]
    assert [(tags[2], round(score, 2)) for tags, score in tagger.rank(words)] == [
        ("v", -2.38),
        ("adj", -2.42),
        ("n", -2.92),
    ]
    learned = tagging.learn(tagger, [list(zip(words, ["v", "art", "adj", "n"], strict=True))])
    assert learned.tag(words) == ["v", "art", "adj", "n"] and tagger.tag(words)[2] == "v"


def test_learning_uses_what_a_bigram_cannot_see():
    choice = random.Random(0).choice
    sentences = [[(word, "A"), ("x", "B"), ("y", word.upper())] for word in map(choice, [["p", "q"]] * 200)]
    errors = [np.sum(tagging.train(sentences, rounds=rounds).judge(sentences), axis=0)[0] for rounds in (0, 6)]
    assert errors[0] > 50 and errors[1] == 0


def test_ranking_is_that_of_brute_force():
    tagger, words = tagging.train(corpus(1, 500), "garside", 0), ["light", "can", "fish", "plan"]
    steps, number = tagger.weights.reshape(len(tagger.tags), -1), tagger.tags.index
    pairs = [pair for sentence in corpus(1, 500) for pair in sentence]

    def score(tags):
        lexical = [
            pairs.count(pair) / sum(pair[0] == word for word, _ in pairs) for pair in zip(words, tags, strict=True)
        ]
        return (
            np.log10(lexical).sum() + steps[list(map(number, ["<s>", *tags])), list(map(number, [*tags, "</s>"]))].sum()
        )

    best = sorted(map(score, product(*map(DICTIONARY.get, words))), reverse=True)[:6]
    assert [score for _, score in tagger.rank(words, 6)] == pytest.approx(best, abs=0.02)


@pytest.mark.parametrize("method", ["em", "viterbi"])
@pytest.mark.parametrize(
    "start", [{"dictionary": DICTIONARY}, {"seed": corpus(5, 12)}, {"seed": corpus(5, 12), "portions": 3}]
)
def test_training_without_tags_never_lowers_the_likelihood(method, start):
    tagger, logprobs = tagging.induce(untagged(corpus(2, 300)), method=method, **start)
    assert len(logprobs) == start.get("portions", 1)
    assert all(min(np.diff(logs)) > -1e-3 and logs[-1] > logs[0] for logs in logprobs)
    assert error_rate(tagger) < (0.03 if method == "em" else 0.2)  # a bigram cannot tell some apart


def test_em_finds_a_known_maximum():
    dictionary, sentences = {"a": "X Y", "b": "Y"}, [["a", "b"], ["a"]]
    _, [logs] = tagging.induce(sentences, dictionary, rounds=200)
    # Two different sentences can have no more than a half each.
    assert 10 ** logs[-1] == pytest.approx(1 / 4, rel=0.1)


def test_a_dictionary_binds_its_words_and_a_seed_keeps_its_counts():
    tagger, _ = tagging.induce(untagged(corpus(2, 50)), DICTIONARY | {"unused": ["ADJ"]})
    assert tagger.tag(["unused", "the", "the"]) == ["ADJ", "DET", "DET"]
    tagger, _ = tagging.induce(untagged(corpus(2, 50)), seed=[*corpus(3, 30), *[[("Oh", "INTJ")]] * 3])
    assert tagger.tag(["Oh"]) == ["INTJ"]


CONLLU = "# text = don't go\n1-2\tdon't\t_\t_\t_\t_\t_\t_\t_\t_\n" + "".join(
    f"{number}\t{word}\t_\t{upos}\t{xpos}\t_\t0\t_\t_\t_\n"
    for number, word, upos, xpos in [
        (1, "do", "AUX", "VB"),
        (2, "n't", "PART", "RB"),
        (2.1, "x", "_", "_"),
        (3, "#", "SYM", "#"),
    ]
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reading(tmp_path, encoding):
    (path := tmp_path / "a").write_text(f"{CONLLU}\n\n{CONLLU}", encoding, newline="\r\n")
    assert tagging.read_tagged(path) == [[("do", "AUX"), ("n't", "PART"), ("#", "SYM")]] * 2
    assert tagging.read_tagged(path, "xpos")[1] == [("do", "VB"), ("n't", "RB"), ("#", "#")]
    path.write_text("\n\t1/2/NUM  //SYM\n", encoding)
    assert tagging.read_tagged(path) == [[("1/2", "NUM"), ("/", "SYM")]]
    path.write_text("can\tNOUN,VERB\t12\n#\tSYM\n\n,\t,\ncan AUX\n", encoding)
    assert tagging.read_dictionary(path) == {"can": {"NOUN", "VERB", "AUX"}, "#": {"SYM"}, ",": {","}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no sentence"), ("a/B\nc d/E", "line 2"), (CONLLU.replace("AUX", "_"), "line 3: the word has no UPOS")],
)
def test_bad_files(tmp_path, text, cause):
    (tmp_path / "a").write_text(text)
    with pytest.raises(WenziError, match=cause):
        tagging.read_tagged(tmp_path / "a")


def test_headwords():
    sentences = [[("can", "AUX"), ("can", "AUX"), ("can", "NOUN"), ("like", "VERB"), ("like", "VERB"), ("like", "ADP")]]
    assert tagging.headwords(sentences) == {"can": False, "like": True}
    with pytest.raises(WenziError, match="--function"):
        tagging.headwords([[("the", "AT"), (".", ".")]])


def test_commands(tmp_path):
    text, model, other = tmp_path / "text", tmp_path / "model", tmp_path / "other"
    text.write_text("".join(" ".join(map("/".join, sentence)) + "\n" for sentence in corpus(0, 100)))
    assert wenzi("tag", "train", text, "-o", model, "--estimate", "holdout").stdout.endswith("tested on 58\n")
    assert wenzi("tag", "run", model, stdin=b"a can can .\n\n").stdout == "a/DET can/NOUN can/VERB ./PUNCT\n\n"
    assert wenzi("tag", "induce", "--seed", text, "-o", other, stdin=b"a fish can .").returncode == 0
    assert "lead: +1.02%" in wenzi("tag", "eval", model, text, "--against", other).stdout
    assert "would be lost" in wenzi("tag", "train", text, "-o", text).stderr[0]
