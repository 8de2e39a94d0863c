import random
import re
import string
from datetime import date

import pytest
from helpers import press, texts

import wenzi
from wenzi.core.limits import LAYOUTS, MAX_COMPOSITION

NAMES = "space Return Escape BackSpace BackSpace Delete Left Right Home End Up Down Tab Page_Down Shift_L F1 Alt+2"
KEYS = [
    *string.ascii_lowercase * 6,
    *"aeiouhng" * 10,
    *string.printable,
    *NAMES.split(),
    "Control+Delete",
    "Control+Alt+z",
]
KEYS += ["", "+", "++", "Control++", "é", "中", "ㄅ", "\udc80", "\0", "\u0301", "Shift+a"]
JAPANESE = [
    *(["space", "space", "Shift+Left", "Shift+Right", "F6", "F7", "F8", "F9", "F10", *"あゃヴヺ"] * 3),
    *"aiueo" * 10,
]
LONG = "womenjintianxiawuyaoqutushuguankanshuranhouwanshangyiqiquchifanzaiqukanyichangdianyingzuihouhuijiashuijiao"


@pytest.mark.parametrize(("lang", "layout"), [*(("zh", layout) for layout in LAYOUTS), ("ja", None), ("yue", None)])
def test_random_keys(lang, layout, user_dir):
    generator = random.Random(layout or lang)
    script = generator.choice(["simplified", "taiwan"])
    session = wenzi.Engine(lang, layout=layout, user_dir=user_dir, script=script).session()
    for key in generator.choices(KEYS + JAPANESE * (lang == "ja"), k=8000):
        view = session.press(key)
        assert 0 <= view.cursor <= len(view.preedit)
        assert len(set(texts(view.candidates))) == len(view.candidates) <= 5
        assert view.candidates or not view.preedit or session.picks_are_phrases  # Such a session may show no list.
        assert not view.candidates or view.highlight < len(view.candidates)


@pytest.mark.parametrize("layout", ["zhuyin", "hsu", "eten"])
@pytest.mark.parametrize("script", ["simplified", "taiwan"])
def test_no_zhuyin_key_reaches_the_text(layout, script, user_dir):
    engine, generator = wenzi.Engine(layout=layout, script=script, user_dir=user_dir, extras=False), random.Random(0)
    keys = [*engine.pipeline.channel.layout.meanings, *"    ", "Down", "Left", "BackSpace", "Return", "Delete"]
    session = engine.session()
    for key in generator.choices(keys, k=5000):
        view = session.press(key)
        assert not re.search("[!-~]", view.preedit + view.commit)
        assert view.handled or key not in engine.pipeline.channel.layout.meanings or key == " "


def test_any_edits_give_what_converting_afresh_gives(engine):
    generator, session, keys = random.Random(0), engine.session(), ""
    for _ in range(3000):
        start = generator.randrange(len(LONG))
        for key in (
            generator.choice([LONG[start : start + 5], LONG[start], ["BackSpace"] * 3])
            if len(keys) < 150
            else ["Escape"]
        ):
            view = session.press(key)
        if keys := view.preedit:
            assert view.candidates[0] == engine.convert(keys, 2)[0]


def test_a_long_line_is_converted_whole_and_can_be_taken_back(engine):
    session = engine.session()
    firsts = [session.press(key).candidates[0].text for key in LONG * 2]
    assert firsts[-1] == engine.convert(LONG * 2)[0].text
    assert [session.press("BackSpace").candidates[0].text for _ in firsts[1:]] == firsts[-2::-1]


def test_a_held_key_stops_at_the_limit(engine):
    session = engine.session()
    assert press(session, "k" * (MAX_COMPOSITION + 5)).preedit == "k" * MAX_COMPOSITION
    view = session.press("space")
    assert view.commit and not view.preedit


def test_every_character_of_a_syllable_can_be_paged_to(engine):
    session = engine.session()
    view = press(session, "yi")
    offered = texts(view.candidates)
    while view.has_more:
        offered += texts((view := session.press("=")).candidates)
    stock = engine.pipeline.stock
    assert {text for text in map(chr, range(0x4E00, 0x9FA6)) if "yi" in stock.readings(text)} <= set(offered)


def test_exact_readings_come_before_corrections(engine):
    session = engine.session()
    offered = [text for key in "nainai====" for text in texts(session.press(key).candidates)][-25:]
    assert {"奶", "耐", "乃", "奈"} <= set(offered) and not {"年", "念"} & set(offered)


def test_today(engine):
    assert date.today().isoformat() in texts(press(engine.session(), "jintian").candidates)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("layout = 'dvorak'", "settings.toml: layout cannot be 'dvorak'; choose from pinyin"),
        ("page_size = '5'", "page_size cannot be '5'"),
        ("fuzy = []", "no such setting: 'fuzy'"),
        ("fuzzy = ['n/m']", "fuzzy cannot hold 'n/m'"),
        ("private = yes", "line 1"),
        ("[keys.composing]\nF1 = 'explode'", "keys.composing.F1 cannot be"),
    ],
)
def test_bad_settings_are_named(user_dir, text, message):
    user_dir.mkdir()
    (user_dir / "settings.toml").write_text(text)
    with pytest.raises(wenzi.WenziError, match=message):
        wenzi.Engine(user_dir=user_dir).session()


@pytest.mark.parametrize("context", ["我想", "企图", "上吊", "我不想活了想"])
def test_predictions_volunteer_no_harm(engine, context):
    assert not re.search("[死杀]|自残", "".join(engine.pipeline.context_reader.predict(context, 200)))
