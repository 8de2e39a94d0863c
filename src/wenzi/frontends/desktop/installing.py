"""What must be done when an input method is installed, so that it starts quickly and finds the user's words."""

import os
import tempfile
from pathlib import Path

from wenzi.core.limits import LANGUAGES

_PASSED_ON = ("WENZI_USER_DIR", "NUMBA_CACHE_DIR")


def passed_environment() -> dict[str, str]:
    """A desktop does not start the engine with the variables of this shell."""
    return {name: str(Path(os.environ[name]).expanduser().absolute()) for name in _PASSED_ON if os.getenv(name)}


def compile_engines() -> None:
    from wenzi import Engine

    with tempfile.TemporaryDirectory() as folder:  # With no folder, what learning needs would not be compiled.
        for lang in LANGUAGES:
            engine = Engine(lang, user_dir=folder)
            session = engine.session()
            for key in [*"kanakana", " ", " ", "Return"]:
                session.press(key)
            engine.pipeline.memory.close()
