"""`wenzi serve` in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace


@contextmanager
def serving(folder, *options, **environment):
    """On a free port, with the words in `folder`. Afterwards, `log` is all that it wrote once it had started."""
    command = [sys.executable, "-m", "wenzi", "serve", "--port", "0", *options]
    environment = os.environ | {"WENZI_USER_DIR": str(folder), **environment}
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment, **output) as process:
        try:
            port = next(int(found[1]) for line in process.stdout if (found := re.search(r"serving.*:(\d+)/", line)))
            url, socket = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/v1/session"
            yield (server := SimpleNamespace(process=process, port=port, url=url, socket=socket))
        finally:
            process.terminate()
        server.log = process.communicate(timeout=30)[0]
