import dataclasses

import pytest

from wenzi.build.zh import references


@pytest.fixture(scope="session")
def known():
    return references.load()


@pytest.fixture
def small_dictionaries(known, monkeypatch):
    """Only the commonest words, which makes a build quick."""
    common = {word for word, share in known.frequencies[0].items() if share > 1e-5}
    small = dataclasses.replace(
        known,
        phrases={word: readings for word, readings in known.phrases.items() if word in common},
        headwords=known.headwords & common,
        frequencies=[{word: n for word, n in table.items() if word in common} for table in known.frequencies],
    )
    monkeypatch.setattr(references, "load", lambda: small)
