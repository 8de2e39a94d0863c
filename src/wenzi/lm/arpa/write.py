"""Writes strict ARPA, formatted on all cores."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.core.parallel import in_threads, slices
from wenzi.lm.arpa import CHARACTERS, UNNORMALISED
from wenzi.lm.ngrams import BackoffModel, Listed, Listing
from wenzi.lm.tokens import LF, SPACE

_DECIMALS = 6
_ROWS = 1 << 15
_TAB, _MINUS, _POINT, _ZERO = b"\t-.0"


class _Spellings(NamedTuple):
    text: Array
    bounds: Array  # word w is text[bounds[w]:bounds[w + 1] - 1]


def arpa_blocks(model: Listing) -> Iterator[bytes | memoryview]:
    text = model.vocabulary.data
    spellings = _Spellings(text, np.concatenate([[0], np.flatnonzero(text == LF) + 1, [len(text) + 1]]))
    if model.vocabulary.characters:
        yield CHARACTERS + b"\n"
    if not model.normalised:
        yield UNNORMALISED + b"\n"
    yield ("\\data\\\n" + "".join(f"ngram {n}={size}\n" for n, size in enumerate(model.sizes, 1))).encode()
    for n in range(len(model.sizes)):
        yield f"\n\\{n + 1}-grams:\n".encode()
        parts = (
            [column[part] for column in each[:3]] for each in model.level(n) for part in slices(len(each.rows), _ROWS)
        )
        yield from in_threads(lambda columns: _format(spellings, *columns).data, parts)
    yield b"\n\\end\\\n"


def listing_of(model: BackoffModel) -> Listing:
    """Without the fanout, which ARPA has no use for."""

    def listed(n: int, part: slice) -> Listed:
        ngrams = np.arange(part.start, part.stop, dtype=np.int32)
        rows = np.empty((len(ngrams), n + 1), np.int32)
        for depth in range(n, -1, -1):
            rows[:, depth] = model.levels[depth].words[ngrams]
            _to_contexts(model.levels[depth].bounds, ngrams)
        return Listed(rows, model.logprobs[n][part], *(backoffs[part] for backoffs in model.backoffs[n : n + 1]))

    def level(n: int) -> Iterator[Listed]:
        return map(partial(listed, n), slices(model.sizes[n], _ROWS))

    return Listing(model.vocabulary, model.sizes, level, model.normalised)


@kernel
def _to_contexts(bounds: Array, ngrams: Array) -> None:
    """Replace each of some ascending n-grams by its context."""
    context = np.searchsorted(bounds, ngrams[0], "right") - 1
    for row, ngram in enumerate(ngrams):
        while bounds[context + 1] <= ngram:
            context += 1
        ngrams[row] = context


@kernel
def _format(spellings: _Spellings, rows: Array, logprobs: Array, backoffs: Array) -> Array:
    size = 44 * len(rows)
    for word in rows.ravel():
        size += spellings.bounds[word + 1] - spellings.bounds[word]
    out = np.empty(size, np.uint8)
    return out[: _fill(spellings, rows, logprobs, backoffs, out)]


@inline
def _fill(spellings: _Spellings, rows: Array, logprobs: Array, backoffs: Array, out: Array) -> int:
    end = 0
    for row in range(len(rows)):
        end = _number(logprobs[row], out, end)
        for column in range(rows.shape[1]):
            out[end] = SPACE if column else _TAB
            start, stop = spellings.bounds[rows[row, column]], spellings.bounds[rows[row, column] + 1]
            offset = 1
            while offset < stop - start:
                out[np.uint64(end + offset)] = spellings.text[np.uint64(start + offset - 1)]
                offset += 1
            end += offset
        if len(backoffs):
            out[end] = _TAB
            end = _number(backoffs[row], out, end + 1)
        out[end] = LF
        end += 1
    return end


@inline
def _number(value: float, out: Array, end: int) -> int:
    """Write a number at `end`, and return the new end."""
    scaled = int(min(abs(np.float64(value)), 1e9) * 10**_DECIMALS + 0.5)
    if scaled == 0:
        out[end] = _ZERO
        return end + 1
    out[end] = _MINUS
    whole, fraction = divmod(scaled, 10**_DECIMALS)
    width = 1 if whole < 10 else int(math.log10(whole)) + 1
    end = _digits(whole, width, out, end + (value < 0))
    out[end] = _POINT
    return _digits(fraction, _DECIMALS, out, end + 1)


@inline
def _digits(number: int, width: int, out: Array, end: int) -> int:
    rest, ten = np.uint32(number), np.uint32(10)
    for place in range(width - 1, -1, -1):
        out[np.uint64(end + place)], rest = np.uint32(_ZERO) + rest % ten, np.uint32(rest // ten)
    return end + width
