"""Reads a lattice in HTK's Standard Lattice Format.

Syllables may be on the nodes or on the links. Only acoustic scores count, as the language model is to be ours.
"""

import math
import re
from collections.abc import Iterable

from wenzi.channels.speech.heard import Heard, Link
from wenzi.core.errors import WenziError

_FIELD = re.compile(r"""(\w+)=("[^"]*"|'[^']*'|\S*)""")
_OCTAL_BYTES = re.compile(r"(?:\\[0-3][0-7]{2})+")  # HTK writes what is not ASCII like this.
_SHORT_NAMES = {"NODES": "N", "LINKS": "L", "WORD": "W", "START": "S", "END": "E", "acoustic": "a"}

_Fields = dict[str, str]


def read_slf(lines: Iterable[str]) -> Heard:
    header: _Fields = {}
    words: dict[str, str] = {}  # The label of each node.
    links: list[tuple[int, _Fields]] = []  # Each link, after the number of its line.
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("#"):
            continue
        fields = {_SHORT_NAMES.get(name, name): _unquote(value) for name, value in _FIELD.findall(line)}
        if "SUBLAT" in fields or ("N" in fields and "N" in header):
            raise WenziError(f"line {number} starts another lattice; give one in each file")
        if "J" in fields:
            links.append((number, fields))
        elif "I" in fields:
            words[fields["I"]] = fields.get("W", "")
        else:
            header |= fields
    if not links:
        raise WenziError("holds no link, such as J=0 S=0 E=1; give an HTK lattice")
    if header.get("L", "none") != str(len(links)):
        raise WenziError(f"its header counts {header.get('L', 'no')} links, and it has {len(links)}; copy it again")

    arcs = [_link(number, fields, words, header) for number, fields in links]
    first, last = header.get("start"), header.get("end")
    Heard.of_lattice(arcs, (first, last))  # Check the lattice as it is, so that an error names the file's own nodes.

    # The first node may have a label too, so it needs a link that leads to it.
    start = first or ({arc.start for arc in arcs} - {arc.end for arc in arcs}).pop()
    opening = Link("", start, words.get(str(start), ""))
    return Heard.of_lattice([opening, *arcs], (opening.start, last))


def _link(number: int, fields: _Fields, words: dict[str, str], header: _Fields) -> Link:
    try:
        start, end = fields["S"], fields["E"]
        score = _acoustic_score(fields, header)
    except (KeyError, ValueError):
        raise WenziError(f"line {number} is no link; give S=, E= and, in the header's base, a=") from None
    if words and not (start in words and end in words):
        raise WenziError(f"line {number} links a node that is not listed; copy the file again")
    return Link(start, end, fields.get("W") or words.get(end, ""), score)


def _acoustic_score(fields: _Fields, header: _Fields) -> float:
    """A link's score as a natural logarithm, scaled to stand beside a language model's as the header says."""
    base = float(header.get("base", math.e))
    is_probability = base == 0  # A base of 0 means that the scores are not logarithms.
    score = math.log(float(fields.get("a", 1))) if is_probability else float(fields.get("a", 0)) * math.log(base)
    acoustic_scale = float(header.get("acscale", 1))
    language_scale = float(header.get("lmscale", 1)) or 1
    return score * (acoustic_scale / language_scale)


def _unquote(value: str) -> str:
    return _OCTAL_BYTES.sub(_decode_octal, value.strip("\"'"))


def _decode_octal(found: re.Match[str]) -> str:
    codes = found[0].split("\\")[1:]
    return bytes(int(code, 8) for code in codes).decode(errors="replace")
