"""Limits and choices, kept apart so that front ends can name them without loading the rest."""

from wenzi.errors import WenziError

LANGUAGES = ("zh", "ja")
ENCODINGS = {"zh": ("gb18030", "big5"), "ja": ("cp932", "euc_jp")}  # that are tried, besides those of Unicode
MAX_KEYS = 100_000
MAX_CANDIDATES = 1000
MAX_COMPOSITION = 1000  # keys in a session that are not yet picked for
MAX_USER_WORDS = 1_000_000
MAX_WORD_LENGTH = 64
LAYOUTS = ("pinyin", "xiaohe", "ziranma", "microsoft", "sogou", "zhuyin")
SCRIPTS = ("simplified", "traditional", "taiwan", "hong-kong")
WORD_LISTS = ("tsv", "csv", "rime", "fcitx5", "mozc")
MAX_ORDER = 16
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


def check_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise WenziError(f"no such language: {lang!r}; choose from {', '.join(LANGUAGES)}")
    return lang


def check_keys(keys: str) -> str:
    if len(keys) > MAX_KEYS:
        raise WenziError(f"{len(keys):,} keys in one line are past the limit of {MAX_KEYS:,}; split the line")
    return keys
