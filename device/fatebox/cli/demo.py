"""`fatebox demo`."""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fatebox.cli.common import Json, app
from fatebox.errors import FateboxError
from fatebox.games.catalogue import find_game


@app.command()
def demo(
    checks: Annotated[int, typer.Option(min=1, max=100_000, help="How many to play.")] = 12,
    seed: Annotated[int, typer.Option(min=0, help="The same seed plays the same evening.")] = 1,
    screens: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each OLED screen here as a PNG.")
    ] = None,
    speech: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save each utterance here as NNN.wav and NNN.txt."),
    ] = None,
    game: Annotated[str, typer.Option(metavar="ID", help="The game to play.")] = "dread-fate",
    data: Annotated[
        Path | None,
        typer.Option(
            envvar="FATEBOX_DATA",
            metavar="DIR",
            help="Keep the demo's campaign in this folder; with none, it is thrown away.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Let a simulated box play by itself, and compare what was thrown with what was read."""
    from fatebox.app.demo import ASKED, SURE, UNSEEN, Demo
    from fatebox.app.rig import Rig
    from fatebox.voice import espeak

    if speech and not espeak.is_installed():
        raise FateboxError(f"--speech needs {espeak.PROGRAM}. {espeak.INSTALL}")
    rules, throws = find_game(game), []
    with tempfile.TemporaryDirectory() as scratch, Rig(data or Path(scratch), seed=seed) as rig:
        rig.hardware.speaker.folder = speech
        player = Demo(rig, rules, seed, screens)
        player.open_campaign()
        for number in range(1, checks + 1):
            check = player.play_check()
            throws += check.throws
            if as_json:
                print(json.dumps(asdict(check)), flush=True)
                continue
            print(f"{number}. {check.title}: {check.verdict}", flush=True)
            for throw in check.throws:
                mark = throw.how + ("" if throw.right else ", wrong")
                print(f"     thrown {' '.join(throw.thrown)}; read {' '.join(throw.read)} ({mark})")
    total = {
        "throws": len(throws),
        "sure_right": sum(t.how == SURE and t.right for t in throws),
        "asked": sum(t.how == ASKED for t in throws),
        "unseen": sum(t.how == UNSEEN for t in throws),
        "sure_wrong": sum(t.how == SURE and not t.right for t in throws),
        "screens": player.screens,
    }
    summary = (
        "{throws} throws and cards: {sure_right} read surely and right, {asked} asked about, "
        "{unseen} not seen, {sure_wrong} sure and wrong."
    )
    saved = f" {player.screens} screens are in {screens}." if screens else ""
    print(json.dumps(total) if as_json else summary.format(**total) + saved)
    raise typer.Exit(bool(total["sure_wrong"]))
