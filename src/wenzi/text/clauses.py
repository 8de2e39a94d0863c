"""How text is cut into clauses. Training text and the text before the cursor are cut alike."""

import re
import unicodedata

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
NUMBER_PATTERN = r"[0-9]+(?:[.:][0-9]+)*%?"
ADDRESS_PATTERN = re.compile(
    r"(?:(?:https?|ftp)://|www\.)[!-~]*"
    r"|(?<![\w.+-])[\w.+-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]++)+"
    r"|(?<![\w.-])(?![\w-]{0,60}www\.)(?:[\w-]{1,63}+\.){1,8}(?:com|org|net|edu|gov|cn|io|dev|info)\b(?:\.cn)?(?:/[!-~]*)?",
    re.ASCII,
)

# Every number is one word to the language model, and so is every stretch of Latin letters.
NUMBER, LATIN = "<number>", "<latin>"
EXPRESSION = "<expression>"  # This class holds what is typed as a whole and is no word, such as a line of a poem.
BREAK = "</s>"
STAND_INS = {"0": NUMBER, "a": LATIN}

_VARIANT_FORMS = re.compile("[\u2e80-\u2fdf\uf900-\ufaff％．０-９Ａ-Ｚａ-ｚ]+")  # radicals, duplicates and full width
_LATIN = re.compile(r" ?[A-Za-z](?:[ .'/_+-]?[A-Za-z0-9])* ?")
_NUMBER = re.compile(f" ?{NUMBER_PATTERN} ?")


def cut_clauses(text: str, letters: str = HAN) -> str:
    """Keep the character class `letters`. Write numbers as 0 and Latin words as a, and all else as a newline."""
    text = _VARIANT_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return re.sub(f"[^{letters}0a]+", "\n", _NUMBER.sub("0", _LATIN.sub("a", text)))
