"""Telling a scene's texts, aspects and clues, and what the board keeps of them."""

from typing import Any

from fatebox_rules.params import EVERYONE, NONE, Args, Choice
from fatebox_rules.play import Play
from fatebox_rules.scenario import Cue, cues_at, scene_at
from fatebox_rules.sections import Line, Section
from fatebox_rules.table import Sheet, Table


def shown_to(table: Table[Any], cue: Cue) -> list[str]:
    """Of the scene that is on: the ids of those who have had it, or just EVERYONE."""
    scene = scene_at(table)
    return table.shown.get(scene.key(cue), []) if scene else []


def mark_shown(table: Table[Any], cue: Cue, to: Sheet | None) -> None:
    scene, had = scene_at(table), shown_to(table, cue)
    assert scene
    table.shown[scene.key(cue)] = (
        sorted({*had, to.id}) if to and EVERYONE not in had else [EVERYONE]
    )


def tell(play: Play[Any], cue: Cue, to: Sheet | None) -> None:
    """To one player, or else to the table."""
    mark_shown(play.table, cue, to)
    text = cue.text if cue.kind == "read" else ": ".join(filter(None, [cue.name, cue.text]))
    if to:
        play.whisper(to, text)
        return
    for paragraph in text.split("\n"):
        play.say("reading" if cue.kind == "read" else cue.kind, paragraph)


def _next_clue(table: Table[Any], args: Args) -> str:
    """One that their `who` lacks, and best one that nobody has. The host's own words replace it."""
    known = {EVERYONE, who.id if (who := args.get("who")) else ""}
    had = {name: shown_to(table, cue) for name, cue in cues_at(table, "clue").items()}
    left = [name for name in had if not args.get("text") and known.isdisjoint(had[name])]
    return min(left, key=lambda name: bool(had[name]), default=NONE)


CLUE = Choice(
    "clue",
    "The scene's clue",
    lambda table, args: {name: name for name in cues_at(table, "clue")} | {NONE: "No clue"},
    default=_next_clue,
    when=lambda table, args: bool(cues_at(table, "clue")),
)


def tell_clue(play: Play[Any], clue: str, to: Sheet | None) -> None:
    """Tell what `CLUE` gave, if anything: to one player, or else to the table."""
    if cue := cues_at(play.table, "clue").get(clue):
        tell(play, cue, to)


def scene_board(table: Table[Any], *, with_aspects: bool) -> list[Section]:
    """What the table has been told of the scene that is on."""
    cues = cues_at(table, "clue", "aspect" if with_aspects else "").values()
    lines = [Line(cue.name, cue.text) for cue in cues if EVERYONE in shown_to(table, cue)]
    return [Section(table.scene, lines)] if lines else []
