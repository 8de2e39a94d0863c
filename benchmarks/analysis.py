"""The corpus methods, beside NLTK and jieba. Prints Markdown. NLTK must find Brown, Sinica and the universal tag map.

python benchmarks/analysis.py tagging genres inducing sentences segmenting --segmented SPACED.txt
"""

import argparse
import gc
import random
import re
import time
from collections import defaultdict
from itertools import accumulate, pairwise
from pathlib import Path

import jieba
import numpy as np
from measure import row, table
from nltk.corpus import brown, sinica_treebank
from nltk.tag import PerceptronTagger
from nltk.tokenize import PunktSentenceTokenizer
from opencc import OpenCC

from wenzi.analysis import tagging
from wenzi.analysis.segmenting import Segmenter, optimise
from wenzi.analysis.trees.ends import Splitter, _labelled
from wenzi.evaluate.estimates import outcomes
from wenzi.evaluate.intervals import rate


def timed(function, *arguments):
    gc.freeze()
    started = time.perf_counter()
    return function(*arguments), time.perf_counter() - started


def held_out(sentences):
    """Every tenth run of a hundred sentences is for testing."""
    return ([each for n, each in enumerate(sentences) if (n // 100 % 10 == 9) == side] for side in (False, True))


def first(sentences, words):
    return sentences[: np.searchsorted(np.cumsum(list(map(len, sentences))), words)]


def untagged(sentences):
    return [[word for word, _ in sentence] for sentence in sentences]


def accuracy(tagger, test):
    return f"{100 - 100 * rate(tagger.judge(test)).value:.2f}"


def both_taggers(train, test):
    random.seed(0)
    ours, theirs, words = timed(tagging.train, train), PerceptronTagger(load=False), untagged(test)
    _, training = timed(theirs.train, train)
    found, running = timed(theirs.tag_sents, words)
    right = np.mean([a == b for pair in zip(found, test, strict=True) for a, b in zip(*pair, strict=True)])
    speeds = [timed(ours[0].tag_many, words)[1], timed(lambda: list(map(ours[0].tag, words)))[1], running]
    microseconds = (f"{1e6 * seconds / sum(map(len, words)):.2f}" for seconds in speeds)
    return accuracy(ours[0], test), f"{100 * right:.2f}", f"{ours[1]:.1f}", f"{training:.1f}", *microseconds


def start_tagging():
    tagging.train(list(brown.tagged_sents()[:100])).tag(["compiled"])
    table("Training text", "right, %", "NLTK", "training, s", "NLTK", "µs a word", "a sentence a call", "NLTK")


def compare_tagging(_):
    start_tagging()
    for tagset in ("universal", None):
        train, test = held_out(list(brown.tagged_sents(tagset=tagset)))
        row(f"all, {tagset or 'full'} tags", *both_taggers(train, test))
        row(
            "counts alone: HMM, Garside",
            *(accuracy(tagging.train(train, form, 0), test) for form in ("hmm", "garside")),
        )


def compare_genres(_):
    start_tagging()
    for genre in brown.categories():
        sentences = list(brown.tagged_sents(categories=genre, tagset="universal"))
        if len(train := first(sentences, 25_000)) + 200 < len(sentences):
            row(f"25,000 words of {genre}", *both_taggers(train, sentences[len(train) :][:1000]))


def compare_inducing(_):
    train, test = held_out(list(brown.tagged_sents(tagset="universal")))
    dictionary, seed = defaultdict(set), first(random.Random(0).sample(train, 1000), 2000)
    for word, tag in (pair for sentence in train for pair in sentence):
        dictionary[word].add(tag)
    table("Words right, %", "EM", "Viterbi")
    row("the seed alone", accuracy(tagging.train(seed), test), "")
    for name, options in {
        "the dictionary": {"dictionary": dictionary},
        "the dictionary, 30 rounds": {"dictionary": dictionary, "rounds": 30},
        "the seed": {"seed": seed},
        "the seed, 1 round in 20 portions": {"seed": seed, "rounds": 1, "portions": 20},
        "both": {"dictionary": dictionary, "seed": seed},
        "both, 1 round in 20 portions": {"dictionary": dictionary, "seed": seed, "rounds": 1, "portions": 20},
    }.items():
        found = [tagging.induce(untagged(train), method=method, **options) for method in ("em", "viterbi")]
        assert all(np.all(np.diff(logs) > 0) for logs in found[0].logprobs)
        row(name, *(accuracy(each.tagger, test) for each in found))


def as_printed(words):
    """Brown parts punctuation from words, doubles some marks, and adds a stop after that of an abbreviation."""
    text = re.sub(r"([?!;]) \1", r"\1", " ".join(words))
    text = re.sub(r" (?=[.,;:?!)\]])|(?<=[(\[]) ", "", re.sub("`` ?| ?''", '"', text))
    return re.sub(r"(?<!\.)\.\.(?!\.)", ".", text)


def punkt(known, unseen):
    text, places, ends = _labelled(unseen)
    found = {end for _, end in PunktSentenceTokenizer(" ".join(known)).span_tokenize(text)}
    return [((place.end in found) != end, 1) for place, end in zip(places, ends, strict=True)]


def compare_sentences(_):
    sentences = list(map(as_printed, brown.sents()))
    runs = [sentences[start : start + 100] for start in range(0, len(sentences), 100)]
    table("Sentence ends", "marks", "right, %", "95% interval", "seconds a fold")
    for name, trial in {
        "Wenzi": lambda known, unseen: Splitter.train(known).judge(unseen),
        "Wenzi, --no-select": lambda known, unseen: Splitter.train(known, False).judge(unseen),
        "Punkt": punkt,
        "every mark": lambda _, unseen: [(not end, 1) for end in _labelled(unseen)[2]],
    }.items():

        def on_runs(*sides, trial=trial):
            return trial(*([sentence for run in side for sentence in run] for side in sides))

        found, seconds = timed(outcomes, runs, on_runs, "rotation", 5, True)
        right, high, low = (f"{100 - 100 * each:.2f}" for each in rate(found))
        row(name, f"{len(found):,}", right, f"{low} to {high}", f"{seconds / 5:.0f}")


def f1(found, right):
    def spans(words):
        return set(pairwise([0, *accumulate(map(len, words))]))

    shared = sum(len(spans(a) & spans(b)) for a, b in zip(found, right, strict=True))
    return f"{200 * shared / sum(map(len, found + right)):.1f}"


def compare_segmenting(options):
    simplify, segmenter = OpenCC("tw2s").convert, Segmenter.load()
    corpora = {"Sinica": [simplify(" ".join(words)).split() for words in sinica_treebank.sents()]}
    corpora |= {path.name: list(map(str.split, path.read_text("utf-8").splitlines())) for path in options.segmented}
    jieba.lcut("你好"), segmenter.cut("你好")
    table("F1, % (µs a character)", *corpora)
    for name, cut in {
        "cut_many": segmenter.cut_many,
        "cut, a line a call": lambda lines: list(map(segmenter.cut, lines)),
        "jieba": lambda lines: list(map(jieba.lcut, lines)),
        "optimise, from characters alone": lambda lines: optimise(lines).segmenter.cut_many(lines),
    }.items():
        cells = []
        for right in corpora.values():
            found, seconds = timed(cut, lines := list(map("".join, right)))
            cells.append(f"{f1(found, right)} ({1e6 * seconds / sum(map(len, lines)):.2f})")
        row(name, *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=["tagging", "genres", "inducing", "sentences", "segmenting"])
    parser.add_argument("--segmented", type=Path, action="append", default=[])
    chosen = parser.parse_args()
    for part in chosen.parts:
        globals()[f"compare_{part}"](chosen)
