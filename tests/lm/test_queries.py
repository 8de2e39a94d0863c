import copy
import pickle
from collections import Counter

import pytest
from helpers import Table, counted, packed, pruned, random_sentences
from hypothesis import given
from hypothesis import strategies as st

import wenzi
import wenzi.lm as kenlm

LINES = ["a b c", "a b", "b c a", "c"]


@pytest.fixture(scope="module")
def model():
    return wenzi.lm.train(LINES)


def test_a_program_for_the_kenlm_module(model, tmp_path):
    wenzi.lm.save(model, tmp_path / "m.arpa")
    config = kenlm.Config()
    config.load_method = kenlm.LoadMethod.LAZY
    model = kenlm.Model(str(tmp_path / "m.arpa"), config)
    assert model.path == bytes(tmp_path / "m.arpa")
    assert (model.order, "a" in model, b"a" in model, "z" in model) == (3, True, True, False)
    full = list(model.full_scores("a b z c"))
    assert [each[1:] for each in full] == [(2, False), (3, False), (1, True), (1, False), (2, False)]
    assert sum(score for score, _, _ in full) == pytest.approx(model.score("a b z c"))
    assert model.perplexity("a b c") == pytest.approx(10 ** (1.2621742 / 4), rel=1e-5)

    state, after = kenlm.State(), kenlm.State()
    model.BeginSentenceWrite(state)
    start, scores = copy.copy(state), []
    for word in ["a", "b", "z", "c", "</s>"]:
        scores.append(model.BaseScore(state, word, after))
        state, after = after, state
    assert scores == [score for score, _, _ in full]
    model.NullContextWrite(state)
    assert model.BaseScore(state, "a", after) == model.score("a", bos=False, eos=False)
    assert len({start, state, after, copy.deepcopy(start)}) == 3
    for foreign in [(10**9, 0), (1, -2), (1,), (1, 1, 1)]:
        with pytest.raises(wenzi.WenziError, match="another model"):
            model.BaseScore(kenlm.State(foreign), "a", after)
    twin = pickle.loads(pickle.dumps(model))
    assert (twin.path, twin.score("a b")) == (model.path, model.score("a b"))


@pytest.mark.parametrize("order", [1, 2, 4])
def test_word_by_word_adds_up_to_the_sentence(order):
    model = wenzi.lm.train(map(" ".join, random_sentences(0, 900, 20)), order=order)
    for words in random_sentences(1, 50, 25):
        state, total = kenlm.State(), 0
        model.BeginSentenceWrite(state)
        for word in [*words, b"</s>"]:
            total += model.BaseScore(state, word, state)
        assert total == pytest.approx(model.score(" ".join(words)), abs=1e-4)


@pytest.mark.parametrize("order", [1, 2, 3, 6])
@pytest.mark.parametrize("bits", [8, 32])
def test_batches_equal_single_calls(order, bits):
    model = packed(pruned(counted(order, random_sentences(0, 900, 60)), 2000), bits)
    lines = ["", *map(" ".join, random_sentences(1, 12_000, 80)), "  "]
    assert model.score_many(lines) == pytest.approx(list(map(model.score, lines)), abs=1e-4)


@given(st.lists(st.text("ab天 \t\v\f\u3000\xa0\u2028", max_size=8), max_size=5), st.booleans())
def test_training_and_scoring_cut_text_alike(lines, characters):
    lines = ["a", *lines]
    model = wenzi.lm.train(lines, characters=characters)
    words = {word.decode() for line in lines for word in line.encode().split()}
    assert set(model.vocabulary.words[3:]) == (set("".join(words)) if characters else words)
    assert model.evaluate(lines).unknown == 0
    for line, score in zip(lines, model.score_many(lines), strict=True):
        assert score == pytest.approx(model.score(line), abs=1e-5)
        assert score == pytest.approx(sum(each.log_prob for each in model.full_scores(line)), abs=1e-5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030", "cp932"])
def test_a_file_trains_the_same_however_it_was_saved(tmp_path, encoding):
    japanese, chinese = (
        ["今日 は いい 天気 です ね", "明日 は 雨 が 降り ます"],
        ["今天 天气 真 好", "我们 明天 去 学校 上课"],
    )
    lines = (japanese if encoding == "cp932" else chinese) * 5
    (tmp_path / "text").write_bytes("\r\n\r\n".join(f"<s> {line} </s> " for line in lines).encode(encoding))
    for name, text in [("saved.arpa", tmp_path / "text"), ("clean.arpa", lines)]:
        wenzi.lm.save(wenzi.lm.train(text), tmp_path / name)
    assert (tmp_path / "saved.arpa").read_bytes() == (tmp_path / "clean.arpa").read_bytes()


def test_perplexity_of_a_worked_example():
    found = wenzi.lm.train(["天空 b"], order=1, smoothing="add-one").evaluate(["<s> 天空 xyz </s>", ""])
    assert found[:4] == (1, 3, 6, 1)  # the three known outcomes have 2/7 each, and <unk> 1/7
    assert (found.per_word, found.per_known_word) == pytest.approx(((343 / 4) ** (1 / 3), 3.5))
    # The vocabulary has five characters of four kinds, if its two ends of words are counted.
    letter, end = (4 / 256) / 9, (2 + 4 / 256) / 9
    assert found.per_character == pytest.approx((343 / 4 / (letter**3 * end)) ** (1 / 6))


def test_an_unknown_character_is_spelled_by_its_bytes():
    found = wenzi.lm.train(["天空"], order=1, smoothing="add-one", characters=True).evaluate(["天地"])
    assert found.per_character == pytest.approx((343 / 4 * 256**3) ** (1 / 3))


def test_knowing_fewer_words_does_not_lower_character_perplexity():
    known, unseen = ([" ".join(words) for words in random_sentences(seed)] for seed in (0, 1))
    real, tiny = (wenzi.lm.train(text).evaluate(unseen) for text in (known, ["a"]))
    assert tiny.per_word < real.per_word
    assert tiny.per_character > 10 * real.per_character


def test_predictions_are_the_likeliest_words():
    ngrams = pruned(counted(3, random_sentences(0)), 150)
    table = Table(ngrams)
    expected = {word: table.logprob(["<s>", "w1", "w0"], word) for word in table.words[2:]}
    predicted = packed(ngrams).predict("w1 w0", 100)
    assert dict(predicted) == pytest.approx(expected, abs=1e-6)
    assert [score for _, score in predicted] == sorted((score for _, score in predicted), reverse=True)


def test_generated_sentences_follow_the_model():
    model = wenzi.lm.train(["a b"] * 3 + ["a c d"], smoothing="maximum-likelihood")
    drawn = Counter(" ".join(model.generate(seed=seed)) for seed in range(400))
    assert drawn.keys() == {"a b", "a c d"} and 270 < drawn["a b"] < 330
    assert model.generate("a c", seed=0) == ["d"] and model.generate(words=1, seed=0) == ["a"]


def test_markers_stay_whole_among_characters():
    marked, plain = (kenlm.train([line], characters=True) for line in ("<s> 天<地<unk> </s>", "天 < 地 <unk>"))
    assert marked.vocabulary.words == plain.vocabulary.words == ["<unk>", "<s>", "</s>", "天", "<", "地"]
    assert marked.score("天<unk>") == pytest.approx(sum(each.log_prob for each in plain.full_scores("天<unk>")))


def test_a_vocabulary_is_a_file_or_lines(tmp_path):
    (tmp_path / "words").write_text("ab\t12\ncd\t3\n")
    for words in (tmp_path / "words", str(tmp_path / "words"), iter(["ab", "cd"])):
        assert kenlm.train([["ab", "ef"]], words=words).vocabulary.words[3:] == ["ab", "cd"]
