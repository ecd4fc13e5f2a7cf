"""Attribute Checks and Skill Checks, with luck, bestowed fate and doom. And their odds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from fatebox_rules import (
    Args,
    Choice,
    Dice,
    Flag,
    Foe,
    Number,
    Odds,
    Refused,
    Result,
    Steps,
    Term,
    Thing,
    Using,
    Who,
    chance_of_at_most,
    pass_turn,
    player_move,
    roll_dice,
)
from fatebox_rules.games.fate_and_doom import dice, things
from fatebox_rules.games.fate_and_doom.damage import strike
from fatebox_rules.games.fate_and_doom.dice import Sway
from fatebox_rules.games.fate_and_doom.model import (
    MOST_DICE,
    MOST_XP,
    Character,
    Doom,
    DoomTable,
    cannot_act,
)

ATTRIBUTE, SKILL = things.ATTRIBUTE.id, things.SKILL.id
_DOOM_SIDES = 6
_XP_FOR_EACH_EXTRA = 20


def _chance(table: DoomTable, kind: str, tn: int, sways: Sequence[Sway] = ()) -> Fraction:
    """Dice that move the TN count as moving the roll the other way."""
    check = dice.notation(table.options[f"{kind}_dice"])
    tn += sum(sway.sign * sway.count * sway.fixed for sway in sways)
    rolled = (Term(s.count, f"d{s.sides}", -s.sign) for s in sways if not s.fixed)
    return chance_of_at_most(replace(check, terms=(*check.terms, *rolled)), tn)


def _other_kind(thing: Thing, args: Args) -> str | None:
    if args["kind"] in (None, thing.kind):
        return None
    return f"{thing.name} is no {args['kind']}. Pick another, or the other kind of check."


_USING = Using(
    "using", "Roll on", (things.SKILL, things.ATTRIBUTE), unless=_other_kind, resets=("tn",)
)


def _usual_foe(table: DoomTable, args: Args) -> str | None:
    """In a fight, the Skill button starts at a foe for whoever is up."""
    attacks = args.get("kind") == SKILL and table.up is args["who"]
    return _TARGET.first(table, args) if attacks else None


_TARGET = Foe(
    label="Attack on", required=False, unless=cannot_act, aimed=lambda table, args: False,
    nobody="Not an attack", in_odds=False,
)  # fmt: skip
_WEAPON = Using("weapon", "Weapon", (things.WEAPON,))


def _declared(who: Character, args: Args) -> tuple[str, list[Sway], list[Sway]]:
    """The kind of check, which left unsaid is that of the thing rolled on; its fate; its doom."""
    kind = args["kind"] or (who.thing(args["using"]).kind if args["using"] else ATTRIBUTE)
    count = args["doom"] + args["doomed"]
    doom = [Sway("Doom", who, count, -1, _DOOM_SIDES)] if count else []
    return kind, dice.declared(who, args, rolled=kind == ATTRIBUTE), doom


def check_odds(table: DoomTable, who: Character, tn: int, modifier: int, **args: Any) -> Odds:
    kind, fate, doom = _declared(who, args)
    return Odds(_chance(table, kind, tn + modifier, fate + doom))


@player_move(
    "check",
    "Check",
    Who(unless=cannot_act),
    Choice("kind", "Kind", (ATTRIBUTE, SKILL), bare=True),
    replace(_USING, suggested=_USING.first),
    replace(things.TN, default=_USING.gives("tn", _USING.gives("score", things.TN.default))),
    Number("modifier", "TN modifier", -20, 20, default=0, remembered=False),
    *dice.FATE_PARAMS,
    Number("doom", "Doom dice", 0, MOST_DICE, default=0, remembered=False, own=False),
    Flag("danger", "Real danger", remembered=False, own=False),
    Flag("doomed", "Doomed: host's d6", remembered=False, own=False),
    replace(_TARGET, suggested=_usual_foe),
    replace(_WEAPON, suggested=_WEAPON.first),
    Dice("damage", "Or damage dice", things.DAMAGE_DICE, remembered=False),
    Flag("react", "Out of turn", remembered=False, own=False),
    odds=check_odds,
)
def check(
    play: Doom, who: Character, tn: int, target: Character | None, react: bool, **args: Any
) -> Steps[Result]:
    """Roll at or under a TN that fate and doom have moved. A hit goes on to its damage."""
    if target and not react:
        play.table.need_turn(who)
    has_the_turn = play.table.up is who and not react
    kind, fate, doom = _declared(who, args)
    what = f"at {target.name}" if target else "Check"
    play.title = f"{who.name}: {args['using'] or kind.capitalize()} {what}"
    dice.spend(play, fate)
    if args["doom"]:
        _use_doom(play, who, args["doom"], args["danger"])
    if args["doomed"]:
        _strike(play, who)
    tn += args["modifier"] + (yield from dice.roll(play, fate + doom, "TN"))
    notation = dice.notation(play.table.options[f"{kind}_dice"])
    odds = None
    with suppress(Refused):  # dice with too many ways to count can still be thrown
        odds = _chance(play.table, kind, tn)
    roll = (yield from roll_dice(play, who, notation, "Check", f"{tn} or less", odds=odds)).total
    outcome = "success" if roll <= tn else "failure"
    result = Result(outcome, detail=f"{roll} vs TN {tn}", facts={"tn": tn, "total": roll})
    if target and roll > tn:
        result = replace(result, headline="Miss")
    elif target:
        play.provisional = result = replace(result, headline="Hit")
        play.say("hit", f"A hit: {result.detail}", who)
        dealt = (yield from strike(play, who, target, args["weapon"], args["damage"])).facts
        result = Result(outcome, f"Hit {dealt['damage']}", facts={**result.facts, **dealt})
    if has_the_turn:
        pass_turn(play, who)
    return result


def _use_doom(play: Doom, who: Character, count: int, danger: bool) -> None:
    if who.doomed:
        raise Refused(f"{who.name} is Doomed, and cannot choose to use Doom dice. Drop them.")
    if count > who.doom_dice:
        raise Refused(f"{who.name} has {dice.doom_dice(who.doom_dice)}, not {count}. Use fewer.")
    if not danger:
        raise Refused(
            "Doom dice need real danger. Mark it, if the host agrees.", typed="Add danger."
        )
    who.doom_dice -= count
    play.say(
        "doom", f"{who.name} uses {dice.doom_dice(count)}", who, net={who.name: {"doom": -count}}
    )
    if xp := _XP_FOR_EACH_EXTRA * (count - 1):
        who.xp = min(who.xp + xp, MOST_XP)
        play.say("xp", f"{who.name} earns {xp} XP", who, net={who.name: {"XP": xp}})


def _strike(play: Doom, who: Character) -> None:
    if not who.doomed:
        raise Refused(f"{who.name} is not Doomed. Leave the host's d6 out.")
    if who.doom_struck:
        raise Refused(f"Doom has struck {who.name} in this session already. Leave its d6 out.")
    who.doom_struck = True
    play.say("doom", f"Doom strikes {who.name}", who)
