"""The system's librime with its Lua plug-in, driven as a front end drives it."""

import ctypes
import os
import time
from contextlib import suppress
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, sizeof
from pathlib import Path

from desktop import KEYSYMS, MASKS
from helpers import key_names

PLUG_IN = next(Path("/usr/lib").glob("*/rime-plugins/librime-lua.so"), None)
RELEASE = 1 << 30
SELECT_ON_PAGE = 75  # This function is found only by its place in `RimeApi`.


def fields(kind, names):
    return [(name, kind) for name in names.split()]


class Traits(Structure):
    _fields_ = (("size", c_int), *fields(c_char_p, "shared user name code version app modules"), ("log_level", c_int))


class Commit(Structure):
    _fields_ = (("size", c_int), ("text", c_char_p))


class Candidate(Structure):
    _fields_ = fields(c_char_p, "text comment reserved")


class Composition(Structure):
    _fields_ = (*fields(c_int, "length cursor start stop"), ("preedit", c_char_p))


class Menu(Structure):
    _fields_ = (
        *fields(c_int, "page_size page is_last highlight count"),
        ("candidates", POINTER(Candidate)),
        ("keys", c_char_p),
    )


class Context(Structure):
    _fields_ = (("size", c_int), ("composition", Composition), ("menu", Menu), *fields(c_char_p, "preview labels"))


def sized(kind, *values):
    return kind(sizeof(kind) - sizeof(c_int), *values)


def start_rime(folder):
    """Deploys the user folder. A process can do this once."""
    rime = ctypes.CDLL("librime.so.1")
    rime.RimeCreateSession.restype = c_size_t
    traits = sized(Traits, b"/usr/share/rime-data", os.fsencode(folder), b"Test", b"test", b"1", None, None, 2)
    rime.RimeSetup(byref(traits))
    rime.RimeInitialize(byref(traits))
    rime.RimeStartMaintenance(True)
    rime.RimeJoinMaintenanceThread()
    return rime


def engine_processes():
    """The numbers of those that this process has started, which have its number in their environment."""
    ours, numbers = f"WENZI_TEST_HOST={os.getpid()}\0".encode(), []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_engine = (folder / "cmdline").read_bytes().endswith(b"\0wenzi.frontends.rime\0")
            if is_engine and ours in (folder / "environ").read_bytes():
                numbers.append(int(folder.name))
    return numbers


class Field:
    """One session of Rime's. `text` has what was committed, and the characters that passed through."""

    def __init__(self, rime, schema):
        os.environ["WENZI_TEST_HOST"] = str(os.getpid())
        self.rime, self.session = rime, c_size_t(rime.RimeCreateSession())
        self.text = ""
        self.call("SelectSchema", schema.encode())

    def close(self):
        self.call("DestroySession")

    def call(self, name, *arguments):
        result = getattr(self.rime, f"Rime{name}")(self.session, *arguments)
        self.read()
        return result

    def click(self, index):
        self.rime.rime_get_api.restype = POINTER(ctypes.CFUNCTYPE(c_int, c_size_t, c_size_t))
        self.rime.rime_get_api()[SELECT_ON_PAGE](self.session, index)
        self.read()

    def read(self):
        commit, context = sized(Commit), sized(Context)
        if self.rime.RimeGetCommit(self.session, byref(commit)):
            self.text += commit.text.decode()
            self.rime.RimeFreeCommit(byref(commit))
        self.rime.RimeGetContext(self.session, byref(context))
        composition, menu, preedit = context.composition, context.menu, context.composition.preedit or b""
        self.preedit, self.preview = preedit.decode(), (context.preview or b"").decode()
        self.focus = preedit[composition.start : composition.stop].decode()
        self.before_cursor = preedit[: composition.cursor].decode()
        self.candidates = [each.text.decode() for each in menu.candidates[: menu.count]] if menu.count else []
        self.notes = [(each.comment or b"").decode() for each in menu.candidates[: menu.count]] if menu.count else []
        self.highlight = menu.highlight
        self.rime.RimeFreeContext(byref(context))

    def key(self, name):
        *modifiers, last = name.split("+") if len(name) > 1 else [name]
        keysym, mask = KEYSYMS.get(last) or ord(last), sum(MASKS[modifier] for modifier in modifiers)
        is_handled = bool(self.call("ProcessKey", keysym, mask))
        if not is_handled and len(name) == 1:
            self.text += name
        self.call("ProcessKey", keysym, mask | RELEASE)
        return is_handled

    def type(self, keys):
        """Whether each key was handled."""
        return list(map(self.key, key_names(keys)))

    def wait(self):
        """Until keys are converted. The text stays as it was."""
        text, deadline = self.text, time.monotonic() + 120
        while not self.key("a"):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        self.call("ClearComposition")
        self.text = text
        return self
