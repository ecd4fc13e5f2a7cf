"""What the four actions share: who rolls what, against a number or another roll."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fatebox_rules import (
    NONE,
    Args,
    Flag,
    Foe,
    ListOf,
    Number,
    Odds,
    Param,
    Refused,
    Result,
    Steps,
    Who,
)
from fatebox_rules.games.fate import aspects, conflict, invoke, ladder, stunts
from fatebox_rules.games.fate.ladder import FAILURE, STYLE, SUCCESS, TIE, Effort
from fatebox_rules.games.fate.model import Character, Fate, FateTable, cannot_act
from fatebox_rules.games.fate.skills import (
    ASK,
    best_skill,
    defence_skill,
    has_own_words,
    rolled_with,
    skills_of,
    usual_defence,
    warn_of_slip,
)
from fatebox_rules.games.fate.stunts import StuntSkill

WORDS = {FAILURE: "Failure", TIE: "Tie", SUCCESS: "Success", STYLE: "Style"}
_AT_A_DISTANCE = ("shoot", "provoke")
_LEGENDARY = 8


def _helpers(name: str, label: str) -> Param:
    return ListOf(name, label, Who(unless=cannot_act), remembered=False, own=False)


def own_params(
    action: str, skill: Any = lambda table, args: best_skill(args["who"])
) -> list[Param]:
    """Those of a roll against a number."""
    using = stunts.stunt_param("using", "Stunt", action, "who", "skill")
    return [
        Who(unless=cannot_act),
        using,
        StuntSkill(
            "skill", "Skill", lambda table, args: skills_of(args["who"]),
            open=True, default=skill, suggested=skill if action == stunts.ATTACK else None,
            stunt=using, rolls=True,
        ),
        Number("against", "Against", -10, 30, default=0),
        Flag("stunt", "Unnamed stunt, +2", remembered=False),
        Number("bonus", "Other bonus", -20, 20, default=0, remembered=False),
        _helpers("helpers", "Helpers"),
    ]  # fmt: skip


def _defences(table: FateTable, args: Args) -> dict[str, str]:
    """The table can read the panel, so an NPC's ratings wait for the roll."""
    skills = skills_of(target := args["target"])
    if target and target.npc:  # nor does their order tell which is best
        skills = {skill: ladder.skill_name(skill) for skill in sorted(skills)}
    return skills | {NONE: "No roll"}


def _usual_defence(table: FateTable, args: Args) -> str:
    return NONE if args["against"] else usual_defence(table, args["target"])


def _reaches(table: FateTable, args: Args) -> bool:
    stunt = args["who"].thing(args["using"]) if args["using"] else None
    skills = (args["skill"], stunt and stunt["instead_of"])
    return table.mental or any(skill in _AT_A_DISTANCE for skill in skills)


_THEIRS = ("defence_using", "defence")
OPPONENT = Who("target", "Opponent", required=False, unless=cannot_act, resets=_THEIRS)
FOE = Foe(
    label="Opponent", required=False, unless=cannot_act, resets=_THEIRS,
    aimed=lambda table, args: not args["against"],
)  # fmt: skip


def target_params(target: Who = OPPONENT) -> list[Param]:
    """Those that an opponent adds. With `defence=none` they oppose with the number."""
    using = stunts.stunt_param("defence_using", "Their stunt", stunts.DEFEND, "target", "defence")
    return [
        target,
        using,
        StuntSkill(
            "defence", "Their skill", _defences, open=True, default=_usual_defence,
            remembered=False, stunt=using, own=False,
        ),
        Number("defence_bonus", "Their bonus", -20, 20, default=0, remembered=False, own=False),
        _helpers("defence_helpers", "Their helpers"),
        Flag("ranged", "At a distance", default=_reaches, remembered=False),
        Flag("react", "Out of turn", remembered=False, own=False),
    ]  # fmt: skip


@dataclass
class Action:
    """Built from a move's arguments."""

    who: Character
    skill: str
    against: int
    stunt: bool
    bonus: int
    helpers: Sequence[Character]
    target: Character | None = None
    defence: str = NONE
    defence_bonus: int = 0
    defence_helpers: Sequence[Character] = ()
    ranged: bool = False
    react: bool = False
    using: str | None = None
    defence_using: str | None = None

    def __post_init__(self) -> None:
        who, target = self.who, self.target
        if target is who:
            raise Refused(f"{who.name} cannot oppose themself. Pick another target.")
        if self.stunt and not who.stunts:
            raise Refused(f"{who.name} has no stunts. Drop the stunt.")
        involved = [who, target, *self.helpers, *self.defence_helpers]
        if twice := next((each for each in involved if each and involved.count(each) > 1), None):
            raise Refused(f"{twice.name} has two parts in this roll. Drop them as a helper.")
        unnamed = stunts.USUAL_BONUS if self.stunt and not self.using else 0
        edge = _bonus(who, self.using) + unnamed + self.bonus + len(self.helpers)
        self.mine = Effort(who, self.skill, rolled_with(who, self.skill) + edge)
        edge = _bonus(target, self.defence_using)
        edge += self.defence_bonus + len(self.defence_helpers)
        if target is None or self.defence == NONE:
            self.theirs = Effort(target, None, self.against + edge)
        elif self.against:
            raise Refused(
                f"{target.name} rolls or has a number, not both. Leave one out.",
                typed="Drop against or defence.",
            )
        else:
            self.theirs = Effort(target, self.defence, rolled_with(target, self.defence) + edge)

    @property
    def shifts(self) -> int:
        return self.mine.total - self.theirs.total

    @property
    def outcome(self) -> str:
        return ladder.outcome(self.shifts)

    def result(self, meaning: str, word: str = "", outcome: str = "", **facts: Any) -> Result:
        total, against = self.mine.total, self.theirs.total
        facts |= {"total": total, "ladder": ladder.rung(total), "against": against}
        return Result(
            outcome or self.outcome,
            word or WORDS[self.outcome],
            f"{ladder.rated(total)} vs {ladder.rated(against)}",
            facts | {"shifts": self.shifts, "meaning": meaning},
        )

    @property
    def efforts(self) -> list[Effort]:
        return [self.mine, self.theirs]

    def begin(self, play: Fate, name: str, usual: str = "") -> Steps[None]:
        """See that it can be done now, and say what goes into it. `usual` is its usual skill."""
        who, target = self.who, self.target
        play.title = f"{who.name}: {name}" + (f" vs {target.name}" if target else "")
        helpers = (*self.helpers, *self.defence_helpers)
        conflict.check_turn(play, who, helpers, self.react)
        if target and not self.ranged:
            conflict.check_reach(play.table, who, target)
        for helper in helpers:
            play.say("step", f"{helper.name} helps: +1", helper)
        sides = (self.using, usual), (self.defence_using, usual and defence_skill(play.table))
        for effort, (stunt, usual_skill) in zip(self.efforts, sides, strict=True):
            if effort.who and effort.skill and (effort.skill == ASK or not stunt):
                yield from _settle_skill(play, effort, usual_skill)
            if effort.who and stunt:
                stunts.use(play, effort.who, effort.who.thing(stunt))
            if effort.who and effort.skill:
                warn_of_slip(play, effort.who, effort.skill)
        self.skill = self.mine.skill or self.skill

    def end(self, play: Fate) -> None:
        """Only now is the next character up."""
        self.use_actions(play)
        conflict.carry_on(play)

    def use_actions(self, play: Fate) -> None:
        actors = [] if self.react else [self.who]
        conflict.use_actions(play, *actors, *self.helpers, *self.defence_helpers)

    def roll(
        self, play: Fate, verdict: Callable[[], Result], endings: Mapping[str, Mapping[str, str]]
    ) -> Steps[str | None]:
        """Throw and invoke. `endings` are the choices that each outcome allows."""
        yield from ladder.throw_all(play, self.efforts)
        ending = yield from invoke.offer(
            play, self.efforts, verdict, lambda: endings.get(self.outcome, {})
        )
        if self.target and self.theirs.skill and ladder.outcome(-self.shifts) == STYLE:
            aspects.boost(play, self.target)
        if self.mine.total >= _LEGENDARY and self.shifts > 0:
            play.say("legendary", f"{self.who.name} is legendary", self.who, word="Legendary")
        return ending


def _bonus(who: Character | None, stunt: str | None) -> int:
    return int(who.thing(stunt)["bonus"] or 0) if who and stunt else 0


def _settle_skill(play: Fate, effort: Effort, usual: str) -> Steps[None]:
    """A sheet with its own words for skills is asked once, and keeps what it last used."""
    who = effort.who
    assert who and effort.skill
    if effort.skill == ASK:
        hint = f"In place of {ladder.skill_name(usual or defence_skill(play.table))}"
        effort.skill = yield from play.choose(who, "Which skill", skills_of(who), hint)
        effort.bonus += rolled_with(who, effort.skill) - rolled_with(who, ASK)
    if usual and has_own_words(who):
        who.stand_ins[usual] = effort.skill


def action_odds(table: FateTable, **args: Any) -> Odds:
    action = Action(**{name: args[name] for name in Action.__annotations__ if name in args})
    if ASK in (action.skill, action.defence):
        raise Refused("The odds depend on which skill is rolled. Name both sides' skills.")
    return ladder.chances(action.mine, [action.theirs])
