import asyncio
import json
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import get_args

import httpx
import pytest
from helpers import key_names, wenzi
from server import serving
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from wenzi import Engine
from wenzi.core.limits import LANGUAGES, SCRIPTS
from wenzi.frontends.web import schema
from wenzi.frontends.web.app import create_app
from wenzi.frontends.web.engines import Engines
from wenzi.frontends.web.guard import Policy
from wenzi.user.settings import save_setting
from wenzi.user.store import Store
from wenzi.user.tables import Word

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
    assert schema.Results.model_validate(answer).model_dump(exclude_unset=True) == answer
    assert first(post(server, input="にほんご", lang="ja")) == "日本語"
    assert first(post(server, input="toufa", script="taiwan")) == "頭髮"


def test_batch(server):
    results = post(server, "batch", inputs=["nihao", "", {"input": "shu", "context": "一棵"}] * 500).json()["results"]
    assert [each["candidates"][0]["text"] for each in results] == ["你好", "", "树"] * 500


def test_explain(server):
    best = post(server, "explain", server.owner, input="mimici").json()["candidates"][0]
    assert (best["text"], best["path"]) == ("秘蜜磁", [{"text": "秘蜜磁", "start": 0, "end": 6}])
    assert best["learning"] > 0


def test_only_the_owner_lists_adds_and_forgets_words(server, site):
    def words(verb, headers=server.owner, **body):
        return post(server, f"words/{verb}", headers, **body)

    for headers in (None, server.owner | {"Origin": site}):
        refused = [words("list", headers), words("add", headers, text="甲"), words("forget", headers, text="秘蜜磁")]
        assert [response.status_code for response in refused] == [403] * 3
    added = {"text": "章苇洁", "keys": "zhang wei jie", "lang": "zh", "picks": 1}
    assert words("add", text="章苇洁").json() == added
    assert words("list", part="zhangwei").json() == {"words": [added], "total": 1}
    assert first(post(server, headers=server.owner, input="zhangweijie")) == "章苇洁"
    assert "a code has" in words("add", text="a@b.c", keys="1 2").json()["detail"]
    assert [words("forget", text="章苇洁").status_code for _ in range(2)] == [200, 422]
    assert first(post(server, headers=server.owner, input="zhangweijie")) != "章苇洁"


def test_a_layout_is_chosen_for_a_request(server):
    assert first(post(server, input="nihc", layout="xiaohe")) == "你好"


def test_openapi_names_every_route_and_choice(server):
    paths = httpx.get(f"{server.url}/openapi.json", trust_env=False).json()["paths"]
    routes = "batch convert explain role strokes words/add words/forget words/list"
    assert sorted(paths) == [f"/v1/{route}" for route in routes.split()]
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
        ("convert", {"input": "secret", "lang": "ko"}, 422, "'zh', 'ja' or 'yue'"),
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
    assert refusal(server, "?lang=ko") == (422, "lang: Input should be 'zh', 'ja' or 'yue'")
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
    as_owner = f"?token={server.secret}"
    with session(server, as_owner) as one, session(server, as_owner) as other:
        assert typed(one, "fangan2{Return}fangan ") == "反感反感"
        assert typed(other, "fangan mimici ") == "方案秘蜜磁"
    assert first(post(server, input="fangan", headers=server.owner)) == "方案"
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
    assert first(post(server, input="mimici", headers={"Origin": server.url, **server.owner})) == "秘蜜磁"
    response = post(server, input="mimici", headers={"Origin": site, **server.owner})
    assert first(response) != "秘蜜磁" and response.headers["Access-Control-Allow-Origin"] == site
    with session(server, f"?token={server.secret}", origin=site) as socket:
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
        for origin, secret, expected in [
            (site, server.secret, "方案"),
            (None, "", "方案"),
            (server.url, TOKEN, "方案"),
            (server.url, server.secret, "反感"),
        ]:
            with session(server, f"?token={secret}", origin=origin) as socket:
                assert typed(socket, "fangan2") == "反感"
            assert wenzi("convert", "fangan").stdout == expected + "\n"
        assert first(post(server, input="fangan")) == "方案"


def test_on_a_server_that_learns_the_token_is_the_owners(user_dir):
    Store(user_dir).add([Word("秘蜜磁", "mi mi ci", 20000)])
    with serving(user_dir, "--learn", "--token", TOKEN) as server:
        assert TOKEN not in server.page
        assert post(server, input="mimici").status_code == 401
        with session(server, f"?token={TOKEN}") as socket:
            assert typed(socket, "fangan2mimici ") == "反感秘蜜磁"
    assert wenzi("convert", "fangan").stdout == "反感\n"


def test_only_the_secret_of_this_run_opens_an_imported_name(user_dir, tmp_path, engine, server):
    (tmp_path / "names.tsv").write_text("章苇洁\tzhang wei jie\t20000\n", "utf-8")
    assert wenzi("dict", "import", tmp_path / "names.tsv").returncode == 0
    save_setting(user_dir, "script", "taiwan")
    models_own = {"candidates": [each.as_json() for each in engine.convert("zwj", 100)]}
    with serving(user_dir) as own:
        assert first(post(own, input="zwj", headers=own.owner)) == "章葦潔"
        for proof in ["", server.secret, own.secret[:-1], own.secret + "0", "é"]:
            headers = {"Authorization": f"Bearer {proof}".strip().encode(), "Origin": own.url}
            assert post(own, input="zwj", n=100, headers=headers).json() == models_own
    assert own.log == ""


@pytest.mark.parametrize(("path", "body"), [("batch", {"inputs": ["mimici"]}), ("explain", {"input": "mimici"})])
def test_no_route_shows_a_guest_the_owners_words(server, path, body):
    assert "秘蜜磁" in post(server, path, server.owner, n=100, **body).text
    response = post(server, path, n=100, **body)
    assert response.status_code == 200 and "秘蜜磁" not in response.text


def test_no_session_shows_a_guest_the_owners_words(server):
    for query, role in [("", "guest"), (f"?token={TOKEN}", "guest"), (f"?token={server.secret}", "owner")]:
        with session(server, query) as socket:
            answers = [ask(socket, key=key) for key in "mimici"] + [ask(socket, action="explain")]
        assert answers[0]["role"] == role
        assert ("秘蜜磁" in str(answers)) == (role == "owner")


def test_what_is_served_to_all_does_not_hold_the_secret(server):
    for path in ["", "page.js", "widget.js", "openapi.json"]:
        response = httpx.get(f"{server.url}/{path}", headers=server.owner, trust_env=False)
        assert response.status_code == 200 and server.secret not in f"{response.headers}{response.text}"


def test_only_the_owner_is_told_of_the_owners_files(user_dir, tmp_path):
    model = shutil.copytree(Path(__file__).parents[2] / "released/zh-2", tmp_path / "private-model")
    save_setting(user_dir, "script", "simplified")
    with serving(user_dir, "--model", model) as server:
        (user_dir / "settings.toml").write_text("private_name = 1\n")
        assert "private_name" in post(server, input="shu", script="taiwan", headers=server.owner).text
        assert post(server, input="shu", script="taiwan").status_code == 200
        (model / "manifest.json").unlink()
        response = post(server, input="shu", script="hong-kong")
        assert response.status_code == 503 and "private" not in response.text
        status, detail = refusal(server, "?script=hong-kong")
        assert status == 503 and "private" not in detail
        with session(server, "?script=taiwan") as socket:
            assert ask(socket, script="hong-kong") == {"error": detail}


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
