"""Making characters, NPCs and mooks."""

from dataclasses import replace
from itertools import islice
from typing import Any

from fatebox_rules import Args, Flag, ListOf, NewName, Number, Text, find, move, nearest, seat_move
from fatebox_rules.games.fate import aspects, conflict, points, stunts
from fatebox_rules.games.fate.ladder import skill_name
from fatebox_rules.games.fate.model import (
    CONCEPT,
    FREE_STUNTS,
    LASTING,
    MOST,
    MOST_BOXES,
    MOST_IN_A_MOB,
    TROUBLE,
    Aspect,
    Character,
    Fate,
    FateTable,
)
from fatebox_rules.games.fate.skills import ANY_SKILL, HIGHEST_SKILL, LOWEST_SKILL, SKILLS, USUAL
from fatebox_rules.games.fate.zones import Zone

_REFRESH = 3

UNAVAILABLE = ListOf("unavailable", "Unavailable", ANY_SKILL)
BOXES = Number("boxes", "Stress boxes", 0, MOST_BOXES, default=3)
RATING = Number("rating", "Other skills", LOWEST_SKILL, HIGHEST_SKILL, default=0)
MOB = Number("mob", "A mob of", 0, MOST_IN_A_MOB, default=0)


def _mook_boxes(table: FateTable, args: Args) -> int:
    return min(max(int(args["rating"]) - 1, 0), 3)


def _refresh_left(stunts: int) -> int:
    return _REFRESH - max(0, stunts - FREE_STUNTS)


def _starting_points(table: FateTable, args: Args) -> int:
    return 0 if args["npc"] or args["mob"] else int(args["refresh"])


@seat_move(
    SKILLS,
    Flag("npc", "NPC"),
    MOB,
    Number("stunts", "Stunts", 0, MOST, default=FREE_STUNTS),
    Number("refresh", "Refresh", 1, MOST, default=lambda t, a: max(1, _refresh_left(a["stunts"]))),
    Number("points", "Fate points", 0, MOST, default=_starting_points),
    RATING,
    replace(BOXES, default=lambda t, args: _mook_boxes(t, args) if args["mob"] else BOXES.default),
    UNAVAILABLE,
    replace(aspects.NAME, name="concept", label="High concept"),
    replace(aspects.NAME, name="trouble", label="Trouble"),
    ListOf("aspects", "Other aspects", aspects.NAME, high=10, phrases=True),
)
def seat(
    play: Fate, who: str, skills: dict[str, int], concept: str, trouble: str, **sheet: Any
) -> None:
    """Add a player's character or a named NPC; each stunt past three costs a refresh."""
    names, starting = sheet.pop("aspects"), sheet.pop("points")
    character = Character(who, skills=skills, points=0)
    character.update(sheet)
    character.npc |= character.mob > 0
    play.seat(character)
    conflict.join(play.table, character)
    if not character.npc and _refresh_left(character.stunts) < 1 == character.refresh:
        character.unpaid = 1 - _refresh_left(character.stunts)
        stunts.warn_of_unpaid(play, character)
    for skill in skills:
        if skill not in USUAL and (likely := nearest(skill, set(USUAL) - set(skills))):
            text = f"{who} has {skill_name(skill)}. Did you mean {skill_name(likely)}?"
            play.write("warning", text, character)
    points.earn(play, character, starting, secret=character.npc)
    for name, kind in [(concept, CONCEPT), (trouble, TROUBLE), *((n, LASTING) for n in names)]:
        if name:
            aspects.add(play, Aspect(name, kind, character.id))


@move(
    "mooks",
    "Add mooks",
    Text("name", "Name", longest=30, bare=True, default="Mook"),
    Number("number", "How many", 1, MOST_IN_A_MOB, default=1),
    Flag("mob", "They act as one"),
    Number("rating", "Rating", 0, 8, default=1),
    replace(BOXES, default=_mook_boxes),
    Zone(default=1),
    group="Seats",
)
def mooks(play: Fate, name: str, number: int, mob: bool, **sheet: Any) -> None:
    """Add nameless NPCs: one rating for every skill, few stress boxes and no consequences."""
    name = name or "Mook"
    free_names = play.table.free_names(name)
    if mob and not find(name, (who.name for who in play.table.everyone)):
        free_names = iter([name])
    for free in islice(free_names, 1 if mob else number):
        checked = NewName("name", "Name").read(free, play.table, {})
        mook = Character(checked, npc=True, mook=True, mob=number if mob else 0, **sheet)
        mook.stunts = mook.points = 0
        play.seat(mook)
        conflict.join(play.table, mook)
