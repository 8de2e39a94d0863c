"""`wenzi ibus`."""

import typer

from wenzi.frontends.cli.steps import tell

app = typer.Typer(no_args_is_help=True, help="Type in any program on a Linux desktop.")


@app.command()
def install() -> None:
    """Register Wenzi's input methods for this user. Run it again after an upgrade."""
    from wenzi.frontends.ibus.install import install

    tell("Wenzi is registered.", install())


@app.command()
def uninstall() -> None:
    """Undo `install`. Your words and settings are kept."""
    from wenzi.frontends.ibus.install import uninstall
    from wenzi.user.store import user_folder

    tell(f"Wenzi is not registered any more. Your words stay in {user_folder()}.", uninstall())


@app.command(hidden=True)
def run() -> None:
    """Serve the engines. IBus runs this itself."""
    import asyncio

    from wenzi.frontends.ibus.service import serve
    from wenzi.user.store import user_folder

    asyncio.run(serve(user_folder()))
