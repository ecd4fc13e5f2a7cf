"""`fatebox doctor`."""

import json
import textwrap
from dataclasses import asdict
from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, app

_COLOURS = {"ok": "green", "warning": "yellow", "fault": "red", "absent": None}
_WIDTH, _MARGIN = 80, 20


@app.command()
def doctor(
    data: Data = DEFAULT_DATA,
    sim: Annotated[bool, typer.Option("--sim", help="Examine simulated hardware.")] = False,
    as_json: Json = False,
) -> None:
    """Test each part, and say what to do about each fault. The status is 1 if there is one."""
    from fatebox.app.doctor import examine_box

    findings = examine_box(data, sim)
    for finding in findings:
        if as_json:
            typer.echo(json.dumps(asdict(finding)))
            continue
        lines = textwrap.wrap(
            finding.in_full, _WIDTH - _MARGIN,
            break_long_words=False, break_on_hyphens=False,
        )  # fmt: skip
        state = typer.style(f"{finding.state:8}", fg=_COLOURS[finding.state])
        typer.echo(f"{state}{finding.part:11} " + ("\n" + " " * _MARGIN).join(lines))
    raise typer.Exit(any(finding.state == "fault" for finding in findings))
