"""From a key to its reply through IBus, Rime and the WebSocket, the HTTP API, and many clients. Prints Markdown.

    python benchmarks/frontends.py --zh SET.tsv --ja SET.tsv --peer zh=libpinyin --peer ja=mozc-jp

A peer is the name of an engine that IBus has. Times are taken in the client, which is Python too.
"""

import argparse
import asyncio
import gc
import http.client
import json
import os
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from subprocess import run

import numpy as np
from measure import row, table
from websockets.asyncio.client import connect

import wenzi
from wenzi.channels.kana.romaji import to_keys
from wenzi.evaluate.sets import read_set

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import rime
from desktop import KEYSYMS, Field, daemon, home_in
from server import serving

ENDINGS = {"zh": [" ", "Escape"], "ja": [" ", "Return", "Escape"]}


def report(name, seconds, *more):
    figures = 1e3 * np.array([np.mean(seconds), *np.percentile(seconds, [99, 100])])
    row(name, f"{len(seconds):,}", *(f"{figure:.2f}" for figure in figures), *more)


def through_ibus(lines, peers):
    with tempfile.TemporaryDirectory() as name:
        environment = home_in(Path(name))
        run([sys.executable, "-m", "wenzi", "ibus", "install"], env=environment, capture_output=True, check=True)
        with daemon(Path(name), environment, config="default") as address:
            for lang, engine in [("zh", "wenzi-pinyin"), ("ja", "wenzi-japanese"), *peers]:
                with closing(Field(address, engine)) as field:
                    if engine.startswith("mozc"):  # it starts in direct input
                        field.do("PropertyActivate", "su", "InputMode.Hiragana", 1)
                    seconds = []
                    for key in (key for line in lines[lang] for key in [*line, *ENDINGS[lang]]):
                        started = time.perf_counter()
                        field.key(KEYSYMS.get(key) or ord(key))
                        seconds.append(time.perf_counter() - started)
                    if field.text.isascii():
                        row(f"IBus, {engine}", "converted nothing")
                    else:
                        report(f"IBus, {engine}", seconds)


def through_rime(lines):
    """A key's time is that of its press and its release, each with a reading of Rime's context."""
    with tempfile.TemporaryDirectory() as name:
        run(
            [sys.executable, "-m", "wenzi", "rime", "install", "--dir", name], env=os.environ | {"WENZI_USER_DIR": name}
        )
        library = rime.start_rime(name)
        for lang, schema in [("zh", "wenzi_zh"), ("ja", "wenzi_ja"), ("zh", "luna_pinyin_simp")]:
            with closing(rime.Field(library, schema).wait()) as field:
                seconds = []
                for key in (key for line in lines[lang] for key in [*line, *ENDINGS[lang]]):
                    started = time.perf_counter()
                    field.key(key)
                    seconds.append(time.perf_counter() - started)
                report(f"Rime, {schema}", seconds)


async def ask(socket, seconds, **message):
    started = time.perf_counter()
    await socket.send(json.dumps(message))
    view = json.loads(await socket.recv())
    seconds.append(time.perf_counter() - started)
    return view


async def through_socket(server, lang, lines):
    seconds = []
    async with connect(f"{server.socket}?lang={lang}&token={server.secret}", proxy=None) as socket:
        for key in (key for line in lines for key in [*line, *ENDINGS[lang]]):
            await ask(socket, seconds, key=key)
    report(f"WebSocket, {lang}", seconds)


def through_http(server, lang, lines):
    def post(path, **body):
        headers = {"Content-Type": "application/json", **server.owner}
        started = time.perf_counter()
        client.request("POST", path, json.dumps({"lang": lang, **body}), headers)
        assert "detail" not in json.loads(client.getresponse().read())
        return time.perf_counter() - started

    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as client:
        report(f"/v1/convert, {lang}, a line", [post("/v1/convert", input=line) for line in lines])
        many = (lines * 10_000)[:10_000]
        row(f"/v1/batch, {lang}, a line", "10,000", f"{post('/v1/batch', inputs=many) / 10:.2f}", "", "")


async def crowd(server, lines, clients, pause, duration):
    """Each client picks other candidates than the rest. Returns what each sent and saw, the times, and the memory."""

    async def client(number):
        generator, lang, log = random.Random(number), "ja" if number % 5 == 4 else "zh", []
        async with connect(f"{server.socket}?lang={lang}&token={server.secret}", proxy=None) as socket:
            while time.monotonic() < end:
                picking = ["Down"] * generator.randrange(3)
                for key in [*generator.choice(lines[lang][:40]), *picking, *ENDINGS[lang]]:
                    await asyncio.sleep(generator.uniform(0, 2 * pause))
                    view = await ask(socket, seconds, key=key)
                    log.append((key, view["preedit"], view["commit"], *(each["text"] for each in view["candidates"])))
        return lang, log

    async def watch():
        for _ in range(4):
            await asyncio.sleep(duration / 4 - 0.1)
            megabytes.append(int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * 4096 / 1e6)

    seconds, megabytes, end = [], [], time.monotonic() + duration
    _, *logs = await asyncio.gather(watch(), *map(client, range(clients)))
    return logs, seconds, megabytes


def differences(logs):
    """How many answers to the first 50 clients are not those of a session that has an engine to itself."""
    count = 0
    for lang, log in logs[:50]:
        session = wenzi.Engine(lang).session(guest=True)
        for key, *seen in log:
            view = session.press(key)
            count += seen != [view.preedit, view.commit, *(each.text for each in view.candidates)]
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for lang in ENDINGS:
        parser.add_argument(f"--{lang}", type=Path, required=True)
    parser.add_argument("--peer", action="append", default=[], type=lambda text: text.split("="))
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    typed = {lang: [item.keys for item in read_set(getattr(options, lang), lang)] for lang in ENDINGS}
    typed["ja"] = list(map(to_keys, typed["ja"]))
    lines = {lang: [keys for keys in each if keys.isascii()][:300] for lang, each in typed.items()}
    gc.disable()  # the client's pauses are not the server's

    table("Key to reply, ms", "Count", "Mean", "p99", "Most")
    through_ibus(lines, options.peer)
    through_rime(lines)
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        for lang in lines:
            asyncio.run(through_socket(server, lang, lines[lang]))
        for lang in lines:
            through_http(server, lang, lines[lang])
        table("Clients at once", "Keys", "Mean, ms", "p99", "Most", "Wrong answers", "MB at each quarter")
        for name, clients, pause in [
            ("50, 10 keys a second", 50, 0.1),
            ("50, with no pause", 50, 0),
            ("250, 4 keys a second", 250, 0.25),
        ]:
            logs, seconds, megabytes = asyncio.run(crowd(server, lines, clients, pause, options.seconds))
            report(name, seconds, differences(logs), ", ".join(f"{each:.0f}" for each in megabytes))
            gc.collect()
    assert not server.log, server.log


if __name__ == "__main__":
    main()
