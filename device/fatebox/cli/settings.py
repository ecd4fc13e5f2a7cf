"""`fatebox settings`."""

from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, settings
from fatebox.settings.file import SETTINGS_FILE, as_toml, change_setting, load_settings, parse_value


@settings.command()
def show(data: Data = DEFAULT_DATA) -> None:
    """Print every setting with its meaning, as a settings file."""
    print(f"# {data / SETTINGS_FILE}\n{as_toml(load_settings(data))}", end="")


@settings.command("set")
def change(
    name: Annotated[str, typer.Argument(help="Such as oled.driver.")],
    value: str,
    data: Data = DEFAULT_DATA,
) -> None:
    """Change one setting. A running box takes it up at its next start."""
    change_setting(data, name, parse_value(value))
