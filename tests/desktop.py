"""A private ibus-daemon, and a program that is typed into through it."""

import asyncio
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus
from helpers import key_names

from wenzi.frontends.desktop import keyboard

KEYSYMS = {name: keysym for keysym, name in reversed(keyboard.NAMES.items())} | {"Tab": 0xFF09, "Shift_L": 0xFFE1}
MASKS = {"Shift": 1, "Lock": 2, "Control": 4, "Alt": 8}
CONTEXT, PROPERTIES = "org.freedesktop.IBus.InputContext", "org.freedesktop.DBus.Properties"
PANEL = "org.freedesktop.IBus.Panel"
EVERY_CAPABILITY = 63  # so that the lookup table and the menu come to us, and not to a panel


def home_in(folder):
    """An environment that shares nothing with the desktop of whoever runs this."""
    foreign = ("XDG_", "IBUS_", "DBUS_", "DISPLAY", "WAYLAND_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return kept | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "GIO_USE_VFS": "local"}


@contextmanager
def daemon(folder, environment, config="disable"):
    """Gives its address. What its engines write goes to `folder`/log."""
    address = f"unix:path={folder}/bus"
    (folder / "bus").unlink(missing_ok=True)
    options = ["--address", address, "--panel", "disable", "--config", config, "--emoji-extension", "disable"]
    with (folder / "log").open("w") as log:
        command = ["dbus-run-session", "--", "ibus-daemon", "--verbose", *options]
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        while not (folder / "bus").exists():
            assert process.poll() is None, (folder / "log").read_text()
            time.sleep(0.02)
        yield address
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Field:
    """An input context. `text` is what has been committed to it, with the keys that were passed on."""

    def __init__(self, address, engine=None, commits_itself=False):
        self._loop, self.text, self.preedit, self.notice, self.menu = asyncio.new_event_loop(), "", "", "", {}
        self.table, self._mode, self._commits_itself = None, 0, commits_itself

        async def connect():
            return await MessageBus(address).connect()

        self._bus = self._loop.run_until_complete(connect())
        self._bus.add_message_handler(self._hear)
        self._path = self.ask_daemon("CreateInputContext", "s", "test")[0]
        self.call("SetCapabilities", "u", EVERY_CAPABILITY)
        self.set("ClientCommitPreedit", "(b)", commits_itself)
        self.call("FocusIn")
        if engine:
            self.ask_daemon("SetGlobalEngine", "s", engine)
            self.settle()

    def close(self):
        self._bus.disconnect()
        self._loop.run_until_complete(self._bus.wait_for_disconnect())
        self._loop.close()

    def call(self, member, signature="", *body, path=None, interface=CONTEXT):
        message = Message(
            "org.freedesktop.IBus", path or self._path, interface, member, signature=signature, body=[*body]
        )
        reply = self._loop.run_until_complete(asyncio.wait_for(self._bus.call(message), 60))
        assert reply.message_type is MessageType.METHOD_RETURN, reply.body
        return reply.body

    def ask_daemon(self, *arguments):
        return self.call(*arguments, path="/org/freedesktop/IBus", interface="org.freedesktop.IBus")

    def set(self, name, signature, *value):
        self.call("Set", "ssv", CONTEXT, name, Variant(signature, list(value)), interface=PROPERTIES)

    def key(self, keysym, state=0):
        return self.call("ProcessKeyEvent", "uuu", keysym, 0, state)[0]

    def settle(self):
        """The answer to a key's release comes after all that the engine sent before it."""
        self.key(0xFF13, keyboard.RELEASE)

    def do(self, *arguments):
        self.call(*arguments)
        self.settle()

    def click(self, name, signature="", *body):
        """As a panel does."""
        self._loop.run_until_complete(self._bus.request_name(PANEL))
        self.settle()
        self._bus.send(Message.new_signal("/org/freedesktop/IBus/Panel", PANEL, name, signature, [*body]))
        self.settle()
        self.settle()

    def leave(self):
        if self._commits_itself and self._mode:  # as GTK does
            self.text, self.preedit = self.text + self.preedit, ""
        self.call("FocusOut")

    def type(self, keys):
        """Characters, and names in braces. Returns whether each was handled."""
        handled = []
        for name in key_names(keys):
            *modifiers, last = name.split("+") if len(name) > 1 else [name]
            event = KEYSYMS.get(last) or ord(last), sum(MASKS[each] for each in modifiers)
            handled.append(self.key(*event))
            self.text += "" if handled[-1] or len(last) > 1 or "Control" in modifiers else last
            self.key(event[0], event[1] | keyboard.RELEASE)
        return handled

    @property
    def candidates(self):
        """Those of the page that the cursor is on, as a panel finds them."""
        if not self.table:
            return []
        size, cursor, _, _, _, rows, _ = self.table
        return [row.value[2] for row in rows[cursor - cursor % size :][:size]]

    def _hear(self, signal):
        match signal.member, signal.body:
            case "CommitText", [text]:
                self.text += text.value[2]
            case "UpdatePreeditText" | "UpdatePreeditTextWithMode", [text, _, visible, *mode]:
                self.preedit, self._mode = text.value[2] * visible, sum(mode)
            case "UpdateAuxiliaryText", [text, visible]:
                self.notice = text.value[2] * visible
            case "UpdateLookupTable", [table, visible]:
                self.table = table.value[2:] if visible else None
            case "RegisterProperties", [items]:
                self._list(items.value[2])
            case "UpdateProperty", [item]:
                self._list([item])

    def _list(self, items):
        for item in items:
            _, _, key, _, _, _, _, _, _, state, inner, symbol = item.value
            self.menu[key] = symbol.value[2] or bool(state)
            self._list(inner.value[2])
