"""`wenzi serve` in a process of its own."""

import asyncio
import os
import re
import subprocess
import sys
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from threading import Thread
from types import SimpleNamespace

_ADDRESS = re.compile(r"http://\S+:(?P<port>\d+)/#token=(?P<secret>\w+)")


@contextmanager
def serving(folder, *options, **environment):
    """On a free port, with the words in `folder`. Afterwards, `log` is all that it wrote once it had started.

    `page` is the address that it printed, and `owner` has the headers that present the secret in that.
    """
    command = [sys.executable, "-m", "wenzi", "serve", "--port", "0", *options]
    environment = os.environ | {"WENZI_USER_DIR": str(folder), **environment}
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment, **output) as process:
        try:
            printed = next(filter(None, map(_ADDRESS.search, process.stdout)))
            server = SimpleNamespace(
                process=process,
                port=int(printed["port"]),
                page=printed[0],
                secret=printed["secret"],
                owner={"Authorization": f"Bearer {printed['secret']}"},
                url=f"http://127.0.0.1:{printed['port']}",
                socket=f"ws://127.0.0.1:{printed['port']}/v1/session",
            )
            yield server
        finally:
            process.terminate()
        lines = process.communicate(timeout=30)[0].splitlines(keepends=True)
        server.log = "".join(line for line in lines if "compiling for this machine" not in line)


@contextmanager
def proxy(port, delay=0.0, tls=None):
    """Passes each connection on to a port of this machine, after `delay` seconds each way. Gives its own port."""

    async def copy(reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while data := await reader.read(65_536):
                loop.call_later(delay, writer.write, data)
        loop.call_later(delay, writer.close)

    async def forward(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async def listen():
        listener, stop = await asyncio.start_server(forward, "127.0.0.1", 0, ssl=tls), asyncio.Event()
        started.set_result((listener.sockets[0].getsockname()[1], asyncio.get_running_loop(), stop))
        await stop.wait()
        listener.close()

    started = Future()
    Thread(target=asyncio.run, args=[listen()], daemon=True).start()
    own_port, loop, stop = started.result(30)
    try:
        yield own_port
    finally:
        loop.call_soon_threadsafe(stop.set)
