"""A conversion model: a folder of a language model, a lexicon, any vectors and reranker, and a manifest of them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import check_language
from wenzi.lexicon.table import FORMAT, Lexicon
from wenzi.lm import stored
from wenzi.lm.vectors.model import FORMAT as VECTORS_FORMAT
from wenzi.lm.vectors.model import Vectors
from wenzi.storage import arrayfile
from wenzi.text.outputs import FileKind, check_output_folder, replacing_files

VERSIONS = (1, 2, 3)  # the second has vectors, and the third a reranker
MANIFEST, LANGUAGE_MODEL, LEXICON = "manifest.json", "lm.bin", "lexicon.bin"
VECTORS, RERANKER = "vectors.bin", "reranker.bin"
BUNDLED = Path(__file__).parent
_REQUIRED = {LANGUAGE_MODEL: stored.FORMAT, LEXICON: FORMAT}
_OPTIONAL = {VECTORS: VECTORS_FORMAT, RERANKER: arrayfile.Format("reranker", 1)}
_MANIFEST_KIND = FileKind("Wenzi manifest", re.compile(rb'(?s)(?=.*"wenzi"\s*:\s*\d)(?=.*"checksums")').match)


class Bundle(NamedTuple):
    language_model: stored.Stored
    table: dict[str, Array]  # the lexicon as it is stored
    vectors: Vectors = Vectors.none()
    reranker: Mapping[str, Array] = {}  # likewise


class Opened(NamedTuple):
    language_model: stored.Stored
    lexicon: Lexicon
    vectors: Vectors
    reranker: Mapping[str, Array]


def check_output(folder: Path, inputs: Iterable[Path | None], base: Path | None = None) -> None:
    """Refuse a folder in which `save` would fail, or would destroy anything but a model other than `base`."""
    if base and base.resolve() == folder.resolve():
        raise WenziError(f"{folder}: is the model that this starts from; name another folder")
    kinds = {name: form.file_kind for name, form in (_REQUIRED | _OPTIONAL).items()}
    check_output_folder(folder, {MANIFEST: _MANIFEST_KIND, **kinds}, inputs)


def save(folder: Path, lang: str, model: Bundle) -> None:
    """Any model in the folder is replaced whole, as its parts hold what was learned from another text."""
    optional = {VECTORS: model.vectors.arrays() if len(model.vectors.words) else {}, RERANKER: model.reranker}
    with replacing_files(folder) as draft:
        checksums = {
            LANGUAGE_MODEL: model.language_model.save(draft / LANGUAGE_MODEL),
            LEXICON: arrayfile.write(draft / LEXICON, FORMAT, model.table),
        }
        for name, arrays in optional.items():
            if arrays:
                checksums[name] = arrayfile.write(draft / name, _OPTIONAL[name], arrays)
        version = VERSIONS[2 if RERANKER in checksums else VECTORS in checksums]
        manifest = {"wenzi": version, "lang": lang, "checksums": checksums}
        (draft / MANIFEST).write_bytes(json.dumps(manifest, indent=2).encode() + b"\n")
    for name in _OPTIONAL.keys() - checksums:
        (folder / name).unlink(missing_ok=True)


def open_model(model: Path | Bundle | None, lang: str) -> Opened:
    """By default, the bundled one. The lexicon's file is not kept in memory."""
    loaded = model if isinstance(model, Bundle) else load(model or BUNDLED / lang, lang)
    return Opened(loaded.language_model, Lexicon.of(loaded.table), loaded.vectors, loaded.reranker)


def load(folder: Path, lang: str) -> Bundle:
    with _manifest(folder) as manifest:
        if manifest["lang"] != lang:
            raise WenziError(f"{folder}: a model for {manifest['lang']}, not for {lang}")
        formats = _REQUIRED | {name: form for name, form in _OPTIONAL.items() if name in manifest["checksums"]}
        files = {name: arrayfile.read(folder / name, form) for name, form in formats.items()}
        if manifest["checksums"] != {name: file.checksum for name, file in files.items()}:
            raise WenziError(f"{folder}: its files come from different builds; copy or build the whole folder again")
    vectors = Vectors.of(files[VECTORS].arrays) if VECTORS in files else Vectors.none()
    reranker = files[RERANKER].arrays if RERANKER in files else {}
    return Bundle(stored.Stored.of(files[LANGUAGE_MODEL]), files[LEXICON].arrays, vectors, reranker)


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
