"""The engine's ends of the pipes that `lua/link.lua` opens. A request is a line, and a reply ends in `END`."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from select import select
from threading import Thread
from typing import BinaryIO, Protocol

MARK, END = b"\n", b"\r"
_PIECE = 4096  # Every system's pipe has room for a mark after so many bytes.
_MOST_WAIT = 0.02  # A mark is held back for so many seconds, in case a reply is about to be ready.
_HIGHEST_DESCRIPTOR = 4096


class Pipes(Protocol):
    def requests(self) -> Iterator[bytes]: ...

    def send(self, reply: bytes) -> None: ...


class Fifos:
    """On Unix they are standard input and output, and have no names any more. Lua reads back its own marks."""

    def __init__(self) -> None:
        os.closerange(3, _HIGHEST_DESCRIPTOR)  # These belong to the program that Rime runs in.
        self._replies = os.dup(1)
        os.dup2(2, 1)  # What a library prints is no reply.

    def requests(self) -> Iterator[bytes]:
        return iter(sys.stdin.buffer)

    def send(self, reply: bytes) -> None:
        """The pipe is never let fill, as Lua would then hang on writing its mark."""
        for start in range(0, len(reply), _PIECE):
            while start and select([self._replies, 0], [], [], 0)[0] == [self._replies]:
                time.sleep(0.001)
            os.write(self._replies, reply[start : start + _PIECE])


class Echoing:
    """For pipes that Lua can open at one end only. A thread sends each mark back, however busy the engine is."""

    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._inbox, self._outbox = SimpleQueue[bytes](), SimpleQueue[bytes]()
        self._owed = -1  # The first line holds the environment, and gets no reply.
        Thread(target=self._pump, args=(requests, replies), daemon=True).start()

    def requests(self) -> Iterator[bytes]:
        return iter(self._inbox.get, b"")

    def send(self, reply: bytes) -> None:
        self._outbox.put(reply)

    def _pump(self, requests: BinaryIO, replies: BinaryIO) -> None:
        with suppress(OSError):
            for line in requests:
                if line == MARK:
                    replies.write(self._ready() + MARK)
                    replies.flush()
                else:
                    self._owed += 1
                    self._inbox.put(line)
        self._inbox.put(b"")

    def _ready(self) -> bytes:
        replies = b""
        with suppress(Empty):
            while self._owed > 0:
                replies += self._outbox.get(timeout=0 if replies else _MOST_WAIT)
                self._owed -= 1
        return replies
