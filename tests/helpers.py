"""Small models, and slow but obvious versions of what the package computes."""

import os
import random
import re
import subprocess
import sys

import numpy as np
import pytest

from wenzi.lm import Model
from wenzi.lm.corpus import Text, read_known
from wenzi.lm.counts import Source, count
from wenzi.lm.interpolate import interpolate
from wenzi.lm.ngrams import BackoffModel, above, unigrams
from wenzi.lm.pack import pack
from wenzi.lm.pruning import importance, prune, threshold_for
from wenzi.lm.smoothing.kneser_ney import kneser_ney
from wenzi.lm.vocabulary import Vocabulary
from wenzi.pipeline.decoder import Decoder

DRAWN = {
    "大": [[(15, 40), (85, 37)], [(50, 10), (48, 45), (36, 70), (14, 90)], [(50, 45), (65, 72), (88, 89)]],
    "口": [[(20, 25), (24, 80)], [(21, 27), (80, 24), (76, 78)], [(25, 76), (77, 75)]],
    "土": [[(25, 42), (75, 40)], [(50, 12), (50, 85)], [(10, 86), (90, 85)]],
    "中": [[(18, 30), (22, 62)], [(19, 31), (82, 29), (78, 60)], [(23, 59), (78, 57)], [(50, 5), (50, 95)]],
}
SOIL_OR_SCHOLAR = [[(17, 42), (83, 40)], [(50, 12), (50, 85)], [(17, 86), (83, 85)]]  # It is between 土 and 士.


def wenzi(*arguments, stdin=b"", **environment):
    command = [sys.executable, "-m", "wenzi", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, env={**os.environ, **environment})
    done.stdout = done.stdout.decode().replace("\r\n", "\n")
    done.stderr = [line for line in done.stderr.decode().splitlines() if "compiling" not in line]
    return done


def require_neural_extra():
    """Skip a test or a module without PyTorch. If CI is set, it goes on, and fails."""
    if not os.environ.get("CI"):
        pytest.importorskip("torch")
        pytest.importorskip("transformers")


def key_names(keys):
    return [name or key for name, key in re.findall(r"\{([^}]+)\}|(.)", keys)]


def press(session, keys):
    """Type characters, and names in braces. The last view, with all commits joined."""
    views = list(map(session.press, key_names(keys)))
    return views[-1]._replace(commit="".join(view.commit for view in views))


def count_searches(monkeypatch):
    """A list that gets the keys of every line that is decoded from now on."""
    searched, decode = [], Decoder.decode

    def counting(decoder, dictionary, given, *rest):
        searched.extend(given.keys)
        return decode(decoder, dictionary, given, *rest)

    monkeypatch.setattr(Decoder, "decode", counting)
    return searched


def texts(candidates):
    return [candidate.text for candidate in candidates]


def choose(session, keys, *words):
    """Type, and turn pages to pick each word. Returns the last view."""
    view = press(session, keys)
    for word in words:
        while word not in texts(view.candidates):
            assert view.has_more, f"{word} is not offered"
            view = session.press("Page_Down")
        view = session.pick(texts(view.candidates).index(word))
    return view


def random_sentences(seed, sentences=200, words=12):
    generator = random.Random(seed)
    names, weights = [f"w{rank}" for rank in range(words)], [1 / (rank + 1) ** 1.5 for rank in range(words)]
    return [generator.choices(names, weights, k=generator.randrange(1, 8)) for _ in range(sentences)]


def counted(order, *texts, weights=None):
    vocabulary = Vocabulary.of(sorted({word for text in texts for sentence in text for word in sentence}))
    sources = map(
        Source, (read_known(Text.of(map(" ".join, text)), vocabulary) for text in texts), weights or [1.0] * len(texts)
    )
    return count(vocabulary, list(sources), order)


def smoothed(counts, caution=0.0):
    return interpolate(counts, kneser_ney(counts, caution))


def pruned(counts, size):
    model = smoothed(counts)
    scores = importance(model, counts.frequencies)
    return prune(model, scores, threshold_for(scores, size))


def packed(model, bits=32):
    return Model(pack(model, bits))


def spelled(trie):
    """The n-grams of each level of counts or of a model, as tuples of words."""
    levels, contexts = [], [()]
    for level in trie.levels:
        parents = level.spread(np.arange(len(contexts)))
        contexts = [(*contexts[c], trie.vocabulary.words[word]) for c, word in zip(parents, level.words, strict=True)]
        levels.append(contexts)
    return levels


def by_ngram(trie, columns):
    pairs = (zip(ngrams, column.tolist(), strict=True) for ngrams, column in zip(spelled(trie), columns, strict=False))
    return {ngram: value for level in pairs for ngram, value in level}


class Table:
    """A back-off model as two dictionaries."""

    def __init__(self, model):
        self.order, self.words = len(model.levels), model.vocabulary.words
        self.logprobs, self.backoffs = by_ngram(model, model.logprobs), by_ngram(model, model.backoffs)

    def logprob(self, history, word):
        history = tuple(history)[max(len(history) - self.order + 1, 0) :]
        if (*history, word) in self.logprobs:
            return self.logprobs[*history, word]
        return self.backoffs.get(history, 0) + self.logprob(history[1:], word)

    def total(self, history):
        return sum(10 ** self.logprob(history, word) for word in self.words if word != "<s>")


def bigram_model(probabilities):
    """A model with just these bigrams. All else is impossible."""
    vocabulary = Vocabulary.of(word for bigram in probabilities for word in bigram)
    rows = sorted((vocabulary.numbers[a], vocabulary.numbers[b], p) for (a, b), p in probabilities.items())
    first, second, p = map(np.array, zip(*rows, strict=True))
    words = unigrams(len(vocabulary))
    levels = [words, above(words, second.astype(np.int32), np.bincount(first, minlength=len(vocabulary)))]
    never = np.full(len(vocabulary), -99, np.float32)
    return BackoffModel(vocabulary, levels, [never, np.log10(p).astype(np.float32)], [np.zeros_like(never)])
