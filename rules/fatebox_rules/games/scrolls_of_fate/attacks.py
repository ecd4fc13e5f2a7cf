"""The attack: at whom, with what, and its odds."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from fatebox_rules import (
    Args,
    Choice,
    Field,
    Flag,
    Foe,
    Number,
    Odds,
    Refused,
    Result,
    Steps,
    Thing,
    Using,
    Who,
    chance_that,
    listed,
    player_move,
)
from fatebox_rules.games.scrolls_of_fate import harm, rounds, spirit, talents
from fatebox_rules.games.scrolls_of_fate.checks import DICE, MODIFIER
from fatebox_rules.games.scrolls_of_fate.clash import Blow, Clash
from fatebox_rules.games.scrolls_of_fate.model import (
    ACTION,
    ELEMENTS,
    FIRST_WEAPON,
    FREE,
    HIDDEN,
    NO_ELEMENT,
    PRIMED,
    TAKEN_OUT,
    Character,
    Scrolls,
    ScrollsTable,
    Weapon,
    beyond_reach,
    cannot_act,
    numbers,
)
from fatebox_rules.games.scrolls_of_fate.rolls import USUAL_DICE
from fatebox_rules.games.scrolls_of_fate.things import SPELL, TALENT, WEAPON, unaffordable

_HIGH_DIE = 5  # of a usual throw, for comparing a spell with a weapon


class _Arm(Using):
    """It takes talents too, but a form has a field for those, which no button carries over."""

    def describe(self, table: Any, args: Args) -> Field:
        return Using.describe(replace(self, kinds=(WEAPON, SPELL)), table, args)


def _best_spell(table: ScrollsTable, args: Args) -> str | None:
    """Where the button starts: a spell that costs nothing, if it beats the weapon in hand."""
    who = args["who"]
    free = (spell for spell in SPELL.held(table, who) if spirit.cost_of(spell) == spirit.NO_COST)
    best = max(free, key=lambda spell: spell["rank"], default=None)
    if best and best["rank"] * _HIGH_DIE + who.md >= who.rank * _HIGH_DIE + who.pd:
        return best.name
    return None


_USING = _Arm(
    "using", "With", (WEAPON, SPELL, TALENT),
    unless=unaffordable, several=True, suggested=_best_spell, resets=("magic",),
)  # fmt: skip
_TALENT = Using("talent", "Talent", (TALENT,), unless=unaffordable, several=True, remembered=False)


def _blow(
    table: ScrollsTable, who: Character, magic: bool, **args: Any
) -> tuple[Blow, list[Thing]]:
    """With all that is paid for or named in it."""
    picked = [t for p in (_USING, _TALENT) for t in p.things(table, who, args.pop(p.name))]
    named = {thing.name: thing for thing in picked}.values()
    helping = [thing for thing in named if thing.kind == TALENT.id]
    arms = [thing for thing in named if thing.kind != TALENT.id]
    if magic and not arms:
        arms = SPELL.held(table, who)
    if len(arms) > 1:
        raise Refused(f"Pick one of {listed(arm.name for arm in arms)} to attack with.")
    if arms:
        arm, magic = numbers(arms[0]), magic or arms[0].kind == SPELL.id
    else:  # magic takes nothing from a weapon that was equipped
        arm = Weapon() if magic and who.in_hand != FIRST_WEAPON else numbers(who.wielded)
    return Blow(table, who, arm=arm, magic=magic, helping=helping, **args), arms + helping


def attack_odds(
    table: ScrollsTable, distance: int, element: str | None, free: bool, **args: Any
) -> Odds:
    blow, _ = _blow(table, **args)
    defences: Mapping[Any, Fraction] = {None: Fraction(1)}
    if hand := blow.defence:
        defences = hand.pool.scores()
    hits = (
        chance * chance_that(defences, partial(blow.hits, attack))
        for attack, chance in blow.pool.scores().items()
    )
    return Odds(sum(hits, Fraction(0)))


def unseen(table: ScrollsTable, who: Character) -> str | None:
    if who.has(HIDDEN):
        return f"{who.name} is hidden. Clear that once they are discovered."
    return beyond_reach(table, who)


def _no_target(table: ScrollsTable, who: Character) -> str | None:
    if who.has(TAKEN_OUT):
        return f"{who.name} is taken out. Only a coup de grace does more."
    return unseen(table, who)


@player_move(
    "attack",
    "Attack",
    Who(unless=cannot_act),
    Foe(unless=_no_target),
    _USING,
    _TALENT,
    DICE,
    MODIFIER,
    Flag("magic", "Magic"),
    Number("defence_dice", "Defence dice", DICE.low, DICE.high, default=USUAL_DICE, own=False),
    Number(
        "defence_modifier", "Defence modifier", MODIFIER.low, MODIFIER.high, default=0, own=False
    ),
    Number("bonus", "Extra damage", -99, 99, default=0, remembered=False),
    Choice("element", "Element", ELEMENTS, remembered=False),
    Number("distance", "Squares away", 1, 99, default=1, remembered=False),
    Flag("aware", "Target is aware", remembered=False),
    Flag("free", "Free action", remembered=False, own=False),
    odds=attack_odds,
)
def attack(
    play: Scrolls, distance: int, element: str | None, free: bool, **args: Any
) -> Steps[Result]:
    """Roll to hit, have the target roll a defence, and deal the damage."""
    blow, used = _blow(play.table, **args)
    who, target = blow.who, blow.target
    if play.table.round and distance > blow.arm.range and not blow.engaged:
        raise Refused(
            f"{who.name}'s range is {blow.arm.range}. Move closer, or attack with something else."
        )
    rounds.spend(play, who, FREE if free else ACTION)
    play.title = f"{who.name} attacks {target.name}"
    for thing in used:
        yield from spirit.pay(play, who, spirit.cost_of(thing), thing.name)

    result = yield from Clash(play, blow).fight()
    target, hit = blow.target, result.outcome == "success"  # an ally may have stepped in
    if hit:
        element = element or blow.arm.element
        cause = "damage" if element == NO_ELEMENT else element
        harm.wound(play, target, result.facts["damage"], cause)
    harm.lift(play, who, PRIMED)
    harm.lift(play, who, HIDDEN)
    for talent in blow.helping if hit else ():
        talents.work(play, talent, who, target)
    for talent in blow.hindering:
        talents.work(play, talent, target, who)
    rounds.carry_on(play)
    return result
