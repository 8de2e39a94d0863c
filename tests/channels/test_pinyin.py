import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from wenzi.channels.pinyin import PinyinChannel

SYLLABLES = ["a", "an", "ang", "fan", "fang", "gan", "ga", "na", "nan", "xi", "xia", "xian", "lve", "ju", "ni", "hao"]
SOUNDS = [*SYLLABLES, "</s>", "<number>", "<latin>"]
CHANNEL = PinyinChannel({name: number for number, name in enumerate(SOUNDS)})


def splits(typed):
    """Every path through the arcs, without the closing one, as {syllables with any tones: cost}."""
    keys = CHANNEL.read(typed)
    arcs, _ = CHANNEL.arcs([keys])
    paths = {0: {(): 0.0}}
    for start, end, sound, tone, cost in arcs.tolist():
        for path, before in paths[start].items():
            paths.setdefault(end, {})[*path, SOUNDS[sound] + str(tone or "")] = before + cost
    return {" ".join(path): cost for path, cost in paths[len(keys.typed)].items()}


def brute_force(letters):
    if not letters:
        return [()]
    return [(s, *rest) for s in SYLLABLES if letters.startswith(s) for rest in brute_force(letters[len(s) :])]


@given(st.lists(st.sampled_from(SYLLABLES), max_size=6))
def test_every_split_and_no_other(syllables):
    letters = "".join(syllables)
    assert set(splits(letters)) == {" ".join(split) for split in brute_force(letters)}


def test_a_stray_vowel_costs_unless_it_is_set_off():
    assert splits("fangan") == {"fan gan": 0, "fang an": 1}
    assert splits("fang'an") == splits("fang an") == splits("fang ’ an") == {"fang an": 0}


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


def test_letters_stay_latin_only_where_no_split_is_complete():
    assert "ni hao <latin>" in splits("nihaoq")
    assert not any("<latin>" in path for path in splits("nihao"))


@example("ok" + " " * 50 + "nihao")
@given(
    st.lists(st.sampled_from(["ni", "k", " " * 25, "'" * 25])).map("".join)
    | st.text("nihaoq' 3.ǎ\n\u0301", max_size=12)
    | st.text(max_size=8)
)
def test_any_input_has_a_path(typed):
    assert splits(typed)
