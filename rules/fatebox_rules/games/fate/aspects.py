"""Making, changing and dropping aspects, and handing out boosts and free invocations."""

from dataclasses import replace
from itertools import count

from fatebox_rules import Args, Choice, Flag, Number, Ratings, Refused, Text, Who, counted, move
from fatebox_rules.games.fate.table import (
    CONCEPT,
    CONSEQUENCES,
    LASTING,
    MOST,
    SITUATION,
    Aspect,
    Character,
    Fate,
    FateTable,
)

MOST_ASPECTS = 500
NAME = Text("name", "Name", longest=80, remembered=False)


def every_aspect(table: FateTable, args: Args) -> dict[str, str]:
    return {aspect.id: aspect.name for aspect in table.standing}


def check_new(table: FateTable, name: str, but: Aspect | None = None) -> None:
    if name and any(other.id == Aspect(name).id for other in table.standing if other is not but):
        raise Refused(f"{name} is an aspect already. Pick that one, or another name.")


def add(play: Fate, aspect: Aspect) -> Aspect:
    """A name that is taken gets a number."""
    table, stem = play.table, aspect.name
    table.aspects = table.standing
    if len(table.aspects) >= MOST_ASPECTS:
        raise Refused(f"A table holds {MOST_ASPECTS} aspects. End the scene, or drop some.")
    taken, numbers = {other.id for other in table.aspects}, count(2)
    while aspect.id in taken:
        aspect.name = f"{stem} {next(numbers)}"
    table.aspects.append(aspect)
    if aspect.kind not in CONSEQUENCES:
        play.say("aspect", f"New aspect: {aspect.name}", secret=aspect.hidden)
    return aspect


def rename(play: Fate, aspect: Aspect, name: str) -> None:
    check_new(play.table, name, but=aspect)
    play.table.aspects = play.table.standing
    play.say("aspect", f"{aspect.name} is now {name}", secret=aspect.hidden)
    aspect.name = name


def grant(play: Fate, aspect: Aspect, who: Character | None, number: int) -> None:
    """None is the host."""
    aspect.give(who, number)
    text = f"{who.name if who else 'Host'}: {counted(number, 'free invocation')}"
    play.say("invocation", text, who, secret=aspect.hidden, aspect=aspect.id)


def boost(play: Fate, who: Character) -> None:
    who.boosts = min(who.boosts + 1, MOST)
    play.say("boost", f"{who.name} gains a boost", who)


@move(
    "aspect",
    "New aspect",
    replace(NAME, bare=True),
    Who("on", "Attached to", required=False),
    Who("by", "Created by", required=False),
    Choice(
        "kind",
        "Kind",
        {SITUATION: "This scene only", LASTING: "Lasting", CONCEPT: "High concept"},
        default=SITUATION,
    ),
    Flag("hidden", "Hidden"),
    group="Aspects",
)
def new_aspect(
    play: Fate, name: str, on: Character | None, by: Character | None, kind: str, hidden: bool
) -> None:
    """Put an aspect in play with no roll; whoever created it gets a free invocation."""
    if kind == CONCEPT and (on is None or concept_of(play.table, on)):
        raise Refused("A high concept goes on a character who has none yet. Say whom, with on=.")
    check_new(play.table, name)
    stem = f"{on.name}'s aspect" if on else "Scene aspect"
    aspect = add(play, Aspect(name or stem, kind, on.name if on else None, hidden))
    if by:
        grant(play, aspect, by, 1)


def concept_of(table: FateTable, who: Character) -> Aspect | None:
    return next((a for a in table.aspects if (a.on, a.kind) == (who.name, CONCEPT)), None)


def _no_aspects(table: FateTable) -> str | None:
    return None if table.standing else "No aspect is in play. Create one first."


_WHICH = Choice("aspect", "Aspect", every_aspect, required=True, bare=True)


@move(
    "set-aspect",
    "Correct an aspect",
    _WHICH,
    NAME,
    Ratings(
        "free", "Free invocations", Who(), 0, MOST,
        default=lambda table, args: dict(table.aspect(args["aspect"]).free),
    ),
    Number(
        "host_free", "Host's free ones", 0, MOST,
        default=lambda table, args: table.aspect(args["aspect"]).host_free,
    ),
    Flag("hidden", "Hidden", default=lambda table, args: table.aspect(args["aspect"]).hidden),
    group="Aspects",
    unless=_no_aspects,
    anytime=True,
)  # fmt: skip
def set_aspect(
    play: Fate, aspect: str, name: str, free: dict[Character, int], host_free: int, hidden: bool
) -> None:
    """Name an aspect, hide or reveal it, or say who holds its free invocations."""
    found = play.table.aspect(aspect)
    found.free = {who.name: number for who, number in free.items() if number}
    found.host_free, found.hidden = host_free, hidden
    if name:
        rename(play, found, name)
    play.say("correction", f"Corrected: {found.name} (triggers nothing)", secret=hidden)


@move("drop-aspect", "Drop an aspect", _WHICH, group="Aspects", unless=_no_aspects)
def drop_aspect(play: Fate, aspect: str) -> None:
    """Take an aspect out of play; dropping a consequence frees its slot."""
    found = play.table.aspect(aspect)
    if found.on and found.kind in CONSEQUENCES:
        play.table.sheet(found.on).consequences.remove(found.kind)
    play.table.aspects.remove(found)
    play.say("aspect", f"{found.name} is gone", secret=found.hidden)
