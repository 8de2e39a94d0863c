import pytest
from hypothesis import settings

import wenzi

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_dir(tmp_path_factory, monkeypatch):
    """No test reads or writes the words of whoever runs it."""
    folder = tmp_path_factory.mktemp("user") / "wenzi"
    monkeypatch.setenv("WENZI_USER_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def engine():
    return wenzi.Engine("zh")
