"""`fatebox doctor`; `fatebox report`, which packs its findings; and playing a report again."""

import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, get_args

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, Yes, app, read, say
from fatebox.errors import FateboxError
from fatebox_rules import counted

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


@app.command()
def report(
    file: Annotated[Path, typer.Argument(help="The zip file to write.")],
    data: Data = DEFAULT_DATA,
    yes: Yes = False,
) -> None:
    """Pack the camera's clips with the settings, the doctor's findings and the log, to send."""
    from fatebox.app.doctor import examine_box
    from fatebox.doctor.report import write_report

    if not data.is_dir():
        raise FateboxError(f"Nothing is stored in {data}. Check --data.")
    if file.exists() and not yes:
        raise FateboxError(f"{file} exists. Name another file, or add --yes to replace it.")
    if not file.parent.is_dir():
        raise FateboxError(f"There is no folder {file.parent}. Check the name.")
    clips = write_report(data, file, examine_box(data, simulated=False))
    say(f"Wrote {counted(clips, 'clip')} to {file}. It holds no campaign text and no key.")


@read.command("report")
def read_report(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip", help="From `fatebox report`.")],
    as_json: Json = False,
    _data: Data = DEFAULT_DATA,
) -> None:
    """Play a report's clips again, and score them against the host's answers.

    `fatebox read FILE.zip` does the same. The status is 1 if one is sure and wrong, or damaged.
    """
    import cv2

    from fatebox.camera.replay import Score, Unplayable, replay_report

    cv2.setNumThreads(1)  # the work is too small to gain from more
    scores = Counter[str]()
    for each in replay_report(file):
        if isinstance(each, Unplayable):
            scores["damaged"] += 1
            say(json.dumps(vars(each)) if as_json else f"{each.clip}: {each.error}", not as_json)
            continue
        scores[each.score] += 1
        then = each.then
        facts = {
            "clip": each.clip, "values": each.values, "sure": not each.why, "why": each.why,
            "answer": then.answer, "score": each.score,
            "then": {"values": then.guess, "why": then.why},
        }  # fmt: skip
        host = "" if then.answer is None else f"; the host said {_told(then.answer)}"
        words = f"{_told(each.values, each.why)}{host}; it had read {_told(then.guess, then.why)}"
        say(json.dumps(facts) if as_json else f"{each.clip}: {each.score}: {words}")
    counts = {score: scores[score] for score in (*get_args(Score), "damaged")}
    summary = "; ".join(f"{count} {score}" for score, count in counts.items() if count)
    say(json.dumps({"scores": counts}) if as_json else f"{summary or 'It holds no clips'}.")
    raise typer.Exit(bool(scores["sure and wrong"] or scores["damaged"]))


def _told(values: Sequence[str | None], why: str = "") -> str:
    return " ".join(value or "?" for value in values) + (f" (unsure: {why})" if why else "")
