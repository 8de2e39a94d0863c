"""Files of JSON objects: one on each line, or one that is spread over many."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from wenzi.core.errors import WenziError
from wenzi.text.files import name_of, read_blocks, split_lines


def read_records(path: Path, encoding: str | None = None, lang: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each after its place, for messages, as soon as it arrives. Blank lines are passed over."""
    name = name_of(path)
    blocks = read_blocks(path, encoding, lang)
    lines = enumerate(chain.from_iterable(split_lines(block.decode()) for block in blocks), 1)
    for number, line in lines:
        if line.strip() in ("{", "["):  # it is laid out for people
            line = "\n".join([line, *(rest for _, rest in lines)])
        try:
            value = json.loads(line.strip() or "[]")
        except (ValueError, RecursionError) as error:
            number, cause = number + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "past what can be read")
            raise WenziError(f"{name}, line {number}: not JSON ({cause}); give one object on each line") from None
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise WenziError(f"{name}, line {number}: not a JSON object; give one on each line")
            yield f"{name}, line {number}", record


def text_field(record: dict[str, Any], name: str) -> str:
    if not isinstance(value := record.get(name) or "", str):
        raise WenziError(f'"{name}" is no string; give text, or leave it out')
    return value
