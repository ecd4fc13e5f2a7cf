"""The command tree and the options that every command shares.

OpenCV and FastAPI are slow to load. So a group's modules are loaded only when it is named, and
the other commands import what is slow inside their functions.
"""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_data_path
from typer.core import TyperGroup

from fatebox.errors import FateboxError
from fatebox.files import write_whole

app = typer.Typer(
    help="A referee for the role-playing table that reads real dice and tarot cards.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


class _Reading(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`fatebox read FILE.zip` is short for `fatebox read report FILE.zip`."""
        named = args and args[0] in self.commands
        if not named and any(word.lower().endswith(".zip") for word in args):
            args = ["report", *args]
        return super().parse_args(ctx, args)


GROUPS: dict[str, tuple[str, ...]] = {}  # each one's modules


def _group(name: str, help: str, *modules: str, cls: type[TyperGroup] = TyperGroup) -> typer.Typer:
    GROUPS[name] = modules or (name,)
    app.add_typer(group := typer.Typer(cls=cls, help=help, no_args_is_help=True), name=name)
    return group


read = _group(
    "read", "Read dice or cards in pictures, videos and reports.", "decks", "dice", cls=_Reading
)
teach = _group("teach", "Teach the box a die or a deck from a folder.", "decks", "dice")
characters = _group("characters", "List, export and import saved characters.")
decks = _group("decks", "List, export, import, forget and print decks.")
dice = _group("dice", "List, export, import and forget taught dice.")
games = _group("games", "List the installed games, or check one.")
scenarios = _group("scenarios", "List, check, import and load scenarios.")
settings = _group("settings", "Show or change the pins, parts and page.")
voice = _group("voice", "Choose the box's voice, and try it.")

DEFAULT_DATA = user_data_path("fatebox")

Data = Annotated[
    Path,
    typer.Option(
        "--data", envvar="FATEBOX_DATA", metavar="DIR", help="The folder of everything stored."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask before storing or replacing.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write a file.")
]


def warn(text: str) -> None:
    print(f"fatebox: {text}", file=sys.stderr, flush=True)


def say(text: str, err: bool = False) -> None:
    """File names may hold control characters, which a terminal would obey."""
    typer.echo("".join(c if c.isprintable() else "?" for c in text), err=err)


def agree(question: str, yes: bool) -> None:
    if not yes and not sys.stdin.isatty():
        raise FateboxError(f"{question} Nothing was changed: add --yes to go ahead.")
    if not yes:
        typer.confirm(question, abort=True)


def export_to(file: Path | None, data: bytes, yes: bool) -> None:
    """With no file, to standard output."""
    if not file:
        sys.stdout.buffer.write(data)
        return
    if file.exists():
        agree(f"Replace {file}?", yes)
    write_whole(file, data)
    say(f"Wrote {file}.")


@app.callback(invoke_without_command=True)
def _options(
    wanted: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if wanted:
        print(f"fatebox {version('fatebox')}")
        raise typer.Exit
