"""All that the rest of Wenzi needs to know about a language. Each is made in its own folder of `wenzi.languages`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from wenzi.channels.typing.channel import TypingChannel
from wenzi.lexicon.dictionary import Dictionary
from wenzi.pipeline.extras import ExtraSource
from wenzi.pipeline.nbest import Path as LatticePath
from wenzi.pipeline.rescoring import Depth
from wenzi.search.viterbi import Beam
from wenzi.text.script import Script
from wenzi.user.settings import Settings
from wenzi.user.weighing import Learning


class NeuralModel(NamedTuple):
    """The weights are beside a weight of 1 for the channel."""

    name: str  # This is its name on Hugging Face.
    weight: float
    first_pass_weight: float  # The language scores of the decoder keep this weight.


class Desktop(NamedTuple):
    """How the language's input method is listed."""

    name: str
    title: str
    symbol: str
    locale: str
    punctuation_label: str = ""  # With none, its menu has no switch for punctuation.


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    make_channel: Callable[[Dictionary, Settings], TypingChannel]
    make_session: Callable[..., Any]  # It takes a pipeline and any background rescorer, and holds the rules of typing.
    # This gives the sounds of a text. Each comes as its alternatives.
    sounds_of: Callable[[str, Dictionary], list[list[str]]]
    beam: Beam
    letters: str  # Words are made of these, written as the inside of a character class.
    unknown_character: str  # This word of the language model stands for any character that the lexicon lacks.
    contenders: Depth  # These are the paths that the word vectors and the history may put first.
    learning: Learning
    neural_model: NeuralModel
    desktop: Desktop
    sensitive_words: Path  # This file lists the words that are not volunteered.
    tone_count: int = 0
    sound_separator: str = " "  # This stands between the sounds of a reading that is shown.
    has_kana: bool = False
    has_simplified_lexicon: bool = False  # If so, traditional text is simplified before its words are looked up.
    traditional_tag: str = ""  # This names its text in traditional characters, if the code alone does not.
    function_words: Sequence[str] = ()  # With none, the lexicon's phrase roles tell them from headwords.
    layouts: Sequence[str] = ()  # With none, there is only one way to type it.
    scripts: Sequence[str] = ()  # With none, there is only one way to write it.
    only_script: str = ""  # If that is traditional Chinese, this names it.
    first_sources: Sequence[ExtraSource] = ()  # These may take the first place, and are always asked.
    extra_sources: Sequence[ExtraSource] = ()  # These never do, and the setting `extras` turns them off.
    is_misread: Callable[[LatticePath], bool] | None = None  # Such a path is dropped.
    # These paths go last, after any extras.
    made_up_among: Callable[[Sequence[LatticePath]], list[LatticePath]] | None = None
    settings_checks: Sequence[Callable[[Settings], object]] = ()  # Each raises an error for a value that it cannot use.

    def script(self, settings: Settings, has_traditional_lexicon: bool) -> Script:
        if self.scripts:
            return Script(settings.script, has_traditional_lexicon)
        return Script(self.only_script, has_lexicon=True)
