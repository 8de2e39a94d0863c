import pytest

from wenzi import Engine, WenziError
from wenzi.build import pipeline
from wenzi.build.ja import references
from wenzi.build.ja.analysis import Word, analyse
from wenzi.build.ja.readings import other_readings
from wenzi.build.job import Job
from wenzi.build.recipe import Recipe


def analysed(line):
    words, tokens = analyse([line])
    return " ".join(f"{words[token].text}/{words[token].reading}".strip("/") or words[token].kind for token in tokens)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("私は日本で言う", "私/わたし は/は 日本/にほん で/で 言う/いう </s>"),
        ("三百円と３００、", "三/さん 百/ひゃく 円/えん と/と <number> 、/、 </s>"),
        ("一つのＰＣ☆", "一/ひと つ/つ の/の <latin> </s> </s>"),
    ],
)
def test_analysis(line, expected):
    assert analysed(line) == expected


def test_counters_and_suffixes_change_their_first_sound():
    assert dict(other_readings("本", "ぽん", True, False)).keys() == {"ほん", "ぼん"}
    assert dict(other_readings("階", "かい", True, False)).keys() == {"がい"}
    assert dict(other_readings("本", "ほん", False, False)) == {}


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setattr(references, "load", lambda: {Word("勅使河原", "てしがわら", "<surname>"): 1e-7})

    def build(data, name="model"):
        (tmp_path / "text.txt").write_bytes(data)
        pipeline.build(Job([tmp_path / "text.txt"], [], Recipe(), tmp_path / name, "ja"))
        return tmp_path / name

    return build


TEXT = "橋を渡る。\n箸で食べる。\n私は山田です。\n" * 5 + "鈴木です。\nガルガンチュアです。\n"


def test_a_model_from_a_few_lines(build):
    engine = Engine("ja", build(TEXT.encode()))
    lines = {
        "はしをわたる": "橋を渡る",
        "はしでたべる": "箸で食べる",
        "わたくしはてしがわらです": "私は勅使河原です",
        "ぴょ": "ピョ",
    }
    assert all(
        text in [each.text for each in engine.convert(keys, 1 + (len(keys) < 3))] for keys, text in lines.items()
    )


def test_a_word_list(tmp_path, build):
    build(TEXT.encode())
    (tmp_path / "words.tsv").write_text("星街すいせい\tほしまちすいせい\n筋斗雲\tキントウン\t50\n", "cp932")
    pipeline.build(Job([tmp_path / "text.txt"], [tmp_path / "words.tsv"], Recipe(), tmp_path / "listed", "ja"))
    engine = Engine("ja", tmp_path / "listed")
    assert [engine.convert(keys)[0].text for keys in ("ほしまちすいせいです", "きんとうん")] == [
        "星街すいせいです",
        "筋斗雲",
    ]


def test_a_listed_word_needs_its_kana(tmp_path, build):
    build(TEXT.encode())
    (tmp_path / "words.tsv").write_text("筋斗雲\tきんとうん\n如意棒\n", "utf-8")
    with pytest.raises(WenziError, match=r"words\.tsv, line 2: .* reading in kana"):
        pipeline.build(Job([tmp_path / "text.txt"], [tmp_path / "words.tsv"], Recipe(), tmp_path / "listed", "ja"))


def test_adapting(tmp_path, build):
    base = build(TEXT.encode())
    (tmp_path / "own.txt").write_text("箸を渡る。\n" * 30, "utf-8")
    pipeline.adapt(Job([tmp_path / "own.txt"], [], Recipe(), tmp_path / "own", "ja"), base)
    assert [Engine("ja", each).convert("はしをわたる")[0].text for each in (base, tmp_path / "own")] == [
        "橋を渡る",
        "箸を渡る",
    ]


def test_any_encoding_gives_the_same_bytes(build):
    models = [
        build(TEXT.replace("\n", "\r\n").encode(name), name) for name in ("utf-8-sig", "cp932", "euc_jp", "utf-16")
    ]
    assert len({(folder / "manifest.json").read_bytes() for folder in models}) == 1


def test_text_of_another_language_is_refused(build):
    with pytest.raises(WenziError, match="no Japanese text"):
        build(b"only English, 123")
