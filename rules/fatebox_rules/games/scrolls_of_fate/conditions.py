"""The moves that give and remove conditions, damage and healing."""

from collections.abc import Callable, Collection
from typing import Any

from fatebox_rules import (
    Args,
    Choice,
    Number,
    Odds,
    Refused,
    Result,
    Steps,
    Who,
    absent,
    move,
    player_move,
)
from fatebox_rules.games.scrolls_of_fate import harm, rounds
from fatebox_rules.games.scrolls_of_fate.checks import (
    DICE,
    DIFFICULTY,
    MODIFIER,
    odds_against,
    roll_against,
)
from fatebox_rules.games.scrolls_of_fate.model import (
    ACTION,
    BLINDED,
    CONDITIONS,
    MOST_HP,
    POISONED,
    PREP,
    STAGGERED,
    Character,
    Scrolls,
    ScrollsTable,
    beyond_reach,
    cannot_act,
    spoken,
)
from fatebox_rules.games.scrolls_of_fate.rolls import PASSIVE, pool_for

_RECOVERY = {STAGGERED: PREP, BLINDED: ACTION, POISONED: PREP}  # the timing that each takes
_AMOUNT = Number("amount", "HP", 1, MOST_HP, required=True, bare=True)


def _held(among: Collection[str]) -> Callable[[ScrollsTable, Args], list[str]]:
    return lambda table, args: [c for c in getattr(args["who"], "conditions", ()) if c in among]


def _unafflicted(table: ScrollsTable, who: Character) -> str | None:
    return absent(table, who) if who.conditions else f"{who.name} has no condition to clear."


def _cannot_recover(table: ScrollsTable, who: Character) -> str | None:
    if not any(map(who.has, _RECOVERY)):
        return f"{who.name} is not staggered, blinded or poisoned. The rest need an item or talent."
    return cannot_act(table, who)


@move(
    "condition",
    "Give a condition",
    Who(unless=beyond_reach),
    Choice("condition", "Condition", CONDITIONS, required=True, bare=True),
    Number("rating", "Poison rating", 1, MOST_HP, default=1),
)
def give(play: Scrolls, who: Character, condition: str, rating: int) -> Result:
    """Give a character a condition, with whatever follows from it."""
    harm.afflict(play, who, condition, rating)
    rounds.carry_on(play)
    return Result(headline=spoken(condition).capitalize())


@move(
    "clear",
    "Clear a condition",
    Who(unless=_unafflicted),
    Choice("condition", "Condition", _held(CONDITIONS), required=True, bare=True),
)
def clear(play: Scrolls, who: Character, condition: str) -> None:
    """Remove a condition, as an item, a talent or a discovery does."""
    harm.lift(play, who, condition)


def recover_odds(
    table: ScrollsTable, who: Character, condition: str, difficulty: int, **roll: Any
) -> Odds:
    if condition != POISONED:
        raise Refused(f"Recovering from being {condition} takes no roll, and always works.")
    return odds_against(table, pool_for(table, who, PASSIVE, **roll), difficulty)


@player_move(
    "recover",
    "Recover",
    Who(unless=_cannot_recover),
    Choice("condition", "From", _held(_RECOVERY), required=True, bare=True),
    DIFFICULTY,
    DICE,
    MODIFIER,
    odds=recover_odds,
)
def recover(
    play: Scrolls, who: Character, condition: str, difficulty: int, dice: int, modifier: int
) -> Steps[Result]:
    """Spend a timing to shake off a stagger, blindness or, with an endurance test, poison."""
    rounds.spend(play, who, _RECOVERY[condition])
    result = Result("success", "Recovered")
    if condition == POISONED:
        pool = pool_for(play.table, who, PASSIVE, dice, modifier)
        result = yield from roll_against(play, who, pool, "Endurance", difficulty)
    if result.outcome == "success":
        harm.lift(play, who, condition)
    rounds.carry_on(play)
    return result


@move(
    "hurt",
    "Deal damage",
    Who(unless=beyond_reach),
    _AMOUNT,
    Choice("less", "Reduced by", ("nothing", "guard", "ward"), default="nothing"),
)
def hurt(play: Scrolls, who: Character, amount: int, less: str) -> Result:
    """Deal damage that no attack rolled, as from a trap or a talent."""
    damage = max(0, amount - {"guard": who.guard, "ward": who.ward}.get(less, 0))
    harm.wound(play, who, damage)
    rounds.carry_on(play)
    return Result(headline=f"Hit {damage}", facts={"damage": damage})


@move("heal", "Heal", Who(unless=beyond_reach), _AMOUNT)
def heal(play: Scrolls, who: Character, amount: int) -> Result:
    """Restore HP, which wakes the downed and the taken out."""
    harm.restore(play, who, amount)
    return Result(headline="Healed")
