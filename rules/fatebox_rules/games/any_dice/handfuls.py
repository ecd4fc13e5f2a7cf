"""Dice that nobody asked for, read by the table's system and the thrower's sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fatebox_rules import (
    THROW_PLUS,
    Dice,
    Play,
    Result,
    Sheet,
    Steps,
    Throw,
    Who,
    listed,
    move,
    parse_dice,
    roll_dice,
)
from fatebox_rules.games.any_dice.model import DiceTable, LastThrow
from fatebox_rules.games.any_dice.rolls import finish, roll_of, titled
from fatebox_rules.games.any_dice.saved import ROLL, system_of
from fatebox_rules.games.any_dice.systems.check import Check

Words = Mapping[str, Any]


@move(
    "handful",
    "Handful",
    Dice("dice", "Dice", bare=True, required=True),
    Who(required=False),
    THROW_PLUS,
)
def handful(play: Play[DiceTable], dice: str, who: Sheet | None, plus: int) -> Steps[Result]:
    """Read dice that were thrown unasked."""
    table = play.table
    if (last := table.last) and _is_first_half(table, last, who, dice):
        check = Check(roll_of(table, who, {"dice": f"2{dice}", "plus": plus + last.roll.plus}))
        play.title = titled(who, str(check.throw.notation))
        result = yield from finish(play, check, who, "", None, [last.chains[0]])
        return replace(result, detail=f"{result.detail} · alone: {result.facts['faces'][1]}")
    # With several foes standing, nothing says whom an attack is at.
    foes = table.foes(who) if who else []
    target = foes[0] if len(foes) == 1 else None
    readings = _readings(table, who, dice, plus)
    checks = {label: Check(roll_of(table, who, w, target)) for label, (_, w) in readings.items()}
    label, first = next(iter(checks.items()))
    target = target if first.roll.attack else None

    def entitle(label: str) -> str:
        """Gives the name of the saved roll that it is, if any."""
        name, thrown = readings[label][0], Throw.of(dice, checks[label].throw.notation.plus)
        play.title = titled(who, name or str(thrown.notation), target)
        return name

    name = entitle(label)
    if len(checks) == 1:
        return (yield from finish(play, first, who, name, target))
    chains = (yield from roll_dice(play, who, first.notation, name or dice, first.hint)).chains
    results = {label: check.result(chains) for label, check in checks.items()}
    if label and not _can_stand_together(list(results.values())):
        options = {way: f"{way[0].upper()}{way[1:]}: {r.word}" for way, r in results.items()}
        label = yield from play.choose(who, "Which is it?", options)
        return (yield from finish(play, checks[label], who, entitle(label), target, chains))
    result = yield from finish(play, first, who, name, target, chains)
    if label:
        return _all_of(results)
    others = [f"{way}: {r.word}" for way, r in results.items() if r.word != result.word]
    return replace(result, detail=" · ".join([result.detail, *others]))


def _is_first_half(table: DiceTable, last: LastThrow, who: Sheet | None, dice: str) -> bool:
    is_alike = dice == last.roll.dice == system_of(table, {}).in_turn
    return is_alike and last.who == (who.id if who else "") and not (last.secret or last.taken)


def _readings(
    table: DiceTable, who: Sheet | None, dice: str, plus: int
) -> dict[str, tuple[str, Words]]:
    """By label, each thing that the dice may mean: the saved roll that it is, and its words."""
    system, notation = system_of(table, {}), parse_dice(dice)
    usual: dict[str, Any] = {"plus": plus, "extra": not who or who.npc}
    if system.plus == "dice" and Check(roll_of(table, who, {"dice": dice})).system is system:
        usual["plus"] = 0  # it would add dice, and these are all that there are
    found = system.handful(Counter(die.kind for die in notation.dice)) or {"": {"dice": dice}}
    return {
        ", ".join(filter(None, [label, name if len(attacks) > 1 else ""])): (name, usual | more)
        for label, words in found.items()
        for attacks in [_own_attacks(table, who, words) or {"": dict(words)}]
        for name, more in attacks.items()
    }


def _own_attacks(table: DiceTable, who: Sheet | None, words: Words) -> dict[str, dict[str, Any]]:
    """The thrower's saved attacks that are thrown with just these dice."""
    if not (who and words.get("damage")):
        return {}
    thrown, attacks = Throw.of(words["dice"]).notation.dice, {}
    wanted = [die.kind for die in (*thrown, *parse_dice(words["damage"]).dice)]
    keeps = thrown[0].selection
    edge = {"adv" if keeps.highest else "dis": True} if keeps else {}
    for roll in (each for each in ROLL.held(table, who) if each["damage"] and not each.hidden):
        own = Throw.of(roll["dice"])
        if own.times == 1 and own.notation.dice[:1] and own.notation.dice[0].kind == "d20":
            saved = {**roll.values, "adv": False, "dis": False, **edge}
            dice = Check(roll_of(table, who, saved)).notation.dice
            if Counter(die.kind for die in dice) == Counter(wanted):
                attacks[roll.name] = saved
    return attacks


def _can_stand_together(results: Sequence[Result]) -> bool:
    """They differ in nothing but a number, which the table picks for itself."""
    alike = {(r.outcome, r.facts.get("damage"), r.facts.get("degree")) for r in results}
    return len(alike) == 1 or {(outcome, harm) for outcome, harm, _ in alike} == {("total", None)}


def _all_of(results: Mapping[str, Result]) -> Result:
    first = next(iter(results.values()))
    totals = {label: result.facts["total"] for label, result in results.items()}
    is_same = len({result.word for result in results.values()}) == 1
    if is_same and len(set(totals.values())) == 1:
        return first
    word = first.word if is_same else listed(map(str, dict.fromkeys(totals.values())), "or")
    told = [f"{label}: {totals[label] if is_same else r.word}" for label, r in results.items()]
    facts = {key: first.facts[key] for key in ("faces", "kinds", "damage") if key in first.facts}
    facts |= {"readings": totals, **({"look": first.look} if is_same else {})}
    return Result(first.outcome, word, " · ".join([*first.facts.get("also", ()), *told]), facts)
