"""A conversion model: a language model, a lexicon, and any word vectors and reranker."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import check_language
from wenzi.lexicon import patch, table
from wenzi.lexicon.dictionary import Dictionary
from wenzi.lm import stored
from wenzi.lm.vectors.model import FORMAT as VECTORS_FORMAT
from wenzi.lm.vectors.model import Vectors
from wenzi.storage import arrayfile, folder
from wenzi.storage.folder import Part
from wenzi.text.script import AS_WRITTEN, Script

BUNDLED = Path(__file__).parent
_LENDER = BUNDLED / "zh"  # Another bundled model leaves out any part that is the same as this one's.
LANGUAGE_MODEL = Part("lm.bin", stored.FORMAT)
LEXICON = Part("lexicon.bin", table.FORMAT)
VECTORS = Part("vectors.bin", VECTORS_FORMAT)
TRADITIONAL = Part("traditional.bin", patch.FORMAT)
RERANKER = Part("reranker.bin", arrayfile.Format("reranker", 1))


class Bundle(NamedTuple):
    """The lexicon and the reranker are arrays, as they are stored."""

    language_model: stored.Stored
    table: Mapping[str, Array]
    vectors: Vectors = Vectors.none()
    reranker: Mapping[str, Array] = {}
    traditional: Mapping[str, Array] = {}  # This is a patch to the lexicon.

    def dictionary(self, extra_costs: Mapping[str, float] | None = None, script: Script = AS_WRITTEN) -> Dictionary:
        """Some texts may be made to cost more than the model says."""
        is_patched = self.traditional and script.is_native
        lexicon = table.Lexicon.of(
            patch.apply_patch(self.table, self.traditional, script.name) if is_patched else self.table
        )
        if extra_costs:
            for entry, text in lexicon.entries_among(extra_costs):
                lexicon.entries.costs[entry] += extra_costs[text]
        return Dictionary(lexicon, self.language_model)


def load(place: Path | None, lang: str) -> Bundle:
    """The model in a folder, or else the bundled one."""
    place = place or BUNDLED / lang
    manifest = folder.read_manifest(place)
    if manifest.lang != lang:
        raise WenziError(f"{place}: a model for {manifest.lang}, not for {lang}")

    def read(part: Part) -> arrayfile.Contents:
        is_borrowed = place.parent == BUNDLED and not (place / part.file).exists()
        return folder.read_part(_LENDER if is_borrowed else place, manifest, part)

    def optional(part: Part) -> dict[str, Array]:
        return read(part).arrays if part.file in manifest.checksums else {}

    language_model, lexicon, arrays = stored.Stored.of(read(LANGUAGE_MODEL)), read(LEXICON).arrays, optional(VECTORS)
    vectors = Vectors.of(arrays) if arrays else Vectors.none()
    return Bundle(language_model, lexicon, vectors, optional(RERANKER), optional(TRADITIONAL))


def language_of(place: Path) -> str:
    return check_language(folder.read_manifest(place).lang)


def check_output(place: Path, inputs: Iterable[Path | None], base: Path | None = None) -> None:
    """Refuse a folder in which `save` would fail, or would destroy anything but a model other than `base`."""
    if base and base.resolve() == place.resolve():
        raise WenziError(f"{place}: is the model that this starts from; name another folder")
    folder.check_output(place, [LANGUAGE_MODEL, LEXICON, VECTORS, RERANKER, TRADITIONAL], inputs)


def save(place: Path, lang: str, model: Bundle) -> None:
    parts = {LANGUAGE_MODEL: model.language_model.arrays(), LEXICON: model.table}
    if len(model.vectors.words):
        parts[VECTORS] = model.vectors.arrays()
    if model.reranker:
        parts[RERANKER] = model.reranker
    if model.traditional:
        parts[TRADITIONAL] = model.traditional
    folder.write(place, lang, parts)
