"""Limits and choices, kept apart so that front ends can name them without loading the rest."""

import operator
from collections.abc import Collection

from wenzi.core.errors import WenziError

LANGUAGES = ("zh", "ja", "yue")
MAX_KEYS = 100_000
MAX_CANDIDATES = 1000
MAX_COMPOSITION = 1000  # keys in a session that are not yet picked for
MAX_USER_WORDS = 1_000_000
MAX_WORD_LENGTH = 64
MAX_TYPED = 300_000  # characters in a text that a simulated typist types
MAX_STROKES = 100  # in a drawn character
MAX_POINTS = 20_000  # likewise
MAX_ROW = 100  # drawn characters that are read together
MAX_ARCS = 200_000  # in a lattice of syllables
MAX_FRAMES = 5000  # of posteriors
LAYOUTS = ("pinyin", "xiaohe", "ziranma", "microsoft", "sogou", "zhuyin", "hsu", "eten")
SCRIPTS = ("simplified", "traditional", "taiwan", "hong-kong")
WORD_LISTS = ("tsv", "csv", "rime", "fcitx5", "mozc")
MAX_ORDER = 16
MAX_TAGS = 2000
MAX_CLUSTERS = 1024
MAX_WINDOW = 50
MAX_TRAININGS = 2000  # in one estimate
MAX_PARSED = 100  # words in a sentence
MAX_SYMBOLS = 30_000  # of a grammar
PARSE_SCORES = ("all", "grammar", "basic", "run-time", "semantic")
ESTIMATES = ("rotation", "holdout", "leave-one-out", "resubstitution")
TRAINERS = ("maxent-l2", "maxent-l1", "perceptron", "boosting", "blasso", "margin")
RERANKING_MODELS = (
    *("3-gram", "4-gram", "5-gram", "6-gram", "pruned", "predictive", "predictive-pruned", "conditional", "combined"),
    *("htm", "phtm", "c-phtm", "dlm-1", "dlm-2", "atr-1", "atr-1-mixed", "atr-2", "characters", "cache"),
)
CLUSTERINGS = ("brown", "predictive", "conditional", "k-means")
SMOOTHERS = (
    "maximum-likelihood",
    "add-one",
    "add-delta",
    "floor",
    "good-turing",
    "katz",
    "linear",
    "deleted",
    "absolute",
    "modified-absolute",
    "kneser-ney",
    "modified-kneser-ney",
    "stupid",
)


def check_choice(name: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise WenziError(f"no such {name}: {value!r}; choose from {', '.join(choices)}")
    return value


def check_language(lang: str) -> str:
    return check_choice("language", lang, LANGUAGES)


def check_count(n: int) -> int:
    if not 1 <= operator.index(n) <= MAX_CANDIDATES:
        raise WenziError(f"cannot give {n:,} candidates; ask for 1 to {MAX_CANDIDATES:,}")
    return int(n)


def check_keys(keys: str) -> str:
    if len(keys) > MAX_KEYS:
        raise WenziError(f"{len(keys):,} keys in one line are past the limit of {MAX_KEYS:,}; split the line")
    return keys
