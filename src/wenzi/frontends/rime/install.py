"""Puts the schemas and the Lua processor in Rime's user folder. No file of the user's is changed."""

import json
import os
import re
import shlex
import shutil
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path, PureWindowsPath
from secrets import token_hex

import yaml
from platformdirs import user_data_path

from wenzi.core.errors import WenziError
from wenzi.core.limits import LANGUAGES
from wenzi.frontends.desktop.installing import compile_engines, passed_environment
from wenzi.frontends.rime.screen import PAGE_SIZE
from wenzi.languages import all_languages
from wenzi.pipeline.language import Language
from wenzi.text.outputs import write_blocks

_SCHEMAS = [f"wenzi_{lang}" for lang in LANGUAGES]
_ARGUMENTS = ["-P", "-m", "wenzi.frontends.rime"]
_ENTRIES = "".join(f"    - schema: {schema}\n" for schema in _SCHEMAS)
_PATCH = f"# Written by `wenzi rime install`.\npatch:\n  schema_list/+:\n{_ENTRIES}".encode()
_DEPLOY = "Choose Deploy (重新部署) in Rime's menu."

# The engine's shell outlives it, to tell Lua at once that it has gone.
_UNIX_COMMAND = r"""folder=$(mktemp -d) && mkfifo "$folder/requests" "$folder/replies" || exit
(exec 1<>"$folder/replies" <"$folder/requests"; rm -r "$folder"; {engine}; printf '\rgone\r') &
echo "$folder"
"""


def usual_folders() -> list[Path]:
    """Those of Weasel, of Squirrel and fcitx5 on macOS, or of fcitx5-rime and ibus-rime."""
    if sys.platform == "win32":
        from wenzi.frontends.rime.windows import weasel_folder

        return [weasel_folder()]
    if sys.platform == "darwin":
        return [Path.home() / "Library/Rime", Path.home() / ".local/share/fcitx5/rime"]
    return [user_data_path() / "fcitx5/rime", Path.home() / ".config/ibus/rime"]


def find_folders(given: Path | None) -> list[Path]:
    """Rime makes its folder when it first runs."""
    places = [given] if given else usual_folders()
    if found := [place for place in places if place.is_dir()]:
        return found
    raise WenziError(f"{' or '.join(map(str, places))}: no such folder; run Rime once, or name its folder with --dir")


def install(folders: list[Path]) -> list[str]:
    """Returns what is left for the user to do."""
    compile_engines()
    steps = []
    for folder in folders:
        scripts = folder / "lua" / "wenzi"
        scripts.mkdir(parents=True, exist_ok=True)
        for script in Path(__file__).with_name("lua").glob("*.lua"):
            write_blocks(scripts / script.name, [script.read_bytes()])
        write_blocks(scripts / "installed.lua", [_installed()], private=True)
        for language in all_languages():
            write_blocks(folder / f"wenzi_{language.code}.schema.yaml", [_schema(language)])
        patch = folder / "default.custom.yaml"
        if not patch.exists():
            write_blocks(patch, [_PATCH])
        elif not _lists_wenzi(patch):
            steps.append(f"In {patch}, {_advice(patch)}")
    return [*steps, _DEPLOY, "Press Ctrl+` or F4, choose Wenzi, and type nihao and Space."]


def uninstall(folders: list[Path]) -> list[str]:
    """Returns what is left for the user to do."""
    steps = []
    for folder in folders:
        for schema in _SCHEMAS:
            for place in (folder, folder / "build"):
                (place / f"{schema}.schema.yaml").unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.rmtree(folder / "lua" / "wenzi")
        with suppress(OSError):  # It stays if the user has scripts there.
            (folder / "lua").rmdir()
        patch = folder / "default.custom.yaml"
        if patch.exists() and patch.read_bytes() == _PATCH:
            patch.unlink()
        elif patch.exists() and _lists_wenzi(patch):
            steps.append(f"In {patch}, remove the schemas whose names start with wenzi_.")
    return [*steps, _DEPLOY]


def unix_command(python: str) -> bytes:
    return os.fsencode(_UNIX_COMMAND.format(engine=shlex.join([python, *_ARGUMENTS])))


def windows_command(python: str, home: str, secret: str) -> str:
    """`pythonw` opens no window. The home is given as a variable, as Lua can pass few characters to the shell."""
    windowless = PureWindowsPath(python).with_name("pythonw.exe")
    if windowless.is_relative_to(home):
        windowless = "%USERPROFILE%" / windowless.relative_to(home)
    return f'if not exist "{windowless}" (exit 1) else start "" "{windowless}" {" ".join(_ARGUMENTS)} {secret}'


def _installed() -> bytes:
    """The Lua module that says how to start this very Wenzi."""
    values = {"environment": json.dumps(passed_environment()).encode()}
    if sys.platform == "win32":
        secret = token_hex(16)
        values["secret"] = secret.encode()
        try:
            values["command"] = windows_command(sys.executable, str(Path.home()), secret).encode("mbcs")
        except UnicodeEncodeError:
            raise WenziError(f"{sys.executable}: Rime cannot name this path; install Wenzi in a plainer one") from None
    else:
        values["command"] = unix_command(sys.executable)
    fields = "".join(f'  {name} = "{_escaped(value)}",\n' for name, value in values.items())
    return f"-- Written by `wenzi rime install`.\nreturn {{\n{fields}}}\n".encode()


def _escaped(text: bytes) -> str:
    """For a string of Lua's."""
    return "".join(chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03}" for byte in text)


def _schema(language: Language) -> bytes:
    desktop = language.desktop
    schema = {
        "schema": {"schema_id": f"wenzi_{language.code}", "name": desktop.title, "version": version("wenzi")},
        "switches": [{"name": "ascii_mode", "reset": 0, "states": [desktop.symbol, "A"]}],
        "engine": {"processors": ["lua_processor@*wenzi"]},
        "menu": {"page_size": PAGE_SIZE},
        "wenzi": {"lang": language.code},
    }
    return yaml.safe_dump(schema, allow_unicode=True, sort_keys=False).encode()


def _advice(patch: Path) -> str:
    """Lines that fit the user's file. A second key of the same name would take the place of theirs."""
    text = patch.read_text("utf-8-sig", "replace")
    entries = [f"- schema: {schema}" for schema in _SCHEMAS]
    if listed := re.search(r"(?m)^ +[\"']?(schema_list(?:/\+)?)[\"']?:(?:\s*#.*)*(?:\s*\n( *)-)?", text):
        place, lines = f"to the list `{listed[1]}`", [(listed[2] or "") + entry for entry in entries]
    elif keys := re.search(r"(?m)^patch:(?:\s*#.*)*\s*\n( +)\S", text):
        place, lines = "under `patch:`", [f"{keys[1]}schema_list/+:", *(2 * keys[1] + entry for entry in entries)]
    else:
        place, lines = "in place of any empty `patch:`", _PATCH.decode().splitlines()[1:]
    return "\n".join([f"add these lines {place}", *lines])


def _lists_wenzi(patch: Path) -> bool:
    return b"wenzi_" in patch.read_bytes()
