"""One build's inputs, and what its steps share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wenzi.build.checkpoints import Checkpoints, digest
from wenzi.build.progress import Track, quietly
from wenzi.build.recipe import Recipe
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.parallel import Spread, in_threads

UNFINISHED = ".unfinished"


@dataclass(frozen=True)
class Job:
    files: Sequence[Path]
    word_lists: Sequence[Path]
    recipe: Recipe
    folder: Path
    lang: str = "zh"
    track: Track = quietly
    spread: Spread = in_threads
    encoding: str | None = None

    @cached_property
    def digests(self) -> dict[Path, str]:
        """What identifies each input to a checkpoint. The same bytes in another encoding are another text."""
        return {path: f"{digest(path)} {self.encoding}" for path in [*self.files, *self.word_lists]}

    @cached_property
    def checkpoints(self) -> Checkpoints:
        _ = self.digests  # a missing file is reported before any folder is made
        return Checkpoints(self.folder / UNFINISHED)

    def recall_words(self, choose: Callable[[], dict[str, Array]]) -> dict[str, Array]:
        sources = [(digest, self.recipe.weight_of(path)) for path, digest in self.digests.items()]
        settings = self.recipe.replace, self.recipe.vocabulary, self.recipe.optimise
        return self.checkpoints.recall((self.lang, sources, *settings), choose)

    def require_text(self, found: bool, language: str) -> None:
        if not found:
            others = " and the other files" * (len(self.files) > 1)
            raise WenziError(f"{self.files[0]}{others}: no {language} text; name files with some")
