"""What only Windows needs: named pipes, and the place of Weasel's folder."""

import sys

assert sys.platform == "win32"

import _winapi
import ctypes
import msvcrt
import os
import winreg
from contextlib import suppress
from ctypes import wintypes
from pathlib import Path
from threading import Timer

from wenzi.frontends.rime.pipes import MARK, Echoing

_OWNER_ALONE = "D:P(A;;GA;;;OW)"
_REJECT_REMOTE_CLIENTS = 8
_BUFFER = 65_536
_MOST_WAIT = 600  # Lua connects at its next key. If none comes in so many seconds, it starts another engine later.


class _SecurityAttributes(ctypes.Structure):
    _fields_ = (("size", wintypes.DWORD), ("descriptor", wintypes.LPVOID), ("is_inherited", wintypes.BOOL))


def weasel_folder() -> Path:
    with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Rime\Weasel") as key:
        if chosen := winreg.QueryValueEx(key, "RimeUserDir")[0]:
            return Path(chosen)
    return Path(os.environ["APPDATA"], "Rime")


def named_pipes(name: str, secret: str) -> Echoing:
    """Waits for Lua. Both pipes are ours before it is shown the secret."""
    inward, outward = _create(f"{name}-requests"), _create(f"{name}-replies")
    timer = Timer(_MOST_WAIT, os._exit, [0])
    timer.daemon = True
    timer.start()
    replies = os.fdopen(_connected(outward), "wb")
    replies.write(secret.encode() + MARK)
    replies.flush()
    requests = os.fdopen(_connected(inward), "rb")
    timer.cancel()
    return Echoing(requests, replies)


def _create(name: str) -> int:
    descriptor = wintypes.LPVOID()
    convert = ctypes.windll.advapi32.ConvertStringSecurityDescriptorToSecurityDescriptorW
    if not convert(_OWNER_ALONE, 1, ctypes.byref(descriptor), None):
        raise ctypes.WinError()
    security = _SecurityAttributes(ctypes.sizeof(_SecurityAttributes), descriptor, False)
    mode = _winapi.PIPE_ACCESS_DUPLEX | _winapi.FILE_FLAG_FIRST_PIPE_INSTANCE
    return _winapi.CreateNamedPipe(
        name, mode, _REJECT_REMOTE_CLIENTS, 1, _BUFFER, _BUFFER, 0, ctypes.addressof(security)
    )


def _connected(pipe: int) -> int:
    try:
        _winapi.ConnectNamedPipe(pipe)
    except OSError as error:
        if error.winerror != _winapi.ERROR_PIPE_CONNECTED:
            raise
    return msvcrt.open_osfhandle(pipe, os.O_BINARY)
