"""HTK's Standard Lattice Format. Syllables may be on the nodes or on the links, and only acoustic scores count."""

import math
import re
from collections.abc import Iterable

from wenzi.channels.speech.heard import Heard, Link
from wenzi.core.errors import WenziError

_FIELD = re.compile(r"""(\w+)=("[^"]*"|'[^']*'|\S*)""")
_OCTAL = re.compile(r"(?:\\[0-3][0-7]{2})+")  # as HTK writes what is not ASCII
_SHORT = {"NODES": "N", "LINKS": "L", "WORD": "W", "START": "S", "END": "E", "acoustic": "a"}


def read_slf(lines: Iterable[str]) -> Heard:
    header, words, links = dict[str, str](), dict[str, str](), list[tuple[int, dict[str, str]]]()
    for number, line in enumerate(lines, 1):
        fields = {_SHORT.get(name, name): _unquoted(value) for name, value in _FIELD.findall(line)}
        if line.lstrip().startswith("#"):
            continue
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
    ends = header.get("start"), header.get("end")
    Heard.of_lattice(arcs, ends)  # says what is wrong in the file's own terms
    first = ends[0] or ({arc.start for arc in arcs} - {arc.end for arc in arcs}).pop()
    return Heard.of_lattice([Link("", first, words.get(str(first), "")), *arcs], ("", ends[1]))


def _link(number: int, fields: dict[str, str], words: dict[str, str], header: dict[str, str]) -> Link:
    """Its score is scaled to stand beside a language model's, as the header says."""
    base = header.get("base")
    try:
        start, end, score = fields["S"], fields["E"], float(fields.get("a", 1 if base and not float(base) else 0))
        score = score if base is None else score * math.log(float(base)) if float(base) else math.log(score)
        score *= float(header.get("acscale", 1)) / (float(header.get("lmscale", 1)) or 1)
    except (KeyError, ValueError):
        raise WenziError(f"line {number} is no link; give S=, E= and, in the header's base, a=") from None
    if words and not (start in words and end in words):
        raise WenziError(f"line {number} links a node that is not listed; copy the file again")
    return Link(start, end, fields.get("W") or words.get(end, ""), score)


def _unquoted(value: str) -> str:
    def character(found: re.Match[str]) -> str:
        return bytes(int(digits, 8) for digits in found[0].split("\\")[1:]).decode(errors="replace")

    return _OCTAL.sub(character, value.strip("\"'"))
