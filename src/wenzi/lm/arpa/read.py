"""Reads ARPA as other toolkits and editors leave it: any spacing, any order of rows, and n-grams left out."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wenzi.core.compiled import Array, inline, kernel
from wenzi.core.errors import WenziError
from wenzi.core.hashtable import ABSENT, slot_of
from wenzi.core.parallel import in_threads
from wenzi.lm.arpa import CHARACTERS, UNNORMALISED
from wenzi.lm.ngrams import BackoffModel
from wenzi.lm.rows import find_rows, levels_of
from wenzi.lm.tokens import split
from wenzi.lm.trie import IMPOSSIBLE
from wenzi.lm.vocabulary import BOS, Vocabulary
from wenzi.text.files import count_lines, read_blocks

_HEADING = re.compile(rb"\\(data\\|end\\|\d+-grams:)[ \t]*(?=[\r\n]|\Z)")
_SIZE = re.compile(rb"ngram\s*(\d+)\s*=\s*(\d+)")
_UNLISTED = -100.0  # what KenLM gives <unk> when a file lacks it
_ROUNDING = 1e-3  # that may leave a log probability above zero
_FINE, _MALFORMED, _UNLISTED_WORD = range(3)
_PLUS, _MINUS, _POINT, _ZERO, _E, _I = b"+-.0ei"


class _Piece(NamedTuple):
    """Lines of one section."""

    section: bytes
    line: int  # the number of the first
    text: bytes


class _Rows(NamedTuple):
    words: Array
    logprobs: Array
    backoffs: Array


def read_arpa(path: Path, encoding: str | None = None) -> BackoffModel:
    pieces = _pieces(path, encoding)
    head: list[_Piece] = []
    for piece in pieces:
        if piece.section not in (b"", b"data\\", b"1-grams:"):
            break
        head.append(piece)
    before, header, listed = (b"".join(p.text for p in head if p.section == s) for s in (b"", b"data\\", b"1-grams:"))
    sizes = {int(order): int(size) for order, size in _SIZE.findall(header)}
    if not listed or sorted(sizes) != list(range(1, len(sizes) + 1)) or not sizes:
        raise WenziError(f"{path}: not an ARPA or Wenzi language model; make one with `wenzi lm train`")
    if foreign := re.search(rb"(?m)^[iq]ARPA", before):
        raise WenziError(f"{path}: IRSTLM's {foreign[0].decode()}, not ARPA; convert it with `compile-lm --text=yes`")
    capitals = b"<UNK>" in listed and b"<unk>" not in listed  # as the CMU toolkit writes it

    def standard(text: bytes) -> bytes:
        return text.replace(b"<UNK>", b"<unk>") if capitals else text

    words = (row[1].decode() for row in map(bytes.split, standard(listed).splitlines()) if len(row) > 1)
    vocabulary = Vocabulary.of(words, CHARACTERS in before)
    table = vocabulary.table

    def parse(piece: _Piece) -> tuple[int, _Rows]:
        order = int(piece.section.partition(b"-")[0])
        rows, fault, line = _parse(np.frombuffer(standard(piece.text), np.uint8), table, order)
        if fault or order not in sizes:
            cause = f"expected a log probability, {order} words and perhaps a back-off weight"
            cause = "holds a word that is not among the 1-grams" if fault == _UNLISTED_WORD else cause
            cause = cause if order in sizes else "a section that the header lacks"
            raise WenziError(f"{path}, line {piece.line + line}: {cause}; mend the file or export it again")
        return order, rows

    parts: dict[int, list[_Rows]] = {order: [_parse(np.frombuffer(b"", np.uint8), table, order)[0]] for order in sizes}
    sections = (each for group in (head, [piece], pieces) for each in group if each.section.endswith(b":"))
    for order, rows in in_threads(parse, sections):
        parts[order].append(rows)
    joined = [_Rows(*map(np.concatenate, zip(*parts.pop(order), strict=True))) for order in sorted(sizes)]
    for order, rows in enumerate(joined, 1):
        if len(rows.words) != sizes[order]:
            found = f"{len(rows.words):,} {order}-grams where its header says {sizes[order]:,}"
            raise WenziError(f"{path}: has {found}; copy or export it again")
    return _assemble(path, vocabulary, joined, normalised=UNNORMALISED not in before)


def _pieces(path: Path, encoding: str | None) -> Iterator[_Piece]:
    """All that comes before the header is a preamble, even if it shows what the headings look like."""
    section, line = b"", 1
    for block in read_blocks(path, encoding):
        start = 0
        for heading in _HEADING.finditer(block):
            before = block[max(heading.start() - 80, 0) : heading.start()].replace(b"\r", b"\n")
            starts_line = not before.rpartition(b"\n")[2].strip()
            if starts_line and (section or _opens_header(block, heading)):
                yield _Piece(section, line, block[start : heading.start()])
                section, line, start = heading[1], line + block.count(b"\n", start, heading.end()), heading.end()
        yield _Piece(section, line, block[start:])
        line += count_lines(block[start:])
    if section.endswith(b":"):
        raise WenziError(f"{path}: stops before \\end\\, so it is truncated; copy or export it again")


def _opens_header(block: bytes, heading: re.Match[bytes]) -> bool:
    """Whether it is \\data\\ with real sizes after it. The end of a block may hide those."""
    end = block.find(b"\\", heading.end())
    return heading[1] == b"data\\" and (end < 0 or bool(_SIZE.search(block, heading.end(), end)))


def _assemble(path: Path, vocabulary: Vocabulary, sections: list[_Rows], normalised: bool) -> BackoffModel:
    """N-grams that the file leaves out, but others rest on, get what backing off would give them."""
    levels = levels_of(len(vocabulary), [rows.words for rows in sections[1:]])
    logprobs, backoffs = list[Array](), list[Array]()
    for n, (level, rows) in enumerate(zip(levels, sections, strict=True)):
        backoff = np.zeros(len(level.words), np.float32)
        logprob = level.spread(backoffs[-1]) + logprobs[-1][level.suffixes] if n else backoff + _UNLISTED
        places = find_rows(levels, rows.words)
        if len(repeated := np.flatnonzero(np.bincount(places)[places] > 1)):
            ngram = " ".join(vocabulary.words[word] for word in rows.words[repeated[0]])
            raise WenziError(f"{path}: lists {ngram!r} twice; mend the file or export it again")
        logprob[places], backoff[places] = rows.logprobs, rows.backoffs
        logprobs.append(logprob)
        backoffs.append(backoff)
    logprobs[0][BOS] = 0
    return BackoffModel(vocabulary, levels, logprobs, backoffs[:-1], normalised)


@kernel
def _parse(text: Array, table: Array, order: int) -> tuple[_Rows, int, int]:
    """The rows, then any fault and the line of the text that it is on."""
    hashes, starts, stops = split(text, False)
    most = len(hashes) // (order + 2) + 1
    rows = _Rows(np.empty((most, order), np.int32), np.empty(most, np.float32), np.empty(most, np.float32))
    size = first = line = 0
    for end in range(len(hashes)):
        if hashes[end]:
            continue
        if end > first:
            logprob = _number(text, starts[first], stops[first])
            backoff = _number(text, starts[end - 1], stops[end - 1]) if end - first == order + 2 else 0.0
            if not 1 <= end - first - order <= 2 or not logprob < _ROUNDING or math.isnan(backoff):
                return rows, _MALFORMED, line
            rows.logprobs[size], rows.backoffs[size] = logprob, backoff
            for column in range(order):
                rows.words[size, column] = table[slot_of(table, hashes[first + 1 + column]), 1]
                if rows.words[size, column] == ABSENT:
                    return rows, _UNLISTED_WORD, line
            size += 1
        first, line = end + 1, line + 1
    return _Rows(rows.words[:size], rows.logprobs[:size], rows.backoffs[:size]), _FINE, line


@inline
def _number(text: Array, start: int, stop: int) -> float:
    """A decimal number with any exponent, or -inf; NaN if it is neither."""
    if stop - start >= 4 and text[start] == _MINUS and text[start + 1] | 32 == _I:
        return IMPOSSIBLE
    value, end = _decimal(text, start, stop)
    if end < stop and text[end] | 32 == _E:
        exponent, end = _decimal(text, end + 1, stop)
        value *= 10.0**exponent
    if end < stop or value > 1e9:
        return math.nan
    return IMPOSSIBLE if value < -1e9 else value


@inline
def _decimal(text: Array, start: int, stop: int) -> tuple[float, int]:
    sign = -1.0 if start < stop and text[start] == _MINUS else 1.0
    end = start + (start < stop and text[start] in (_MINUS, _PLUS))
    value, scale, digits = 0.0, 0.0, 0
    while end < stop and (_ZERO <= text[end] <= _ZERO + 9 or (text[end] == _POINT and not scale)):
        if text[end] == _POINT:
            scale = 1.0
        else:
            value, scale, digits = 10 * value + (text[end] - _ZERO), 10 * scale, digits + 1
        end += 1
    return sign * value / max(scale, 1.0) if digits else math.nan, end
