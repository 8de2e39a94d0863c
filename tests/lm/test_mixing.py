import numpy as np
import pytest
from helpers import Table, random_sentences

import wenzi
from wenzi.learning.em import fit_weights
from wenzi.lm import domain, formats
from wenzi.lm.corpus import Text, read_known, read_open
from wenzi.lm.mixing import Mixture
from wenzi.lm.training import Settings
from wenzi.lm.unpack import unpack


def lines(seed, size=300, own=False):
    """Two domains that share half their words."""
    renamed = {f"w{rank}": f"x{rank}" for rank in range(0, 12, 2)} if own else {}
    return [" ".join(renamed.get(word, word) for word in words) for words in random_sentences(seed, size)]


def assert_sums_to_one(model):
    table = Table(unpack(model.stored))
    assert [table.total(history) for history in [(), *table.backoffs]] == pytest.approx(
        [1] * (len(table.backoffs) + 1), abs=1e-4
    )


def test_em_weights_of_a_worked_example():
    # 2 log(0.1 + 0.4 λ) + log(0.5 - 0.4 λ) peaks at λ = 3/4.
    assert fit_weights(np.array([[0.5, 0.5, 0.1], [0.1, 0.1, 0.5]])) == pytest.approx([0.75, 0.25], abs=1e-4)


def test_a_mixture_has_the_mixed_probability_of_each_ngram():
    parts = [wenzi.lm.train(lines(0), order=2), wenzi.lm.train(lines(1), order=3)]
    first, second, mixed = (Table(unpack(model.stored)) for model in [*parts, wenzi.lm.mix(parts, [1, 3])])
    assert mixed.logprobs.keys() == first.logprobs.keys() | second.logprobs.keys()
    for (*history, word), logprob in mixed.logprobs.items():
        expected = 10 ** first.logprob(history, word) / 4 + 10 ** second.logprob(history, word) * 3 / 4
        assert 10**logprob == pytest.approx(expected, rel=1e-4)


def test_mixing_different_vocabularies_lowers_perplexity():
    parts = [wenzi.lm.train(lines(0)), wenzi.lm.train(lines(1, own=True))]
    fitted, test = wenzi.lm.mix(parts, held_out=lines(2, 90) + lines(3, 10, True)), lines(4, 900) + lines(5, 100, True)
    assert_sums_to_one(fitted)
    assert all(
        fitted.evaluate(test).per_word < wenzi.lm.mix(parts, w).evaluate(test).per_word for w in ([1, 0], [1, 1])
    )


def test_a_quantised_model_can_be_mixed_and_pruned(tmp_path):
    wenzi.lm.save(wenzi.lm.train(lines(0)), tmp_path / "model", bits=3)
    model = wenzi.lm.load(tmp_path / "model")
    assert_sums_to_one(wenzi.lm.mix([model, wenzi.lm.train(lines(1, own=True))], [1, 1]))
    sizes = []
    for smaller in (
        wenzi.lm.prune(model, threshold=1e-4),
        wenzi.lm.prune(model, threshold=1e-3),
        wenzi.lm.prune(model, size=20),
    ):
        assert_sums_to_one(smaller)
        sizes.append(sum(smaller.stored.sizes))
    assert sum(model.stored.sizes) > sizes[0] > sizes[1] > 20 >= sizes[2]


def test_adaptation_follows_the_domain(tmp_path):
    general = unpack(wenzi.lm.train(lines(0, 3000)).stored)
    far, near = (domain.adapt(general, *read_open(Text.of(lines(1, own=own)), False)) for own in (True, False))
    assert far.weight > 0.9 and near.weight < 0.4
    formats.save(far.model, tmp_path / "adapted")
    assert_sums_to_one(wenzi.lm.load(tmp_path / "adapted"))


def test_filtering_finds_the_domain():
    wanted = [line for line in lines(1, 400, True) if line.count("x") > 1]
    text = Text.of([*lines(0, 500), "", *wanted, *lines(2, 500)])
    kept = (
        b"".join(domain.filter_text(text, Text.of(lines(3, 500, True)), 0.1, Settings(order=2))).decode().splitlines()
    )
    assert len(kept) == round(0.1 * (1000 + len(wanted)))
    assert sum(line in wanted for line in kept) > 0.95 * len(kept)


def test_the_weight_is_fitted_by_a_model_that_has_not_seen_the_held_out_words():
    lines = [" ".join(words) for words in random_sentences(0, 5200, 20_000)]
    general, own = (unpack(wenzi.lm.train(part).stored) for part in (lines[:5000], lines[5000:5160]))
    mixture = Mixture([general, own])
    expected = mixture.fit(read_known(Text.of(lines[5160:]), mixture.vocabulary))[1]
    assert domain.adapt(general, *read_open(Text.of(lines[5000:]), False)).weight == pytest.approx(expected, abs=1e-4)
