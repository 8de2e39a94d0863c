"""Japanese. Kana are composed, converted as a whole, and then corrected a phrase at a time."""

from pathlib import Path

from wenzi.channels.kana.channel import KanaChannel
from wenzi.languages.ja.session import JapaneseSession
from wenzi.lexicon.dictionary import Dictionary
from wenzi.pipeline.language import Desktop, Language, NeuralModel
from wenzi.search.viterbi import Beam
from wenzi.text.clauses import HAN
from wenzi.user.history import Weights
from wenzi.user.settings import Settings


def _make_channel(dictionary: Dictionary, settings: Settings) -> KanaChannel:
    return KanaChannel(dictionary.sounds, dictionary.frequencies)


LANGUAGE = Language(
    code="ja",
    name="Japanese",
    make_channel=_make_channel,
    make_session=JapaneseSession,
    beam=Beam(16, 3.5),
    letters=f"{HAN}々〆ぁ-ゖァ-ー、「」（）",
    unknown_character="<other>",
    history_weights=Weights(word=0.45, character=0.0, pair=0.25, triple=0.4),
    neural_model=NeuralModel("google-bert/bert-base-multilingual-cased", weight=0.35, first_pass_weight=0.66),
    desktop=Desktop("wenzi-japanese", "Wenzi Japanese", "あ", "ja"),
    sensitive_words=Path(__file__).with_name("sensitive.txt"),
    sound_separator="",
    has_kana=True,
)
