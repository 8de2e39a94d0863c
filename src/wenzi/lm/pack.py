"""Packs a trained model into a `Trie`, with exact or quantised values."""

from typing import NamedTuple

import numpy as np

from wenzi.compiled import Array, inline, kernel
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.stored import Stored
from wenzi.lm.trie import BLOCK, EXACT, LAYOUT, Trie

_NEARLY_ZERO = np.float32(-1e-30)


class _Column(NamedTuple):
    codes: Array
    width: int
    codebook: Array = np.empty(0, np.float32)


def pack(model: BackoffModel, bits: int = EXACT) -> Stored:
    """Store each log probability and back-off weight above the unigrams in `bits` bits."""
    layout = np.zeros(len(model.levels), LAYOUT)
    cells, blocks, codebook = list[Array](), list[Array](), list[Array]()
    for n, size in enumerate(model.sizes):
        word, logprob, backoff = columns = _columns(model, n, bits if n else EXACT)
        width, codes = sum(column.width for column in columns), sum(map(len, codebook))
        widths = (word.width, logprob.width, backoff.width)
        places = (codes, codes + len(logprob.codebook), sum(map(len, blocks)))
        layout[n] = (size, 64 * sum(map(len, cells)), width, *widths, *places)
        codebook += [logprob.codebook, backoff.codebook]
        cells.append(_cells(size * width))
        _write_records(cells[-1], tuple(column.codes for column in columns), widths)
        if n + 1 < len(model.levels) or n == 0:
            bounds = model.levels[n + 1].bounds if len(model.levels) > 1 else np.zeros(size + 1, np.int32)
            headers, offsets = _pack_bounds(bounds, 64 * sum(map(len, cells)))
            blocks.append(headers)
            cells.append(offsets)
    trie = Trie(layout, np.concatenate(cells), np.concatenate(blocks).ravel(), np.concatenate(codebook))
    for array in trie:  # as mapped arrays are, so that one compiled kernel serves both
        array.flags.writeable = False
    return Stored(model.vocabulary, trie, model.normalised)


def _columns(model: BackoffModel, n: int, bits: int) -> tuple[_Column, _Column, _Column]:
    words = model.levels[n].words.view(np.uint32)
    word = _Column(words, (model.sizes[0] - 1).bit_length() if n else 0)
    logprob = _quantise(model.logprobs[n], bits)
    if n + 1 == len(model.levels):
        return word, logprob, _Column(words, 0, np.zeros(1, np.float32))
    continued = np.diff(model.levels[n + 1].bounds) > 0
    backoffs = np.where(continued & (model.backoffs[n] == 0), _NEARLY_ZERO, model.backoffs[n])
    return word, logprob, _quantise(backoffs, bits)


def _quantise(values: Array, bits: int) -> _Column:
    """Lloyd's algorithm, on a sample. Zero keeps a code of its own."""
    if bits == EXACT:
        return _Column(values.view(np.uint32), bits)
    sample = values[values != 0]
    sample = np.sort(sample[:: len(sample) // 1_000_000 + 1]).astype(np.float64)
    centres = np.unique(sample)
    if len(centres) >= 1 << bits:
        sums = np.append(0, np.cumsum(sample))
        centres = np.linspace(np.quantile(sample, 0.0001), np.quantile(sample, 0.9999), (1 << bits) - 1)
        for _ in range(20):
            edges = np.concatenate([[0], np.searchsorted(sample, _midpoints(centres)), [len(sample)]])
            np.divide(np.diff(sums[edges]), np.diff(edges), out=centres, where=np.diff(edges) > 0)
    codes = np.where(values == 0, 0, 1 + np.searchsorted(_midpoints(centres), values)).astype(np.uint32)
    return _Column(codes, bits, np.append(0, np.where(centres == 0, _NEARLY_ZERO, centres)).astype(np.float32))


def _midpoints(centres: Array) -> Array:
    return centres[:-1] + np.diff(centres) / 2


def _pack_bounds(bounds: Array, start: int) -> tuple[Array, Array]:
    """The headers and the cells of blocks that are to begin at bit `start`."""
    rows = np.pad(bounds, (0, -len(bounds) % BLOCK), mode="edge").reshape(-1, BLOCK)
    widths = np.frexp(rows[:, -1] - rows[:, 0])[1].astype(np.int64)  # the bit length
    starts = BLOCK * (np.cumsum(widths) - widths)
    cells = _cells(BLOCK * int(widths.sum()))
    _write_blocks(cells, rows, starts, widths)
    return np.column_stack([rows[:, 0], (start + starts) << 6 | widths]), cells


def _cells(bits: int) -> Array:
    return np.zeros(bits // 64 + 2, np.uint64)  # a field is always read and written as two cells


@inline
def _write(cells: Array, start: int, value: int) -> None:
    shift = np.uint64(start & 63)
    cells[start >> 6] |= np.uint64(value) << shift
    cells[(start >> 6) + 1] |= np.uint64(value) >> np.uint64(1) >> (np.uint64(63) - shift)


@kernel
def _write_records(cells: Array, columns: tuple[Array, ...], widths: tuple[int, ...]) -> None:
    start = 0
    for row in range(len(columns[0])):
        for column in range(len(columns)):
            if widths[column]:
                _write(cells, start, columns[column][row])
                start += widths[column]


@kernel
def _write_blocks(cells: Array, rows: Array, starts: Array, widths: Array) -> None:
    for block in range(len(rows)):
        for slot in range(BLOCK):
            _write(cells, starts[block] + slot * widths[block], rows[block, slot] - rows[block, 0])
