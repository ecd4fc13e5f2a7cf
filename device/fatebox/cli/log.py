"""`fatebox log` and `fatebox fairness`. Both only read, so the box may be running."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, Output, app, warn
from fatebox.errors import FateboxError
from fatebox.files import write_whole
from fatebox.store.damage import warnings
from fatebox.telling.fairness import as_lines, tests_of
from fatebox.telling.formats import Format, as_bytes
from fatebox.telling.story import Reading, reading
from fatebox_rules.codec import encode
from fatebox_rules.viewers import HOST, TABLE

Campaign = Annotated[
    str, typer.Option(help="Its name or number.", show_default="the one played last")
]
Session = Annotated[int | None, typer.Option(min=1, help="Only this session.", show_default="all")]


@app.command()
def log(
    campaign: Campaign = "",
    session: Session = None,
    format: Annotated[
        str,
        typer.Option(
            metavar="markdown|json|csv", show_default="by the output's suffix, or markdown"
        ),
    ] = "",
    output: Output = None,
    secrets: Annotated[bool, typer.Option(help="Include what only the host may see.")] = True,
    player: Annotated[
        str, typer.Option("--as", metavar="NAME", help="As this character's player may see it.")
    ] = "",
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Print the story of a campaign or a session as Markdown, JSON or CSV."""
    known = {name: each for each in Format for name in (each.value, each.suffix[1:])}
    wanted = format.lower() or ("json" if as_json else "")
    if wanted and wanted not in known:
        raise FateboxError("That is not a format of the log. Expected markdown, json or csv.")
    chosen = known.get(wanted or (output.suffix[1:].lower() if output else ""), Format.MARKDOWN)
    if output and output.exists():
        raise FateboxError(f"{output} exists already. Remove it, or name another file.")
    with _reading(data, campaign, session) as read:
        viewer = read.seat_of(player) if player else HOST if secrets else TABLE
        pieces = as_bytes(read.story(viewer), chosen, for_file=bool(output))
        if output:
            write_whole(output, pieces)
        else:
            sys.stdout.buffer.writelines(pieces)


@app.command()
def fairness(
    campaign: Campaign = "",
    session: Session = None,
    by_player: Annotated[bool, typer.Option("--by-player", help="Test each one's own.")] = False,
    as_json: Json = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Count the faces that each kind of die has shown, and test them for bias."""
    with _reading(data, campaign, session) as read:
        tests = tests_of(read, by_player=by_player)
    for line in (json.dumps(encode(test)) for test in tests) if as_json else as_lines(tests):
        print(line)


@contextmanager
def _reading(data: Path, campaign: str, session: int | None) -> Iterator[Reading]:
    """Whatever the campaigns' file lacks is said beside the result."""
    for text in (said := warnings(data)):
        warn(text)
    with reading(data, campaign, session) as read:
        yield read
        if read.journal.met_damage and not said:
            warn("Some of this campaign is damaged, and was left out. Run `fatebox restore`.")
