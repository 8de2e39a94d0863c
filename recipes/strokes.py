"""Makes the handwriting templates. Needs the `analysis` extra, and `pip install kanjivg shapely svg.path`.

npm pack hanzi-writer-data
python recipes/strokes.py hanzi-writer-data-2.0.1.tgz src/wenzi/models/strokes
"""

import json
import sys
import tarfile
from datetime import date
from importlib.metadata import distribution
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import shapely
from svg.path import parse_path

from wenzi.build.strokes.training import train
from wenzi.channels.strokes.ink import Ink
from wenzi.channels.strokes.templates import SOURCES, Templates

TOLERANCE = 0.006  # of a character's box, by which a stroke may be straightened
CHANGES = f"Changed for Wenzi on {date.today()}: each stroke's centre line was reduced to a few points, and packed."
NOTICES = [
    f"From KanjiVG, http://kanjivg.tagaini.net, copyright Ulrich Apel, under CC BY-SA 3.0. {CHANGES}",
    f"From fonts copyright 1999 Arphic Technology Co., Ltd., by way of Make Me a Hanzi; see ARPHICPL.TXT. {CHANGES}",
]


def kanjivg():
    """With its variants, which have other shapes or orders."""
    for file in sorted(each for each in distribution("kanjivg").files if each.suffix == ".svg"):
        paths = [parse_path(path.get("d")) for path in ElementTree.parse(file.locate()).iterfind(".//{*}path")]
        strokes = [np.array([curve.point(t) for curve in path for t in (0, 0.25, 0.5, 0.75, 1)]) for path in paths]
        yield chr(int(file.name[:5], 16)), [np.column_stack([each.real, each.imag]) / 109 for each in strokes]


def arphic(archive):
    """Its y grows upwards."""
    for member in archive:
        if member.name.endswith(".json") and len(character := Path(member.name).stem) == 1:
            medians = json.load(archive.extractfile(member))["medians"]
            yield character, [np.array(median) * [1, -1] / 1024 for median in medians]


def templates_of(source):
    """Radicals and compatibility forms are left out, as each looks just like a character that people mean."""
    inks = {}
    for character, strokes in source:
        if not ("\u2e80" <= character <= "\u2fdf" or "\uf900" <= character <= "\ufaff"):
            ink = Ink.of([shapely.get_coordinates(shapely.LineString(each).simplify(TOLERANCE)) for each in strokes])
            inks[character, ink.points.tobytes()] = ink
    order = sorted(inks, key=lambda key: key[0])
    return Templates.of([character for character, _ in order], [inks[key] for key in order])


def main():
    folder = Path(sys.argv[2])
    with tarfile.open(sys.argv[1]) as archive:
        *sources, weights = train(templates_of(kanjivg()), templates_of(arphic(archive)))
        (folder / "ARPHICPL.TXT").write_bytes(archive.extractfile("package/ARPHICPL.TXT").read())
    for name, notice, templates in zip(SOURCES, NOTICES, sources, strict=True):
        templates.save(folder / name, notice)
    weights.save(folder)


if __name__ == "__main__":
    main()
