import json
from itertools import combinations, permutations, product

import numpy as np
import pytest
from helpers import DRAWN, SOIL_OR_SCHOLAR, texts
from helpers import wenzi as run

import wenzi
from wenzi import Engine, lm
from wenzi.build.strokes.distortion import Hand, distort
from wenzi.build.strokes.training import train
from wenzi.channels.strokes.ink import STROKE, Ink, segments_of
from wenzi.channels.strokes.matching import Costs, match
from wenzi.channels.strokes.recogniser import Recogniser, bundled
from wenzi.channels.strokes.templates import BUNDLED, SOURCES, Templates
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lexicon.spellings import Options, Spellings
from wenzi.lexicon.table import Entry, Lexicon, tabulate
from wenzi.user.store import Store
from wenzi.user.tables import Word

BETWEEN = [[(17, 42), (83, 40)], [(50, 12), (50, 85)], [(17, 86), (83, 85)]]  # 土 and 士


def measures(drawn, template):
    shapes = Templates.of("字", [Ink.of(template)]).shapes
    return match(segments_of(Ink.of(drawn)), shapes, np.array([0]), Costs())[0]


def test_segments_know_neither_size_nor_place_nor_how_densely_points_lie():
    dense = [np.linspace(stroke[0], stroke[-1], 300) * 1e-4 - 7 for stroke in DRAWN["土"]]
    assert segments_of(Ink.of(dense)) == pytest.approx(segments_of(Ink.of(DRAWN["土"])), abs=0.02)


def test_each_change_costs_what_it_is_listed_at():
    strokes, costs = DRAWN["中"], Costs()
    sizes = np.bincount(segments_of(Ink.of(strokes))[STROKE].astype(int))
    for order in permutations(range(4)):
        jumps = sum(after != before + 1 for before, after in zip((-1, *order), order, strict=False))
        found = measures([strokes[each] for each in order], strokes)[0] * sizes.sum()
        assert found == pytest.approx(jumps * costs.reorder, abs=0.02)
    corner = [[(0, 0), (50, 0)], [(50, 0), (50, 50)]]
    size = segments_of(Ink.of(corner)).shape[1]
    assert 1 <= measures([[(0, 0), (50, 0), (50, 50)]], corner)[0] * size / costs.join < 2  # the corner is cut, too


@pytest.mark.parametrize("character", DRAWN)
def test_slant_order_and_joins_are_forgiven(engine, character):
    strokes = [np.array(stroke) for stroke in DRAWN[character]]
    slanted, joined = [stroke @ [[1, -0.1], [-0.25, 1.3]] for stroke in strokes], [np.vstack(strokes[-2:])]
    for drawn in (strokes, slanted, strokes[::-1], strokes[:-2] + joined):
        assert character in texts(engine.recognise(drawn, 2))


def test_simulated_hands_on_the_other_sources_templates():
    known, source = (Templates.load(BUNDLED, [name]) for name in SOURCES)
    recogniser, generator = Recogniser(known, bundled().weights), np.random.default_rng(0)
    own = generator.choice(np.flatnonzero(np.isin(source.characters, known.characters) & source.characters % 2), 200)
    drawings = source.drawings()
    found = [
        recogniser.guess(Ink.of(distort(drawings[each], Hand(1, 0.2, 0.2), generator))).characters[0] for each in own
    ]
    assert np.mean(found == source.characters[own].view("U1")) > 0.88


def test_training_tells_a_few_characters_apart():
    characters = "丁丈一七"  # any names will do
    source = Templates.of(characters, list(map(Ink.of, DRAWN.values())))
    known, _, weights = train(source, source, 200)
    assert [Recogniser(known, weights).guess(Ink.of(each)).characters[0] for each in DRAWN.values()] == [*characters]


def test_the_lattice_holds_just_the_words_that_the_options_spell():
    words = ["a", "ab", "abc", "bb", "bca", "cab", "ca", "abcabca"]
    lexicon = Lexicon.of(tabulate(Entry(("x",), number, 0.0, word) for number, word in enumerate(words, 1)))
    spellings = Spellings.of(Dictionary(lexicon, lm.train([words]).stored), -np.arange(9.0))
    for row in product(["a", "ab", "bc"], repeat=4):
        options = [
            Options(np.array([*own.upper()]), np.array([*own]), *np.zeros((3, len(own)), int), np.zeros(len(own), bool))
            for own in row
        ]
        entries, spans, ends, _ = spellings.lattice(options)
        text, found = "".join(map(chr, entries.text)), set()
        for end in range(1, 5):
            for span in spans[ends[end] : ends[end + 1]]:
                own = text[slice(*entries.text_bounds[span["first"] :][:2])]
                found.add((span["start"], own.lower(), entries.words[span["first"]]))
        expected = set()
        for start, end in combinations(range(5), 2):
            for own in map("".join, product(*row[start:end])):
                fitting = [
                    n for n, word in enumerate(words[:-1], 1) if word == own or (end == 4 and word.startswith(own))
                ]
                expected |= {(start, own, number) for number in [0] * (len(own) == 1) + fitting[:1]}
        assert found == expected


def test_the_language_model_decides_between_like_shapes(engine):
    assert [engine.recognise(BETWEEN, 1, before)[0].text for before in ("她是一位博", "这是我们的领", "绅")] == [
        *"士土士"
    ]
    assert engine.recognise_row([DRAWN["大"], BETWEEN], 1, "加拿")[0].text[0] == "大"
    assert engine.recognise_row([DRAWN["口"], BETWEEN, DRAWN["中"]])[0].text[::2] == "口中"
    japanese = wenzi.Engine("ja")
    assert [japanese.recognise(DRAWN["口"], 1, before)[0].text for before in ("日本の人", "ゼ")] == ["口", "ロ"]


@pytest.mark.parametrize("text", ["good", "我用Python写", "2010年"])
def test_letters_and_digits_run_on(engine, text):
    templates = Templates.load(BUNDLED)
    drawings = dict(zip(templates.characters.view("U1"), templates.drawings(), strict=True))
    assert engine.recognise_row([drawings[each] for each in text])[0].text.lower() == text.lower()


@pytest.mark.parametrize("n", [1, 10, 300])
def test_as_many_different_characters_as_are_asked_for(engine, n):
    found = engine.recognise(DRAWN["中"], n, "a\udc80 1")
    assert found[0].text == "中" and len(set("".join(texts(found)))) == len(found) == n


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([], "no strokes"),
        (None, "no strokes"),
        ([[]], "stroke 1 is not"),
        ([[[0, 0], [1]]], "stroke 1 is not"),
        ([[0, 0], [1, 1]], "stroke 1 is not"),
        ([[[0, 0]], [["1", "1"]]], "stroke 2 is not"),
        ([[[3, 4]]], "single point"),
        ([[[3, 4], [3, 4]], [[3, 4]]], "single point"),
        ([[[0, 0], [1, np.nan]]], "not finite"),
        ([[[-1e308, 0], [1e308, 1]]], "not finite"),
        ([[[0, 0], [1, 1]]] * 101, "past the limit of 100"),
        ([[[0, 0], [1, 1]] * 10_001], "past the limit of 20,000"),
    ],
)
def test_bad_traces(engine, strokes, cause):
    with pytest.raises(wenzi.WenziError, match=cause):
        engine.recognise(strokes)


def test_any_scribble_gets_an_answer(engine):
    generator = np.random.default_rng(0)
    for strokes, points in [(1, 2), (2, 1), (100, 1), (100, 200), (1, 20_000), (7, 3)]:
        found = engine.recognise(generator.random((strokes, points, 3)))
        assert len(found) == 10 and np.isfinite([each.score for each in found]).all()


def test_the_command():
    records = [{"strokes": DRAWN["中"]}, {"row": [DRAWN["中"], DRAWN["大"]], "context": "在"}, {"strokes": []}]
    done = run("strokes", "-", "-n", 3, stdin="\r\n\r\n".join(map(json.dumps, records)).encode("utf-16"))
    assert [(line.split()[0], len(line.split())) for line in done.stdout.splitlines()] == [("中", 3), ("中大", 3)]
    assert done.returncode and done.stderr[0].startswith("wenzi: standard input, line 5: there are no strokes")


def test_a_word_that_was_taught_is_read(user_dir):
    engine, row = Engine(user_dir=user_dir), [DRAWN["中"], SOIL_OR_SCHOLAR]
    first = engine.recognise_row(row)[0].text
    [(other, reading)] = [each for each in [("中土", "zhong tu"), ("中士", "zhong shi")] if each[0] != first]
    Store(user_dir).add([Word(other, reading, 1000)])
    assert engine.recognise_row(row)[0].text == other
    assert engine.recognise(row[1], context="中")[0].text == other[1]
