"""Gaining Doom dice, Ill Fate and purification."""

from fatebox_rules import (
    Choice,
    ListOf,
    Number,
    Refused,
    Result,
    Steps,
    Text,
    Who,
    between_sessions,
    move,
)
from fatebox_rules.games.fate_and_doom.dice import doom_dice
from fatebox_rules.games.fate_and_doom.model import (
    ALIVE,
    MOST_DICE,
    Character,
    Doom,
    DoomTable,
    cannot_act,
    dead,
    settle,
)

MOST_DOOM = 9999  # the rules set no limit; this one keeps a typing slip from standing
_PRICE, _DOOMED_PRICE = 50, 500
_DICE = Number("dice", "Doom dice", 1, MOST_DICE, default=1)


@move("doom", "Gain doom", Who(unless=dead), _DICE, Text("text", "For what", bare=True))
def doom(play: Doom, who: Character, dice: int, text: str) -> Result:
    """Give Doom dice; each takes the place of an unspent Fate die."""
    was_doomed = who.doomed
    gained, replaced = min(dice, MOST_DOOM - who.doom_dice), min(dice, who.fate_dice)
    who.doom_dice += gained
    who.fate_dice -= replaced
    net = {who.name: {"doom": gained} if who.npc else {"doom": gained, "fate": -replaced}}
    told = f"{who.name} gains {doom_dice(dice)}" + (f": {text}" if text else "")
    play.say("doom", told, who, net=net)
    if who.doomed and not was_doomed:
        play.say("doom", f"{who.name} is Doomed", who, word="Doomed")
        settle(play, who)
    detail = "" if who.npc else f"{who.fate_dice} fate, {who.doom_dice} doom"
    return Result(headline="Doomed" if who.doomed else "Doom", detail=detail)


def _pure(table: DoomTable, who: Character) -> str | None:
    return dead(table, who) if who.doom_dice else f"{who.name} has no Doom dice to remove."


@move(
    "purify",
    "Purify",
    Who(unless=_pure),
    _DICE,
    Number(
        "price", "sp a die", 0, 99_999,
        default=lambda table, args: _DOOMED_PRICE if args["who"].doomed else _PRICE,
    ),
)  # fmt: skip
def purify(play: Doom, who: Character, dice: int, price: int) -> Result:
    """Remove Doom dice by a ritual: 50 sp a die, or 500 for the Doomed."""
    if dice > who.doom_dice:
        raise Refused(f"{who.name} has {doom_dice(who.doom_dice)}, not {dice}. Remove fewer.")
    was_doomed = who.doomed
    _remove(play, who, dice)
    play.say("cost", f"{who.name} pays {dice * price} sp", who)
    if was_doomed and not who.doomed:
        play.say("doom", f"{who.name} is no longer Doomed", who)
    return Result("purified", detail=f"{dice * price} sp", facts={"cost": dice * price})


def _remove(play: Doom, who: Character, dice: int) -> None:
    who.doom_dice -= dice
    play.say("doom", f"{who.name} sheds {doom_dice(dice)}", who, net={who.name: {"doom": -dice}})


@move(
    "ill-fate",
    "Ill Fate",
    Choice(
        "by", "Victim", {"doom": "Most Doom dice", "random": "Random"}, default="doom", bare=True
    ),
    ListOf("among", "Only these", Who(unless=cannot_act), remembered=False),
    unless=between_sessions,
)
def ill_fate(play: Doom, by: str, among: list[Character]) -> Steps[Result]:
    """Find whom something bad befalls. The Doomed always come first."""
    exposed = among or [who for who in play.table.players if who.status == ALIVE]
    if not exposed:
        raise Refused("No player is here for Ill Fate to find. Seat one first.")
    exposed = [who for who in exposed if who.doomed] or exposed
    if by == "doom":
        most = max(who.doom_dice for who in exposed)
        exposed = [who for who in exposed if who.doom_dice == most]
    victim = yield from _draw_lots(play, exposed)
    play.say("ill-fate", f"Ill Fate finds {victim.name}", victim)
    play.provisional = result = Result(
        "victim", victim.name, "is the victim", {"victim": victim.name}
    )
    if _sheds(victim):
        options = {"suffers": f"{victim.name} suffers it"}
        if (yield from play.offer(None, "Ill Fate", options, "Harm costs a Doom die")):
            suffer.run(play, victim)
    return result


def _draw_lots(play: Doom, among: list[Character]) -> Steps[Character]:
    """Each has as many faces as the next, and a face left over is rolled again."""
    sides = 6 if len(among) <= 6 else 20
    if not 1 < len(among) <= sides:
        picked = yield from play.pick(None, "Ill Fate", among)
        assert picked
        return picked
    each = sides // len(among)
    spans = (f"{n * each + 1}-{(n + 1) * each}" if each > 1 else n + 1 for n in range(len(among)))
    hint = ", ".join(f"{span} {who.name}" for span, who in zip(spans, among, strict=True))
    while True:
        (face,) = yield from play.dice(None, 1, sides, "Ill Fate", hint)
        if face <= each * len(among):
            return among[(face - 1) // each]


def _sheds(who: Character) -> bool:
    return who.doom_dice > 0 and not who.doomed


@move("suffer", "Suffer Ill Fate", Who(unless=dead), unless=between_sessions)
def suffer(play: Doom, who: Character) -> None:
    """Ill Fate has done its harm: remove a Doom die, unless the victim is Doomed."""
    play.say("ill-fate", f"{who.name} suffers Ill Fate", who)
    if _sheds(who):
        _remove(play, who, 1)
