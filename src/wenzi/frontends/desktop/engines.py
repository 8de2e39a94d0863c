"""The engines of a process that serves a desktop."""

from pathlib import Path
from typing import Any

from wenzi.engine import Engine
from wenzi.user.settings import FILE


class Engines:
    """Sessions come and go, so each language's engine is kept here until the settings change."""

    def __init__(self, folder: Path, **changes: Any) -> None:
        self.folder, self._changes = folder, changes
        self._kept = dict[str, tuple[bytes, Engine]]()

    def get(self, lang: str) -> Engine:
        stamp = (self.folder / FILE).read_bytes() if (self.folder / FILE).exists() else b""
        if lang not in self._kept or self._kept[lang][0] != stamp:
            self._kept[lang] = stamp, Engine(lang, user_dir=self.folder, **self._changes)
        return self._kept[lang][1]
