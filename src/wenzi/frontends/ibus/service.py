"""The process that IBus starts: a factory of engines on IBus's own bus."""

import asyncio
import gc
import subprocess
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from wenzi.core.errors import WenziError
from wenzi.frontends.desktop.engines import Engines
from wenzi.frontends.ibus import BUS_NAME
from wenzi.frontends.ibus.adapter import Adapter
from wenzi.frontends.ibus.install import ibus_command
from wenzi.languages import all_languages

_ENGINE = "org.freedesktop.IBus.Engine"
_PROPERTIES = {"FocusId": Variant("b", False), "ActiveSurroundingText": Variant("b", True)}


class Factory:
    def __init__(self, bus: MessageBus, folder: Path) -> None:
        self._bus, self._engines, self._numbers = bus, Engines(folder), count(1)
        self._adapters: dict[str | None, Adapter] = {}

    def answer(self, call: Message) -> Message | None:
        if call.message_type is not MessageType.METHOD_CALL:
            return None
        reply = partial(Message.new_method_return, call)
        match call.member, call.body, self._adapters.get(call.path):
            case "CreateEngine", [name], _ if lang := _language_of(name):
                path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
                emit, later = partial(self._emit, path), asyncio.get_running_loop().call_soon_threadsafe
                adapter = self._adapters[path] = Adapter(lang, self._engines, emit, later)
                adapter.call("Enable", [])  # loads the model while IBus waits, and not at a key
                gc.collect()
                gc.freeze()  # so that no later collection holds up a key
                return reply("o", [path])
            case _, _, None:
                return None
            case "GetAll", _, _:
                return reply("a{sv}", [_PROPERTIES])
            case "Get", [_, name], _:
                return reply("v", [_PROPERTIES[name]]) if name in _PROPERTIES else None
            case "Destroy", _, _:
                del self._adapters[call.path]
            case str(method), arguments, Adapter() as adapter:
                handled = adapter.call(method, arguments)
                return reply("b", [handled]) if method == "ProcessKeyEvent" else reply()
        return reply()

    def _emit(self, path: str, name: str, signature: str, *values: object) -> None:
        self._bus.send(Message.new_signal(path, _ENGINE, name, signature, list(values)))


def _language_of(engine_name: str) -> str | None:
    return next((language.code for language in all_languages() if language.desktop.name == engine_name), None)


async def serve(folder: Path) -> None:
    """Until IBus ends."""
    address = subprocess.run([ibus_command(), "address"], capture_output=True, text=True).stdout.strip()
    if ":" not in address:
        raise WenziError("IBus is not running; it starts this command itself, after `wenzi ibus install`")
    bus = await MessageBus(address).connect()
    bus.add_message_handler(Factory(bus, folder).answer)
    await bus.request_name(BUS_NAME)
    with suppress(EOFError, ConnectionError):
        await bus.wait_for_disconnect()
