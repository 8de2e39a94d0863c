"""Sessions over a WebSocket. Each message gets one answer, in order."""

import asyncio
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from wenzi.core.errors import WenziError
from wenzi.engine import Engine
from wenzi.frontends.web.engines import Engines
from wenzi.frontends.web.guard import Role
from wenzi.frontends.web.schema import EngineChoice, Event, cause
from wenzi.session.session import Session, View

_KEPT_MODES = ("english", "private", "punctuation")


class Visitor:
    """Keeps a session for each engine that it has used, so that a guest's picks outlast a change of language."""

    def __init__(self, engines: Engines, role: Role, learn: bool) -> None:
        self._engines, self._role = engines, role
        self._is_guest = not (learn and role is Role.OWNER)
        self._sessions: dict[Engine, Session] = {}

    async def serve(self, socket: WebSocket, choice: EngineChoice) -> None:
        await self._switch(choice)
        with suppress(WebSocketDisconnect):
            await socket.accept()
            while (message := await socket.receive())["type"] == "websocket.receive":
                try:
                    event = Event.model_validate_json(message.get("text") or message.get("bytes") or "")
                    answer = await self._answer(event)
                except ValidationError as error:
                    answer = {"error": cause(error.errors())}
                except WenziError as error:  # the owner's settings have changed for the worse
                    answer = {"error": str(error)}
                await socket.send_text(to_json(answer).decode())
                await asyncio.sleep(0)  # one who sends without waiting holds up no one else
        self._session.reset()  # an open menu would keep the session in memory

    async def _switch(self, choice: EngineChoice) -> None:
        self._engine = await self._engines.run(lambda: self._engines.get(choice, self._role))
        self._choice = choice
        if self._engine not in self._sessions:
            self._sessions[self._engine] = await self._engines.run(lambda: self._engine.session(self._is_guest))
        self._session = self._sessions[self._engine]

    async def _answer(self, event: Event) -> object:
        commit = ""
        changes = {name: getattr(event, name) for name in event.model_fields_set & {"lang", "script", "layout"}}
        if (choice := self._choice.model_copy(update=changes)) != self._choice:
            old = self._session
            await self._switch(choice)
            commit = old.reset().commit
            for mode in ("can_erase", *_KEPT_MODES):
                setattr(self._session, mode, getattr(old, mode))
        session = self._session
        if event.english not in (None, session.english):
            commit += session.reset().commit
        for mode in ("context", "selection", "can_erase", *_KEPT_MODES):
            if (value := getattr(event, mode)) is not None:
                setattr(session, mode, value)
        if event.action == "explain":
            return {"explanation": await self._engines.run(lambda: session.explain(None)), "commit": commit}
        view = _apply(event, session)
        return self._described(view._replace(commit=commit + view.commit))

    def _described(self, view: View) -> dict[str, Any]:
        session = self._session
        labelled = zip(view.candidates, session.labels(), strict=True)
        return view._asdict() | {
            "candidates": [{"text": each.text, "label": label, **each.as_note()} for each, label in labelled],
            "splits": session.splits(),
            "hint": session.hint() if self._engine.pipeline.is_slow else None,
            "bound": list(session.bindings),
            "role": self._role,
            "lang": self._engine.lang,
            "script": self._engine.settings.script,
            "layout": self._engine.pipeline.channel.name,
            **{mode: getattr(session, mode) for mode in _KEPT_MODES},
        }


def _apply(event: Event, session: Session) -> View:
    if event.key is not None:
        return session.press(event.key)
    if event.pick is not None:
        return session.pick(event.pick)
    return session.reset() if event.action == "reset" else session.act(event.action or "nothing")
