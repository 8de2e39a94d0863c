"""Part-of-speech tagging."""

from wenzi.analysis.tagging.files import Sentence, read_dictionary, read_tagged
from wenzi.analysis.tagging.heads import headwords
from wenzi.analysis.tagging.supervised import learn, train
from wenzi.analysis.tagging.tagger import Tagger
from wenzi.analysis.tagging.unsupervised import induce

__all__ = ["Sentence", "Tagger", "headwords", "induce", "learn", "read_dictionary", "read_tagged", "train"]
