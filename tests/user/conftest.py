from typing import NamedTuple

import pytest

from wenzi.user.importing import Importer
from wenzi.user.readings import Reader


class Outcome(NamedTuple):
    words: list
    faults: list


@pytest.fixture(scope="session")
def reader(engine):
    return Reader(engine.pipeline.stock, is_simplified=True)


@pytest.fixture(scope="module")
def imported(reader, tmp_path_factory):
    """Imports some text or bytes as a file, and returns the importer."""
    folder = tmp_path_factory.mktemp("lists")

    def imported(data, name="words", **options):
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        importer = Importer(reader, **options)
        importer.read([folder / name])
        return importer

    return imported


@pytest.fixture(scope="module")
def read(imported):
    def read(data, **options):
        importer = imported(data, **options)
        return Outcome(importer.words, importer.faults)

    return read
