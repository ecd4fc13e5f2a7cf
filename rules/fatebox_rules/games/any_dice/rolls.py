"""Throwing: by notation or a saved roll, and some of the last throw's dice again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fatebox_rules import (
    COUNTER,
    EVERYONE,
    HIDDEN,
    THROW_PLUS,
    THROW_SECRET,
    Args,
    Choice,
    Dice,
    Field,
    Foe,
    ListOf,
    Malformed,
    Notation,
    Odds,
    Play,
    Refused,
    Result,
    Rolled,
    Sheet,
    Steps,
    Throw,
    Who,
    move,
    slug,
)
from fatebox_rules.games.any_dice.model import AC, HP, DiceTable, LastThrow
from fatebox_rules.games.any_dice.saved import (
    ROLL,
    WORDS,
    SavedRoll,
    said,
    saved_rolls,
    system_of,
    thrower,
    where_taken,
)
from fatebox_rules.games.any_dice.systems.check import Chains, Check
from fatebox_rules.games.any_dice.systems.system import Roll

_EDGES = {"d20": {}, "2d20kh1": {"adv": True}, "2d20kl1": {"dis": True}}


def roll_of(
    table: DiceTable, who: Sheet | None, words: Mapping[str, Any], target: Sheet | None = None
) -> Roll:
    """The words, and for those left out what the table and the sheets say."""
    usual: dict[str, Any] = {word: table.options[word] for word in ("system", "bands")}
    if who and (hunger := who.thing_called("Hunger", COUNTER.id)):
        usual["hunger"] = hunger["now"]
    roll = Roll(**usual | {word: v for word, v in words.items() if word != HIDDEN.name})
    roll = replace(roll, attack=roll.attack or bool(roll.damage))
    armor = target.thing_called(AC, COUNTER.id) if target and roll.attack else None
    if target and armor and not Throw.of(roll.dice, against=roll.against, under=roll.under).goal:
        return replace(roll, against=armor["now"], blind=armor.audience(target).secret)
    return roll


def titled(who: Sheet | None, called: str, target: Sheet | None = None) -> str:
    return (f"{who.name}: {called}" if who else called) + (f" at {target.name}" if target else "")


def finish(
    play: Play[DiceTable],
    check: Check,
    who: Sheet | None,
    name: str,
    target: Sheet | None,
    lying: Chains = (),
) -> Steps[Result]:
    """Ask for whatever has yet to fall, and keep the throw for what may follow it."""
    chains = yield from check.play(play, who, name, lying)
    result, to = check.result(chains), play.audience
    facts = result.facts
    amount = facts.get("damage", 0) if check.roll.attack else facts.get("stress", facts["total"])
    is_a_sum = result.outcome == "total" and "degree" not in facts and "d20" not in facts["kinds"]
    meant_for = HP if is_a_sum or "damage" in facts else "Stress" if "stress" in facts else ""
    play.table.last = LastThrow(
        check.roll, list(chains), who.id if who else "", name, target.id if target else "",
        amount, meant_for, secret=to.secret, seats=list(to.seats),
    )  # fmt: skip
    return result


def _words(table: DiceTable, who: Sheet | None, using: str | None, **args: Any) -> dict[str, Any]:
    """Dice that are given join a saved roll's, and a target that is given replaces its target."""
    given = {word: v for word, v in args.items() if v is not None and v is not False and v != ""}
    if using is None:
        if "dice" not in given:
            raise Malformed("Say which dice to throw, as in 2d6+1, or pick a saved roll.")
        return given
    saved = dict(saved_rolls(table, who)[using].values)
    if given.keys() & {"against", "under"}:
        saved |= {"against": None, "under": None}
    if "dice" not in given:
        return saved | given
    own, more = Throw.of(saved["dice"]), Throw.of(given["dice"])
    if saved["dice"] in _EDGES and any(die.kind == "d20" for die in more.notation.dice):
        return saved | given | _EDGES[saved["dice"]]  # it is the same d20, and not a further one
    dice = f"{max(own.times, more.times)}x{own.notation}+{more.notation}"
    aim = more if more.goal else own
    has_one = any((saved | given).get(word) is not None for word in ("against", "under"))
    inline = {} if has_one else {"against": aim.against, "under": aim.under}
    return saved | given | inline | {"dice": dice}


class _SystemsDice(Dice):
    """The knob turns through the dice that the table's system throws."""

    def describe(self, table: Any, args: Args) -> Field:
        field, dice = super().describe(table, args), system_of(table, {}).suggested
        return replace(field, options={each: each for each in dice}) if dice else field


def _is_an_attack(table: DiceTable, args: Args) -> bool:
    return bool(thrower(args) and (said(table, args, "attack") or said(table, args, "damage")))


def _odds(
    table: DiceTable, who: Sheet | str | None, target: Sheet | None, secret: bool, **args: Any
) -> Odds:
    if isinstance(who, str):
        raise Refused("Odds are for one throw. Leave out everyone.")
    return Check(roll_of(table, who, _words(table, who, **args), target)).odds()


_USING = SavedRoll("using", "Saved roll", (ROLL,))


@move(
    "throw",
    "Throw any dice",
    _SystemsDice("dice", "Dice", bare=True, suggested="d20", whole=True),
    Who(required=False, everyone=True),
    replace(_USING, suggested=_USING.first),
    THROW_PLUS,
    *map(where_taken, WORDS),
    Foe(required=False, aimed=_is_an_attack, when=_is_an_attack),
    THROW_SECRET,
    odds=_odds,
    own=True,
)
def throw(
    play: Play[DiceTable], who: Sheet | str | None, target: Sheet | None, secret: bool, **args: Any
) -> Steps[Result]:
    """Throw any dice, written like 2d20kh1+5, 4dF or 3d6!, or a saved roll."""
    table, name = play.table, args["using"] or ""
    one = None if isinstance(who, str) else who
    words = _words(table, one, **args)

    def once(each: Sheet | None) -> Steps[Result]:
        if target:
            play.title += "" if play.title.endswith(target.name) else f" at {target.name}"
        return finish(play, Check(roll_of(table, each, words, target)), each, name, target)

    thrown = Check(roll_of(table, one, words, target)).throw
    result = yield from thrown.each(play, who, name, once, secret=secret)
    if who == EVERYONE or thrown.times > 1:
        table.last = None  # there is no one throw to go on from
    return result


def _again_options(table: DiceTable) -> dict[int, str]:
    """What each die that may be thrown again is called: its face and, if need be, what it is."""
    if not table.last:
        return {}
    check = Check(table.last.roll)
    dice = {
        place: (Rolled(Notation((replace(term, count=1),)), [chain]).dice[0].face, term)
        for place, (term, chain) in enumerate(
            zip(check.notation.dice, table.last.chains, strict=False)
        )
        if not term.role or term.role != check.system.fixed
    }
    return {
        place: face
        if all(other == term for shown, other in dice.values() if shown == face)
        else f"{slug(term.role or term.kind)}:{face}"
        for place, (face, term) in dice.items()
    }


def no_throw(table: DiceTable) -> str | None:
    return None if table.last else "There is no throw to go on from. Throw first."


_DIE = Choice("die", "Die", lambda table, args: {n: n for n in _again_options(table).values()})


@move("reroll", "Throw some again", ListOf("faces", "These dice", _DIE, bare=True), unless=no_throw)
def reroll(play: Play[DiceTable], faces: list[str]) -> Steps[Result]:
    """Throw again the dice of the last throw that show these faces; with none named, all."""
    table, last = play.table, play.table.last
    assert last
    left = _again_options(table)
    again = [] if faces else list(left)
    for face in faces:
        if (place := next((p for p, name in left.items() if name == face), None)) is None:
            raise Refused(f"Not so many dice show {face}. Name each die once.")
        again.append(place)
        del left[place]
    if not again:
        raise Refused("None of those dice may be thrown again. Make a new throw.")
    who, check, play.audience = table.seated(last.who), Check(last.roll), last.audience
    play.title = titled(who, f"{last.name or check.throw.notation}, again")
    lying = [[] if place in again else chain for place, chain in enumerate(last.chains)]
    return (yield from finish(play, check, who, last.name, table.seated(last.target), lying))
