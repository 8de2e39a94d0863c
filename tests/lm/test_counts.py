from collections import defaultdict

import pytest
from helpers import by_ngram, counted, random_sentences, spelled


def occurrences(order, texts, weights):
    found = defaultdict(list)
    for text, weight in zip(texts, weights, strict=True):
        for sentence in text:
            words = ["<s>", *sentence, "</s>"]
            for start in range(len(words)):
                for stop in range(start + 1, min(start + order, len(words)) + 1):
                    found[tuple(words[start:stop])].append(weight)
    return found


@pytest.mark.parametrize(("order", "sentences"), [(1, 50), (2, 50), (3, 1), (6, 300), (4, 20_000)])
def test_counts_equal_brute_force(order, sentences):
    texts, weights = [random_sentences(seed, sentences, 40) for seed in range(3)], [0.5, 4.0, 1.0]
    counts, expected = counted(order, *texts, weights=weights), occurrences(order, texts, weights)
    for field, summary in [("count", len), ("weight", sum), ("heaviest", max)]:
        found = by_ngram(counts, [getattr(tally, field) for tally in counts.tallies])
        assert found.pop(("<unk>",)) == 0
        assert found == {ngram: summary(each) for ngram, each in expected.items()}


def test_each_ngram_is_linked_to_its_suffix():
    counts = counted(5, random_sentences(0))
    ngrams = spelled(counts)
    for n in range(1, 5):
        assert [ngrams[n - 1][suffix] for suffix in counts.levels[n].suffixes] == [each[1:] for each in ngrams[n]]


def test_order_longer_than_any_sentence():
    assert [len(level) for level in spelled(counted(6, [["a"]]))] == [4, 2, 1, 0, 0, 0]
