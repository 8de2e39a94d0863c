"""Packs a trained model into a `Trie`, with exact or quantised values."""

import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from wenzi.compiled import Array, inline, kernel
from wenzi.lm.ngrams import BackoffModel, Listed, Listing
from wenzi.lm.stored import Stored
from wenzi.lm.trie import BLOCK, EXACT, LAYOUT, Trie

_NEARLY_ZERO = np.float32(-1e-30)


class _Column(NamedTuple):
    codes: Array
    width: int
    codebook: Array = np.empty(0, np.float32)


def pack(model: BackoffModel, bits: int = EXACT) -> Stored:
    """Store each log probability and back-off weight above the unigrams in `bits` bits."""
    packer = _Packer(sink := io.BytesIO(), model.sizes)
    bounds = [level.bounds for level in model.levels[1:]]
    for n, (level, logprobs) in enumerate(zip(model.levels, model.logprobs, strict=True)):
        onward = (model.backoffs[n], np.diff(bounds[n])) if n < len(bounds) else ()
        packer.add_records(n, [Listed(level.words[:, None], logprobs, *onward)], bits if n else EXACT)
        if n < len(bounds) or n == 0:
            packer.add_bounds([bounds[n] if bounds else np.zeros(len(logprobs) + 1, np.int32)])
    return Stored(model.vocabulary, packer.trie(np.frombuffer(sink.getbuffer(), np.uint64)), model.normalised)


def pack_listing(model: Listing, scratch: Path) -> Stored:
    """`pack` with exact values, by way of the file `scratch`, for a model of order 2 or more."""
    with scratch.open("wb") as sink:
        packer = _Packer(sink, model.sizes)
        for n in range(len(model.sizes)):
            pieces = (each._replace(rows=each.rows[:, -1:]) for each in model.level(n))
            packer.add_records(n, map(Listed._make, _in_blocks(pieces)), EXACT)
            if n + 1 < len(model.sizes):
                packer.add_bounds(bounds for [bounds] in _in_blocks(_running_totals(model.level(n))))
    return Stored(model.vocabulary, packer.trie(np.memmap(scratch, np.uint64, "r")), model.normalised)


class _Packer:
    """Writes a trie's bits in order. All pieces of a row of records or bounds, but the last, hold whole blocks."""

    def __init__(self, sink: BinaryIO, sizes: list[int]) -> None:
        self._sink, self._sizes = sink, sizes
        self._layout, self._blocks, self._codebook = np.zeros(len(sizes), LAYOUT), list[Array](), list[Array]()

    def add_records(self, n: int, pieces: Iterable[Listed], bits: int) -> None:
        """Only a level that comes in one piece can be quantised."""
        start = 8 * self._sink.tell()
        for piece in pieces:
            _, logprob, backoff = columns = self._columns(n, piece, bits)
            widths = tuple(column.width for column in columns)
            cells = _cells(len(piece.rows) * sum(widths))
            _write_records(cells, tuple(column.codes for column in columns), widths)
            self._sink.write(cells[: -(-len(piece.rows) * sum(widths) // 64)].data)
        self._sink.write(bytes(8 if self._sizes[n] * sum(widths) % 64 else 16))
        codes = sum(map(len, self._codebook))
        places = (codes, codes + len(logprob.codebook), sum(map(len, self._blocks)))
        self._layout[n] = (self._sizes[n], start, sum(widths), *widths, *places)
        self._codebook += [logprob.codebook, backoff.codebook]

    def add_bounds(self, pieces: Iterable[Array]) -> None:
        for bounds in filter(len, pieces):
            headers, cells = _pack_bounds(bounds, 8 * self._sink.tell())
            self._blocks.append(headers)
            self._sink.write(cells[:-2].data)
        self._sink.write(bytes(16))

    def trie(self, bits: Array) -> Trie:
        trie = Trie(self._layout, bits, np.concatenate(self._blocks).ravel(), np.concatenate(self._codebook))
        for array in trie:  # as mapped arrays are, so that one compiled kernel serves both
            array.flags.writeable = False
        return trie

    def _columns(self, n: int, piece: Listed, bits: int) -> tuple[_Column, _Column, _Column]:
        words = np.ascontiguousarray(piece.rows[:, -1]).view(np.uint32)
        word, logprob = _Column(words, (self._sizes[0] - 1).bit_length() if n else 0), _quantise(piece.logprobs, bits)
        if n + 1 == len(self._sizes):
            return word, logprob, _Column(words, 0, np.zeros(1, np.float32))
        backoffs = np.where((piece.fanout > 0) & (piece.backoffs == 0), _NEARLY_ZERO, piece.backoffs)
        return word, logprob, _quantise(backoffs, bits)


def _in_blocks(pieces: Iterable[Sequence[Array]]) -> Iterator[list[Array]]:
    """The same columns, cut anew so that each piece but the last holds whole blocks."""
    left: list[Array] = []
    for piece in pieces:
        columns = list(map(np.concatenate, zip(left, piece, strict=True))) if left else piece
        end = len(columns[0]) // BLOCK * BLOCK
        yield [column[:end] for column in columns]
        left = [column[end:].copy() for column in columns]
    yield left


def _running_totals(pieces: Iterable[Listed]) -> Iterator[list[Array]]:
    total = 0
    yield [np.zeros(1, np.int64)]
    for piece in pieces:
        yield [total + np.cumsum(piece.fanout, dtype=np.int64)]
        total += int(piece.fanout.sum())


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
