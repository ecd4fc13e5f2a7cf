"""`fatebox scenarios`. The box may be running, except for `load`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fatebox.cli.common import (
    DEFAULT_DATA,
    Data,
    Json,
    Output,
    Yes,
    agree,
    export_to,
    say,
    scenarios,
)
from fatebox.files import read_bytes
from fatebox.referee.referee import Referee
from fatebox.roster.roster import AlreadySaved
from fatebox.scenarios.reading import MOST_BYTES, from_toml
from fatebox.scenarios.running import take_up
from fatebox.scenarios.shelf import Shelf
from fatebox.typed.scenarios import title_or_file
from fatebox_rules import counted
from fatebox_rules.codec import encode

Title = Annotated[str, typer.Argument(metavar="TITLE")]


@scenarios.command("list")
def list_scenarios(as_json: Json = False, data: Data = DEFAULT_DATA) -> None:
    """Show the scenarios that are kept, and those that come with the box."""
    for each in Shelf(data).listed():
        say(json.dumps(asdict(each)) if as_json else str(each))


@scenarios.command()
def check(file: Path, as_json: Json = False, data: Data = DEFAULT_DATA) -> None:
    """Read a file and try its checks. Nothing is stored."""
    scenario = from_toml(read_bytes(file, MOST_BYTES))
    parts = (counted(len(scenario.scenes), "scene"), counted(len(scenario.roles), "character"))
    sound = f"{scenario.title} is sound: {', '.join(parts)}, for {scenario.game}."
    say(json.dumps(encode(scenario)) if as_json else sound)


@scenarios.command("import")
def import_scenario(file: Path, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
    """Keep a file on the box, where the panel and the page offer it."""
    written = read_bytes(file, MOST_BYTES)
    try:
        kept = Shelf(data).keep(written, replace=yes)
    except AlreadySaved:
        agree("Replace the scenario of that title?", yes)
        kept = Shelf(data).keep(written, replace=True)
    say(f"Kept {kept.title}, for {kept.game}.")


@scenarios.command()
def load(
    named: Annotated[str, typer.Argument(metavar="TITLE_OR_FILE")],
    new: Annotated[bool, typer.Option("--new", help="Start a campaign for it.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Take one up in the open campaign. On a running box, use the panel or the page."""
    scenario = title_or_file(data, named)
    with Referee(data, command="fatebox scenarios load") as referee:
        if new:
            referee.start(scenario.game, scenario.title)
        take_up(referee, scenario)
        say(f"{scenario.title} is loaded in {referee.playing.campaign.name}.")


@scenarios.command()
def export(
    title: Title, output: Output = None, yes: Yes = False, data: Data = DEFAULT_DATA
) -> None:
    """Print a scenario's file, to read, to edit or to take to another box."""
    export_to(output, Shelf(data).file(title), yes)


@scenarios.command()
def forget(title: Title, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
    """Move a scenario to set-aside. Campaigns that have loaded it keep their copies."""
    agree(f"Forget {title}?", yes)
    say(f"Forgot {Shelf(data).forget(title)}.")
