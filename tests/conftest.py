import signal

import pytest
from hypothesis import settings
from numba._dispatcher import compute_fingerprint

import wenzi
from wenzi.core.compiled import steady

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A run in the background ignores Ctrl+C, and so would the commands that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def user_dir(tmp_path_factory, monkeypatch):
    """No test reads or writes the words of whoever runs it."""
    folder = tmp_path_factory.mktemp("user") / "wenzi"
    monkeypatch.setenv("WENZI_USER_DIR", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def steady_types():
    """Every test also checks what a steady kernel takes on trust."""

    def checked(kernel):
        call, seen = steady(kernel), set()

        def checking(*arguments):
            seen.add(compute_fingerprint(arguments))
            assert len(seen) == 1, f"the types given to {kernel.__name__} have changed"
            return call(*arguments)

        return checking

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wenzi.pipeline.decoder.steady", checked)
        patch.setattr("wenzi.channels.typing.channel.steady", checked)
        yield


@pytest.fixture(scope="session")
def engine():
    return wenzi.Engine("zh")
