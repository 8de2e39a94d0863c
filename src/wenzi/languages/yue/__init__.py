"""Cantonese, typed in Jyutping and written as in Hong Kong. It is picked from as Mandarin is."""

from dataclasses import replace

from wenzi.languages import zh
from wenzi.languages.yue.channel import JyutpingChannel, styles_of
from wenzi.languages.zh.punctuation import HONG_KONG
from wenzi.languages.zh.session import ChineseSession
from wenzi.lexicon.dictionary import Dictionary
from wenzi.pipeline.language import Desktop
from wenzi.user.settings import Settings


class CantoneseSession(ChineseSession):
    punctuation_style = HONG_KONG


def _make_channel(dictionary: Dictionary, settings: Settings) -> JyutpingChannel:
    return JyutpingChannel(dictionary.sounds, dictionary.frequencies, styles_of(settings))


LANGUAGE = replace(
    zh.LANGUAGE,
    code="yue",
    name="Cantonese",
    make_channel=_make_channel,
    make_session=CantoneseSession,
    learning=zh.LANGUAGE.learning._replace(reading_prefix="yue/"),
    desktop=Desktop("wenzi-jyutping", "Wenzi Jyutping", "粵", "zh_HK", punctuation_label="Chinese punctuation"),
    tone_count=6,
    has_simplified_lexicon=False,
    traditional_tag="",
    layouts=(),
    scripts=(),
    only_script="hong-kong",
    settings_checks=[styles_of],
)
