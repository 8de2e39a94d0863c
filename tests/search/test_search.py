import math
import random
from itertools import product

import numpy as np
import pytest
from helpers import Table, bigram_model, counted, packed, pruned, random_sentences

from wenzi.lexicon.dictionary import Dictionary, NewWord
from wenzi.lexicon.match import ARC, WRONG_TONE_COST
from wenzi.lexicon.table import Entry, Lexicon, tabulate, tone_bit
from wenzi.lm.vectors.model import Vectors
from wenzi.lm.vocabulary import EOS, UNK
from wenzi.pipeline.context import Contexts
from wenzi.pipeline.decoder import Decoder, Input, Scorers
from wenzi.search.astar import NBestOptions
from wenzi.search.viterbi import Beam
from wenzi.user.history import History, Weights

EXHAUSTIVE = Beam(400, math.inf)
NO_CONTEXT = Contexts([""], np.array([[[EOS]]]), np.array([[EOS]]), np.array([0]))
NO_HISTORY = History.of([], 0, Weights(0, 0, 0, 0))


class Problem:
    """A model, entries, and arcs as (start, end, sound, cost)."""

    def __init__(self, model, entries, arcs):
        self.table, stored = Table(model), packed(model).stored
        self.entries, self.arcs = entries, sorted(arcs, key=lambda arc: arc[1])
        self.trie, self.lexicon = stored.trie, Lexicon.of(tabulate(entries))
        self.dictionary = Dictionary(self.lexicon, stored)

    def decoder(self, beam, is_incremental=False):
        return Decoder(Scorers(self.trie, Vectors.none()), self.dictionary, beam, is_incremental)

    def search(self, n, beam=EXHAUSTIVE, margin=math.inf, decoder=None):
        sound = self.lexicon.alphabet.index
        arcs = np.array([(a, b, b, sound(s), 0, True, cost, 0, 0, 0) for a, b, s, cost in self.arcs], ARC)
        decoder = decoder or self.decoder(beam)
        [nbest] = decoder.decode(
            self.dictionary, Input.of_sounds(arcs), NO_CONTEXT, NBestOptions(n, margin), n, NO_HISTORY
        )
        return [(path.text, -path.score) for path in nbest.paths]

    def brute_force(self):
        """The cost of the cheapest path that spells each text."""
        best, end = {}, self.arcs[-1][1]

        def walk(position, sounds, history, text, cost):
            if position == end and not sounds:
                best[text] = min(cost, best.get(text, math.inf))
            for entry in self.entries:
                if entry.reading == sounds:
                    word = self.table.words[entry.word]
                    after = ("<s>",) if word == "</s>" else (*history, word)
                    walk(position, (), after, text + entry.text, cost + entry.cost - self.table.logprob(history, word))
            for start, stop, sound, arc_cost in self.arcs:
                if start == position and len(sounds) < 2:
                    walk(stop, (*sounds, sound), history, text, cost + arc_cost)

        walk(0, (), ("<s>",), "", 0.0)
        return best


def random_problem(seed):
    """Texts overlap, so that different words spell the same; some entries share a word; some end the sentence."""
    generator = random.Random(seed)
    counts = counted(generator.randint(1, 4), random_sentences(seed, 100, 6))
    model = pruned(counts, generator.choice([25, 80, 10**6]))
    readings = [("a",), ("b",), ("c",)] * 3 + [tuple(generator.choices("abc", k=2)) for _ in range(6)]
    entries = [
        Entry(
            reading,
            generator.randrange(EOS, model.sizes[0]),
            generator.randrange(16) / 8,
            "".join(generator.choices("xyz", k=len(reading))),
        )
        for reading in readings
    ]
    length = generator.randint(1, 5)
    places = [(start, start + 1) for start in range(length)]
    places += [sorted(generator.sample(range(length + 1), 2)) for _ in range(3)]
    return Problem(model, entries, [(*place, generator.choice("abc"), generator.random()) for place in places])


def test_the_nine_paths_of_gao_and_suzuki():
    probabilities = {
        ("<s>", "A"): 0.2,
        ("<s>", "B"): 0.15,
        ("<s>", "C"): 0.1,
        ("A", "D"): 0.2,
        ("A", "E"): 0.15,
        ("A", "F"): 0.01,
        ("B", "D"): 0.08,
        ("B", "E"): 0.1,
        ("B", "F"): 0.05,
        ("C", "D"): 0.1,
        ("C", "E"): 0.1,
        ("C", "F"): 0.15,
        ("D", "</s>"): 0.2,
        ("E", "</s>"): 0.1,
        ("F", "</s>"): 0.1,
    }
    model = bigram_model(probabilities)
    columns = {"first": "ABC", "second": "DEF", "end": ["</s>"]}
    entries = [Entry((at,), model.vocabulary.numbers[w], 0, w[0]) for at, words in columns.items() for w in words]
    problem = Problem(model, entries, [(place, place + 1, at, 0) for place, at in enumerate(columns)])
    found = [(text[:2], round(cost, 1)) for text, cost in problem.search(20)]
    found[4:6] = sorted(found[4:6])  # they tie exactly
    assert [text for text, _ in found] == ["AD", "AE", "BD", "CD", "BE", "CF", "CE", "BF", "AF"]
    assert [cost for _, cost in found] == [2.1, 2.5, 2.6, 2.7, 2.8, 2.8, 3.0, 3.1, 3.7]


@pytest.mark.parametrize("seed", range(150))
def test_viterbi_and_astar_equal_brute_force(seed):
    problem = random_problem(seed)
    expected = problem.brute_force()
    for n in (1, 7, 1000):
        found = problem.search(n)
        assert [cost for _, cost in found] == pytest.approx(sorted(expected.values())[:n], abs=1e-5)
        assert dict(found) == pytest.approx({text: expected[text] for text, _ in found}, abs=1e-5)
        assert len(dict(found)) == len(found)


@pytest.mark.parametrize("seed", range(50))
def test_a_narrow_beam_gives_real_paths_in_order(seed):
    problem = random_problem(seed)
    expected, found = problem.brute_force(), problem.search(10, Beam(2, 1.0))
    assert found
    assert all(cost >= expected[text] - 1e-5 for text, cost in found)
    assert [round(cost, 6) for _, cost in found] == sorted(round(cost, 6) for _, cost in found)


def test_a_lattice_with_no_path_gives_none():
    problem = random_problem(0)
    problem.arcs = [(0, 1, "a", 0.0), (2, 3, "b", 0.0)]
    assert problem.search(5) == []


@pytest.mark.parametrize("seed", range(30))
def test_a_margin_keeps_just_the_paths_within_it(seed):
    problem = random_problem(seed)
    costs = sorted(problem.brute_force().values())
    expected = [cost for cost in costs if cost < costs[0] + 1.03]
    assert [cost for _, cost in problem.search(1000, margin=1.03)] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("seed", range(30))
def test_added_words_are_searched_like_stored_ones(seed):
    problem, generator = random_problem(seed), random.Random(seed)
    for text in "pqr":
        reading = tuple(generator.choices("abc", k=generator.randint(1, 2)))
        for mass in (0.5, 0.01):  # the second takes the place of the first
            problem.dictionary = problem.dictionary.plus([NewWord(text, " ".join(reading), mass, 0.0, 0.0)])
        problem.entries.append(Entry(reading, UNK, problem.table.logprobs["<unk>",] + 2, text))
    assert dict(problem.search(10**5)) == pytest.approx(problem.brute_force(), abs=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_typing_and_deleting_one_key_at_a_time_equals_searching_afresh(seed):
    problem, generator, beam = random_problem(seed), random.Random(seed), Beam(4, 2.0)
    decoder, typed = problem.decoder(beam, is_incremental=True), ""
    for _ in range(30):
        typed = typed[: generator.choice([8, 8, generator.randrange(8)])] + generator.choice("abc")
        problem.arcs = [(start, start + 1, key, 0.0) for start, key in enumerate(typed)]
        assert problem.search(5, decoder=decoder) == problem.search(5, beam)


@pytest.mark.parametrize("given", list(product(range(7), repeat=2)))
def test_each_of_six_tones_counts_at_each_sound(given):
    model = bigram_model({("<s>", "w"): 1.0, ("w", "</s>"): 1.0})
    tones = {f"{a}{b}": tone_bit(6, 2, a) | tone_bit(6, 3, b) for a, b in product(range(1, 7), repeat=2)}
    entries = [Entry(("a",) * 4, model.vocabulary.numbers["w"], 0, text, bits) for text, bits in tones.items()]
    dictionary = Dictionary(Lexicon.of(tabulate(entries, tone_count=6)), stored := packed(model).stored)
    arcs = np.array([(at, at + 1, at + 1, 0, tone, True, 0, 0, 0, 0) for at, tone in enumerate((0, 0, *given))], ARC)
    decoder = Decoder(Scorers(stored.trie, Vectors.none()), dictionary, EXHAUSTIVE)
    [nbest] = decoder.decode(dictionary, Input.of_sounds(arcs), NO_CONTEXT, NBestOptions(36), 36, NO_HISTORY)
    wrong = {text: sum(tone not in (0, int(own)) for tone, own in zip(given, text, strict=True)) for text in tones}
    assert {path.text: path.scores["tones"] for path in nbest.paths} == {t: -WRONG_TONE_COST * wrong[t] for t in tones}
