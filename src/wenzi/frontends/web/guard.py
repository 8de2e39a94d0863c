"""Who may ask, and how many may ask at once. Every request and every WebSocket passes here first."""

import ipaddress
import re
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from secrets import compare_digest, token_hex

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wenzi.core.errors import WenziError, log_fault
from wenzi.frontends.web.schema import MAX_BODY

MOST_AT_ONCE = {"http": (256, "requests"), "websocket": (256, "sessions")}
_SHORTEST_TOKEN = 16
_ORIGIN = re.compile(r"https?://(\[[0-9a-f:]+\]|[a-z0-9.-]+)(:[0-9]+)?")
_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


def is_loopback(name: str) -> bool:
    try:
        return name.lower() == "localhost" or ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return False


class Role(StrEnum):
    """What a caller has proved. All but the owner get the model alone."""

    OWNER = "owner"
    INVITED = "invited"  # has the server's token
    GUEST = "guest"


@dataclass(frozen=True)
class Policy:
    token: str = ""  # if there is one, every caller needs it
    origins: tuple[str, ...] = ()  # of other sites that may call
    learn: bool = False  # whether picks go into the user's database
    secret: str = field(default_factory=lambda: token_hex(16))  # of this run; a token takes its place

    def __post_init__(self) -> None:
        if self.token and not re.fullmatch(rf"[\w.~+/=-]{{{_SHORTEST_TOKEN},}}", self.token, re.ASCII):
            raise WenziError(f"a token needs at least {_SHORTEST_TOKEN} letters or digits; try `openssl rand -hex 16`")
        for origin in self.origins:
            if not _ORIGIN.fullmatch(origin):
                raise WenziError(f"{origin!r} is no origin; give a scheme and a host, as in https://example.org:8443")

    def role_of(self, proof: str) -> Role:
        """A token may be shared with others, so it opens the user's words only on a server that learns."""
        expected = self.token or self.secret
        if not compare_digest(proof.encode(), expected.encode()):
            return Role.GUEST
        if self.token and not self.learn:
            return Role.INVITED
        return Role.OWNER


class Guard:
    """Sets `state.role` for those whom it lets in."""

    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy, self._running = app, policy, Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def marked(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            started = True
            await send(message)

        self._running[scope["type"]] += 1
        try:
            await (self._refusal(HTTPConnection(scope)) or self._app)(scope, receive, marked)
        except Exception as error:
            log_fault(error)
            if not started:
                await _refuse(500, "internal error")(scope, receive, marked)
        finally:
            self._running[scope["type"]] -= 1

    def _refusal(self, request: HTTPConnection) -> JSONResponse | None:
        policy, host, origin = self._policy, request.headers.get("host", ""), request.headers.get("origin")
        is_foreign = origin not in (None, f"http://{host}", f"https://{host}")
        if not policy.token and not is_loopback(re.sub(":[0-9]+$", "", host)):
            return _refuse(403, "the Host is not this machine; use 127.0.0.1, or serve with a token")
        if is_foreign and origin not in policy.origins:
            return _refuse(403, "the Origin is another site; serve with --allow-origin to let it in")
        role = policy.role_of(_proof_in(request))
        if policy.token and role is Role.GUEST and request.scope["path"].startswith("/v1"):
            return _refuse(401, "the token is missing or wrong; send Authorization: Bearer TOKEN")
        if int(request.headers.get("content-length", 0)) > MAX_BODY:
            return _refuse(413, f"the body is past the limit of {MAX_BODY:,} bytes; split the batch")
        most, name = MOST_AT_ONCE[request.scope["type"]]
        if self._running[request.scope["type"]] > most:
            return _refuse(429, f"past the limit of {most} {name} at once; try again later")
        request.state.role = Role.GUEST if is_foreign else role
        return None


def _proof_in(request: HTTPConnection) -> str:
    """The secret or token. A browser can set no header on a WebSocket, so there it may be in the query.

    It is never a cookie, as a browser sends those to every port of this machine, whoever listens there.
    """
    in_query = request.query_params.get("token", "") if request.scope["type"] == "websocket" else ""
    return request.headers.get("authorization", "").partition(" ")[2] or in_query


def _refuse(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
