"""A conversion model: a folder that holds a language model, a lexicon, and a manifest that ties them together."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from wenzi import arrayfile
from wenzi.compiled import Array
from wenzi.errors import WenziError
from wenzi.lexicon.table import FORMAT, Lexicon
from wenzi.limits import check_language
from wenzi.lm import stored
from wenzi.text.files import replacing

VERSION = 1
MANIFEST, LANGUAGE_MODEL, LEXICON = "manifest.json", "lm.bin", "lexicon.bin"
BUNDLED = Path(__file__).parent / "models"


class Bundle(NamedTuple):
    language_model: stored.Stored
    table: dict[str, Array]  # the lexicon as it is stored


def save(folder: Path, lang: str, language_model: stored.Stored, lexicon: dict[str, Array]) -> list[Path]:
    """Returns the files, the manifest last."""
    checksums = {
        LANGUAGE_MODEL: language_model.save(folder / LANGUAGE_MODEL),
        LEXICON: arrayfile.write(folder / LEXICON, FORMAT, lexicon),
    }
    with replacing(folder / MANIFEST) as file:
        file.write(json.dumps({"wenzi": VERSION, "lang": lang, "checksums": checksums}, indent=2).encode() + b"\n")
    return [folder / name for name in (*checksums, MANIFEST)]


def open_model(folder: Path | None, lang: str) -> tuple[stored.Stored, Lexicon]:
    """That in a folder, or else the bundled one. The lexicon's file is not kept in memory."""
    loaded = load(folder or BUNDLED / lang, lang)
    return loaded.language_model, Lexicon.of(loaded.table)


def load(folder: Path, lang: str) -> Bundle:
    with _manifest(folder) as manifest:
        if manifest["lang"] != lang:
            raise WenziError(f"{folder}: a model for {manifest['lang']}, not for {lang}")
        words = arrayfile.read(folder / LANGUAGE_MODEL, stored.FORMAT)
        readings = arrayfile.read(folder / LEXICON, FORMAT)
        if manifest["checksums"] != {LANGUAGE_MODEL: words.checksum, LEXICON: readings.checksum}:
            raise WenziError(f"{folder}: its files come from different builds; copy or build the whole folder again")
    return Bundle(stored.Stored.of(words), readings.arrays)


def language_of(folder: Path) -> str:
    with _manifest(folder) as manifest:
        return check_language(manifest["lang"])


@contextmanager
def _manifest(folder: Path) -> Iterator[Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if (version := manifest["wenzi"]) != VERSION:
            raise WenziError(f"{folder}: format {version} is from a later Wenzi; upgrade to open it")
        yield manifest
    except (FileNotFoundError, NotADirectoryError) as error:
        missing = Path(error.filename).name
        raise WenziError(f"{folder}: not a model, as it lacks {missing}; name a folder from `wenzi build`") from None
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
        raise WenziError(f"{folder / MANIFEST}: damaged, or not Wenzi's; name a folder from `wenzi build`") from None
