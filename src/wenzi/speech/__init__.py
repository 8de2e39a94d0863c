"""The phonetic typewriter: Mandarin syllables with acoustic scores, to text."""

from wenzi.channels.speech.heard import Heard
from wenzi.speech.training import train
from wenzi.speech.typewriter import Transcript, Typewriter, Weights

__all__ = ["Heard", "Transcript", "Typewriter", "Weights", "train"]
