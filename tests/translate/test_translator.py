import json
import re

import pytest
from helpers import press, texts
from helpers import wenzi as run
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wenzi.lm import Model
from wenzi.lm.stored import Stored
from wenzi.text import glossary
from wenzi.text.sorted_table import SortedTable
from wenzi.translate import Translator, english
from wenzi.translate.senses import choose_senses
from wenzi.translate.sentences import parts


@pytest.fixture(scope="module")
def translator():
    return Translator()


def test_words():
    text = 'Mr. O’Neil can’t pay -1,200.50; "See www.a.com/b." Bill dont li\xadke CA or a.py at 7:30 in 1990, does he?'
    words = "mr. O'Neil can not pay 0 ; “ see www.a.com/b . ” bill do not like CA or a.py at 0:00 in 0000 , does he ？"
    assert english.normalised(english.tokenise(text), ()) == words.split()
    assert english.normalised(english.tokenise("BILL SAW ME"), {"Bill"}) == ["Bill", "saw", "me"]


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        ("seventeen", "十七"),
        ("Forty-two", "四十二"),
        ("a hundred and five", "一百零五"),
        ("two million three hundred thousand and six", "两百三十万零六"),
        *((each, each) for each in ("2.5kg", ".5", "555-1234", "10²", "sixth", "tension")),
    ],
)
def test_a_number_is_one_token(text, copy):
    assert list(map(english.copy_of, english.tokenise(text))) == [copy]


@pytest.mark.parametrize("opening", ["You must not", "You may not", "Tom doesn't", "I won't", "We never", "Nobody can"])
def test_a_negation_is_kept(translator, opening):
    for rest in ("smoke here", "be late", "drink this water", "open the door", "tell her", "go there alone"):
        assert re.search("[不没别无禁]", translator.translate(f"{opening} {rest}."))


def test_sentences_and_long_ones_are_parted():
    words = ["hi", ".", "”", "so", "?", "!", *["a"] * 20, ",", *["b"] * 20, "and", *["c"] * 45]
    assert [part.stop for part in parts(words)] == [3, 6, 27, 47, 77, 93]


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("My sister works in Shanghai.", "我.*在上海工作。"),
        ("Where is your father?", "你.*在哪.*？"),
        ("Do you like green tea?", "你喜欢.*绿茶吗？"),
        ("do you like green tea", "你喜欢.*绿茶吗"),
        ("We went to the library yesterday.", "我们昨天去.*图书馆.*。"),
        ("What did the teacher say?", "老师说.*什么？"),
        ("Zorblat bought 37 apples.", "Zorblat买了37.*苹果。"),
        ("I'm hungry. Let's go home!", "我.*饿.*。.*回家.*！"),
        ("Have you ever been to China?", "你.*去过中国吗？"),
        ("She was born in 1987.", "她.*1987年.*。"),
        ("The answer is 42.", "答案是42。"),
        ("It is -5 degrees outside.", "[^年]*-5度.*。"),
        ("I waited for seventeen minutes.", "我等了十七分钟。"),
        ('I like the word "apple".', "我喜欢.*“苹果”.*。"),
        ("I gave Zed a book.", "我给.*Zed.*书。"),
        ("Tom Smith likes Mary Brown.", "汤姆史密斯喜欢.*布朗。"),
        ("I met Alice Green yesterday.", ".*爱丽丝格林。"),
        ("Mr Smith is a doctor.", "史密斯先生是.*医生。"),
    ],
)
def test_everyday_sentences_come_in_chinese_order(translator, line, order):
    assert re.fullmatch(order, translator.translate(line))


def test_unknown_words_pass_through(translator):
    assert list(map(translator.translate, ["", " ", "Qux Zorb", "文字 ☃"])) == ["", "", "Qux Zorb", "文字☃"]
    assert "São Paulo" in translator.translate("José lives in São Paulo.")
    assert "me@example.org" in translator.translate("Write to me@example.org.")
    assert Translator(script="traditional").translate("hair") == "頭髮"


ODD = [
    *["the", "X", "of", "is", "not", "can't", "5", ".", "?", ",", '"', "-", "<s>", "</s>", "Tom"],
    "Smith",
    "\udc80",
    "\0",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(ODD) | st.text(max_size=3), max_size=70))
@example(["<", "0\x1b", "0\x1b"])  # rivals with the same score
def test_every_input_gets_an_output(translator, words):
    found = translator.rank(" ".join(words), 3)
    assert 1 <= len(found) == len(set(texts(found))) and "\n" not in found[0].text


def test_the_generation_score_is_that_of_the_language_models(translator):
    model, general, numbers = translator.model, translator.general, translator.judges.numbers
    own, found = (
        Model(Stored(model.vocabulary, model.trie)),
        translator.rank("She said that he will come to my house tomorrow.", 20),
    )
    assert len(found) == 20 and [sum(each.scores) for each in found] == sorted(
        (sum(e.scores) for e in found), reverse=True
    )
    for _, scores, [(source, target)] in found:
        mapped = " ".join(general.vocabulary.words[numbers[model.vocabulary.numbers[word]]] for word in target.words)
        clauses = [Model(general).score(part) for part in mapped.split("</s>")]
        assert scores.generation == pytest.approx(
            model.weights @ [own.score(" ".join(target.words)), sum(clauses)], abs=1e-3
        )
        assert " ".join(source.words) == "She said that he will come to my house tomorrow ."


def test_the_other_words_choose_a_sense(translator):
    assert [dict(choose_senses(translator, line))["play"][0] for line in ("play violin", "play tennis")] == [
        "演奏",
        "打",
    ]


def test_every_line_of_the_glossary_is_found():
    lines = SortedTable(glossary.GLOSSARY, "translate").starting_with("")
    assert all(glossary.translations(key) == own for key, *own in [*lines[::50], lines[-1]])
    assert not any(map(glossary.translations, ["", "zzzzzz", "computerr", "\udc80"]))


@pytest.mark.parametrize(
    ("keys", "meaning"),
    [("computer", "电脑"), ("thankyou", "谢谢"), ("goodmorning", "早"), ("Library", "图书馆"), ("november", "十一月")],
)
def test_typed_english_offers_its_chinese(engine, keys, meaning):
    assert any(meaning in text for text in texts(press(engine.session(), keys).candidates)[1:])


def test_pinyin_is_not_taken_for_english(engine):
    assert glossary.translations("dance") and not {*glossary.translations("dance")} & {
        *texts(press(engine.session(), "dance").candidates)
    }


def test_the_command():
    assert run("translate", stdin=b"\xef\xbb\xbfI like cats.\r\n\r\nQux").stdout == "我喜欢猫。\n\nQux\n"
    [first, _] = json.loads(run("translate", "I like cats.", "-n", 2, "--json").stdout)["candidates"]
    assert list(first["scores"]) == ["analysis", "transfer", "generation"] and "cats" in first["trees"][0][0]
