"""Ends a command promptly at Ctrl+C or SIGTERM, and leaves no unfinished file behind.

Python runs a signal's handler only when the main thread is back from compiled code, which can take minutes.
So a second thread watches for the signal too, and ends the process if the main thread has not done so in time.
"""

import os
import shutil
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import NoReturn

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_GRACE = 0.5  # The main thread has this many seconds to stop by itself, and to restore the terminal.
_temporary: set[Path] = set()


@contextmanager
def temporary(folder: Path) -> Iterator[Path]:
    """Remove a folder when the block ends, or when a signal ends the process first."""
    _temporary.add(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _temporary.discard(folder)


@contextmanager
def stopping_promptly() -> Iterator[None]:
    """Wrap a whole command in this. After a signal, the exit status is 128 plus its number."""
    received: list[int] = []

    def unwind(number: int, _: object) -> NoReturn:
        received.append(number)
        sys.unraisablehook = lambda _: None  # The exception may land in a callback, which cannot pass it on.
        raise SystemExit(128 + number)

    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, unwind)
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach())
    Thread(target=_watch, args=[reader], daemon=True).start()
    try:
        yield
    finally:
        if received:
            _exit(received[0])


def _watch(reader: socket.socket) -> None:
    """Python writes the number of each signal to this socket as soon as it arrives."""
    for [number] in iter(lambda: reader.recv(1), b""):
        if number in _SIGNALS:
            time.sleep(_GRACE)
            _exit(number)


def _exit(number: int) -> NoReturn:
    """A normal exit would wait for the threads that are still at work."""
    for folder in list(_temporary):
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(128 + number)
