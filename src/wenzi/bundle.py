"""A conversion model: a folder of a language model, a lexicon, any vectors, and a manifest that ties them together."""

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
from wenzi.lm.vectors.model import FORMAT as VECTORS_FORMAT
from wenzi.lm.vectors.model import Vectors
from wenzi.text.files import replacing

VERSIONS = (1, 2)  # the second has vectors
MANIFEST, LANGUAGE_MODEL, LEXICON, VECTORS = "manifest.json", "lm.bin", "lexicon.bin", "vectors.bin"
BUNDLED = Path(__file__).parent / "models"


class Bundle(NamedTuple):
    language_model: stored.Stored
    table: dict[str, Array]  # the lexicon as it is stored
    vectors: Vectors = Vectors.none()


def save(folder: Path, lang: str, model: Bundle) -> list[Path]:
    """Returns the files, the manifest last."""
    checksums = {
        LANGUAGE_MODEL: model.language_model.save(folder / LANGUAGE_MODEL),
        LEXICON: arrayfile.write(folder / LEXICON, FORMAT, model.table),
    }
    if len(model.vectors.words):
        checksums[VECTORS] = arrayfile.write(folder / VECTORS, VECTORS_FORMAT, model.vectors.arrays())
    manifest = {"wenzi": VERSIONS[VECTORS in checksums], "lang": lang, "checksums": checksums}
    with replacing(folder / MANIFEST) as file:
        file.write(json.dumps(manifest, indent=2).encode() + b"\n")
    return [folder / name for name in (*checksums, MANIFEST)]


def open_model(folder: Path | None, lang: str) -> tuple[stored.Stored, Lexicon, Vectors]:
    """That in a folder, or else the bundled one. The lexicon's file is not kept in memory."""
    loaded = load(folder or BUNDLED / lang, lang)
    return loaded.language_model, Lexicon.of(loaded.table), loaded.vectors


def load(folder: Path, lang: str) -> Bundle:
    with _manifest(folder) as manifest:
        if manifest["lang"] != lang:
            raise WenziError(f"{folder}: a model for {manifest['lang']}, not for {lang}")
        formats = {LANGUAGE_MODEL: stored.FORMAT, LEXICON: FORMAT}
        formats |= {VECTORS: VECTORS_FORMAT} if manifest["wenzi"] > 1 else {}
        files = {name: arrayfile.read(folder / name, form) for name, form in formats.items()}
        if manifest["checksums"] != {name: file.checksum for name, file in files.items()}:
            raise WenziError(f"{folder}: its files come from different builds; copy or build the whole folder again")
    vectors = Vectors.of(files[VECTORS].arrays) if VECTORS in files else Vectors.none()
    return Bundle(stored.Stored.of(files[LANGUAGE_MODEL]), files[LEXICON].arrays, vectors)


def language_of(folder: Path) -> str:
    with _manifest(folder) as manifest:
        return check_language(manifest["lang"])


@contextmanager
def _manifest(folder: Path) -> Iterator[Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if (version := manifest["wenzi"]) not in VERSIONS:
            raise WenziError(f"{folder}: format {version} is from a later Wenzi; upgrade to open it")
        yield manifest
    except (FileNotFoundError, NotADirectoryError) as error:
        missing = Path(error.filename).name
        raise WenziError(f"{folder}: not a model, as it lacks {missing}; name a folder from `wenzi build`") from None
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
        raise WenziError(f"{folder / MANIFEST}: damaged, or not Wenzi's; name a folder from `wenzi build`") from None
