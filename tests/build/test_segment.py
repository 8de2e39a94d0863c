import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenzi.build.segment import UNKNOWN, Segmenter

WEIGHTS = {"a": 5, "b": 3, "\n": 2, "ab": 4, "ba": 6, "aab": 1, "baba": 2}
WORDS = list(WEIGHTS)
SEGMENTER = Segmenter({word: number for number, word in enumerate(WORDS)})


def cut(text):
    return SEGMENTER.cut(text, np.array(list(WEIGHTS.values()), float)).tolist()


def probability(words):
    return math.prod(WEIGHTS[word] / sum(WEIGHTS.values()) for word in words)


def all_cuts(text):
    return [[w, *rest] for w in WORDS if text.startswith(w) for rest in all_cuts(text[len(w) :])] if text else [[]]


@given(st.text("ab\n", max_size=10))
def test_the_cut_is_the_likeliest(text):
    words = [WORDS[number] for number in cut(text)]
    assert "".join(words) == text
    assert probability(words) == pytest.approx(max(map(probability, all_cuts(text))))


def test_unknown_characters_and_long_texts():
    assert cut("ab?\n" * 200_000) == [3, UNKNOWN, 2] * 200_000
