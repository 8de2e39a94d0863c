import random

import numpy as np
import pytest

import wenzi
from wenzi.core.compiled import kernel
from wenzi.lm.counts import Source
from wenzi.lm.vectors.model import score_words
from wenzi.lm.vectors.training import train_vectors
from wenzi.lm.vocabulary import BOS, EOS
from wenzi.models import bundle

UNSEEN = (3, 13)


@kernel
def score(vectors, tokens, first):
    return score_words(vectors, tokens, first, np.empty((2, vectors.gains.shape[1]), np.float32))


@pytest.fixture(scope="module")
def vectors():
    """Words 3 to 7 are followed by 13 to 17, and 8 to 12 by 18 to 22."""
    draw = random.Random(0).randrange
    pairs = [(first := draw(3, 13), draw(13, 18) + 5 * (first > 7)) for _ in range(20_000)]
    tokens = np.array([word for pair in pairs if pair != UNSEEN for word in (BOS, *pair, EOS)], np.int32)
    return train_vectors([Source(tokens)], 23, 8, 2)


def test_a_pair_that_was_never_seen_is_judged_by_its_like(vectors):
    seen, unseen, wrong = (score(vectors, np.array([EOS, *pair]), 2) for pair in [(9, 19), UNSEEN, (3, 19)])
    assert seen == pytest.approx(np.log10(6), abs=0.15)  # a fifth of the time there, and a thirtieth anywhere
    assert unseen > wrong + 1


def test_scores_are_those_of_the_formula(vectors):
    tokens, words = np.array([EOS, 4, 14, EOS, 9, 5, 20]), vectors.words
    neighbours = vectors.neighbours * words["neighbour"][:, None]
    history = np.sum(vectors.gains * [neighbours[5], neighbours[9], (neighbours[4] + neighbours[14]) / 2**0.5], axis=0)
    expected = history @ vectors.owns[20] * words["own"][20] + words["bias"][20]
    assert score(vectors, tokens, 6) == pytest.approx(expected, abs=1e-4)


def test_a_model_without_vectors_still_converts(tmp_path, engine):
    bundle.save(tmp_path, "zh", bundle.Bundle(*bundle.load(bundle.BUNDLED / "zh", "zh")[:2]))
    assert "vectors.bin" not in (tmp_path / "manifest.json").read_text()
    old, new = (each.convert("jintiantianqi")[0] for each in (wenzi.Engine(model=tmp_path), engine))
    assert old.text == new.text == "今天天气" and old.score != new.score


@pytest.mark.parametrize("keys", ["tashuodeshishi", "zheshiyigeyuanyinbushiqita", "womenzaizheliyanjiugongshi"])
def test_a_longer_list_only_adds_to_a_shorter_one(engine, keys):
    assert all(engine.convert(keys, n) == engine.convert(keys, 12)[:n] for n in (1, 3, 9))
