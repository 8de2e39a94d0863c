import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from wenzi.channels.pinyin import PinyinChannel
from wenzi.channels.pinyin.accents import usual_styles
from wenzi.channels.pinyin.layouts import Layout
from wenzi.channels.typing.channel import Keys

SYLLABLES = ["a", "an", "ang", "fan", "fang", "gan", "ga", "na", "nan", "xi", "xia", "xian", "lve", "ju", "ni", "hao"]
SOUNDS = [*SYLLABLES, "</s>", "<number>", "<latin>"]
CHANNEL, CAREFUL = (
    PinyinChannel(
        {name: number for number, name in enumerate(SOUNDS)}, np.full(len(SOUNDS), 0.05), Layout("pinyin"), styles
    )
    for styles in (usual_styles(), usual_styles().of({"only": {}}, usual_styles()))
)


def splits(typed, corrections=False, channel=CHANNEL):
    """Every path through the arcs, without the closing one, as {syllables with any tones: cost}."""
    arcs, _ = channel.arcs([channel.read(typed)])
    paths = {0: {(): 0.0}}
    for start, end, _, sound, tone, exact, cost, *_ in arcs.tolist():
        for path, before in (
            paths.get(start, {}).items() if corrections or (exact and SOUNDS[sound] != "<latin>") else ()
        ):
            known, longer = paths.setdefault(end, {}), (*path, SOUNDS[sound] + str(tone or ""))
            known[longer] = min(before + cost, known.get(longer, np.inf))
    return {" ".join(path): cost for path, cost in paths.get(arcs["end"][-1] - 1, {}).items()}


def brute_force(letters):
    if not letters:
        return [()]
    return [(s, *rest) for s in SYLLABLES if letters.startswith(s) for rest in brute_force(letters[len(s) :])]


@given(st.lists(st.sampled_from(SYLLABLES), max_size=6))
def test_every_split_and_no_other(syllables):
    letters = "".join(syllables)
    assert set(splits(letters)) == {" ".join(split) for split in brute_force(letters)}


def test_a_stray_vowel_costs_unless_it_is_set_off():
    assert splits("fangan") == pytest.approx({"fan gan": 0, "fang an": 1}, abs=0.02)
    assert splits("fang'an") == splits("fang an") == splits("fang ’ an") == pytest.approx({"fang an": 0}, abs=0.02)


@pytest.mark.parametrize(
    ("typed", "sounds"),
    [
        ("lve", "lve"),
        ("lue", "lve"),
        ("lüe", "lve"),
        ("LÜE", "lve"),
        ("lu\u0308e\u0300", "lve4"),
        ("lu:e4", "lve4"),
        ("jü", "ju"),
        ("Ni3 Hao3", "ni3 hao3"),
        ("ni3hao5", "ni3 hao"),
        ("ｎｉ３", "ni3"),
        ("nǐhǎo", "ni3 hao3"),
        ("hɑ\u030co", "hao3"),
        ("nĭ hăo", "ni3 hao3"),
        ("xīān", "xi1 an1"),
        ("ni3hao", "ni <number> hao"),
        ("ni6", "ni <number>"),
        ("ni12", "ni <number>"),
        ("nihao3", "ni hao <number>"),
        ("ni 3.5% hao", "ni <number> hao"),
        ("ni3,hao3!", "ni3 </s> hao3 </s>"),
        ("①ni😀", "</s> ni </s>"),
    ],
)
def test_spellings(typed, sounds):
    assert list(splits(typed)) == [sounds]


@pytest.mark.parametrize(
    ("typed", "probability"),
    [
        ("nihai", 0.001 / 4),  # i is one of o's four neighbours
        ("nihoa", 0.0005),
        ("nhiao", 0.0005),  # across the syllables
        ("niiao", None),  # i is not beside h, and two slips are too many
        ("niihao", 0.0005),
        ("niho", 0.0005),
        ("lihao", 0.001),
        ("niha", 0.02 / 2),
    ],
)
def test_a_slip_costs_its_probability_in_a_careful_style(typed, probability):
    cost = splits(typed, corrections=True, channel=CAREFUL).get("ni hao")
    assert cost is None or cost > 6 if probability is None else cost == pytest.approx(-np.log10(probability), abs=0.02)


@example("ok" + " " * 50 + "nihao")
@given(
    st.lists(st.sampled_from(["ni", "k", " " * 25, "'" * 25])).map("".join)
    | st.text("nihaoq' 3.ǎ\n\u0301", max_size=12)
    | st.text(max_size=8)
)
def test_any_input_has_a_path(typed):
    arcs, reached = CHANNEL.arcs([CHANNEL.read(typed)])[0], {0}
    for arc in arcs:
        assert arc["start"] in reached
        reached.add(arc["end"])
    assert reached == set(range(len(reached))) and arcs["keys"][-1] == len(CHANNEL.read(typed).typed)


@pytest.mark.parametrize("tone", range(1, 7))
def test_any_of_six_tones_passes_from_the_traits_into_the_arcs(tone):
    arcs, _ = CHANNEL.arcs([Keys("nihao", "nihao", bytes([0, tone, 0, 0, 7 - tone]))])
    found = {(SOUNDS[arc["sound"]], arc["tone"]) for arc in arcs if SOUNDS[arc["sound"]] in SYLLABLES}
    assert found == {("ni", tone), ("hao", 7 - tone)}


def test_lines_have_the_same_arcs_together_as_alone():
    lines = [CHANNEL.read(typed) for typed in ("nihao", "", "xi'an, fangan ", "3", "nhiao")]
    arcs, bounds = CHANNEL.arcs(lines)
    together = [own.tolist() for own in np.split(arcs, bounds[1:-1])]
    assert together == [CHANNEL.arcs([line])[0].tolist() for line in lines]
