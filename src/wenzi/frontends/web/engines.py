"""The server's engines, and the threads in which they work."""

import asyncio
import gc
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

from wenzi.core.errors import WenziError
from wenzi.engine import Engine
from wenzi.frontends.web.guard import Role
from wenzi.frontends.web.schema import EngineChoice
from wenzi.languages import get_language


class Engines:
    """One for each language, script and layout that is asked for. Only the owner's know the user's words."""

    def __init__(self, folder: Path, models: Mapping[str, Path], layout: str | None, script: str | None) -> None:
        self.folder, self._models, self._layout, self._script = folder, models, layout, script
        self._made: dict[tuple[str, str | None, str | None, bool], Engine] = {}
        self._lock, self._threads = Lock(), ThreadPoolExecutor(8)

    async def run[Value](self, work: Callable[[], Value]) -> Value:
        """Away from the thread that answers keys."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def get(self, choice: EngineChoice, role: Role) -> Engine:
        """The first call for an engine takes a while. Only the owner is told why it failed, as that names files."""
        try:
            return self.load(choice, role is Role.OWNER)
        except WenziError:
            if role is Role.OWNER:
                raise
            raise WenziError("the model cannot be loaded; ask whoever runs the server to start it again") from None

    def load(self, choice: EngineChoice, is_owner: bool) -> Engine:
        language = get_language(choice.lang)
        script = (choice.script or self._script) if language.scripts else None
        layout = (choice.layout or self._layout) if language.layouts else None
        if usual := self._made.get((choice.lang, None, None, is_owner)):  # It serves those who name its settings too.
            script = None if script == usual.settings.script else script
            layout = None if layout == usual.settings.layout else layout
        key = (choice.lang, script, layout, is_owner)
        if key not in self._made:
            with self._lock:
                self._made[key] = self._made.get(key) or self._make(*key)
        return self._made[key]

    def _make(self, lang: str, script: str | None, layout: str | None, is_owner: bool) -> Engine:
        folder = self.folder if is_owner else None
        engine = Engine(lang, self._models.get(lang), user_dir=folder, layout=layout, script=script)
        engine.session()  # loads all that a key needs
        gc.freeze()  # so that no collection holds up a key
        return engine
