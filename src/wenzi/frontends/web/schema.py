"""What requests may hold, and the limits on them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from wenzi.channels.strokes.ink import Ink
from wenzi.core.limits import LANGUAGES, LAYOUTS, MAX_COMPOSITION, SCRIPTS
from wenzi.pipeline.candidates import Candidate

MAX_BODY = 1_000_000  # bytes
MAX_MESSAGE = 65_536  # bytes
MAX_CONTEXT = 10_000
MAX_N = 100
MAX_RESULTS = 20_000  # a batch's lines times n
MAX_BATCH_KEYS = 1_000_000  # its keys times n

if TYPE_CHECKING:  # A type checker cannot make a Literal from a variable, as Pydantic can.
    Lang = str
    Script = str
    Layout = str
else:
    Lang = Literal[LANGUAGES]
    Script = Literal[SCRIPTS]
    Layout = Literal[LAYOUTS]

Keys = Annotated[
    str, Field(max_length=MAX_COMPOSITION, description="Pinyin, Jyutping, kana or romaji", examples=["nihao"])
]
Context = Annotated[str, Field(max_length=MAX_CONTEXT, description="The text before the keys")]
Count = Annotated[int, Field(ge=1, le=MAX_N, description="The most candidates to give")]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class EngineChoice(Strict):
    lang: Lang = "zh"
    script: Script | None = Field(default=None, description="For Chinese. By default, the server's.")
    layout: Layout | None = Field(default=None, description="For Chinese. By default, the server's.")


class Line(Strict):
    input: Keys
    context: Context = ""


class Conversion(EngineChoice, Line):
    n: Count = 5


class Batch(EngineChoice):
    inputs: list[Keys | Line] = Field(max_length=MAX_RESULTS)
    n: Count = 1

    @property
    def lines(self) -> list[tuple[str, str]]:
        return [(line, "") if isinstance(line, str) else (line.input, line.context) for line in self.inputs]

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        keys = sum(len(keys) for keys, _ in self.lines)
        for name, size, limit in [("lines", len(self.inputs), MAX_RESULTS), ("keys", keys, MAX_BATCH_KEYS)]:
            if size * self.n > limit:
                raise ValueError(f"{name} times n are past the limit of {limit:,}; split the batch")
        return self


class Drawing(EngineChoice):
    strokes: list[list[list[float]]] = Field(description="Of one character: each is a list of [x, y], with y down")
    context: Context = ""
    n: Count = 10

    @model_validator(mode="after")
    def _is_a_character(self) -> Self:
        Ink.of(self.strokes)
        return self


class Event(EngineChoice):
    """A message to a session. Any modes are set first, and then the one thing that it asks for is done."""

    context: Context | None = None
    selection: Context | None = None
    can_erase: bool | None = None
    english: bool | None = None
    private: bool | None = None
    punctuation: bool | None = None
    key: Annotated[str, Field(min_length=1, max_length=64)] | None = None
    pick: int | None = None
    action: Literal["next", "previous", "next page", "previous page", "hint", "reset", "explain"] | None = None

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if [self.key, self.pick, self.action].count(None) < 2:
            raise ValueError("give only one of key, pick and action")
        return self


class WordSearch(Strict):
    part: Keys = Field(default="", description="List only words whose text, reading or code holds this")
    n: Count = MAX_N


class WordText(Strict):
    text: Annotated[str, Field(min_length=1, max_length=MAX_COMPOSITION)]


class NewWord(WordText):
    keys: Keys = Field(default="", description="Its reading, or any code. By default, its usual reading.")
    lang: Lang | None = Field(default=None, description="By default, ja if there are kana, and else zh")


class OwnWord(BaseModel):
    text: str
    keys: str
    lang: str
    picks: int


class OwnWords(BaseModel):
    words: list[OwnWord]
    total: int = Field(description="How many were found, of which at most n are given")


class Word(BaseModel):
    text: str
    keys: str


class Result(BaseModel):
    text: str
    score: float = Field(description="log10 P(text, keys | context)")
    segments: list[Word]
    note: str = Field(default="", description="To be shown beside the text, if there is one")


class Results(BaseModel):
    candidates: list[Result]


class BatchResults(BaseModel):
    results: list[Results]


class Refusal(BaseModel):
    detail: str


def results(candidates: Sequence[Candidate]) -> dict[str, Any]:
    return {"candidates": [candidate.as_json() for candidate in candidates]}


def cause(errors: Sequence[Mapping[str, Any]]) -> str:
    """One line for the errors of a validation, which quotes no value."""
    error = errors[0]
    if error["type"] == "json_invalid":
        return f"not JSON: {error['ctx']['error']}"
    if isinstance(error.get("input"), bytes):
        return "the body is not declared as JSON; send Content-Type: application/json"
    if len(errors) > 1 and error["type"] == "string_type" and isinstance(error["input"], dict):
        error = errors[1]  # it was meant as the union's other member
    place = [str(part)[:40] for part in error["loc"] if part not in ("body", "query", "constrained-str", "Line")]
    message = f"{'.'.join(place) or 'request'}: {error['msg'].removeprefix('Value error, ')}"
    return message.encode(errors="replace").decode()
