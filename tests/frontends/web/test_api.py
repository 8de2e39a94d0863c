import asyncio
import json
from contextlib import ExitStack
from typing import get_args

import httpx
import pytest
from helpers import key_names, wenzi
from server import serving
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from wenzi import Engine
from wenzi.frontends.web import schema
from wenzi.frontends.web.app import create_app
from wenzi.frontends.web.engines import Engines
from wenzi.frontends.web.guard import Policy
from wenzi.limits import LANGUAGES, SCRIPTS

TOKEN = "0123456789abcdef"


def post(server, path="convert", headers=None, **body):
    return httpx.post(f"{server.url}/v1/{path}", json=body, headers=headers, trust_env=False)


def first(response):
    return response.json()["candidates"][0]["text"]


def session(server, query="", **options):
    return connect(server.socket + query, proxy=None, **options)


def ask(socket, **message):
    socket.send(json.dumps(message))
    return json.loads(socket.recv())


def typed(socket, keys):
    return "".join(ask(socket, key=key)["commit"] for key in key_names(keys))


def refusal(server, query="", **options):
    with pytest.raises(InvalidStatus) as caught:
        session(server, query, **options)
    return caught.value.response.status_code, json.loads(caught.value.response.body)["detail"]


def test_convert_gives_what_the_engine_does(server, engine):
    answer = post(server, input="shu", n=3, context="门前有一棵").json()
    assert answer == {"candidates": [each.as_json() for each in engine.convert("shu", 3, "门前有一棵")]}
    assert schema.Results.model_validate(answer).model_dump() == answer
    assert first(post(server, input="にほんご", lang="ja")) == "日本語"
    assert first(post(server, input="toufa", script="taiwan")) == "頭髮"


def test_batch(server):
    results = post(server, "batch", inputs=["nihao", "", {"input": "shu", "context": "一棵"}] * 500).json()["results"]
    assert [each["candidates"][0]["text"] for each in results] == ["你好", "", "树"] * 500


def test_explain(server):
    best = post(server, "explain", input="mimici").json()["candidates"][0]
    assert (best["text"], best["path"]) == ("秘蜜磁", [{"text": "秘蜜磁", "start": 0, "end": 6}]) and best[
        "learning"
    ] > 0


def test_openapi_names_every_route_and_choice(server):
    paths = httpx.get(f"{server.url}/openapi.json", trust_env=False).json()["paths"]
    assert sorted(paths) == ["/v1/batch", "/v1/convert", "/v1/explain", "/v1/strokes"]
    assert (get_args(schema.Lang), get_args(schema.Script)) == (LANGUAGES, SCRIPTS)


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("convert", b"{", 422, "not JSON"),
        ("convert", b"", 422, "required"),
        ("convert", b"[]", 422, "dictionary"),
        ("convert", b'{"input": "\xff"}', 400, "parsing the body"),
        ("convert", b"[" * 100_000, 400, "parsing the body"),
        ("convert", b'{"input": "\\ud800"}', 422, "input: "),
        ("convert", b'{"input": "a", "\\ud800": 1}', 422, "string"),
        ("convert", b'{"input": "a", "n": NaN}', 422, "n: "),
        ("convert", {"keys": "secret"}, 422, "input: Field required"),
        ("convert", {"input": "secret", "lang": "ko"}, 422, "'zh' or 'ja'"),
        ("convert", {"input": "secret", "n": 101}, 422, "100"),
        ("explain", {"input": "secret" * 167}, 422, "at most 1000 characters"),
        ("batch", {"inputs": ["a", {"input": 1}]}, 422, "inputs.1.input: "),
        ("batch", {"inputs": ["a"] * 201, "n": 100}, 422, "limit of 20,000"),
        ("batch", {"inputs": ["a" * 1000] * 11, "n": 100}, 422, "limit of 1,000,000"),
        ("batch", {"inputs": ["a" * 1000] * 1000}, 413, "limit of 1,000,000 bytes"),
        ("batch", iter([b" " * 100_000] * 11), 413, "Too Large"),
        ("nothing", {}, 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:20].partition(" object")[0],
)
def test_bad_requests_are_told_the_cause(server, path, body, status, cause):
    content = json.dumps(body) if isinstance(body, dict) else body
    headers = {"Content-Type": "application/json"}
    response = httpx.post(f"{server.url}/v1/{path}", content=content, headers=headers, trust_env=False)
    assert response.status_code == status and cause in response.json()["detail"] and "secret" not in response.text


def test_a_body_that_is_not_declared(server):
    response = httpx.post(f"{server.url}/v1/convert", data={"input": "a"}, trust_env=False)
    assert response.status_code == 422 and "Content-Type" in response.text


def test_a_session(server):
    with session(server) as socket:
        typed(socket, "fanga")
        view = ask(socket, key="n")
        assert view["preedit"] == "fangan" and view["candidates"][1] == {"text": "反感", "label": "2"}
        assert ask(socket, action="explain")["explanation"]["keys"] == "fangan"
        assert ask(socket, action="next page")["page"] == 1
        assert ask(socket, lang="ja")["commit"] == "fangan"
        assert typed(socket, "nihongo {Return}") == "日本語"
        assert not ask(socket, english=True, key="a")["handled"]
    with session(server, "?script=taiwan") as socket:
        assert typed(socket, "toufa ") == "頭髮"


def test_bad_messages_leave_the_session_as_it_was(server):
    assert refusal(server, "?lang=ko") == (422, "lang: Input should be 'zh' or 'ja'")
    with session(server) as socket:
        typed(socket, "ni")
        for message in ["", "{", b"\xff", "1", '{"key": ""}', '{"key": "\\ud800"}', '{"key": "a", "pick": 0}']:
            socket.send(message)
            assert list(json.loads(socket.recv())) == ["error"]
        assert ask(socket, pick=10**30)["preedit"] == "ni" and typed(socket, "hao ") == "你好"
        with pytest.raises(ConnectionClosed, match="1009"):
            ask(socket, context=" " * schema.MAX_MESSAGE)


def test_visitors_share_no_picks(server, words):
    stored = wenzi("dict", "list", WENZI_USER_DIR=str(words)).stdout
    with session(server) as one, session(server) as other:
        assert typed(one, "fangan2{Return}fangan ") == "反感反感"
        assert typed(other, "fangan mimici ") == "方案秘蜜磁"
    assert first(post(server, input="fangan")) == "方案"
    assert wenzi("dict", "list", WENZI_USER_DIR=str(words)).stdout == stored


def test_the_number_of_sessions_is_limited(server):
    with ExitStack() as stack, pytest.raises(InvalidStatus, match="429") as caught:
        for _ in range(257):
            stack.enter_context(session(server))
    assert b"256 sessions" in caught.value.response.body
    with session(server) as socket:
        assert typed(socket, "ni ") == "你"


@pytest.mark.parametrize(
    "host", ["evil.test", "localhost.evil.test:80", "127.0.0.1.evil.test", "127.0.0.1@evil.test", ""]
)
def test_other_hosts_are_refused(server, host):
    response = post(server, input="mimici", headers={"Host": host})
    assert response.status_code == 403 and "Host" in response.text


@pytest.mark.parametrize("origin", ["https://evil.test", "null", "http://127.0.0.1:1", ""])
def test_other_origins_are_refused(server, origin):
    assert post(server, input="mimici", headers={"Origin": origin}).status_code == 403
    assert refusal(server, additional_headers={"Origin": origin})[0] == 403


def test_a_site_that_is_let_in_sees_none_of_the_words(server, site):
    assert first(post(server, input="mimici", headers={"Origin": server.url})) == "秘蜜磁"
    response = post(server, input="mimici", headers={"Origin": site})
    assert first(response) != "秘蜜磁" and response.headers["Access-Control-Allow-Origin"] == site
    with session(server, origin=site) as socket:
        assert typed(socket, "mimici ") == first(response)


def test_with_a_token(words):
    with serving(words, WENZI_TOKEN=TOKEN) as server:
        for given in ["", f"Bearer {TOKEN}0", "Bearer é".encode()]:
            assert post(server, input="a", headers={"Authorization": given}).status_code == 401
        assert refusal(server, "?token=wrong")[0] == 401
        headers = {"Authorization": f"Bearer {TOKEN}", "Host": "wenzi.test"}
        assert first(post(server, input="mimici", headers=headers)) not in ("秘蜜磁", "mimici")
        with session(server, f"?token={TOKEN}") as socket:
            assert typed(socket, "nihao ") == "你好"
    assert server.log == ""


def test_a_server_of_ones_own_learns_from_its_own_page_alone(user_dir, site):
    with serving(user_dir, "--learn", "--allow-origin", site) as server:
        for origin, expected in [(site, "方案"), (server.url, "反感")]:
            with session(server, origin=origin) as socket:
                assert typed(socket, "fangan2") == "反感"
            assert wenzi("convert", "fangan").stdout == expected + "\n"


def test_what_is_refused_at_the_start(server):
    for options, cause in [
        (["--host", "0.0.0.0"], "set WENZI_TOKEN"),
        (["--host", ""], "set WENZI_TOKEN"),
        (["--token", "short"], "at least 16"),
        (["--allow-origin", "*"], "is no origin"),
        (["--port", server.port], "choose another"),
    ]:
        done = wenzi("serve", *options)
        assert done.returncode == 1 and len(done.stderr) == 1 and cause in done.stderr[0]


def test_an_error_of_ours_logs_no_text(user_dir, monkeypatch, caplog):
    async def request():
        transport = httpx.ASGITransport(create_app(Engines(user_dir, {}, None, None), Policy()))
        async with httpx.AsyncClient(transport=transport) as client:
            return await client.post("http://localhost/v1/convert", json={"input": "mima"})

    monkeypatch.setattr(Engine, "convert", lambda _, keys, *rest: {}[keys])
    assert asyncio.run(request()).status_code == 500
    assert "KeyError" in caplog.text and "mima" not in caplog.text


@pytest.mark.parametrize(
    ("strokes", "cause"), [([], "no strokes"), ([[[1, 2]]], "single point"), ([[[1]]], "stroke 1")]
)
def test_a_bad_drawing_is_refused(server, strokes, cause):
    response = post(server, "strokes", strokes=strokes)
    assert response.status_code == 422 and cause in response.json()["detail"]
