"""A tagger, and its file."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from wenzi.analysis.tagging.files import Sentence
from wenzi.analysis.tagging.lattice import Scoring, lattice_of
from wenzi.analysis.tagging.lexicon import Lexicon, estimate, options_of
from wenzi.analysis.tagging.traits import GAP, Numbered, number
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import MAX_TAGS, check_choice
from wenzi.core.parallel import in_threads
from wenzi.lm.pack import pack_table
from wenzi.lm.trie import Trie
from wenzi.lm.vocabulary import BOS, EOS, RESERVED
from wenzi.search.viterbi import Beam
from wenzi.search.whole import search
from wenzi.storage import arrayfile

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FORMAT = arrayfile.Format("tagger", 1)
FORMS = ("hmm", "garside")
NO_TAGS = np.empty(0, np.int32)
_BEAM = Beam(8, 5.0)
_BATCH = 4000  # words in one lattice


@dataclass(frozen=True)
class Tagger:
    """A row of tags scores the sum of its transitions, its lexical scores and any features. Threads may share it."""

    tags: list[str]  # from the reserved words of a language model on
    lexicon: Lexicon
    priors: Array  # log10 P(tag), which makes P(tag | word) proportional to P(word | tag); zeros in Garside's form
    weights: Array  # as in `Scoring`

    @classmethod
    def count(cls, tags: list[str], traits: Array, counts: csr_array, steps: Array, form: str, closed: int = 0) -> Self:
        """From how often each word had each tag, and how often each tag followed each."""
        shares = (steps.sum(axis=0) + 0.1) / (steps.sum() + 0.1 * len(tags))
        doubt = np.minimum(steps, 1).sum(axis=1, keepdims=True) + 1
        transitions = np.log10((steps + doubt * shares) / (steps.sum(axis=1, keepdims=True) + doubt))
        priors = np.log10(shares) * (check_choice("form", form, FORMS) == "hmm")
        return cls(tags, estimate(traits, counts, closed), priors, transitions.astype(np.float32).ravel())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls.of(arrayfile.read(Path(path), FORMAT).arrays)

    @classmethod
    def of(cls, stored: Mapping[str, Array]) -> Self:
        arrays = {name: array.copy() for name, array in stored.items()}
        weights = np.zeros(arrays["size"][0], np.float32)
        weights[arrays["places"]] = arrays["weights"]
        lexicon = Lexicon._make(arrays[name] for name in Lexicon._fields)
        lexicon = lexicon._replace(table=lexicon.table.reshape(-1, 2))
        return cls(json.loads(arrays["names"].tobytes()), lexicon, arrays["priors"], weights)

    def save(self, path: str | PathLike[str]) -> None:
        arrayfile.write(Path(path), FORMAT, self.arrays())

    def arrays(self) -> dict[str, Array]:
        places = np.flatnonzero(self.weights).astype(np.int32)
        arrays = {name: array.ravel() for name, array in self.lexicon._asdict().items()}
        arrays |= {"names": np.frombuffer(json.dumps(self.tags).encode(), np.uint8), "priors": self.priors}
        return arrays | {"size": np.array([len(self.weights)]), "places": places, "weights": self.weights[places]}

    def tag(self, words: Sequence[str]) -> list[str]:
        return self.tag_many([words])[0]

    def tag_many(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """On all cores."""
        numbered = number(sentences)
        names = self._names[best_tags(self.trie, self.scoring(numbered), numbered.tokens)].tolist()
        gaps = np.flatnonzero(numbered.tokens == GAP).tolist()
        return [names[start + 1 : stop] for start, stop in pairwise(gaps)]

    def rank(self, words: Sequence[str], n: int = 5) -> list[tuple[list[str], float]]:
        """The `n` best rows of tags, with their scores."""
        numbered = number([words])
        lattice = lattice_of(self.scoring(numbered), numbered.tokens, NO_TAGS, 0.0)
        routes = search(self.trie, lattice, Beam(32, np.inf), n)
        return [(self._names[lattice.entries.words[route.entries[:-1]]].tolist(), -route.cost) for route in routes]

    def scores(self, sentences: Iterable[Sequence[str]]) -> list[float]:
        """That of the best row of tags for each."""
        numbered = number(sentences)
        lattice = lattice_of(self.scoring(numbered), numbered.tokens, NO_TAGS, 0.0)
        entries, size = search(self.trie, lattice, _BEAM)[0].entries, len(self.tags)
        tags = lattice.entries.words[entries]
        steps = self.weights[np.where(np.roll(tags, 1) == EOS, BOS, np.roll(tags, 1)) * size + tags]
        starts = np.flatnonzero(numbered.tokens[:-1] == GAP)
        return list(np.add.reduceat(steps - lattice.entries.costs[entries], starts).tolist())

    def weigh(self, words: Sequence[str]) -> tuple[list[str], Array]:
        """The best tags, and each word's own score with each tag, which is -inf if that is unlikely."""
        numbered, scores = number([words]), np.full((len(words), len(self.tags)), -np.inf)
        lattice = lattice_of(self.scoring(numbered), numbered.tokens, NO_TAGS, 0.0)
        (tags, costs, *_), stops = lattice.entries, lattice.spans["stop"][:-1]
        scores[np.searchsorted(stops, range(stops[-1]), "right"), tags[: stops[-1]]] = -costs[: stops[-1]]
        return self._names[tags[search(self.trie, lattice, _BEAM)[0].entries[:-1]]].tolist(), scores

    def judge(self, sentences: Sequence[Sentence]) -> list[tuple[int, int]]:
        """For each tagged sentence: how many of its words this tags wrongly, and how many it has."""
        found = self.tag_many([word for word, _ in sentence] for sentence in sentences)
        rows = (zip(tags, sentence, strict=True) for tags, sentence in zip(found, sentences, strict=True))
        errors = [sum(tag != right for tag, (_, right) in row) for row in rows]
        return list(zip(errors, map(len, sentences), strict=True))

    def scoring(self, numbered: Numbered) -> Scoring:
        options = options_of(self.lexicon, numbered.traits, self.priors)
        return Scoring(numbered.traits, options, self.weights, len(self.tags))

    @cached_property
    def trie(self) -> Trie:
        """It reads the transitions from `weights`, even as those change."""
        return pack_table(self.weights, len(self.tags))

    @cached_property
    def _names(self) -> Array:
        return np.array(self.tags, object)


def list_tags(tags: Iterable[str]) -> list[str]:
    listed = sorted(set(tags))
    if not 0 < len(listed) <= MAX_TAGS:
        raise WenziError(f"found {len(listed):,} different tags, and a tagger takes 1 to {MAX_TAGS:,}; check the text")
    return [*RESERVED, *listed]


def count_steps(tags: Array, size: int) -> Array:
    """How often each tag follows each."""
    before = np.where(tags[:-1] == EOS, BOS, tags[:-1])
    return np.bincount(before * size + tags[1:], minlength=size**2).reshape(size, size).astype(float)


def batches(tokens: Array, size: int) -> Iterator[slice]:
    """Runs of whole sentences, with the gaps around them."""
    gaps = np.flatnonzero(tokens == GAP)
    cuts = np.unique(gaps[[*np.searchsorted(gaps, range(0, len(tokens), size)), -1]]).tolist()
    return (slice(start, stop + 1) for start, stop in pairwise(cuts))


def best_tags(trie: Trie, scoring: Scoring, tokens: Array) -> Array:
    if len(tokens) <= _BATCH:
        return best_path(trie, scoring, tokens)
    paths = in_threads(lambda part: best_path(trie, scoring, tokens[part])[1:], batches(tokens, _BATCH))
    return np.concatenate([[EOS], *paths], dtype=np.int32)


def best_path(trie: Trie, scoring: Scoring, tokens: Array, right: Array = NO_TAGS, margin: float = 0.0) -> Array:
    """A tag for each token. That of a gap is </s>."""
    lattice = lattice_of(scoring, tokens, right, margin)
    return np.concatenate([[EOS], lattice.entries.words[search(trie, lattice, _BEAM)[0].entries]], dtype=np.int32)
