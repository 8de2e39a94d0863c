"""The syllables that have been typed and not yet committed, each with the character that it is converted to."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from wenzi.languages.zh.syllables import syllable_starts
from wenzi.pipeline.candidates import Candidate
from wenzi.pipeline.live import LiveSearch
from wenzi.pipeline.nbest import Path
from wenzi.pipeline.pipeline import Pipeline
from wenzi.session.lessons import Pick, pick_of


class Cell(NamedTuple):
    symbols: str  # These are one syllable, and its tone if that was typed.
    text: str = ""
    pick: Pick | None = None  # The cells of a word that the user chose share this. All others may still change.


class Sentence:
    def __init__(self, pipeline: Pipeline, search: LiveSearch) -> None:
        self._pipeline, self._search = pipeline, search
        self.cells: list[Cell] = []
        self._conversions: dict[tuple[str, str], Candidate] = {}  # These are the runs between the chosen words.

    def text(self, stop: int | None = None) -> str:
        return "".join([cell.text for cell in self.cells[:stop]])

    def symbols(self, start: int = 0, stop: int | None = None) -> str:
        return "".join([cell.symbols for cell in self.cells[start:stop]])

    def replace(self, start: int, stop: int, new: Sequence[Cell]) -> None:
        """A chosen word that this cuts into may change again."""
        cells = self.cells
        seams = [(cells[place - 1].pick, cells[place].pick) for place in (start, stop) if 0 < place < len(cells)]
        broken = [id(after) for before, after in seams if before is after and after]
        cells[start:stop] = new
        if broken:
            self.cells = [cell._replace(pick=None) if id(cell.pick) in broken else cell for cell in cells]

    def choose(self, start: int, stop: int, candidate: Candidate, context: str) -> None:
        """The word stays as it is, whatever is typed around it."""
        offered = "".join([cell.text for cell in self.cells[start:stop]])
        pick = self._pick_of(candidate, self.symbols(start, stop), context + self.text(start), offered)
        was_corrected = any(cell.pick and cell.pick.is_correction for cell in self.cells[start:stop])
        pick = pick._replace(is_correction=was_corrected or candidate.text != offered)
        self.replace(start, stop, [cell._replace(pick=pick) for cell in _spread(pick.text, self.cells[start:stop])])

    def convert(self, context: str) -> None:
        """Only a run whose symbols or context have changed is searched again."""
        known, self._conversions, converted = self._conversions, {}, []
        for cells in self._runs():
            if not cells[0].pick:
                line = "".join([cell.symbols for cell in cells]), context
                candidate = self._conversions[line] = known.get(line) or self._search.candidates(*line)[0]
                cells = self._cut(candidate) if len(candidate.text) != len(cells) else _spread(candidate.text, cells)
            converted += cells
            context += "".join([cell.text for cell in cells])
        self.cells = converted

    def forget_conversions(self) -> None:
        self._conversions = {}

    def syllables_of(self, symbols: str, context: str) -> list[str]:
        """Symbols with no tones between them, cut as the search reads them."""
        path = self._search.paths(symbols, context)[0]
        return self._syllables(path)

    def picks(self) -> Iterator[Pick]:
        """The chosen words, and the conversions between them."""
        lines = iter(self._conversions.items())
        for cells in self._runs():
            if pick := cells[0].pick:
                yield pick
            else:
                line, candidate = next(lines)
                yield self._pick_of(candidate, *line, candidate.text)

    def _runs(self) -> Iterator[list[Cell]]:
        return (list(cells) for _, cells in groupby(self.cells, lambda cell: id(cell.pick)))

    def _cut(self, candidate: Candidate) -> list[Cell]:
        return _spread(candidate.text, list(map(Cell, self._syllables(candidate.path))))

    def _syllables(self, path: Path) -> list[str]:
        starts = syllable_starts(path, self._pipeline.channel)
        return [path.keys[start:end] for start, end in pairwise([0, *starts, None])]

    def _pick_of(self, candidate: Candidate, symbols: str, context: str, offered: str) -> Pick:
        pipeline = self._pipeline
        pin, first_text = pipeline.pinned(symbols, context), pipeline.script.as_in_lexicon(offered)
        return pick_of(candidate, first_text, pipeline.channel.usual_form(symbols), pin.reading if pin else "")


def _spread(text: str, cells: Sequence[Cell]) -> list[Cell]:
    """A text with a character for each cell is dealt out. Any other, such as a date, stays whole in the last."""
    texts = list(text) if len(text) == len(cells) else [*[""] * (len(cells) - 1), text]
    return [Cell(cell.symbols, own) for cell, own in zip(cells, texts, strict=True)]
