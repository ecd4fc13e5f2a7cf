"""Attack, defence and damage."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from fatebox_rules import (
    Args,
    Choice,
    Flag,
    Number,
    Odds,
    Refused,
    Result,
    Steps,
    Who,
    between_sessions,
    chance_that,
    move,
)
from fatebox_rules.games.scrolls_of_fate import harm, rounds, spirit
from fatebox_rules.games.scrolls_of_fate.checks import DICE, MODIFIER, facts
from fatebox_rules.games.scrolls_of_fate.rolls import (
    ACCURACY,
    CRITICAL,
    EVASION,
    FUMBLE,
    USUAL_DICE,
    Pool,
    Roll,
    Score,
    pool_for,
    roll,
)
from fatebox_rules.games.scrolls_of_fate.table import (
    ACTION,
    COVERED,
    ELEMENTS,
    FREE,
    HIDDEN,
    NO_ELEMENT,
    PRIMED,
    TAKEN_OUT,
    Character,
    Scrolls,
    ScrollsTable,
    beyond_reach,
    cannot_act,
)

COVER = 5
PRIMED_CHECK, PRIMED_DAMAGE = 2, 5


@dataclass(frozen=True)
class Attack:
    table: ScrollsTable
    who: Character
    target: Character
    dice: int
    modifier: int
    defence_dice: int
    defence_modifier: int
    magic: bool
    bonus: int
    aware: bool

    @property
    def primed(self) -> bool:
        return self.who.has(PRIMED) and not self.aware

    @property
    def engaged(self) -> bool:
        return self.target.name in self.table.engaged_with(self.who)

    @property
    def pool(self) -> Pool:
        modifier = self.modifier + PRIMED_CHECK if self.primed else self.modifier
        return pool_for(self.table, self.who, ACCURACY, self.dice, modifier)

    @property
    def defence_pool(self) -> Pool | None:
        """The unconscious make no defence."""
        if self.target.out:
            return None
        return pool_for(self.table, self.target, EVASION, self.defence_dice, self.defence_modifier)

    def hits(self, attack: Score, defence: Score | None) -> bool:
        if defence is None:
            return attack.standing(self.table)[0] != FUMBLE
        return attack.standing(self.table) >= defence.standing(self.table)

    def damage(self, attack: Roll, defence: Score | None) -> int:
        who, target = self.who, self.target
        rank = who.critical_rank if attack.score.grade == CRITICAL else who.rank
        damage = rank * max(attack.dice) + (who.md if self.magic else who.pd)
        damage += self.bonus
        if self.primed:
            damage += PRIMED_DAMAGE
        if not defence or defence.grade != FUMBLE:
            damage -= target.ward if self.magic else target.guard
        if target.has(COVERED) and not self.engaged:
            damage -= COVER
        return max(0, damage)

    def verdict(self, attack: Roll, defence: Score | None) -> Result:
        score = attack.score
        hit = self.hits(score, defence)
        damage = self.damage(attack, defence) if hit else 0
        shown = facts(score) | {"damage": damage, "defence": defence and facts(defence)}
        contest = f"{score.total} vs {defence.total}" if defence else "No defence"
        if hit:
            word = "Critical" if score.grade == CRITICAL else "Hit"
            return Result("success", word, f"{contest}: {damage} damage", shown)
        return Result("failure", "Fumble" if score.grade == FUMBLE else "Miss", contest, shown)


def attack_odds(
    table: ScrollsTable, distance: int, element: str | None, free: bool, **args: Any
) -> Odds:
    blow = Attack(table, **args)
    defences: Mapping[Any, Fraction] = {None: Fraction(1)}
    if pool := blow.defence_pool:
        defences = pool.scores()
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


def _usual_target(table: ScrollsTable, args: Args) -> str | None:
    """Where a form starts: someone engaged, or else one of the other side."""
    if not (who := args.get("who")):
        return None
    others = [each for each in table.seats if each.npc != who.npc and not each.out]
    likely = [*map(table.sheet, table.engaged_with(who)), *others]
    return next((each.name for each in likely if not _no_target(table, each)), None)


def need_another(who: Character, target: Character) -> None:
    if who is target:
        raise Refused(f"{who.name} cannot be their own target. Pick another.")


@move(
    "attack",
    "Attack",
    Who(unless=cannot_act),
    Who("target", "Target", unless=_no_target, default=_usual_target),
    DICE,
    MODIFIER,
    Flag("magic", "Magic"),
    Number("defence_dice", "Defence dice", DICE.low, DICE.high, default=USUAL_DICE),
    Number("defence_modifier", "Defence modifier", MODIFIER.low, MODIFIER.high, default=0),
    Number("bonus", "Extra damage", -99, 99, default=0, remembered=False),
    Choice("element", "Element", ELEMENTS, remembered=False),
    Number("distance", "Squares away", 1, 99, default=1, remembered=False),
    Flag("aware", "Target is aware", remembered=False),
    Flag("free", "Free action", remembered=False),
    unless=between_sessions,
    odds=attack_odds,
)
def attack(
    play: Scrolls, distance: int, element: str | None, free: bool, **args: Any
) -> Steps[Result]:
    """Roll to hit, have the target roll a defence, and deal the damage."""
    blow = Attack(play.table, **args)
    who, target = blow.who, blow.target
    need_another(who, target)
    if play.table.round and distance > who.range and not blow.engaged:
        raise Refused(f"{who.name}'s range is {who.range}. Move closer, or equip another weapon.")
    rounds.spend(play, who, FREE if free else ACTION)
    play.title = f"{who.name} attacks {target.name}"

    thrown = yield from _strike(play, blow)
    defence = yield from _defend(play, blow, thrown)
    result = blow.verdict(thrown, defence)
    if result.outcome == "success":
        element = element or who.element
        cause = "damage" if element == NO_ELEMENT else element
        harm.wound(play, target, result.facts["damage"], cause)
    harm.lift(play, who, PRIMED)
    harm.lift(play, who, HIDDEN)
    rounds.carry_on(play)
    return result


def _strike(play: Scrolls, blow: Attack) -> Steps[Roll]:
    def so_far(thrown: Roll) -> Result:
        if blow.target.out:
            return blow.verdict(thrown, None)
        score = thrown.score
        word = {CRITICAL: "Critical", FUMBLE: "Fumble"}.get(score.grade, f"Attack {score.total}")
        need = {CRITICAL: "needs a critical", FUMBLE: "must not fumble"}.get(
            score.standing(blow.table)[0], f"must beat {score.total}"
        )
        return Result("pending", word, f"{blow.target.name} {need}", facts(score))

    against = f"at {blow.target.name}"
    thrown = yield from roll(play, blow.who, blow.pool, "Attack", against, verdict=so_far)
    yield from _move_spirit(play, blow.who, thrown.score)
    play.provisional = None
    return thrown


def _defend(play: Scrolls, blow: Attack, attack: Roll) -> Steps[Score | None]:
    if not (pool := blow.defence_pool):
        return None

    def holds(defence: Score) -> bool:
        return not blow.hits(attack.score, defence)

    thrown = yield from roll(
        play, blow.target, pool, "Defence", f"vs {attack.score}",
        verdict=lambda defence: blow.verdict(attack, defence.score),
        wins=holds, odds=chance_that(pool.scores(), holds),
    )  # fmt: skip
    yield from _move_spirit(play, blow.target, thrown.score)
    return thrown.score


def _move_spirit(play: Scrolls, who: Character, score: Score) -> Steps[None]:
    if score.grade == CRITICAL:
        play.say("step", f"{who.name} rolls a critical", who)
        yield from spirit.reward(play, who)
    elif score.grade == FUMBLE:
        play.say("step", f"{who.name} fumbles", who)
        spirit.penalty(play, who)
