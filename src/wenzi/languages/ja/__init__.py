"""Japanese. Kana are composed, converted as a whole, and then corrected a phrase at a time."""

from pathlib import Path

from wenzi.channels.kana.channel import KanaChannel, usual_styles
from wenzi.channels.kana.romaji import morae
from wenzi.channels.typing.styles import Styles
from wenzi.languages.ja.reconversion import words_of
from wenzi.languages.ja.session import JapaneseSession
from wenzi.languages.ja.sources import EXTRA_SOURCES, FIRST_SOURCES
from wenzi.languages.ja.vetting import is_misread, made_up_among
from wenzi.lexicon.dictionary import Dictionary
from wenzi.pipeline.language import Desktop, Language, NeuralModel
from wenzi.pipeline.rescoring import Depth
from wenzi.search.viterbi import Beam
from wenzi.text.clauses import HAN
from wenzi.user.history import Weights
from wenzi.user.settings import Settings
from wenzi.user.weighing import Learning


def _make_channel(dictionary: Dictionary, settings: Settings) -> KanaChannel:
    return KanaChannel(dictionary.sounds, dictionary.frequencies, _styles_of(settings))


def _styles_of(settings: Settings) -> Styles:
    return Styles.of(settings.romaji, usual_styles()) if settings.romaji else usual_styles()


def _sounds_of(text: str, dictionary: Dictionary) -> list[list[str]]:
    return [[mora] for mora in morae("".join(kana for _, kana in words_of(text, dictionary)))]


LANGUAGE = Language(
    code="ja",
    name="Japanese",
    make_channel=_make_channel,
    make_session=JapaneseSession,
    sounds_of=_sounds_of,
    beam=Beam(16, 3.5),
    letters=f"{HAN}々〆ぁ-ゖァ-ー、「」（）",
    unknown_character="<other>",
    contenders=Depth(n=8, margin=1.5),
    learning=Learning(Weights(word=0.23, character=0.13, pair=0.24, triple=0.35), picked_floor=5e-6),
    neural_model=NeuralModel("google-bert/bert-base-multilingual-cased", weight=0.35, first_pass_weight=0.66),
    desktop=Desktop("wenzi-japanese", "Wenzi Japanese", "あ", "ja"),
    sensitive_words=Path(__file__).with_name("sensitive.txt"),
    sound_separator="",
    has_kana=True,
    first_sources=FIRST_SOURCES,
    extra_sources=EXTRA_SOURCES,
    settings_checks=[_styles_of],
    is_misread=is_misread,
    made_up_among=made_up_among,
)
