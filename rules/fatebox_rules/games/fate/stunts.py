"""Stunts: what they cost in refresh, and picking one at the roll."""

from dataclasses import dataclass, field, replace
from typing import Any

from fatebox_rules import (
    NOTE,
    Args,
    Choice,
    Field,
    Flag,
    Kind,
    Number,
    Refused,
    Result,
    Table,
    Thing,
    Using,
    Who,
    between_sessions,
    move,
)
from fatebox_rules.games.fate.ladder import skill_name
from fatebox_rules.games.fate.model import FREE_STUNTS, MOST, Character, Fate, cannot_act
from fatebox_rules.games.fate.skills import ASK, skill_param, warn_of_slip

USUAL_BONUS = 2
OVERCOME, ADVANTAGE, ATTACK, DEFEND = ACTIONS = "overcome", "advantage", "attack", "defend"
SESSION, SCENE = "session", "scene"


def pay_for_last(play: Fate, who: Character) -> None:
    """The first three are free, and each other costs a refresh while there is one to spare."""
    if who.stunts <= FREE_STUNTS:
        return
    if who.refresh > 1:
        who.refresh -= 1
        _tell_refresh(play, who)
    else:
        who.unpaid += 1
        warn_of_unpaid(play, who)


def warn_of_unpaid(play: Fate, who: Character) -> None:
    play.write("warning", f"{who.name} has more stunts than refresh pays for", who)


def _tell_refresh(play: Fate, who: Character) -> None:
    play.write("advance", f"{who.name}'s refresh is {who.refresh}", who)


class _Stunts(Kind):
    """A new name goes to a stunt that has none, where there is one."""

    def put(self, play: Fate, who: Character, thing: Thing, old: Thing | None) -> None:
        if thing["instead_of"] and not thing["skill"]:
            raise Refused(f"{thing.name} swaps one skill for another. Give the skill to roll too.")
        had = who.stunts
        super().put(play, who, thing, old)
        who.stunts = had
        if thing["skill"]:
            warn_of_slip(play, who, thing["skill"])
        if who.stunts > had:
            pay_for_last(play, who)

    def drop(self, play: Fate, who: Character, thing: Thing) -> None:
        had, all_named = who.stunts, not who.unnamed_stunts
        super().drop(play, who, thing)
        if had <= FREE_STUNTS or not all_named:
            who.stunts = had
        elif who.unpaid:
            who.unpaid -= 1
        else:
            who.refresh = min(who.refresh + 1, MOST)
            _tell_refresh(play, who)

    def describe(self, who: Any, thing: Thing) -> str:
        swap = thing["instead_of"] and f"for {skill_name(thing['instead_of'])}"
        plus = thing["bonus"] and f"{thing['bonus']:+}"
        words = [plus, skill_name(thing["skill"] or ""), swap, thing["action"]]
        once = thing["once"] and f"once a {thing['once']}" + (", used" if thing["used"] else "")
        return "; ".join(filter(None, [" ".join(filter(None, words)), once, thing["text"]]))


STUNT = _Stunts(
    "stunt",
    "Stunt",
    (
        skill_param("skill", "Skill"),
        Choice("action", "Action", ACTIONS),
        skill_param("instead_of", "In place of"),
        Number(
            "bonus", "Bonus", -20, 20, default=lambda t, a: 0 if a["instead_of"] else USUAL_BONUS
        ),
        Choice("once", "Once a", (SESSION, SCENE)),
        Flag("used", "Used", default=None),
        replace(NOTE, label="When"),
    ),
)


def _used_up(stunt: Thing, args: Args) -> str | None:
    if stunt["once"] and stunt["used"]:
        return f"{stunt.name} works once a {stunt['once']}, and has been used. Leave it out."
    return None


def use(play: Fate, who: Character, stunt: Thing) -> None:
    if reason := _used_up(stunt, {}):
        raise Refused(reason)
    told = [f"{stunt['bonus']:+}"] if stunt["bonus"] else []
    if stunt["instead_of"]:
        told.append(f"{skill_name(stunt['skill'])} for {skill_name(stunt['instead_of'])}")
    play.say("step", ": ".join([f"{who.name} uses {stunt.name}", *told]), who)
    if stunt["once"]:
        stunt.values["used"] = True


def renew(who: Character, *spans: str) -> None:
    """The stunts that work once in one of these can be used again."""
    for stunt in who.having(STUNT.id):
        if stunt["once"] in spans:
            stunt.values.pop("used", None)


@move(
    "use-stunt",
    "Use a stunt",
    Who(unless=cannot_act),
    Using("stunt", "Stunt", (STUNT,), unless=_used_up, required=True, bare=True),
    unless=between_sessions,
)
def use_stunt(play: Fate, who: Character, stunt: str | None) -> Result:
    """Use a stunt that needs no roll. One that works once is marked as used."""
    if not stunt:
        raise Refused("That is no stunt. Pick one from the sheet.")
    thing = who.thing(stunt)
    play.say("stunt", ": ".join(filter(None, [f"{who.name} uses {stunt}", thing["text"]])), who)
    if thing["once"]:
        thing.values["used"] = True
    return Result(headline="Stunt")


def stunt_param(name: str, label: str, action: str, owner: str, skill: str) -> Using:
    """`owner` and `skill` are the parameters for whose it is, and for the skill that it brings."""

    def unless(stunt: Thing, args: Args) -> str | None:
        if stunt["action"] in (None, action):
            return _used_up(stunt, args)
        return f"{stunt.name} is for {stunt['action']}, not {action}. Pick another stunt, or none."

    return Using(
        name, label, (STUNT,), owner=owner, unless=unless, resets=(skill,), remembered=False,
        own=owner == "who",
    )  # fmt: skip


def skill_with(stunt: Thing, skill: str) -> str:
    """What is rolled where this skill is called for."""
    if stunt["instead_of"] == skill:
        return str(stunt["skill"])
    if stunt["skill"] not in (None, skill):
        wanted = skill_name(stunt["skill"])
        raise Refused(f"{stunt.name} goes with {wanted}. Roll that, or leave the stunt out.")
    return skill


@dataclass(frozen=True)
class StuntSkill(Choice):
    """A skill, which must be the stunt's where the stunt picked has one."""

    stunt: Using = field(kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        skill = super().read(raw, table, args)
        if skill == ASK:  # a button remembers it, and the sheet may have the answer by now
            return str(self.initial(table, args))
        stunt = self.stunt.thing(table, args)
        return skill_with(stunt, skill) if stunt else skill

    def initial(self, table: Table[Any], args: Args) -> Any:
        return self.stunt.gives("skill", self.default)(table, args)

    def describe(self, table: Table[Any], args: Args) -> Field:
        every = super().describe(table, args)
        if (stunt := self.stunt.thing(table, args)) and stunt["skill"] in every.options:
            return replace(every, options={stunt["skill"]: every.options[stunt["skill"]]})
        if self.initial(table, args) == ASK:
            return replace(every, options={ASK: "Ask me", **every.options})
        return every
