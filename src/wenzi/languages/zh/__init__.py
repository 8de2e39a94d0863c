"""Mandarin Chinese. Candidates are picked from the start of the keys, until none are left."""

from pathlib import Path

from wenzi.channels.pinyin.channel import PinyinChannel, ZhuyinChannel
from wenzi.channels.pinyin.layouts import Layout
from wenzi.core.limits import LAYOUTS, SCRIPTS
from wenzi.languages.zh.function_words import FUNCTION_WORDS
from wenzi.languages.zh.session import ChineseSession
from wenzi.languages.zh.sources import EXTRA_SOURCES, FIRST_SOURCES
from wenzi.languages.zh.styles import styles_of
from wenzi.languages.zh.zhuyin.session import ZhuyinSession
from wenzi.lexicon.dictionary import Dictionary
from wenzi.pipeline.language import Desktop, Language, NeuralModel
from wenzi.pipeline.pipeline import Pipeline
from wenzi.pipeline.rescoring import Depth
from wenzi.search.viterbi import Beam
from wenzi.session.hints import BackgroundRescorer
from wenzi.session.session import Session
from wenzi.text.clauses import HAN
from wenzi.user.history import Weights
from wenzi.user.settings import Settings
from wenzi.user.weighing import Learning


def _make_channel(dictionary: Dictionary, settings: Settings) -> PinyinChannel:
    layout = Layout(settings.layout)
    kind = ZhuyinChannel if layout.tones else PinyinChannel
    return kind(dictionary.sounds, dictionary.frequencies, layout, styles_of(settings))


def _make_session(pipeline: Pipeline, background: BackgroundRescorer | None) -> Session:
    kind = ZhuyinSession if isinstance(pipeline.channel, ZhuyinChannel) else ChineseSession
    return kind(pipeline, background)


def _sounds_of(text: str, dictionary: Dictionary) -> list[list[str]]:
    return list(map(dictionary.readings, text))


LANGUAGE = Language(
    code="zh",
    name="Chinese",
    make_channel=_make_channel,
    make_session=_make_session,
    sounds_of=_sounds_of,
    beam=Beam(32, 3.5),
    letters=HAN,
    unknown_character="<character>",
    contenders=Depth(n=16, margin=2.0),
    learning=Learning(Weights(word=0.59, character=0.39, pair=0.62, triple=1.05), picked_floor=5e-5),
    neural_model=NeuralModel("google-bert/bert-base-chinese", weight=0.53, first_pass_weight=0.48),
    desktop=Desktop("wenzi-pinyin", "Wenzi Pinyin", "中", "zh_CN", punctuation_label="Chinese punctuation"),
    sensitive_words=Path(__file__).with_name("sensitive.txt"),
    tone_count=4,
    has_simplified_lexicon=True,
    traditional_tag="zh-hant",
    function_words=FUNCTION_WORDS,
    layouts=LAYOUTS,
    scripts=SCRIPTS,
    first_sources=FIRST_SOURCES,
    extra_sources=EXTRA_SOURCES,
    settings_checks=[styles_of],
)
