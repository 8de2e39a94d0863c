import gzip

import pytest
from helpers import Table, counted, random_sentences, smoothed

import wenzi
from wenzi.lm import formats

ARPA = """\\data\\
ngram 1=5
ngram 2=2
ngram 3=2

\\1-grams:
-2\t<unk>
-99\t<s>\t-0.5
-1\t</s>
-0.5\t天\t-0.25
-0.75\t地\t-0.125

\\2-grams:
-0.25\t天 地\t-1
-0.125\t<s> 天\t-2

\\3-grams:
-0.0625\t<s> 天 地
-0.03125\t地 地 天

\\end\\
"""
# The last trigram lacks both its context and its suffix, as after another toolkit's pruning.
SCORES = {"天 地": -0.125 - 0.0625 - 2.125, "地 地 天": -1.25 - 0.875 - 0.03125 - 1.25, "人": -2.5 - 1}


def load(tmp_path, data):
    (tmp_path / "model").write_bytes(data if isinstance(data, bytes) else data.encode())
    return wenzi.lm.load(tmp_path / "model")


@pytest.mark.parametrize(
    "data",
    [
        ARPA,
        "\ufeff" + ARPA.replace("\n", "\r\n"),
        ARPA.replace("\n", "\r"),
        ARPA.replace("\n\n", "\n").rstrip(),
        "made by hand\n\n" + ARPA.replace("\t", "   ").replace("=", " =  ").replace("\n", " \n "),
        ARPA.replace("-0.125", "-1.25E-01").replace("-2\t", "-2.\t"),
        ARPA.encode("utf-16"),
        gzip.compress(ARPA.encode()),
        "The layout is:\n\\data\\\nngram 1=nr\n\n\\1-grams:\np word\n\\2-grams:\n\\end\\\n\n" + ARPA,
        "It starts at the mark \\data\\\nngram 1=nr\n\\1-grams:\np word\n\n" + ARPA,
    ],
    ids=range(10),
)
def test_arpa_as_it_is_found(tmp_path, data):
    model = load(tmp_path, data)
    assert {sentence: model.score(sentence) for sentence in SCORES} == SCORES
    assert model.score_many(list(SCORES)).tolist() == list(SCORES.values())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "not an ARPA"),
        ("a b c\n", "not an ARPA"),
        (b"mmap lm http://kheafield.com/code format version 5\n\0", "KenLM's binary"),
        (ARPA[:-8], "truncated"),
        (ARPA[:50], "truncated"),
        (ARPA.replace("2=2", "2=3"), "has 2 2-grams where its header says 3"),
        (ARPA.replace("ngram 3=2\n", ""), "header lacks"),
        (ARPA.replace("-0.25\t天 地", "x\t天 地"), "line 14: expected a log probability"),
        (ARPA.replace("<s> 天 地", "<s> 天"), "line 18: expected"),
        (ARPA.replace("地 地 天", "地 人 天"), "line 19: holds a word that is not among"),
    ],
    ids=range(10),
)
def test_bad_files_say_why(tmp_path, data, message):
    with pytest.raises(wenzi.WenziError, match=message):
        load(tmp_path, data)


def test_our_output_is_strict(tmp_path):
    wenzi.lm.save(wenzi.lm.train(["a"], order=2, smoothing="maximum-likelihood"), tmp_path / "model.arpa")
    assert (tmp_path / "model.arpa").read_bytes().decode().split("\n") == [
        *["\\data\\", "ngram 1=4", "ngram 2=2", "", "\\1-grams:"],
        *["-0.477121\t<unk>\t0", "0\t<s>\t-99.000000", "-0.477121\t</s>\t0", "-0.477121\ta\t-99.000000"],
        *["", "\\2-grams:", "0\t<s> a", "0\ta </s>", "", "\\end\\", ""],
    ]


@pytest.mark.parametrize("name", ["m.arpa", "m.arpa.gz", "m.arpa.xz", "m.arpa.bz2", "m.arpa.zst", "m.bin"])
@pytest.mark.parametrize("order", [1, 4])
def test_round_trip(tmp_path, name, order):
    model = smoothed(counted(order, random_sentences(0, 20_000 if name == "m.arpa" else 50, 300)))
    formats.save(model, tmp_path / name)
    before, after = Table(model), Table(formats.load_ngrams(tmp_path / name))
    assert after.logprobs == pytest.approx(before.logprobs, abs=1e-6)
    assert after.backoffs == pytest.approx(before.backoffs, abs=1e-6)


@pytest.mark.parametrize("name", ["m.arpa", "m.bin"])
def test_a_file_remembers_characters_and_scores(tmp_path, name):
    wenzi.lm.save(wenzi.lm.train(["天地"], characters=True, smoothing="stupid"), tmp_path / name)
    model = wenzi.lm.load(tmp_path / name)
    assert [unknown for _, _, unknown in model.full_scores("地天人")] == [False, False, True, False]
    with pytest.raises(wenzi.WenziError, match="no perplexity"):
        model.evaluate(["天"])


def loaded(tmp_path, text):
    (tmp_path / "m.arpa").write_text(text, "utf-8")
    return wenzi.lm.load(tmp_path / "m.arpa")


def test_the_unknown_word_in_capitals_and_zero_as_a_huge_number(tmp_path):
    model = loaded(tmp_path, ARPA.replace("<unk>", "<UNK>").replace("-99", "-3.4e38"))
    assert model.score("人", bos=False, eos=False) == -2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("iARPA\n" + ARPA, "compile-lm"),
        (ARPA.replace("-0.125\t<s> 天", "-0.125\t天 地"), "'天 地' twice"),
        (ARPA.replace("-0.75", "0.75"), "line 11: expected a log probability"),
    ],
)
def test_files_that_would_score_wrongly_are_refused(tmp_path, text, message):
    with pytest.raises(wenzi.WenziError, match=message):
        loaded(tmp_path, text)
