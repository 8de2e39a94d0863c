"""One tab in Chromium or in Firefox, behind the same few methods. Playwright cannot drive a stock Firefox."""

import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from itertools import count

from helpers import key_names
from playwright.sync_api import Error, sync_playwright
from websockets.sync.client import connect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

# Scripts get `all` and `one`, which look in the widgets' shadow trees too, and `texts`.
_PRELUDE = """
const roots = [document, ...[...document.querySelectorAll(".wenzi-overlay")].map((host) => host.shadowRoot)];
const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
const one = (selector) => all(selector)[0];
const texts = (selector) =>
  all(selector).filter((each) => each.checkVisibility({ visibilityProperty: true })).map((each) => each.textContent);
"""
_WEBDRIVER_KEYS = {"Backspace": 3, "Tab": 4, "Enter": 6, "Shift": 8, "Control": 9, "Alt": 10, "Escape": 12, "End": 16}


class Tab:
    def get(self, expression):
        script = f"(async () => {{ {_PRELUDE} return JSON.stringify((await ({expression})) ?? null) }})()"
        return json.loads(self._evaluate(script))

    def expect(self, expression, value=True, seconds=15):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(Error, AssertionError):  # A script fails if its page is being left.
                if self.get(expression) == value:
                    return
            time.sleep(0.03)
        found = self.get(expression)
        assert found == value, f"{expression} is {found!r}, and not {value!r}"

    def type(self, keys):
        for key in key_names(keys):
            self._press(key)

    def middle(self, selector):
        self.get(f"one({selector!r}).scrollIntoView({{ block: 'nearest' }})")
        box = self.get(f"one({selector!r}).getBoundingClientRect()")
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def click(self, selector):
        """Whatever lies on top gets the click."""
        self.drag(self.middle(selector))


class ChromiumTab(Tab):
    def __init__(self, browser):
        self.page = browser.new_context(ignore_https_errors=True).new_page()
        self.open, self.reload, self.back = self.page.goto, self.page.reload, self.page.go_back
        self._evaluate, self._press, self.close = self.page.evaluate, self.page.keyboard.press, self.page.context.close

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def drag(self, first, *others):
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in others:
            self.page.mouse.move(*point)
        self.page.mouse.up()


class FirefoxTab(Tab):
    def __init__(self, call):
        self._call, self._context = call, call("browsingContext.create", type="tab")["context"]
        self.resize(1280, 720)

    def _do(self, method, **parameters):
        return self._call(method, context=self._context, **parameters)

    def open(self, url):
        self._do("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self._do("browsingContext.reload", wait="complete")

    def back(self):
        self._do("browsingContext.traverseHistory", delta=-1)

    def close(self):
        self._do("browsingContext.close")

    def resize(self, width, height):
        self._do("browsingContext.setViewport", viewport={"width": width, "height": height})

    def drag(self, *points):
        first, *others = ({"type": "pointerMove", "x": x, "y": y} for x, y in points)
        self._act("pointer", [first, {"type": "pointerDown", "button": 0}, *others, {"type": "pointerUp", "button": 0}])

    def _press(self, key):
        names = key.split("+") if len(key) > 1 else [key]
        values = [chr(0xE000 + _WEBDRIVER_KEYS[name]) if len(name) > 1 else name for name in names]
        steps = [*(("keyDown", value) for value in values), *(("keyUp", value) for value in reversed(values))]
        self._act("key", [{"type": kind, "value": value} for kind, value in steps])

    def _act(self, kind, actions):
        self._do("input.performActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def _evaluate(self, script):
        answer = self._call("script.evaluate", expression=script, target={"context": self._context}, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]["value"]


@contextmanager
def chromium():
    """Gives a function that makes a tab."""
    assert CHROMIUM
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        yield lambda: closing(ChromiumTab(browser))


@contextmanager
def firefox():
    """The same, over WebDriver BiDi."""
    assert FIREFOX
    numbers = count()

    def call(method, **parameters):
        socket.send(json.dumps({"id": next(numbers), "method": method, "params": parameters}))
        answer = json.loads(socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, tempfile.TemporaryFile("w+") as log:
        command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        with subprocess.Popen(command, stdout=log, stderr=log, env={"HOME": profile}) as process:
            try:
                while not (address := log.seek(0) or re.search(r"ws://\S+(?=\n)", log.read())):
                    assert process.poll() is None
                    time.sleep(0.1)
                with connect(f"{address[0]}/session", proxy=None, ping_interval=None) as socket:
                    call("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
                    yield lambda: closing(FirefoxTab(call))
            finally:
                process.terminate()
