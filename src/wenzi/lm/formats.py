"""Model files of either format. A file is read by what it holds, and written by what it is called."""

import re
from collections.abc import Iterable
from pathlib import Path

from wenzi.core.errors import WenziError
from wenzi.lm import stored
from wenzi.lm.arpa.read import read_arpa
from wenzi.lm.arpa.write import arpa_blocks, listing_of
from wenzi.lm.ngrams import BackoffModel, Listing
from wenzi.lm.pack import last_words_of, pack, pack_listing
from wenzi.lm.trie import EXACT
from wenzi.lm.unpack import unpack
from wenzi.storage import arrayfile
from wenzi.text import outputs
from wenzi.text.files import COMPRESSED

_ARPA_HEADER = re.compile(rb"\\data\\\s+ngram")


def load_stored(path: Path, encoding: str | None = None) -> stored.Stored:
    return (
        stored.Stored.of(arrayfile.read(path, stored.FORMAT)) if _is_binary(path) else pack(read_arpa(path, encoding))
    )


def load_ngrams(path: Path, encoding: str | None = None) -> BackoffModel:
    return unpack(load_stored(path)) if _is_binary(path) else read_arpa(path, encoding)


def check_output(path: Path, bits: int, inputs: Iterable[Path | None]) -> None:
    """Refuse a file that cannot take such a model, that is one of the inputs, or that holds something else."""

    def begins_model(head: bytes) -> bool:
        return bool(stored.FORMAT.file_kind.begins(head) or _ARPA_HEADER.search(head))

    _asks_for_arpa(path, bits)
    outputs.check_output(path, outputs.FileKind("language model", begins_model), inputs)


def _asks_for_arpa(path: Path, bits: int) -> bool:
    """It refuses a name that does not go with the bits."""
    compressed = path.suffix in COMPRESSED
    arpa = (path.with_suffix("") if compressed else path).suffix.lower() == ".arpa"
    if compressed and not arpa:
        raise WenziError(
            f"{path}: a binary model is mapped, so it cannot be compressed; end the name in .arpa{path.suffix}"
        )
    if arpa and bits != EXACT:
        raise WenziError(f"{path}: ARPA is text, so it has no bits to choose; leave them out or write a binary model")
    if bits != EXACT and not 2 <= bits <= 16:
        raise WenziError(f"values cannot be stored in {bits} bits; choose 2 to 16, or {EXACT} to keep them exact")
    return arpa


def save(model: BackoffModel, path: Path, bits: int = EXACT) -> None:
    save_listing((listing_of if _asks_for_arpa(path, bits) else last_words_of)(model), path, bits)


def save_listing(model: Listing, path: Path, bits: int) -> None:
    """Only a piece of the model is held at a time."""
    if _asks_for_arpa(path, bits):
        outputs.write_blocks(path, arpa_blocks(model))
        return
    with outputs.scratch_folder(path) as scratch, (scratch / "bits").open("w+b") as sink:
        pack_listing(model, bits, sink).save(path)


def _is_binary(path: Path) -> bool:
    if path.exists() and not path.is_file() and not path.is_dir():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        head = file.read(64)
    if head.startswith(b"mmap lm http://kheafield.com"):
        raise WenziError(f"{path}: one of KenLM's binary files; give the ARPA file that it was made from")
    return head.startswith(arrayfile.MAGIC[:4])
