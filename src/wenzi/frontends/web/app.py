"""The routes, and the server that runs them."""

import socket
from importlib.metadata import version
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from pydantic_core import to_json
from starlette.types import ASGIApp

from wenzi.core.errors import WenziError
from wenzi.frontends.web import schema
from wenzi.frontends.web.engines import Engines
from wenzi.frontends.web.guard import Guard, Policy, Role
from wenzi.frontends.web.schema import Batch, BatchResults, Conversion, Drawing, EngineChoice, Refusal, Results
from wenzi.frontends.web.sessions import Visitor
from wenzi.frontends.web.words import word_routes
from wenzi.pipeline.explaining import Explanation

_ABOUT = "Pinyin to Chinese and kana to Japanese. To type a key at a time, open a WebSocket at `/v1/session`."
_REFUSALS: dict[int | str, dict[str, Any]] = {status: {"model": Refusal} for status in (400, 401, 403, 413, 422, 429)}


def create_app(engines: Engines, policy: Policy) -> ASGIApp:
    app = FastAPI(
        title="Wenzi",
        version=version("wenzi"),
        description=_ABOUT,
        responses=_REFUSALS,
        max_body_size=schema.MAX_BODY,
        docs_url=None,  # these two load scripts from other hosts
        redoc_url=None,
        telemetry={"exclude": lambda _: True, "auto_configure": False},
    )

    @app.post("/v1/convert", response_model=Results)
    async def convert(asked: Conversion, request: Request) -> Response:
        """The best conversions of one line."""

        def work() -> object:
            engine = engines.get(asked, request.state.role)
            return schema.results(engine.convert(asked.input, asked.n, asked.context))

        return _json(await engines.run(work))

    @app.post("/v1/batch", response_model=BatchResults)
    async def batch(asked: Batch, request: Request) -> Response:
        """Those of many lines, in order."""

        def work() -> object:
            ranked = engines.get(asked, request.state.role).rank_many(asked.lines, asked.n)
            return {"results": list(map(schema.results, ranked))}

        return _json(await engines.run(work))

    @app.post("/v1/explain")
    async def explain(asked: Conversion, request: Request) -> Explanation:
        """Conversions with their scores taken apart, and the likelier words of the lattice."""
        return await engines.run(
            lambda: engines.get(asked, request.state.role).explain(asked.input, asked.n, asked.context)
        )

    @app.post("/v1/strokes", response_model=Results)
    async def strokes(asked: Drawing, request: Request) -> Response:
        """The characters that a drawing may be."""

        def work() -> object:
            engine = engines.get(asked, request.state.role)
            return schema.results(engine.recognise(asked.strokes, asked.n, asked.context))

        return _json(await engines.run(work))

    @app.get("/v1/role")
    async def role(request: Request) -> dict[str, Role]:
        """What the caller has proved. A browser asks this to learn why a WebSocket was refused."""
        return {"role": request.state.role}

    app.include_router(word_routes(engines.folder))

    @app.websocket("/v1/session")
    async def session(socket: WebSocket, lang: schema.Lang = "zh", script: schema.Script | None = None) -> None:
        visitor = Visitor(engines, socket.state.role, policy.learn)
        await visitor.serve(socket, EngineChoice(lang=lang, script=script))

    @app.exception_handler(RequestValidationError)
    @app.exception_handler(WebSocketRequestValidationError)
    async def refuse(_: Request, error: RequestValidationError) -> Response:
        return JSONResponse({"detail": schema.cause(error.errors())}, 422)

    @app.exception_handler(WenziError)
    async def report(_: Request, error: WenziError) -> Response:
        """A model, or the owner's settings or words, have changed for the worse since the start."""
        return JSONResponse({"detail": str(error)}, 503)

    app.frontend("/", directory=Path(__file__).with_name("static"), fallback=None)
    guarded = Guard(app, policy)
    return CORSMiddleware(guarded, policy.origins, ["GET", "POST"], ["Authorization"], allow_private_network=True)


def _json(value: object) -> Response:
    return Response(to_json(value), media_type="application/json")


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Uvicorn logs nothing, as its messages may quote a request."""
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="critical",
        access_log=False,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        ws_max_size=schema.MAX_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
