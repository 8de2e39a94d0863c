"""The engine process. Lua starts it, on Windows with a secret and the name of its pipes. It ends when they close."""

import json
import os
import sys

from wenzi.frontends.rime.pipes import END, Fifos, Pipes


def _pipes() -> Pipes:
    if sys.platform == "win32":
        from wenzi.frontends.rime.windows import named_pipes

        secret, name = sys.argv[1:]
        return named_pipes(name, secret)
    return Fifos()


def serve(pipes: Pipes) -> None:
    """The first line has variables of the environment, which must be set before Numba is imported."""
    requests = pipes.requests()
    os.environ.update(json.loads(next(requests, b"{}")))

    from wenzi.frontends.rime.adapter import Adapters
    from wenzi.user.store import user_folder

    adapters = Adapters(user_folder())
    for request in requests:
        pipes.send(adapters.answer(request.decode()).encode() + END)


if __name__ == "__main__":
    serve(_pipes())
