import pytest

from wenzi.session.raw_words import learnable


@pytest.mark.parametrize(
    ("text", "context", "learned"),
    [
        *[(word, "我用", word) for word in ("vim", "kubernetes", "PostgreSql", "iPad", "NASA")],
        ("example.com", "发给li.lei7@", "li.lei7@example.com"),
        ("me@example.org", "", "me@example.org"),
    ],
)
def test_words_and_addresses_are_learned(text, context, learned):
    assert learnable(text, context) == learned


@pytest.mark.parametrize(
    ("text", "context"),
    [
        *[(text, "") for text in ("hunter2", "xkqzvbw", "qwerty", "Tr0ub4dor", "iloveyou", "aBcDeF", "p@ssword")],
        ("sunshine", "我的密码是"),
        ("sunshine", "123"),
        ("me@example.org", "Password: "),
    ],
)
def test_what_may_be_a_password_is_not(text, context):
    assert learnable(text, context) == ""
