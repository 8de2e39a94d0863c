"""What the rest of Wenzi counts on in every language. A new language needs only an example here."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

import wenzi
from wenzi.core.limits import LANGUAGES, LAYOUTS, SCRIPTS
from wenzi.languages import all_languages, get_language
from wenzi.text.script import is_traditional

# Each has keys, their word and its reading.
EXAMPLES = {"zh": ("xuexi", "学习", "xue xi"), "ja": ("gakkou", "学校", "がっこう"), "yue": ("mgoi", "唔該", "m goi")}
PAGE = Path(wenzi.__file__).parent / "frontends/web/static/index.html"


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_conforms(code, user_dir):
    language = get_language(code)
    keys, word, reading = EXAMPLES[code]
    assert language.code == code
    assert set(language.layouts) <= set(LAYOUTS)
    assert set(language.scripts) <= set(SCRIPTS)

    # It can be told from the others, typed in the page, and built.
    others = [other for other in all_languages() if other is not language]
    assert language.name not in [other.name for other in others]
    for field in ("name", "title", "symbol"):
        assert getattr(language.desktop, field) not in ["", *(getattr(other.desktop, field) for other in others)]
    assert f'<label lang="{code}" data-hint=' in PAGE.read_text(encoding="utf-8")
    assert find_spec(f"wenzi.build.{code}.steps")

    # It describes its bundled model.
    engine = wenzi.Engine(code)
    vocabulary = set(engine.pipeline.model.language_model.vocabulary.words)
    sounds = engine.pipeline.stock.readings(word)[0].split()
    assert language.unknown_character in vocabulary
    assert language.sound_separator.join(sounds) == reading
    assert re.fullmatch(f"[{language.letters}]+", word)
    assert language.has_kana == bool(re.fullmatch(f"[{language.letters}]", "の"))
    if language.has_simplified_lexicon:
        assert not is_traditional(word)

    # A fault in the shared settings is reported with its place, even if only another language reads that setting.
    user_dir.mkdir()
    (user_dir / "settings.toml").write_text("fuzzy = ['n/m']")
    with pytest.raises(wenzi.WenziError, match=r"settings\.toml: fuzzy cannot hold 'n/m'"):
        wenzi.Engine(code, user_dir=user_dir)

    # Its channel and its session turn keys into the word.
    assert engine.convert(keys)[0].text == word
    session = engine.session()
    assert "".join(session.press(key).commit for key in [*keys, " ", "Return"]) == word
