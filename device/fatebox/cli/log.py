"""`fatebox log` and `fatebox fairness`. Both only read, so the box may be running."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, app
from fatebox.errors import FateboxError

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
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write a file.")
    ] = None,
    secrets: Annotated[bool, typer.Option(help="Include what only the host may see.")] = True,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Print the story of a campaign or a session as Markdown, JSON or CSV."""
    from fatebox.export.formats import Format, as_file, as_text
    from fatebox.export.story import read_story
    from fatebox.files import write_whole

    known = {name: each for each in Format for name in (each.value, each.suffix[1:])}
    wanted = format.lower() or ("json" if as_json else "")
    if wanted and wanted not in known:
        raise FateboxError("That is not a format of the log. Expected markdown, json or csv.")
    chosen = known.get(wanted or (output.suffix[1:].lower() if output else ""), Format.MARKDOWN)
    story = read_story(data, campaign, session, secrets=secrets)
    if not output:
        sys.stdout.buffer.write(as_text(story, chosen).encode())
    elif output.exists():
        raise FateboxError(f"{output} exists already. Remove it, or name another file.")
    else:
        write_whole(output, as_file(story, chosen))


@app.command()
def fairness(
    campaign: Campaign = "",
    session: Session = None,
    by_player: Annotated[bool, typer.Option("--by-player", help="Test each one's own.")] = False,
    as_json: Json = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Count the faces that each kind of die has shown, and test them for bias."""
    from fatebox.export.fairness import as_lines, read_fairness
    from fatebox_rules.codec import encode

    tests = read_fairness(data, campaign, session, by_player=by_player)
    for line in (json.dumps(encode(test)) for test in tests) if as_json else as_lines(tests):
        print(line)
