"""Talents: whom one heals, cures or gives a condition, using one by itself, and gathering."""

from dataclasses import replace

from fatebox_rules import (
    Args,
    Choice,
    Number,
    Refused,
    Result,
    Steps,
    Thing,
    ThingName,
    Who,
    between_sessions,
    move,
    nearest,
    player_move,
)
from fatebox_rules.games.scrolls_of_fate import harm, rounds, spirit
from fatebox_rules.games.scrolls_of_fate.model import (
    ACTION,
    BOONS,
    DEAD,
    FREE,
    HIDDEN,
    TIMINGS,
    Character,
    Scrolls,
    ScrollsTable,
    beyond_reach,
    cannot_act,
)
from fatebox_rules.games.scrolls_of_fate.spirit import COST, NO_COST
from fatebox_rules.games.scrolls_of_fate.things import TALENT, effects, is_reaction, unaffordable


def _harms(talent: Thing) -> bool:
    return talent["gives"] not in (None, *BOONS)


def _gains_by(who: Character, talent: Thing) -> bool:
    return bool(
        (talent["heals"] and (who.hp < who.max_hp or who.out))
        or who.has(talent["cures"])
        or (talent["gives"] in BOONS and not who.has(talent["gives"]))
    )


def aim(
    play: Scrolls, who: Character, talent: Thing, target: Character | None = None
) -> Steps[Character | None]:
    """Whom it is for. Where that was not said, they pick among those that it would change."""
    table = play.table
    if target or not (talent["heals"] or talent["cures"] or talent["gives"]):
        return target
    if _harms(talent):
        among = [foe for foe in table.foes(who) if not foe.has(HIDDEN)]
    else:
        side = (ally for ally in table.seats if ally.npc == who.npc)
        among = [ally for ally in side if _gains_by(ally, talent) and not beyond_reach(table, ally)]
    if not among:
        raise Refused(f"{talent.name} would change nothing for anyone. Name a target, or keep it.")
    return (yield from play.pick(who, "On whom", among, talent.name))


def work_on(play: Scrolls, who: Character, talent: Thing, target: Character | None) -> None:
    """One that harms its target and also helps, such as a drain, helps its user."""
    if target:
        work(play, talent, who if _harms(talent) else target, target)


def work(play: Scrolls, talent: Thing, friend: Character, foe: Character | None) -> None:
    if talent["heals"] and not friend.has(DEAD):
        harm.restore(play, friend, talent["heals"])
    if talent["cures"]:
        harm.lift(play, friend, talent["cures"])
    given_to = foe if _harms(talent) else friend
    if talent["gives"] and given_to and not given_to.out:
        harm.afflict(play, given_to, talent["gives"], talent["poison"] or 1)


def _talents(table: ScrollsTable, args: Args) -> dict[str, Thing]:
    return {talent.name: talent for talent in TALENT.held(table, args["who"])}


def _affordable(table: ScrollsTable, args: Args) -> str | None:
    usable = (each for each in TALENT.held(table, args["who"]) if not unaffordable(each, args))
    return next((each.name for each in usable if not is_reaction(each)), None)


def _usual_cost(table: ScrollsTable, args: Args) -> str:
    talent = _talents(table, args).get(args["name"])
    return spirit.cost_of(talent) if talent else NO_COST


def _usual_timing(table: ScrollsTable, args: Args) -> str:
    """Out of turn, a talent that is not on the sheet is taken to be a reaction."""
    if talent := _talents(table, args).get(args["name"]):
        return FREE if is_reaction(talent) else talent["timing"] or ACTION
    return FREE if table.round and args["who"].id != table.up else ACTION


@player_move(
    "talent",
    "Use a talent",
    Who(unless=cannot_act),
    ThingName(
        "name", "Talent", longest=80, options=lambda table, args: list(_talents(table, args)),
        ids=TALENT.ids, suggested=_affordable, resets=("cost", "timing"), rolls=True,
    ),
    replace(COST, default=_usual_cost),
    Choice("timing", "Timing", TIMINGS, default=_usual_timing, remembered=False),
    Who("target", "On", required=False, unless=beyond_reach, remembered=False),
)  # fmt: skip
def talent(
    play: Scrolls, who: Character, name: str, cost: str, timing: str, target: Character | None
) -> Steps[Result]:
    """Exhaust the spirit dice that a talent costs. A reaction can come during an attack."""
    rounds.spend(play, who, timing)
    known = _talents(play.table, {"who": who})
    if name and name not in known and (likely := nearest(name, known)):
        play.write("warning", f"{who.name} has no {name}. Did you mean {likely}?", who)
    used = known.get(name, Thing(name, TALENT.id))
    if used["intercept"]:
        raise Refused(f"{name} steps in for an ally. Use it while one is being attacked.")
    if reason := spirit.cannot_pay(who, cost):
        raise Refused(reason)
    target = yield from aim(play, who, used, target)
    paid = yield from spirit.pay(play, who, cost, name or "a talent")
    work_on(play, who, used, target)
    if effects(used):
        play.say("warning", f"The numbers of {name} count only when it is used in a roll", who)
    rounds.carry_on(play)
    detail = f"Exhaust {' '.join(map(str, paid))}" if paid else "No cost"
    return Result("success", "Talent", detail, {"paid": list(paid)})


def _no_spirit(table: ScrollsTable, who: Character) -> str | None:
    reason = None if who.spirit else f"{who.name} has no ready spirit dice. Refresh them first."
    return cannot_act(table, who) or reason


def _ready_faces(table: ScrollsTable, args: Args) -> list[str]:
    return [str(die) for die in sorted(set(args["who"].spirit))] if args.get("who") else []


@player_move(
    "gather",
    "Gather spirit",
    Who(unless=_no_spirit),
    Choice(
        "die", "Die", _ready_faces, default=lambda *given: min(_ready_faces(*given), default=None)
    ),
    Number("to", "Turn it to", 1, 6, default=6),
)
def gather(play: Scrolls, who: Character, die: str, to: int) -> Result:
    """Spend an action to turn one ready spirit die to any number."""
    rounds.spend(play, who)
    spirit.change(play, who, int(die), to)
    rounds.carry_on(play)
    return Result(headline="Gathered", detail=f"{die} becomes {to}")


def _none_exhausted(table: ScrollsTable, who: Character) -> str | None:
    return None if who.exhausted else f"{who.name} has no exhausted dice. Pick someone else."


@move("refresh", "Refresh spirit", Who(unless=_none_exhausted), unless=between_sessions)
def refresh(play: Scrolls, who: Character) -> Steps[None]:
    """Roll one character's exhausted dice now, as for someone who arrives late."""
    yield from spirit.refresh(play, who)
