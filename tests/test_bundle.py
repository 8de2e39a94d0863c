"""Model files that are damaged, foreign or mismatched never reach compiled code."""

import numpy as np
import pytest
from helpers import counted, packed, random_sentences, smoothed

from wenzi import WenziError
from wenzi.lexicon.table import Entry, Lexicon, tabulate
from wenzi.models import bundle
from wenzi.storage import arrayfile, folder

FORMAT = arrayfile.Format("test", 1)


def save(place, seed=0):
    model = packed(smoothed(counted(2, random_sentences(seed, 5, 3)))).stored
    bundle.save(place, "zh", bundle.Bundle(model, tabulate([Entry(("a",), 3, 0.5, "𠀀啊")])))
    return place


def test_round_trip(tmp_path):
    lexicon = Lexicon.of(bundle.load(save(tmp_path), "zh").table)
    assert (lexicon.sounds, lexicon.text, lexicon.entries.text_bounds.tolist()) == ({"a": 0}, "𠀀啊", [0, 2])


def test_no_part_of_an_earlier_model_stays(tmp_path):
    bundle.save(tmp_path, "zh", bundle.load(save(tmp_path), "zh")._replace(reranker={"a": np.arange(3)}))
    (tmp_path / "notes.txt").touch()
    assert {path.name for path in save(tmp_path).iterdir()} == {"lexicon.bin", "lm.bin", "manifest.json", "notes.txt"}


def test_every_truncation_and_every_changed_byte_is_noticed_or_harmless(tmp_path):
    arrays = {"a": np.arange(5), "none": np.empty(0, np.float32), "b": np.arange(3, dtype=np.uint8)}
    arrayfile.write(tmp_path / "whole", FORMAT, arrays)
    data = (tmp_path / "whole").read_bytes()
    for place in range(len(data)):
        (short := tmp_path / f"short{place}").write_bytes(data[:place])
        with pytest.raises(WenziError, match="truncated or damaged"):
            arrayfile.read(short, FORMAT)
        (changed := tmp_path / f"changed{place}").write_bytes(
            data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :]
        )
        try:
            read = arrayfile.read(changed, FORMAT).arrays
        except WenziError:
            continue
        assert all(np.array_equal(read[name], array) for name, array in arrays.items())  # it was padding


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    arrayfile.write(tmp_path / "file", FORMAT._replace(version=2), {})
    with pytest.raises(WenziError, match="upgrade"):
        arrayfile.read(tmp_path / "file", FORMAT)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("lm.bin", b"\\data\\\nngram 1=3\n", "not a Wenzi language model"),
        ("lm.bin", None, "lacks lm.bin"),
        ("manifest.json", None, "lacks manifest.json"),
        ("manifest.json", b"{", "damaged, or not Wenzi's"),
        ("manifest.json", b"[1]", "damaged, or not Wenzi's"),
        ("manifest.json", b"\xff\xfe\xfd", "damaged, or not Wenzi's"),
        ("manifest.json", b'{"name": "app"}', "damaged, or not Wenzi's"),
        ("manifest.json", b'{"wenzi": 4}', "later Wenzi"),
        ("manifest.json", b'{"wenzi": 1, "lang": "ja"}', "a model for ja"),
    ],
)
def test_foreign_files(tmp_path, name, data, message):
    path = save(tmp_path) / name
    path.unlink() if data is None else path.write_bytes(data)
    with pytest.raises(WenziError, match=message):
        bundle.load(tmp_path, "zh")


@pytest.mark.parametrize(("source", "message"), [("lm.bin", "different builds"), ("lexicon.bin", "a lexicon file")])
def test_a_file_from_elsewhere(tmp_path, source, message):
    (save(tmp_path / "other", 1) / source).replace(save(tmp_path / "ours") / "lm.bin")
    with pytest.raises(WenziError, match=message):
        bundle.load(tmp_path / "ours", "zh")


def test_a_new_kind_of_part_needs_no_new_version(tmp_path):
    model, new = bundle.load(save(tmp_path), "zh"), folder.Part("new.bin", FORMAT)
    parts = {bundle.LANGUAGE_MODEL: model.language_model.arrays(), bundle.LEXICON: model.table}
    folder.write(tmp_path / "later", "zh", {**parts, new: {"a": np.arange(3)}})
    assert bundle.load(tmp_path / "later", "zh").language_model.sizes == model.language_model.sizes
    contents = folder.read_part(tmp_path / "later", folder.read_manifest(tmp_path / "later"), new)
    assert contents.arrays["a"].tolist() == [0, 1, 2]
    assert not (save(tmp_path / "later") / "new.bin").exists()
