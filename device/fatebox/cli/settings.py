"""`fatebox settings`."""

from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, app

commands = typer.Typer(help="Show or change the pins, parts and page.", no_args_is_help=True)
app.add_typer(commands, name="settings")


@commands.command()
def show(data: Data = DEFAULT_DATA) -> None:
    """Print every setting with its meaning, as a settings file."""
    from fatebox.settings.file import SETTINGS_FILE, as_toml, load_settings

    print(f"# {data / SETTINGS_FILE}\n{as_toml(load_settings(data))}", end="")


@commands.command("set")
def change(
    name: Annotated[str, typer.Argument(help="Such as oled.driver.")],
    value: str,
    data: Data = DEFAULT_DATA,
) -> None:
    """Change one setting. A running box takes it up at its next start."""
    from fatebox.settings.file import change_setting, parse_value

    change_setting(data, name, parse_value(value))
