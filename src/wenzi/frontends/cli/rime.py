"""`wenzi rime`."""

from pathlib import Path
from typing import Annotated

import typer

from wenzi.frontends.cli.steps import tell

app = typer.Typer(no_args_is_help=True, help="Type in any program through Rime: fcitx5, IBus, Weasel or Squirrel.")

Folder = Annotated[
    Path | None, typer.Option("--dir", metavar="DIR", help="Rime's user folder. By default, each that is found.")
]


@app.command()
def install(folder: Folder = None) -> None:
    """Add Wenzi's schemas to Rime. Run it again after an upgrade."""
    from wenzi.frontends.rime.install import find_folders, install

    folders = find_folders(folder)
    tell(f"Wenzi's schemas are in {' and '.join(map(str, folders))}.", install(folders))


@app.command()
def uninstall(folder: Folder = None) -> None:
    """Undo `install`. Your words and settings are kept."""
    from wenzi.frontends.rime.install import find_folders, uninstall
    from wenzi.user.store import user_folder

    tell(f"Wenzi's schemas are removed. Your words stay in {user_folder()}.", uninstall(find_folders(folder)))
