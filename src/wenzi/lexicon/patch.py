"""The traditional lexicon, stored as its differences from the simplified one. That takes a tenth of the bytes.

Each of its nodes and entries has an origin among the simplified ones, and is expected to be like that, with each
character in its usual form. A patch holds the origins, and then whatever is not as expected.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from wenzi.core.compiled import Array
from wenzi.lexicon.table import TONED_SOUNDS, bounds_of, narrow
from wenzi.storage import arrayfile

FORMAT = arrayfile.Format("traditional lexicon", 1)
TONE_COUNT = 5  # Zhuyin has a key for the neutral tone, which is the fifth here.
_WHOLE = ("alphabet", "tone count", "pairs", "pair scores")

Arrays = Mapping[str, Array]


def apply_patch(base: Arrays, patch: Arrays, script: str) -> dict[str, Array]:
    """The arrays of the lexicon in one of the traditional scripts."""
    node_origins, origins = (np.cumsum(_mended(np.ones(size, np.int32), patch, name)) for name, size in _sizes(patch))
    arrays = {name: patch[name] for name in _WHOLE if name in patch}
    for name, expected in _expected(base, patch["alphabet"], node_origins, origins).items():
        arrays[name] = _mended(expected, patch, name)
    usual_forms = np.arange(0x110000, dtype=np.int32)
    usual_forms[patch["simplified"]] = patch["usual forms"]
    points = _mended(usual_forms[_points_at(base, origins, arrays["lengths"])], patch, "text")
    points = _mended(points, patch, f"{script} text")
    return arrays | {"text": np.frombuffer(points.tobytes().decode("utf-32-le").encode("utf-16-le"), np.uint8)}


def make_patch(base: Arrays, new: Arrays, origins: tuple[Array, Array], texts: Mapping[str, str]) -> dict[str, Array]:
    """`origins` are those of the nodes and of the entries. `texts` has the text of all entries in each script."""
    patch = {name: new[name] for name in _WHOLE if name in new} | {"sizes": np.array(list(map(len, origins)))}
    for (name, size), own in zip(_sizes(patch), origins, strict=True):
        patch |= _differences(name, np.ones(size, np.int32), np.diff(own, prepend=0).astype(np.int32))
    for name, expected in _expected(base, new["alphabet"], *origins).items():
        patch |= _differences(name, expected, new[name])

    simplified, points = _points_at(base, origins[1], new["lengths"]), _points_of(new)
    counted = Counter(zip(simplified.tolist(), points.tolist(), strict=True))
    usual = dict(pair for pair, _ in reversed(counted.most_common()))
    changed = sorted(point for point, form in usual.items() if form != point)
    patch |= {"simplified": narrow(changed), "usual forms": narrow([usual[point] for point in changed])}
    patch |= _differences("text", np.array([usual[point] for point in simplified.tolist()]), points)
    for script, text in texts.items():
        patch |= _differences(f"{script} text", points, np.frombuffer(text.encode("utf-32-le"), np.int32))
    return patch


def with_neutral_tone(tones: Array) -> Array:
    """From four tones to five. A sound that had all four, or a lone one that had none, may be neutral."""
    wider = np.where(tones == 0, np.int32(0b10000), np.int32(0))
    for place in range(TONED_SOUNDS):
        own = (tones >> 4 * place & 0b1111).astype(np.int32)
        wider |= (own | (own + 1) & 0b10000) << TONE_COUNT * place
    return wider


def _sizes(patch: Arrays) -> list[tuple[str, int]]:
    return list(zip(("node origins", "origins"), patch["sizes"].tolist(), strict=True))


def _expected(base: Arrays, alphabet: Array, node_origins: Array, origins: Array) -> dict[str, Array]:
    old_sounds, new_sounds = (each.tobytes().decode().split("\0") for each in (base["alphabet"], alphabet))
    renumbered = np.searchsorted(new_sounds, old_sounds).astype(np.uint16)
    return {
        "sounds": renumbered[base["sounds"]][node_origins],
        **{name: base[name][node_origins].astype(np.uint16) for name in ("children", "entries")},
        **{name: base[name][origins] for name in ("words", "costs", "lengths")},
        "tones": with_neutral_tone(np.arange(1 << 16))[base["tones"][origins]],
    }


def _points_of(arrays: Arrays) -> Array:
    return np.frombuffer(arrays["text"].tobytes().decode("utf-16-le").encode("utf-32-le"), np.int32)


def _points_at(base: Arrays, origins: Array, lengths: Array) -> Array:
    """For each entry, so many characters from the start of its origin's text."""
    shifts = np.repeat(bounds_of(base["lengths"])[origins] - bounds_of(lengths)[:-1], lengths)
    places = shifts + np.arange(len(shifts), dtype=np.int32)
    return np.asarray(_points_of(base).take(places, mode="clip"))


def _differences(name: str, expected: Array, actual: Array) -> dict[str, Array]:
    places = np.flatnonzero(expected != actual)
    return {f"{name} gaps": narrow(np.diff(places, prepend=0).tolist()), f"{name} values": actual[places]}


def _mended(expected: Array, patch: Arrays, name: str) -> Array:
    expected[np.cumsum(patch[f"{name} gaps"], dtype=np.int64)] = patch[f"{name} values"]
    return expected
