"""Naming skills, and the pyramid."""

from collections import Counter
from typing import Any

from fatebox_rules import Args, Choice, Ratings, Refused, nearest
from fatebox_rules.games.fate.ladder import RUNGS, skill_name
from fatebox_rules.games.fate.model import Character, Fate, FateTable

# Suggestions, so that a knob can pick a skill. Any other word is taken too.
USUAL = (
    "athletics", "burglary", "contacts", "crafts", "deceive", "drive", "empathy", "fight",
    "investigate", "lore", "notice", "physique", "provoke", "rapport", "resources", "shoot",
    "stealth", "survival", "will",
)  # fmt: skip
LOWEST_SKILL, HIGHEST_SKILL = -4, 20
ASK, UNLISTED = "ask-me", "another-skill"  # for a sheet with its own words for skills
_WEAPONS = ("fight", "shoot")
_PYRAMID = {4: 1, 3: 2, 2: 3, 1: 4}


def _at_the_table(table: FateTable, args: Args) -> list[str]:
    return sorted({*USUAL, *(skill for who in table.seats for skill in who.skills)})


ANY_SKILL = Choice("skill", "Skill", _at_the_table, open=True)
SKILLS = Ratings(
    "skills", "Skills", ANY_SKILL, LOWEST_SKILL, HIGHEST_SKILL, words=lambda t, a: RUNGS
)


def skills_of(who: Character | None) -> dict[str, str]:
    """Labelled with their ratings, the best first."""
    if who is None:
        return {}
    others = (UNLISTED,) if has_own_words(who) else USUAL
    usable = (skill for skill in (*who.skills, *others) if skill not in who.unavailable)
    best_first = sorted(usable, key=lambda skill: -who.skill(skill))
    return {skill: f"{skill_name(skill)} {who.skill(skill):+}" for skill in best_first}


def best_skill(who: Character | None) -> str:
    return next(iter(skills_of(who)), USUAL[0])


def skill_param(name: str, label: str, **more: Any) -> Choice:
    """One of the skills of the move's `who`."""
    return Choice(name, label, lambda table, args: skills_of(args["who"]), open=True, **more)


def attack_skill(table: FateTable) -> str:
    return "provoke" if table.mental else "fight"


def defence_skill(table: FateTable) -> str:
    return "will" if table.mental else "athletics"


def has_own_words(who: Character) -> bool:
    """Whether the skills are mostly not the usual ones, as in another language."""
    return not who.rating and 2 * len(who.skills.keys() - USUAL) > len(who.skills)


def _in_own_words(who: Character, usual: str) -> str:
    """The box does not guess what Fight is called."""
    if usual in who.skills or not has_own_words(who):
        return usual
    known = who.stand_ins.get(usual, ASK)
    return known if known in (*who.skills, UNLISTED) else ASK


def best_attack(table: FateTable, args: Args) -> str:
    if not (who := args["who"]):
        return attack_skill(table)
    weapons = (
        [] if table.mental else [s for s in skills_of(who) if s in _WEAPONS and who.skill(s) > 0]
    )
    return next(iter(weapons), None) or _in_own_words(who, attack_skill(table))


def usual_defence(table: FateTable, who: Character | None) -> str:
    return _in_own_words(who, defence_skill(table)) if who else defence_skill(table)


def rating(who: Character, skill: str) -> int:
    if skill in who.unavailable:
        raise Refused(f"{skill_name(skill)} is unavailable to {who.name}. Pick another skill.")
    return who.skill(skill)


def rolled_with(who: Character, skill: str) -> int:
    """A mob gangs up: where they are Average or better, each past the first adds 1."""
    own = rating(who, skill)
    return own + who.members - 1 if own > 0 else own


def warn_of_slip(play: Fate, who: Character, skill: str) -> None:
    """Any word can be a skill, so one that is nearly another is taken, with a warning."""
    likely = nearest(skill, who.skills) or nearest(skill, USUAL)
    if likely and skill not in who.skills and not {skill, likely} <= set(USUAL):
        text = f"{who.name} has no {skill_name(skill)}. Did you mean {skill_name(likely)}?"
        play.write("warning", text, who)


def is_pyramid(who: Character) -> bool:
    return Counter(number for number in who.skills.values() if number) == _PYRAMID
