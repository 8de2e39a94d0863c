"""Registers the engines for one user, with no need of root.

IBus reads components from the folders in IBUS_COMPONENT_PATH, or else from the system's, and keeps what it found in a
cache. So we set that variable for later logins, and write the user's cache now.
"""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

from platformdirs import user_config_path, user_data_path

from wenzi.core.errors import WenziError
from wenzi.frontends.desktop.installing import compile_engines, passed_environment
from wenzi.frontends.ibus import BUS_NAME
from wenzi.text.outputs import write_blocks

SYSTEM_CACHE = Path("/var/cache/ibus/bus/registry")  # if it is there, IBus looks nowhere else
_VARIABLE = "IBUS_COMPONENT_PATH"
_RESTART = "Run `ibus restart`. On GNOME, log out and in instead."


def ibus_command() -> str:
    if not (found := shutil.which("ibus")):
        raise WenziError("IBus is not installed; install your Linux system's `ibus` package")
    return found


def install() -> list[str]:
    """Returns what is left for the user to do."""
    component, variable, system = _places()
    compile_engines()
    folders = f"${{{_VARIABLE}:-{system}}}:{str(component.parent).replace('$', '$$')}"
    for path, content in [(component, _component()), (variable, f'{_VARIABLE}="{folders}"\n'.encode())]:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_blocks(path, [content])
    _write_cache([*_other_folders(), str(component.parent)])
    steps = [
        _RESTART,
        f"Add {' or '.join(_titles())}: in Settings > Keyboard on GNOME, or else in `ibus-setup`.",
        "Switch to it with Super+Space, and type nihao and Space.",
    ]
    if SYSTEM_CACHE.exists():
        copy = f"sudo cp {shlex.quote(str(component))} {system}/"
        steps.insert(0, f"Run `{copy}`, as IBus here reads only the system's list.")
    return steps


def uninstall() -> list[str]:
    """Returns what is left for the user to do."""
    component, variable, system = _places()
    component.unlink(missing_ok=True)
    variable.unlink(missing_ok=True)
    _write_cache(_other_folders())
    copy = system / component.name
    return [f"Run `sudo rm {copy}`.", _RESTART] if copy.exists() else [_RESTART]


def _titles() -> list[str]:
    """Desktops list engines by language, so a title that does not name its language is told with it."""
    from wenzi.languages import all_languages

    titles = {language.desktop.title: language.name for language in all_languages()}
    return [title if name in title else f"{title} (under {name})" for title, name in titles.items()]


def _places() -> tuple[Path, Path, Path]:
    """Of our component, of the file that sets the variable, and of the system's components."""
    return (
        user_data_path() / "ibus" / "component" / "wenzi.xml",
        user_config_path() / "environment.d" / "60-wenzi-ibus.conf",
        Path(ibus_command()).resolve().parents[1] / "share" / "ibus" / "component",
    )


def _other_folders() -> list[str]:
    """Ours stays among them only if something else is in it."""
    component, _, system = _places()
    has_others = any(path != component for path in component.parent.glob("*.xml"))
    folders = (os.environ.get(_VARIABLE) or str(system)).split(os.pathsep)
    return [folder for folder in folders if folder != str(component.parent) or has_others]


def _write_cache(folders: list[str]) -> None:
    environment = os.environ | {_VARIABLE: os.pathsep.join(dict.fromkeys(folders))}
    if subprocess.run([ibus_command(), "write-cache"], env=environment, capture_output=True).returncode:
        raise WenziError("`ibus write-cache` failed; run it to see why")


def _component() -> bytes:
    from wenzi.languages import all_languages

    def element(tag: str, /, **fields: str) -> ElementTree.Element:
        parent = ElementTree.Element(tag)
        for field, value in (fields | {"license": "Apache-2.0", "author": "Wenzi"}).items():
            ElementTree.SubElement(parent, field).text = value
        return parent

    settings = [f"{name}={value}" for name, value in passed_environment().items()]
    command = shlex.join(["/usr/bin/env", *settings, sys.executable, "-P", "-m", "wenzi", "ibus", "run"])
    root = element("component", name=BUS_NAME, description="Wenzi", exec=command, version=version("wenzi"))
    engines = ElementTree.SubElement(root, "engines")
    for language in all_languages():
        desktop = language.desktop
        looks = {"longname": desktop.title, "description": desktop.title, "symbol": desktop.symbol}
        looks["icon_prop_key"] = "InputMode"
        engines.append(element("engine", name=desktop.name, language=desktop.locale, layout="default", **looks))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))
