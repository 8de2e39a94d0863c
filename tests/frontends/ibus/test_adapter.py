import pytest

pytest.importorskip("dbus_fast")

from dbus_fast import Variant

from wenzi.frontends.desktop.engines import Engines
from wenzi.frontends.desktop.keyboard import ALT, CONTROL, LOCK, RELEASE, SHIFT, Keyboard
from wenzi.frontends.ibus import wire
from wenzi.frontends.ibus.adapter import Adapter
from wenzi.pipeline.candidates import CandidateSource
from wenzi.pipeline.live import LiveSearch

SHIFT_L, HENKAN, NUM_LOCK, SURROUNDING_TEXT = 0xFFE1, 0xFF23, 1 << 4, 1 << 5
NO_EMOJI, PRIVATE, HIDDEN_TEXT, LATIN, MULTILINE = 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14


@pytest.mark.parametrize(
    ("events", "names"),
    [
        ([(ord("a"), NUM_LOCK), (ord("a"), RELEASE)], ["a", ""]),
        ([(ord("+"), SHIFT), (ord(" "), SHIFT), (0xFC, 0), (0x10001CE, 0)], ["+", "Shift+ ", "ü", "ǎ"]),
        ([(ord("Z"), CONTROL | ALT | LOCK), (0xFE20, SHIFT), (0xFFC4, 0)], ["Control+Alt+z", "Shift+Tab", "F7"]),
        ([(0xFF2A, 0), (0xFF9B, 0), (0xFFB3, 0), (0xFE51, 0)], ["Zenkaku_Hankaku", "Page_Down", "KP_3", "0xfe51"]),
        ([(SHIFT_L, 0), (SHIFT_L, SHIFT | RELEASE)], ["", "Shift_L"]),
        ([(SHIFT_L, 0), (ord("A"), SHIFT), (SHIFT_L, SHIFT | RELEASE)], ["", "A", ""]),
        ([(ord("a"), 0), (SHIFT_L, 0), (ord("a"), SHIFT | RELEASE), (SHIFT_L, SHIFT | RELEASE)], ["a", "", "", ""]),
        ([(SHIFT_L, CONTROL), (SHIFT_L, CONTROL | SHIFT | RELEASE)], ["", ""]),
    ],
)
def test_names_of_keys(events, names):
    keyboard = Keyboard()
    assert [keyboard.name(*event) for event in events] == names


@pytest.fixture
def adapter(user_dir):
    signals = []
    adapter = Adapter("zh", Engines(user_dir), lambda name, _, *values: signals.append((name, *values)))
    adapter.call("FocusIn", [])
    adapter.type = lambda keys: [adapter.call("ProcessKeyEvent", [ord(key), 0, 0]) for key in keys]
    adapter.committed = lambda: "".join(signal[1].value[2] for signal in signals if signal[0] == "CommitText")
    adapter.signals = signals
    return adapter


def test_an_error_passes_the_key_on_and_logs_no_text(adapter, monkeypatch, caplog):
    adapter.type("mima")
    with monkeypatch.context() as patch:
        patch.setattr(LiveSearch, "paths", lambda _, keys, context: {}[keys])
        assert adapter.type("xy") == [False, False]
    assert all(adapter.type("nihao "))
    assert adapter.committed() == "mima你好"
    assert "KeyError" in caplog.text and "mima" not in caplog.text


def test_the_buttons_of_a_panel(adapter, engine):
    session = engine.session()
    expected = [session.press(key) for key in [*"shi", "=", "=", "-", "Down", "Down", "Up", " "]][-1].commit
    adapter.call("PageDown", [])
    adapter.type("shi")
    for method in ["PageDown", "PageDown", "PageUp", "CursorDown", "CursorDown", "CursorUp"]:
        adapter.call(method, [])
    adapter.type(" ")
    assert adapter.committed() == expected != "是"


def test_notes_and_syllables_are_shown(adapter):
    def last(name):
        return next(signal[1].value for signal in reversed(adapter.signals) if signal[0] == name)

    adapter.type("xianren")
    assert (last("UpdatePreeditText")[2], last("UpdateAuxiliaryText")[2]) == ("xianren", "xian ren")
    adapter.type(" uniuniuniu")
    assert last("UpdateLookupTable")[7][0].value[2] == "犇 bēn"


@pytest.mark.parametrize(("capabilities", "deletions"), [(SURROUNDING_TEXT, [(-2, 2)]), (0, [])])
def test_only_a_program_that_can_delete_text_has_it_reconverted(user_dir, capabilities, deletions):
    signals = []
    adapter = Adapter("ja", Engines(user_dir), lambda name, _, *values: signals.append((name, values)))
    adapter.call("SetCapabilities", [capabilities])
    adapter.call("FocusIn", [])
    adapter.call("SetSurroundingText", [wire.text("ok汽車"), 4, 4])
    assert adapter.call("ProcessKeyEvent", [HENKAN, 0, 0]) == bool(deletions)
    assert [values for name, values in signals if name == "DeleteSurroundingText"] == deletions


def test_zhuyin_is_chosen_in_the_menu(adapter):
    for name in ("zhuyin", "taiwan"):
        adapter.call("PropertyActivate", [name, 1])
    adapter.type("w96j0 <")
    assert adapter.committed() == "台灣，"


def test_cantonese(user_dir):
    signals = []
    adapter = Adapter("yue", Engines(user_dir), lambda name, _, *values: signals.append((name, values)))
    adapter.call("FocusIn", [])
    assert all(adapter.call("ProcessKeyEvent", [ord(key), 0, 0]) for key in "ngodei ")
    assert [values[0].value[2] for name, values in signals if name == "CommitText"] == ["我哋"]


def set_content_type(adapter, purpose, hints):
    adapter.call("Set", ["org.freedesktop.IBus.Engine", "ContentType", Variant("(uu)", (purpose, hints))])


@pytest.mark.parametrize(
    ("purpose", "hints"),
    [
        *[(purpose, 0) for purpose in (1, 2, 3, 4, 6, 8, 9, 11, 12, 13)],
        (0, HIDDEN_TEXT),
        (0, LATIN),
        (10, HIDDEN_TEXT | PRIVATE),
        (99, HIDDEN_TEXT | 1 << 31),
    ],
)
def test_a_plain_field_gets_its_keys_and_nothing_is_shown(adapter, purpose, hints):
    set_content_type(adapter, purpose, hints)
    adapter.signals.clear()
    assert not any(adapter.type("mima2 "))
    assert adapter.signals == []


@pytest.mark.parametrize(
    ("purpose", "hints"), [(0, 0), (5, 0), (7, 0), (10, 0), (14, 0), (0, MULTILINE), (0, HIDDEN_TEXT - 1), (0, 1 << 31)]
)
def test_other_and_unknown_fields_convert(adapter, purpose, hints):
    set_content_type(adapter, purpose, hints)
    assert all(adapter.type("nihao "))
    assert adapter.committed() == "你好"


@pytest.mark.parametrize(("hints", "is_read"), [(0, True), (HIDDEN_TEXT, False)])
def test_hidden_text_is_no_context_for_later_keys(adapter, hints, is_read):
    set_content_type(adapter, 0, hints)
    adapter.call("SetSurroundingText", [wire.text("门前有一棵"), 5, 5])
    set_content_type(adapter, 0, 0)
    adapter.type("shu ")
    assert (adapter.committed() == "树") == is_read


@pytest.mark.parametrize(("hints", "is_offered"), [(0, True), (NO_EMOJI, False)])
def test_a_field_may_ask_for_no_emoji(adapter, hints, is_offered):
    set_content_type(adapter, 0, hints)
    adapter.type("xiexie")
    shown = adapter._view.candidates
    assert any(candidate.source is CandidateSource.EMOJI for candidate in shown) == is_offered
