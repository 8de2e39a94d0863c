"""Packs a trained model into a `Trie`, with exact or quantised values."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import BinaryIO, NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.core.parallel import in_threads, slices
from wenzi.lm.ngrams import BackoffModel, Listed, Listing
from wenzi.lm.stored import Stored
from wenzi.lm.trie import BLOCK, EXACT, LAYOUT, Trie

_NEARLY_ZERO = np.float32(-1e-30)


class _Coding(NamedTuple):
    """How one column's values are stored: as floats, or as indices into a codebook whose first value is zero."""

    width: int
    centres: Array = np.empty(0)

    @property
    def codebook(self) -> Array:
        if self.width == EXACT:
            return np.empty(0, np.float32)
        return np.append(0, np.where(self.centres == 0, _NEARLY_ZERO, self.centres)).astype(np.float32)

    def encode(self, values: Array) -> Array:
        if self.width == EXACT:
            return values.view(np.uint32)
        return np.where(values == 0, 0, 1 + np.searchsorted(_midpoints(self.centres), values)).astype(np.uint32)


def pack(model: BackoffModel, bits: int = EXACT) -> Stored:
    """Store each log probability and back-off weight above the unigrams in `bits` bits."""
    return pack_listing(last_words_of(model), bits, io.BytesIO())


def pack_table(scores: Array, size: int) -> Trie:
    """A bigram model that reads the score of word w after v from scores[v * size + w], even as that changes.

    Unigrams and back-offs take no bits, so they are all scores[0]. That is made zero, as <unk> never follows <unk>.
    """
    cells, widths = np.arange(size**2, dtype=np.uint32), ((size - 1).bit_length(), (size**2).bit_length())
    records, scores[0] = _cells(size**2 * sum(widths)), 0
    _write_records(records, (cells % np.uint32(size), cells, cells), (*widths, 0))
    blocks, bounds = _pack_bounds(size * np.arange(size + 1, dtype=np.int32), 64 * len(records))
    layout = np.array([(size, *[0] * 8), (size**2, 0, sum(widths), *widths, *[0] * 4)], LAYOUT)
    return _frozen(Trie(layout, np.append(records, bounds), blocks.ravel(), scores.view()))


def _frozen(trie: Trie) -> Trie:
    for array in trie:  # as mapped arrays are, so that one compiled kernel serves both
        array.flags.writeable = False
    return trie


def last_words_of(model: BackoffModel) -> Listing:
    """A listing whose rows hold only the word that a trie stores."""

    def listed(n: int, part: slice) -> Listed:
        piece = Listed(model.levels[n].words[part, None], model.logprobs[n][part])
        if n == len(model.backoffs):
            return piece
        fanout = np.diff(model.levels[n + 1].bounds[part.start : part.stop + 1])
        return piece._replace(backoffs=model.backoffs[n][part], fanout=fanout)

    def level(n: int) -> Iterator[Listed]:
        return map(partial(listed, n), slices(model.sizes[n], 1 << 18))

    return Listing(model.vocabulary, model.sizes, level, model.normalised)


def pack_listing(model: Listing, bits: int, sink: BinaryIO) -> Stored:
    """`pack`, with the bits in `sink`, which is in memory or is a file that stays mapped."""
    packer = _Packer(sink, model)
    for n in range(len(model.sizes)):
        packer.add_records(n, bits if n else EXACT)
        if n + 1 < len(model.sizes):
            packer.add_bounds(bounds for [bounds] in _in_blocks(_running_totals(model.level(n))))
    if len(model.sizes) == 1:
        packer.add_bounds([np.zeros(model.sizes[0] + 1, np.int32)])
    sink.flush()
    cells = np.frombuffer(sink.getbuffer(), "u8") if isinstance(sink, io.BytesIO) else np.memmap(sink, "u8", "r")
    return Stored(model.vocabulary, packer.trie(cells), model.normalised)


class _Packer:
    """Writes a trie's bits in order. All pieces of a row of records or bounds, but the last, hold whole blocks."""

    def __init__(self, sink: BinaryIO, model: Listing) -> None:
        self._sink, self._model, self._layout = sink, model, np.zeros(len(model.sizes), LAYOUT)
        self._blocks, self._codebook = list[Array](), list[Array]()

    def add_records(self, n: int, bits: int) -> None:
        start, sizes, level = 8 * self._sink.tell(), self._model.sizes, self._model.level
        logprob = _coding(lambda: (piece.logprobs for piece in level(n)), bits)
        backoff = _coding(lambda: map(_backoffs, level(n)), bits) if n + 1 < len(sizes) else _Coding(0)
        widths = ((sizes[0] - 1).bit_length() if n else 0, logprob.width, backoff.width)

        def records(columns: list[Array]) -> memoryview:
            words, logprobs, backoffs = columns
            cells = _cells(len(words) * sum(widths))
            _write_records(cells, (words.view(np.uint32), logprob.encode(logprobs), backoff.encode(backoffs)), widths)
            return cells[: -(-len(words) * sum(widths) // 64)].data

        columns = ((np.ascontiguousarray(piece.rows[:, -1]), piece.logprobs, _backoffs(piece)) for piece in level(n))
        self._sink.writelines(in_threads(records, _in_blocks(columns)))
        self._sink.write(bytes(8 if sizes[n] * sum(widths) % 64 else 16))
        codes = sum(map(len, self._codebook))
        places = (codes, codes + len(logprob.codebook), sum(map(len, self._blocks)))
        self._layout[n] = (sizes[n], start, sum(widths), *widths, *places)
        self._codebook += [logprob.codebook, backoff.codebook]

    def add_bounds(self, pieces: Iterable[Array]) -> None:
        for bounds in filter(len, pieces):
            headers, cells = _pack_bounds(bounds, 8 * self._sink.tell())
            self._blocks.append(headers)
            self._sink.write(cells[:-2].data)
        self._sink.write(bytes(16))

    def trie(self, bits: Array) -> Trie:
        return _frozen(Trie(self._layout, bits, np.concatenate(self._blocks).ravel(), np.concatenate(self._codebook)))


def _backoffs(piece: Listed) -> Array:
    """Zero is kept for n-grams that nothing continues."""
    return np.where((piece.fanout > 0) & (piece.backoffs == 0), _NEARLY_ZERO, piece.backoffs)


def _in_blocks(pieces: Iterable[Sequence[Array]]) -> Iterator[list[Array]]:
    """The same columns, cut anew so that each piece but the last holds whole blocks."""
    left: list[Array] = []
    for piece in pieces:
        columns = list(map(np.concatenate, zip(left, piece, strict=True))) if left else piece
        end = len(columns[0]) // BLOCK * BLOCK
        yield [column[:end] for column in columns]
        left = [column[end:].copy() for column in columns]
    if left:
        yield left


def _running_totals(pieces: Iterable[Listed]) -> Iterator[list[Array]]:
    total = 0
    yield [np.zeros(1, np.int64)]
    for piece in pieces:
        yield [total + np.cumsum(piece.fanout, dtype=np.int64)]
        total += int(piece.fanout.sum())


def _coding(pieces: Callable[[], Iterable[Array]], bits: int) -> _Coding:
    """Lloyd's algorithm, on evenly spaced values that are not zero."""
    if bits == EXACT:
        return _Coding(bits)
    stride, skipped, samples = sum(map(np.count_nonzero, pieces())) // 1_000_000 + 1, 0, [np.empty(0)]
    for piece in pieces():
        samples.append(piece[piece != 0][skipped::stride].astype(np.float64))
        skipped = (skipped - int(np.count_nonzero(piece))) % stride
    sample = np.sort(np.concatenate(samples))
    centres = np.unique(sample)
    if len(centres) >= 1 << bits:
        sums = np.append(0, np.cumsum(sample))
        centres = np.linspace(np.quantile(sample, 0.0001), np.quantile(sample, 0.9999), (1 << bits) - 1)
        for _ in range(20):
            edges = np.concatenate([[0], np.searchsorted(sample, _midpoints(centres)), [len(sample)]])
            np.divide(np.diff(sums[edges]), np.diff(edges), out=centres, where=np.diff(edges) > 0)
    return _Coding(bits, centres)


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
