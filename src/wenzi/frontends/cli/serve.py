"""`wenzi serve`."""

import socket
import sys
from typing import Annotated

import typer

from wenzi.core.errors import WenziError, needing
from wenzi.core.limits import LANGUAGES
from wenzi.frontends.cli.options import Layout, ModelFolder, Script


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8765,
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[str, typer.Option(envvar="WENZI_TOKEN", help="What every caller must present.")] = "",
    origins: Annotated[
        list[str] | None, typer.Option("--allow-origin", metavar="URL", help="Another site that may call. Repeatable.")
    ] = None,
    learn: Annotated[
        bool, typer.Option("--learn", help="Store picks in your words. For a server of your own.")
    ] = False,
    layout: Layout = None,
    script: Script = None,
    model: ModelFolder = None,
) -> None:
    """Serve a page to type in, a widget for other pages, and an HTTP and WebSocket API.

    The address that it prints has a secret, which opens your words. Callers without it get the model alone.
    """
    with needing("web"):
        import websockets  # noqa: F401

        from wenzi.frontends.web import app
    from wenzi.frontends.web.engines import Engines
    from wenzi.frontends.web.guard import Policy, is_loopback
    from wenzi.frontends.web.schema import EngineChoice
    from wenzi.models.bundle import language_of
    from wenzi.user.store import user_folder

    policy = Policy(token, tuple(map(_as_browsers_send, origins or [])), learn)
    if not (token or is_loopback(host)):
        raise WenziError(f"other machines could reach {host or 'every address'}; set WENZI_TOKEN to a secret")
    with _listen(host, port) as listener:
        engines = Engines(user_folder(), {language_of(model): model} if model else {}, layout, script)
        for lang in LANGUAGES:  # Engines that may never be asked for are loaded later.
            choice = EngineChoice(lang=lang)
            if learn or not token:
                engines.load(choice, is_owner=True)
            if origins or (token and not learn):
                engines.load(choice, is_owner=False)
        address = _address(host, listener.getsockname()[1])
        if token:
            page = f"{address}#token=TOKEN"
        else:
            page = f"{address}#token={policy.secret} (this address opens your words, so keep it to yourself)"
        print(f"wenzi: serving at {page}; Ctrl+C stops", file=sys.stderr, flush=True)
        app.run(app.create_app(engines, policy), listener)


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _as_browsers_send(origin: str) -> str:
    origin = origin.lower().rstrip("/")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise WenziError(f"cannot listen on {host}, port {port}: {cause}; choose another --host or --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
