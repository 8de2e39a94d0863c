"""`wenzi serve` in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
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
