"""An attack: its sums, its throws and swaps, and the reactions that anyone may cut in with."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from fatebox_rules import Call, CutIn, Refused, Result, Steps, Thing, chance_that
from fatebox_rules.games.scrolls_of_fate import spirit
from fatebox_rules.games.scrolls_of_fate.model import (
    COVERED,
    PRIMED,
    Character,
    Scrolls,
    ScrollsTable,
    Weapon,
    cannot_act,
)
from fatebox_rules.games.scrolls_of_fate.rolls import (
    ACCURACY,
    CRITICAL,
    EVASION,
    FUMBLE,
    Hand,
    Pool,
    Reaction,
    Roll,
    Score,
    pool_for,
)
from fatebox_rules.games.scrolls_of_fate.things import TALENT, deeds, effects, is_reaction, total

COVER = 5
PRIMED_CHECK, PRIMED_DAMAGE = 2, 5


@dataclass
class Blow:
    """Both pools, whether it hits, and its damage. Play and odds share these."""

    table: ScrollsTable
    who: Character
    target: Character
    arm: Weapon
    magic: bool
    dice: int
    modifier: int
    defence_dice: int
    defence_modifier: int
    bonus: int
    aware: bool
    helping: list[Thing] = field(default_factory=list)  # talents of the attacker's side
    hindering: list[Thing] = field(default_factory=list)  # and of the target's
    shielded: bool = False  # the target stepped in after the defence, so no fumble is theirs

    @property
    def primed(self) -> bool:
        return self.who.has(PRIMED) and not self.aware

    @property
    def engaged(self) -> bool:
        return self.target in self.table.engaged_with(self.who)

    @property
    def pool(self) -> Pool:
        modifier = self.modifier + PRIMED_CHECK if self.primed else self.modifier
        pool = pool_for(self.table, self.who, ACCURACY, self.dice, modifier)
        return pool.with_talents(self.helping)

    @property
    def defence(self) -> Hand | None:
        """A new one each time. The unconscious make none."""
        pool = pool_for(self.table, self.target, EVASION, self.defence_dice, self.defence_modifier)
        return None if self.target.out else Hand(self.target, pool, "Defence")

    def hits(self, attack: Score, defence: Score | None) -> bool:
        if defence is None:
            return attack.standing(self.table)[0] != FUMBLE
        return attack.standing(self.table) >= defence.standing(self.table)

    def damage(self, attack: Roll, defence: Score | None) -> int:
        who, target = self.who, self.target
        rank = self.arm.critical_rank if attack.score.grade == CRITICAL else self.arm.rank
        damage = rank * max(attack.dice) + (who.md if self.magic else who.pd) + self.bonus
        damage += total(self.helping, "damage") + min(0, total(self.hindering, "damage"))
        if self.primed:
            damage += PRIMED_DAMAGE
        if not defence or defence.grade != FUMBLE or self.shielded:
            damage -= target.ward if self.magic else target.guard
        damage -= total(self.hindering, "ward" if self.magic else "guard")
        if target.has(COVERED) and not self.engaged:
            damage -= COVER
        return max(0, damage)

    def verdict(self, attack: Roll, defence: Score | None) -> Result:
        score = attack.score
        hit = self.hits(score, defence)
        damage = self.damage(attack, defence) if hit else 0
        shown = score.facts | {"damage": damage, "defence": defence and defence.facts}
        contest = f"{score.total} vs {defence.total}" if defence else "No defence"
        if hit:
            word = "Critical" if score.grade == CRITICAL else "Hit"
            return Result("success", word, f"{contest}: {damage} damage", shown)
        return Result("failure", "Fumble" if score.grade == FUMBLE else "Miss", contest, shown)


class Clash:
    def __init__(self, play: Scrolls, blow: Blow) -> None:
        self._play, self._blow = play, blow
        self._attack = Hand(blow.who, blow.pool, "Attack")
        self._defence = blow.defence
        self._used = [(blow.who, talent.id) for talent in blow.helping]

    def fight(self) -> Steps[Result]:
        """Up to the moment before the damage is dealt."""
        yield from self._with_reactions(self._strike)
        yield from self._move_spirit(self._attack)
        if self._defence:
            self._play.provisional = None
            yield from self._with_reactions(self._defend)
            yield from self._move_spirit(self._defence)
        return self._verdict()

    def _verdict(self) -> Result:
        defence = self._defence.roll.score if self._defence else None
        return self._blow.verdict(self._attack.roll, defence)

    def _so_far(self) -> Result:
        score = self._attack.roll.score
        word = {CRITICAL: "Critical", FUMBLE: "Fumble"}.get(score.grade, f"Attack {score.total}")
        need = {CRITICAL: "needs a critical", FUMBLE: "must not fumble"}.get(
            score.standing(self._play.table)[0], f"must beat {score.total}"
        )
        return Result("pending", word, f"{self._blow.target.name} {need}", score.facts)

    def _strike(self) -> Steps[str | None]:
        yield from self._attack.throw(self._play, f"at {self._blow.target.name}")
        if self._defence:
            return (yield from self._attack.swap(self._play, self._so_far))
        return (yield from self._attack.swap(self._play, self._verdict, None, self._last_chance))

    def _defend(self) -> Steps[str | None]:
        attack, hand = self._attack.roll.score, self._defence
        assert hand

        def holds(defence: Score) -> bool:
            return not self._blow.hits(attack, defence)

        yield from hand.throw(self._play, f"vs {attack}", chance_that(hand.pool.scores(), holds))
        return (yield from hand.swap(self._play, self._verdict, holds, self._last_chance))

    def _move_spirit(self, hand: Hand) -> Steps[None]:
        play, who, grade = self._play, hand.who, hand.roll.score.grade
        if grade == CRITICAL:
            play.say("step", f"{who.name} rolls a critical", who)
            yield from self._with_reactions(partial(spirit.reward, play, who))
        elif grade == FUMBLE:
            play.say("step", f"{who.name} fumbles", who)
            spirit.penalty(play, who)

    def _with_reactions(self, stage: Callable[[], Steps[str | None]]) -> Steps[None]:
        """After each reaction the stage is asked again, from where its dice lie."""
        while made := (yield from self._play.open_to(self._cut_ins, stage())):
            if isinstance(made, CutIn):
                who = self._play.table.sheet(made.call.args["who"])
                yield from self._react(who, who.thing(made.call.args["name"]))
            elif reaction := self._reactions().get(made):
                yield from self._react(*reaction)

    def _react(self, who: Character, talent: Thing) -> Steps[None]:
        play, blow = self._play, self._blow
        if (who, talent.id) in self._used:
            raise Refused(f"{who.name} has used {talent.name} in this attack. Pick another.")
        if talent["intercept"] and not self._can_step_in(who):
            raise Refused(f"{talent.name} steps in for an ally who is attacked. Pick another.")
        self._used.append((who, talent.id))
        yield from spirit.pay(play, who, spirit.cost_of(talent), talent.name)
        if told := effects(talent):
            play.say("step", f"{talent.name}: {told}", who)
        if talent["intercept"]:
            self._step_in(who)
        (blow.helping if self._attacks(who) else blow.hindering).append(talent)
        if hand := self._attack if self._attacks(who) else self._defence:
            hand.pool = hand.pool.with_talents([talent])
            if hand.faces:
                yield from hand.throw(play, f"for {talent.name}")

    def _can_step_in(self, who: Character) -> bool:
        return who is not self._blow.target and not self._attacks(who)

    def _step_in(self, who: Character) -> None:
        """They make the defence, unless that has been thrown, and take any damage."""
        blow = self._blow
        self._play.say("talent", f"{who.name} steps in for {blow.target.name}", who)
        blow.target = who
        blow.shielded = bool(self._defence and self._defence.faces)
        if not blow.shielded:
            self._defence = blow.defence

    def _attacks(self, who: Character) -> bool:
        """Whether they are on the attacker's side."""
        blow = self._blow
        return who is blow.who or who.npc != blow.target.npc

    def _reactions(self) -> dict[str, Reaction]:
        table = self._play.table
        return {
            f"react:{who.name}:{number}": Reaction(who, talent)
            for who in table.seats
            for number, talent in enumerate(TALENT.held(table, who), 1)
            if is_reaction(talent) and not cannot_act(table, who)
        }

    def _usable(self, who: Character, talent: Thing) -> bool:
        """Whether to show it: they can pay, and it is no mere ward against steel, or the like."""
        if spirit.cannot_pay(who, spirit.cost_of(talent)) or (who, talent.id) in self._used:
            return False
        if talent["intercept"]:
            return self._can_step_in(who)
        counting = ["dice", "modifier", "damage", "heals", "cures", "gives"]
        if not self._attacks(who):
            counting.append("ward" if self._blow.magic else "guard")
        return any(talent[effect] for effect in counting) or not effects(talent)

    def _cut_ins(self) -> Iterator[CutIn]:
        """The target's side first."""
        for each in sorted(self._reactions().values(), key=lambda each: self._attacks(each.who)):
            call = Call("talent", {"who": each.who.name, "name": each.talent.name})
            yield CutIn(each.label, call, self._usable(*each), each.audience)

    def _last_chance(self) -> dict[str, Reaction]:
        """The reactions that could still matter, for the last offer before the damage."""
        hit = self._verdict().outcome == "success"

        def matters(who: Character, talent: Thing) -> bool:
            if not self._attacks(who):
                return hit
            if hit:
                return bool(talent["damage"] or deeds(talent))
            return bool(talent["dice"] or talent["modifier"])

        return {id: r for id, r in self._reactions().items() if self._usable(*r) and matters(*r)}
