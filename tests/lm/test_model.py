import pytest
from helpers import Table, counted, packed, pruned, random_sentences, smoothed

import wenzi


def table_score(table, sentence):
    words = ["<s>", *(word if word in table.words else "<unk>" for word in sentence), "</s>"]
    return sum(table.logprob(words[:i], words[i]) for i in range(1, len(words)))


@pytest.mark.parametrize("order", range(1, 7))
@pytest.mark.parametrize("size", [0, 400, 10**6])
def test_a_saved_model_scores_as_its_ngrams_say(order, size, tmp_path):
    model = pruned(counted(order, random_sentences(order, 600, 150)), size)
    packed(model).stored.save(tmp_path / "model")
    loaded, table = wenzi.lm.load(tmp_path / "model"), Table(model)
    assert (loaded.order, loaded.stored.sizes) == (order, model.sizes)
    for sentence in random_sentences(99, 100, 200):
        assert loaded.score(" ".join(sentence)) == pytest.approx(table_score(table, sentence), abs=1e-5)


@pytest.mark.parametrize(("bits", "error"), [(4, 0.1), (8, 0.01), (16, 1e-6)])
def test_quantised_scores_are_close_and_the_file_is_smaller(bits, error):
    model = smoothed(counted(3, random_sentences(0, 5000, 100)))
    exact, small = packed(model), packed(model, bits)
    lines = [" ".join(sentence) for sentence in random_sentences(1, 300, 100)]
    words = sum(len(line.split()) + 1 for line in lines)
    assert sum(abs(exact.score(line) - small.score(line)) for line in lines) / words < error
    assert small.stored.trie.bits.nbytes < 0.7 * exact.stored.trie.bits.nbytes


def test_sentence_ends_can_be_left_out():
    model = smoothed(counted(2, random_sentences(0)))
    table = Table(model)
    expected = table.logprob([], "w0") + table.logprob(["w0"], "w1")
    assert packed(model).score("w0 w1", bos=False, eos=False) == pytest.approx(expected)
