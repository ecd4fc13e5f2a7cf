"""Making, changing and dropping aspects, and handing out boosts and free invocations."""

from dataclasses import replace
from itertools import count
from typing import Any

from fatebox_rules import (
    Args,
    Choice,
    Flag,
    ListOf,
    Number,
    Ratings,
    Refused,
    Text,
    Who,
    counted,
    listed,
    move,
)
from fatebox_rules.games.fate.model import (
    CONCEPT,
    CONSEQUENCES,
    LASTING,
    MOST,
    SITUATION,
    TROUBLE,
    Aspect,
    Character,
    Fate,
    FateTable,
    aspect_ids,
)
from fatebox_rules.games.fate.zones import Zone

MOST_ASPECTS = 500
NAME = Text("name", "Name", longest=80, remembered=False)
ZONE = Zone(label="On zone", low=0, default=0, remembered=False, when=lambda t, a: bool(t.conflict))
_ONLY_ONE = {CONCEPT: "High concept", TROUBLE: "Trouble"}
_KINDS = {SITUATION: "This scene only", LASTING: "Lasting", **_ONLY_ONE}
_MOST_RECENT, _MOST_PREPARED = 8, 40
_STOCK = (
    "Off balance", "Distracted", "Pinned down", "In cover", "High ground", "In my sights",
    "Weak spot", "Disarmed", "Cornered", "On fire", "Darkness", "Rattled",
)  # fmt: skip


def names_at_hand(table: FateTable, args: Args) -> list[str]:
    """So that a knob need not spell: the host's own, then the recent, then some usual ones."""
    taken = {aspect.key for aspect in table.standing}
    names = dict.fromkeys([*table.prepared, *table.recent, *_STOCK])
    return [name for name in names if Aspect(name).key not in taken]


SCENE_NAME = replace(NAME, options=names_at_hand)


def _remember(table: FateTable, aspect: Aspect, name: str) -> None:
    if name and aspect.kind == SITUATION and not aspect.hidden:
        table.prepared = [each for each in table.prepared if each != name]
        table.recent = list(dict.fromkeys([name, *table.recent]))[:_MOST_RECENT]


def every_aspect(table: FateTable, args: Args) -> dict[str, str]:
    return {aspect.key: aspect.name for aspect in table.standing}


def check_new(table: FateTable, name: str, but: Aspect | None = None) -> None:
    if name and any(other.key == Aspect(name).key for other in table.standing if other is not but):
        raise Refused(f"{name} is an aspect already. Pick that one, or another name.")


def check_place(table: FateTable, kind: str, on: Character | None, zone: int = 0) -> None:
    if on and zone:
        raise Refused("An aspect is on a character or on a zone. Leave one out.")
    if kind not in _ONLY_ONE:
        return
    what = _ONLY_ONE[kind].lower()
    if on is None:
        raise Refused(f"A {what} goes on a character. Pick one.", typed="Add on=WHO.")
    if table.aspects_on(on, kind):
        raise Refused(
            f"{on.name} has a {what} already. Change that one, or add a plain aspect.",
            typed="Use relearn, or kind=aspect.",
        )


def add(play: Fate, aspect: Aspect, stand_in: str = "") -> Aspect:
    place(play.table, aspect, stand_in)
    play.say("aspect", f"New aspect: {aspect.name}", secret=play.table.is_secret(aspect))
    return aspect


def place(table: FateTable, aspect: Aspect, stand_in: str = "") -> Aspect:
    """An aspect with no name takes the stand-in, and a name that is taken gets a number."""
    _remember(table, aspect, aspect.name)
    stem = aspect.name = aspect.name or stand_in
    table.aspects = table.standing
    if len(table.aspects) >= MOST_ASPECTS:
        raise Refused(f"A table holds {MOST_ASPECTS} aspects. End the scene, or drop some.")
    taken, numbers = {other.key for other in table.aspects}, count(2)
    while aspect.key in taken:
        aspect.name = f"{stem} {next(numbers)}"
    table.aspects.append(aspect)
    return aspect


def rename(play: Fate, aspect: Aspect, name: str) -> None:
    check_new(play.table, name, but=aspect)
    play.table.aspects = play.table.standing
    play.say("aspect", f"{aspect.name} is now {name}", secret=play.table.is_secret(aspect))
    aspect.name, aspect.id = name, play.ids.kept(aspect.id)
    _remember(play.table, aspect, name)


def grant(play: Fate, aspect: Aspect, who: Character | None, number: int) -> None:
    """None is the host."""
    aspect.give(who, number)
    aspect.revealed = not play.table.is_secret(aspect)
    text = f"{who.name if who else 'Host'}: {counted(number, 'free invocation')}"
    play.say("invocation", text, who, secret=not aspect.revealed, aspect=aspect.key)


def boost(play: Fate, who: Character) -> None:
    who.boosts = min(who.boosts + 1, MOST)
    play.say("boost", f"{who.name} gains a boost", who, net={who.name: {"boost": 1}})


@move(
    "aspect",
    "New aspect",
    replace(SCENE_NAME, bare=True),
    Who("on", "Attached to", required=False),
    ZONE,
    Who("by", "Created by", required=False),
    Choice("kind", "Kind", _KINDS, default=SITUATION),
    Flag("hidden", "Hidden"),
    group="Aspects",
)
def new_aspect(play: Fate, on: Character | None, by: Character | None, **words: Any) -> None:
    """Put an aspect in play with no roll; whoever created it gets a free invocation."""
    aspect = Aspect(on=on.id if on else None, **words)
    check_place(play.table, aspect.kind, on, aspect.zone)
    check_new(play.table, aspect.name)
    add(play, aspect, f"{on.name}'s aspect" if on else "Scene aspect")
    if by:
        grant(play, aspect, by, 1)


def _no_aspects(table: FateTable) -> str | None:
    return None if table.standing else "No aspect is in play. Create one first."


_WHICH = Choice("aspect", "Aspect", every_aspect, ids=aspect_ids, required=True, bare=True)


@move(
    "set-aspect",
    "Correct an aspect",
    _WHICH,
    SCENE_NAME,
    Ratings(
        "free", "Free invocations", Who(), 0, MOST, relative=True,
        default=lambda table, args: table.by_name(table.aspect(args["aspect"]).free),
    ),
    Number(
        "host_free", "Host's free ones", 0, MOST, relative=True,
        default=lambda table, args: table.aspect(args["aspect"]).host_free,
    ),
    Flag(
        "hidden", "Hidden", relative=True,
        default=lambda table, args: table.is_secret(table.aspect(args["aspect"])),
    ),
    replace(ZONE, relative=True, default=lambda table, args: table.aspect(args["aspect"]).zone),
    group="Aspects",
    unless=_no_aspects,
    anytime=True,
)  # fmt: skip
def set_aspect(
    play: Fate, aspect: str, name: str, free: dict[Character, int], hidden: bool, **numbers: int
) -> None:
    """Name an aspect, hide or reveal it, give it a zone, or say who holds its free invocations."""
    found = play.table.aspect(aspect)
    if hidden and not play.table.is_secret(found):
        found.hidden = True
    if name:  # while it is secret, be that before this or after
        rename(play, found, name)
    if not hidden:
        found.hidden, found.revealed = False, True
    found.free = {who.id: number for who, number in free.items() if number}
    found.host_free, found.zone = numbers["host_free"], numbers["zone"]
    check_place(play.table, SITUATION, play.table.seated(found.on), found.zone)
    play.say("correction", f"Corrected: {found.name} (triggers nothing)", secret=hidden)


@move("drop-aspect", "Drop an aspect", _WHICH, group="Aspects", unless=_no_aspects)
def drop_aspect(play: Fate, aspect: str) -> None:
    """Take an aspect out of play; dropping a consequence frees its slot."""
    found = play.table.aspect(aspect)
    play.say("aspect", f"{found.name} is gone", secret=play.table.is_secret(found))
    remove(play.table, found)


def remove(table: FateTable, aspect: Aspect) -> None:
    if aspect.on and aspect.kind in CONSEQUENCES:
        table.sheet(aspect.on).consequences.remove(aspect.kind)
    table.aspects.remove(aspect)


@move(
    "prepare-names",
    "Names for later",
    ListOf(
        "names", "Aspect names", NAME, high=_MOST_PREPARED, bare=True, relative=True,
        default=lambda table, args: list(table.prepared),
    ),
    group="Aspects",
    anytime=True,
)  # fmt: skip
def prepare_names(play: Fate, names: list[str]) -> None:
    """List names for the aspects that you expect, for the knob to pick from."""
    play.table.prepared = list(dict.fromkeys(filter(None, names)))
    play.say("aspect", f"Prepared: {listed(play.table.prepared) or 'no names'}", secret=True)
