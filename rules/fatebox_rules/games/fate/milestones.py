"""Milestones. Each grants benefits, which a player takes when they have made up their mind."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fatebox_rules import (
    EVERYONE,
    NONE,
    Args,
    Choice,
    Refused,
    Result,
    Text,
    Thing,
    Using,
    Who,
    find,
    move,
)
from fatebox_rules.games.fate import aspects, stunts
from fatebox_rules.games.fate.ladder import skill_name
from fatebox_rules.games.fate.model import (
    CONCEPT,
    FREE_STUNTS,
    LASTING,
    MOST,
    TROUBLE,
    Aspect,
    Character,
    Fate,
    FateTable,
    aspect_ids,
)
from fatebox_rules.games.fate.skills import HIGHEST_SKILL, rating, skill_param
from fatebox_rules.games.fate.stunts import STUNT

_MINOR, _SIGNIFICANT, _MAJOR = "minor", "significant", "major"
_GRANTS = {
    _MINOR: {"changes": "one change"},
    _SIGNIFICANT: {"changes": "one change", "raises": "raise a skill"},
    _MAJOR: {
        "changes": "one change",
        "raises": "raise a skill",
        "concepts": "new high concept",
        "refresh": "+1 refresh",
    },
}


@move(
    "milestone",
    "Milestone",
    Choice("kind", "Kind", tuple(_GRANTS), required=True, bare=True),
    Who(everyone=True, required=False, default=EVERYONE),
    group="Advance",
)
def milestone(play: Fate, kind: str, who: Character | str) -> Result:
    """Grant a minor, significant or major milestone to one character, or to all the players."""
    for each in play.table.meant(who):
        for benefit in _GRANTS[kind]:
            setattr(each, benefit, min(getattr(each, benefit) + 1, MOST))
        play.say("milestone", f"{each.name}: {', '.join(_GRANTS[kind].values())}", each)
    return Result(headline="Milestone", detail=kind.capitalize())


def _needs(benefit: str, kind: str) -> Callable[[FateTable, Character], str | None]:
    def unless(table: FateTable, who: Character) -> str | None:
        return None if getattr(who, benefit) else f"{who.name} needs a {kind} milestone for that."

    return unless


_benefit = partial(move, group="Advance", own=True)  # a player takes these without asking
_CHANGER = Who(unless=_needs("changes", _MINOR))


@_benefit(
    "swap-skills",
    "Swap two skills",
    _CHANGER,
    skill_param("first", "Skill", required=True, bare=True),
    skill_param("second", "With", required=True, bare=True),
)
def swap_skills(play: Fate, who: Character, first: str, second: str) -> None:
    """Use a milestone's one change to swap two skills' ratings."""
    swapped = {first: rating(who, second), second: rating(who, first)}
    if swapped[first] == swapped[second]:
        raise Refused("Those have the same rating. Pick two that differ.")
    who.changes -= 1
    for skill, number in swapped.items():
        _rate(play, who, skill, number)


def _rate(play: Fate, who: Character, skill: str, number: int) -> None:
    who.skills[skill] = number
    if number == who.rating:
        del who.skills[skill]
    play.write("advance", f"{who.name}: {skill_name(skill)} {number:+}", who)


def _own_aspects(table: FateTable, args: Args) -> dict[str, str]:
    return {
        a.key: a.name for kind in (TROUBLE, LASTING) for a in table.aspects_on(args["who"], kind)
    }


@_benefit(
    "rename-aspect",
    "Rename an aspect",
    _CHANGER,
    Choice("aspect", "Aspect", _own_aspects, ids=aspect_ids, bare=True),
    replace(aspects.NAME, bare=True),
)
def rename_aspect(play: Fate, who: Character, aspect: str | None, name: str) -> None:
    """Use a milestone's one change to rename an aspect other than the high concept."""
    who.changes -= 1
    play.say("advance", f"{who.name} renames an aspect", who)
    _reword(play, play.table.aspect(aspect) if aspect else None, Aspect(name, LASTING, who.id))


def _reword(play: Fate, old: Aspect | None, new: Aspect) -> None:
    """The old wording may be on paper only, and so may the new."""
    if old and new.name:
        aspects.rename(play, old, new.name)
    elif new.name:
        aspects.add(play, new)


@_benefit(
    "change-stunt",
    "Change a stunt",
    _CHANGER,
    Text("text", "To", bare=True),
    Using("stunt", "In place of", (STUNT,)),
)
def change_stunt(play: Fate, who: Character, text: str, stunt: str | None) -> None:
    """Use a milestone's one change to alter or replace a stunt."""
    if not who.stunts:
        raise Refused(f"{who.name} has no stunt to change. Buy one instead.")
    who.changes -= 1
    play.write("advance", f"{who.name} changes a stunt" + (f": {text}" if text else ""), who)
    if stunt and text:
        count = who.stunts
        who.things.remove(who.thing(stunt))
        _name_stunt(who, text, count)


def _name_stunt(who: Character, text: str, count: int) -> None:
    """They then have `count` stunts. Its skill and action can be filled in later."""
    name = text[: aspects.NAME.longest].strip()
    if name and not find(name, [NONE, *(thing.name for thing in who.things)]):
        who.things.append(Thing(name, STUNT.id, {"bonus": stunts.USUAL_BONUS}))
    who.stunts = count


@_benefit(
    "raise-skill",
    "Raise a skill",
    Who(unless=_needs("raises", _SIGNIFICANT)),
    skill_param("skill", "Skill", required=True, bare=True),
)
def raise_skill(play: Fate, who: Character, skill: str) -> None:
    """Raise a skill by one; an unavailable skill is taken up at Average."""
    if who.skill(skill) >= HIGHEST_SKILL:
        raise Refused(f"A skill stops at {HIGHEST_SKILL:+}. Raise another.")
    who.raises -= 1
    who.advanced = True
    who.unavailable = [each for each in who.unavailable if each != skill]
    _rate(play, who, skill, who.skill(skill) + 1)


@_benefit(
    "rename-concept",
    "New high concept",
    Who(unless=_needs("concepts", _MAJOR)),
    replace(aspects.NAME, bare=True),
)
def rename_concept(play: Fate, who: Character, name: str) -> None:
    """Rename the high concept, after a major milestone."""
    who.concepts -= 1
    play.say("advance", f"{who.name} has a new high concept", who)
    old = next(iter(play.table.aspects_on(who, CONCEPT)), None)
    _reword(play, old, Aspect(name, CONCEPT, who.id))


@_benefit("buy-stunt", "Buy a stunt", Who(), Text("text", "Stunt", bare=True))
def buy_stunt(play: Fate, who: Character, text: str) -> None:
    """Take a stunt: the first three are free, and each other costs a refresh."""
    if who.stunts >= FREE_STUNTS and who.refresh == 1:
        raise Refused(f"Refresh cannot drop below 1. {who.name} needs a major milestone.")
    play.write("advance", f"{who.name} takes a stunt" + (f": {text}" if text else ""), who)
    _name_stunt(who, text, min(who.stunts + 1, MOST))
    stunts.pay_for_last(play, who)
