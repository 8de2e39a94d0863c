"""Reads a recogniser's output from files: JSON with a line for each utterance, an HTK lattice, or a NumPy matrix."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wenzi.channels.speech.heard import Heard
from wenzi.channels.speech.slf import read_slf
from wenzi.core.errors import WenziError, at
from wenzi.text.files import read_lines
from wenzi.text.records import read_records, text_field

_FORMS = 'give "arcs", "nbest", or "posteriors" with "labels"'
_DISAMBIGUATION_SYMBOL = re.compile(r"#\d+")  # k2 lists these among its labels, but they have no column.


class Utterance(NamedTuple):
    heard: Heard
    context: str = ""
    text: str = ""  # What was said, if that is known.


def read_utterances(
    path: Path, labels: Sequence[str] = (), encoding: str | None = None
) -> Iterator[tuple[str, Utterance]]:
    """Each utterance of a file, after the name of its place for messages. The file's suffix gives its format."""
    if {".slf", ".lat"} & {suffix.lower() for suffix in path.suffixes}:
        lines = read_lines(path, encoding, "zh")
        with at(path):
            heard = read_slf(lines)
        yield str(path), Utterance(heard)
    elif path.suffix.lower() == ".npy":
        with at(path):
            heard = _read_matrix(path, labels)
        yield str(path), Utterance(heard)
    else:
        for place, record in read_records(path, encoding, "zh"):
            yield place, _utterance(place, record, labels)


def read_labels(path: Path, encoding: str | None = None) -> list[str]:
    """The label of each column of a matrix of posteriors.

    The file has a label on each line, either in order or followed by its column's number. Or it is a JSON object from
    labels to those numbers.
    """
    if path.suffix.lower() == ".json":
        records = read_records(path, encoding, "zh")
        rows = [[label, str(number)] for _, record in records for label, number in record.items()]
    else:
        rows = [line.split() or [" "] for line in read_lines(path, encoding, "zh") if line]
    rows = [row for row in rows if not _DISAMBIGUATION_SYMBOL.fullmatch(row[0])]
    if all(len(row) == 1 for row in rows):
        return [label for [label] in rows]
    numbered = {row[-1]: " ".join(row[:-1]) or " " for row in rows}
    if numbered.keys() != set(map(str, range(len(rows)))):
        raise WenziError(f"{path}: its numbers are not those of columns, from 0; list the labels alone, in order")
    return [numbered[str(number)] for number in range(len(rows))]


def _read_matrix(path: Path, labels: Sequence[str]) -> Heard:
    if not labels:
        raise WenziError("a matrix needs the syllable of each column; list them with --labels")
    try:
        matrix = np.load(path, "r")
    except (ValueError, EOFError):
        raise WenziError("not a NumPy matrix of numbers; write it with numpy.save") from None
    return Heard.of_posteriors(matrix, labels)


def _utterance(place: str, record: dict[str, Any], labels: Sequence[str]) -> Utterance:
    with at(place):
        try:
            if "arcs" in record:
                links = [(arc["start"], arc["end"], arc["syllable"], arc["score"]) for arc in record["arcs"]]
                heard = Heard.of_lattice(links, (record.get("start"), record.get("end")))
            elif "nbest" in record:
                heard = Heard.of_list([(each["syllables"], each["score"]) for each in record["nbest"]])
            elif "posteriors" in record:
                heard = Heard.of_posteriors(record["posteriors"], record.get("labels", labels))
            else:
                raise WenziError(f"holds no utterance; {_FORMS}")
        except KeyError as error:
            raise WenziError(f"an arc or a hypothesis lacks {error}; give it to each") from None
        except TypeError:
            raise WenziError(f"a field is of the wrong kind; {_FORMS}, each a list") from None
        return Utterance(heard, text_field(record, "context"), text_field(record, "text"))
