import random

import pytest
from helpers import wenzi

from wenzi import Engine, WenziError
from wenzi.build import pipeline
from wenzi.build.job import UNFINISHED, Job
from wenzi.build.progress import quietly
from wenzi.build.recipe import Recipe
from wenzi.build.zh import steps
from wenzi.build.zh.clean import Cleaner


def first(folder, keys):
    return Engine(model=folder).convert(keys)[0].text


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def build(files, word_lists, recipe, folder, track=quietly, lang="zh"):
    return pipeline.build(Job(files, word_lists, recipe, folder, lang, track))


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding)
    return path


def test_a_folder_of_ones_own_text_makes_a_model(tmp_path):
    write(tmp_path / "text/a.txt", "请议员坐下。\r\n议员同意了。\r\n" * 5, "gb18030")
    write(tmp_path / "text/b.md", "# 會議記錄\n\n這位議員說，岚砚湖的水很清。\n" * 5, "utf-16")
    words = write(tmp_path / "words.tsv", "𠮷岫\tji xiu\t50\n菘岫\tsong xiu\t50\n")
    done = wenzi("build", "--lang", "zh", tmp_path / "text", "--words", words, "-o", tmp_path / "model")
    assert (done.returncode, done.stdout) == (0, "")
    assert sorted(contents(tmp_path / "model")) == ["lexicon.bin", "lm.bin", "manifest.json"]
    keys = ["zheweiyiyuan", "lanyanhu", "songxiu", "jixiu", "chimeiwangliang"]
    assert wenzi("convert", "--model", tmp_path / "model", *keys).stdout.split() == [
        "这位议员",
        "岚砚湖",
        "菘岫",
        "𠮷岫",
        "魑魅魍魉",
    ]


def test_the_bundled_model_adapts_to_documents(tmp_path):
    text = write(tmp_path / "minutes.txt", "请议员坐下。\n岚砚湖的水很清。\n" * 3)
    assert wenzi("build", "--adapt", text, "-o", tmp_path / "model").returncode == 0
    converted = wenzi("convert", "--model", tmp_path / "model", "qingyiyuanzuoxia", "lanyanhu", "jintiantianqizhenhao")
    assert converted.stdout.split() == ["请议员坐下", "岚砚湖", "今天天气真好"]


def test_weights_choose_between_sources(tmp_path, small_dictionaries):
    files = [write(tmp_path / "law.txt", "他的权利\n" * 20), write(tmp_path / "state.txt", "他的权力\n" * 20)]
    for pattern, text in [("law*", "他的权利"), ("state*", "他的权力")]:
        build(files, [], Recipe(weights={pattern: 9}), tmp_path / text)
        assert first(tmp_path / text, "tadequanli") == text


@pytest.mark.parametrize("order", [1, 2, 4])
def test_other_orders(tmp_path, small_dictionaries, order):
    build([write(tmp_path / "a.txt", "这位议员\n" * 9)], [], Recipe(order=order), tmp_path / "model")
    assert Engine(model=tmp_path / "model").convert("yiyuan", context="这位")[0].text == "议员"


def test_an_interrupted_build_carries_on_to_the_same_bytes(tmp_path, small_dictionaries, monkeypatch):
    files = [write(tmp_path / "a.txt", "今天下雨，我们在家看书。")]
    build(files, [], Recipe(), tmp_path / "whole")

    def interrupt(items, description):
        if description == "Counting":
            raise KeyboardInterrupt
        return items

    with pytest.raises(KeyboardInterrupt):
        build(files, [], Recipe(), tmp_path / "resumed", interrupt)
    assert [path.name for path in (tmp_path / "resumed").iterdir()] == [UNFINISHED]
    with monkeypatch.context() as patch:
        patch.delattr(Cleaner, "clean")
        patch.delattr(steps, "choose_words")
        build(files, [], Recipe(), tmp_path / "resumed")
    assert contents(tmp_path / "resumed") == contents(tmp_path / "whole")

    with pytest.raises(KeyboardInterrupt):
        build(files, [], Recipe(), tmp_path / "edited", interrupt)
    write(files[0], "这位议员\n" * 9)
    build(files, [], Recipe(), tmp_path / "edited")
    assert first(tmp_path / "edited", "yiyuan") == "议员"


def test_the_model_fills_its_size_and_no_more(tmp_path, small_dictionaries):
    generator = random.Random(0)
    lines = ("".join(generator.choices([chr(0x4E00 + i) for i in range(900)], k=12)) for _ in range(40_000))
    build([write(tmp_path / "a.txt", "\n".join(lines))], [], Recipe(megabytes=1.5), tmp_path / "model")
    assert 1.3e6 < sum(map(len, contents(tmp_path / "model").values())) <= 1.5e6


def test_impossible_builds_say_why(tmp_path, small_dictionaries):
    with pytest.raises(WenziError, match="no Chinese text"):
        build([write(tmp_path / "a.txt", "only English, 123")], [], Recipe(), tmp_path / "model")
    with pytest.raises(WenziError, match="raise `megabytes`"):
        build([write(tmp_path / "a.txt", "你好")], [], Recipe(megabytes=0.1), tmp_path / "model")
