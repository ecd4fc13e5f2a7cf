"""Fate points: paying and earning them, compels and story details."""

from fatebox_rules import (
    Args,
    Choice,
    Number,
    Refused,
    Result,
    Steps,
    Text,
    Who,
    absent,
    between_sessions,
    counted,
    move,
    player_move,
)
from fatebox_rules.games.fate.model import MOST, TROUBLE, Character, Fate, FateTable, aspect_ids

BOWL = "fate"


def held(table: FateTable, who: Character | None) -> int:
    """Here and in `pay`, None is the host, whose points the box counts and the bowl does not."""
    return who.points if who else table.host_points


def pay(play: Fate, who: Character | None) -> None:
    if who is None:
        play.table.host_spent += 1
        play.say("host-points", f"Host pays 1 fate point, {play.table.host_points} left")
        return
    if not who.points:
        raise Refused(f"{who.name} has no fate point to pay with. Earn one by a compel.")
    who.points -= 1
    net = {who.name: {"fate": -1}}
    play.say("tokens", f"{who.name} pays 1 fate point", who, bowl=BOWL, change=1, net=net)


def earn(play: Fate, who: Character, points: int, *, secret: bool = False) -> None:
    if (points := min(points, MOST - who.points)) > 0:
        who.points += points
        text = f"{who.name} takes {counted(points, 'fate point')}"
        net = {who.name: {"fate": points}}
        play.say("tokens", text, who, secret=secret, bowl=BOWL, change=-points, net=net)


def _compellable(table: FateTable, args: Args) -> dict[str, str]:
    """Their trouble comes first."""
    theirs = (a for a in table.known if a.on in (None, args["who"].id))
    return {a.key: a.name for a in sorted(theirs, key=lambda aspect: aspect.kind != TROUBLE)}


@move(
    "compel",
    "Compel",
    Who(unless=absent),
    Choice("aspect", "Aspect", _compellable, ids=aspect_ids),
    Text("text", "Complication"),
    unless=between_sessions,
)
def compel(play: Fate, who: Character, aspect: str | None, text: str) -> Steps[Result]:
    """Offer a complication: accepting earns a fate point, and refusing costs one."""
    name = ""
    if aspect:
        found = play.table.aspect(aspect)
        name, found.revealed = found.name, True
    play.say("compel", ": ".join(filter(None, (f"{who.name} is compelled", name, text))), who)
    answers = {"accept": "Accept: take 1 point"}
    if who.points:
        answers["refuse"] = "Refuse: pay 1 point"
    if (yield from play.choose(who, "Compel", answers, text or name)) == "refuse":
        pay(play, who)
        return Result("refused")
    earn(play, who, 1)
    return Result("accepted")


@player_move("detail", "Story detail", Who(unless=absent), Text("text", "Detail", bare=True))
def detail(play: Fate, who: Character, text: str) -> Result:
    """Pay a fate point to declare something about the story."""
    play.say("detail", f"{who.name} declares{f': {text}' if text else ' a detail'}", who)
    pay(play, who)
    return Result("declared")


@move(
    "host-points",
    "Host's fate points",
    Number(
        "points", "Left this scene", 0, MOST, bare=True, relative=True,
        default=lambda table, args: table.host_points,
    ),
    group="Scene",
    unless=lambda table: None if table.options["host_pool"] else "The pool is off. Turn it on.",
    anytime=True,
)  # fmt: skip
def host_points(play: Fate, points: int) -> None:
    """Say how many fate points the host has left for this scene's NPCs."""
    play.table.host_spent = len(play.table.players) - points
    play.say("correction", f"Corrected: the host has {counted(points, 'fate point')}")
