"""A model's folder: array files, and a manifest that gives the language and lists those parts with their checksums.

A reader asks for the parts that it knows and passes over any others, so a new kind of part needs no new version.
"""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.storage import arrayfile
from wenzi.text.outputs import FileKind, check_output_folder, replacing_files

MANIFEST = "manifest.json"
VERSION = 3  # Versions 1 and 2 have the same layout, and allowed only certain parts.
_MANIFEST_KIND = FileKind("Wenzi manifest", re.compile(rb'(?s)(?=.*"wenzi"\s*:\s*\d)(?=.*"checksums")').match)
_CURE = "name a folder from `wenzi build`"


class Part(NamedTuple):
    file: str
    format: arrayfile.Format


class Manifest(NamedTuple):
    lang: str
    checksums: dict[str, int]  # The keys are the names of the parts' files.


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["wenzi"] not in range(1, VERSION + 1):
            raise WenziError(f"{folder}: format {manifest['wenzi']} is from a later Wenzi; upgrade to open it")
        return Manifest(manifest["lang"], {**manifest.get("checksums", {})})
    except (FileNotFoundError, NotADirectoryError):
        raise WenziError(f"{folder}: not a model, as it lacks {MANIFEST}; {_CURE}") from None
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
        raise WenziError(f"{folder / MANIFEST}: damaged, or not Wenzi's; {_CURE}") from None


def read_part(folder: Path, manifest: Manifest, part: Part) -> arrayfile.Contents:
    try:
        contents = arrayfile.read(folder / part.file, part.format)
    except FileNotFoundError:
        raise WenziError(f"{folder}: not a model, as it lacks {part.file}; {_CURE}") from None
    if contents.checksum != manifest.checksums.get(part.file):
        raise WenziError(f"{folder}: its files come from different builds; copy or build the whole folder again")
    return contents


def check_output(folder: Path, parts: Iterable[Part], inputs: Iterable[Path | None]) -> None:
    """Refuse a folder in which `write` would fail, or would destroy anything but a model."""
    kinds = {part.file: part.format.file_kind for part in parts}
    check_output_folder(folder, {MANIFEST: _MANIFEST_KIND, **kinds}, inputs)


def write(folder: Path, lang: str, parts: Mapping[Part, Mapping[str, Array]]) -> None:
    """Any model in the folder is replaced whole, as its parts hold what was learned from another text."""
    try:
        old_files = set(read_manifest(folder).checksums)
    except WenziError:
        old_files = set()
    with replacing_files(folder) as draft:
        checksums = {part.file: arrayfile.write(draft / part.file, part.format, parts[part]) for part in parts}
        manifest = {"wenzi": VERSION, "lang": lang, "checksums": checksums}
        (draft / MANIFEST).write_bytes(json.dumps(manifest, indent=2).encode() + b"\n")
    for path in folder.iterdir():
        if path.name in old_files and path.name not in checksums:
            path.unlink()
