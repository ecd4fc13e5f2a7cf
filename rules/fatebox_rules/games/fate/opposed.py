"""What the four actions share: who rolls what, against a number or another roll."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fatebox_rules import (
    Args,
    Choice,
    Flag,
    ListOf,
    Number,
    Odds,
    Param,
    Refused,
    Result,
    Steps,
    Who,
)
from fatebox_rules.games.fate import aspects, conflict, invoke, ladder
from fatebox_rules.games.fate.ladder import FAILURE, STYLE, SUCCESS, TIE, Effort
from fatebox_rules.games.fate.skills import best_skill, by_conflict, rating, skill_param, skills_of
from fatebox_rules.games.fate.table import Character, Fate, FateTable, cannot_act

WORDS = {FAILURE: "Failure", TIE: "Tie", SUCCESS: "Success", STYLE: "Style"}
_NO_ROLL = "none"
_AT_A_DISTANCE = ("shoot", "provoke")
_STUNT = 2


def _helpers(name: str, label: str) -> Param:
    return ListOf(name, label, Who(unless=cannot_act), remembered=False)


def own_params(skill: Any = lambda table, args: best_skill(args["who"])) -> list[Param]:
    """Those of a roll against a number."""
    return [
        Who(unless=cannot_act),
        skill_param("skill", "Skill", default=skill),
        Number("against", "Against", -10, 30, default=0),
        Flag("stunt", "Stunt (+2)", remembered=False),
        Number("bonus", "Other bonus", -20, 20, default=0, remembered=False),
        _helpers("helpers", "Helpers"),
    ]


def _defences(table: FateTable, args: Args) -> dict[str, str]:
    return skills_of(args["target"]) | {_NO_ROLL: "No roll"}


def _usual_defence(table: FateTable, args: Args) -> str:
    return _NO_ROLL if args["against"] else by_conflict("athletics", "will")(table, args)


def _reaches(table: FateTable, args: Args) -> bool:
    mental = table.conflict is not None and table.conflict.kind == "mental"
    return mental or args["skill"] in _AT_A_DISTANCE


def target_params(target: Any = None) -> list[Param]:
    """Those that an opponent adds. With `defence=none` they oppose with the number."""
    return [
        Who("target", "Opponent", required=False, unless=cannot_act, default=target),
        Choice("defence", "Their skill", _defences, open=True, default=_usual_defence),
        Number("defence_bonus", "Their bonus", -20, 20, default=0, remembered=False),
        _helpers("defence_helpers", "Their helpers"),
        Flag("ranged", "At a distance", default=_reaches, remembered=False),
        Flag("react", "Out of turn", remembered=False),
    ]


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
    defence: str = _NO_ROLL
    defence_bonus: int = 0
    defence_helpers: Sequence[Character] = ()
    ranged: bool = False
    react: bool = False

    def __post_init__(self) -> None:
        who, target = self.who, self.target
        if target is who:
            raise Refused(f"{who.name} cannot oppose themself. Pick another target.")
        if self.stunt and not who.stunts:
            raise Refused(f"{who.name} has no stunts. Drop the stunt.")
        involved = [who, target, *self.helpers, *self.defence_helpers]
        if twice := next((each for each in involved if each and involved.count(each) > 1), None):
            raise Refused(f"{twice.name} has two parts in this roll. Drop them as a helper.")
        edge = (_STUNT if self.stunt else 0) + self.bonus + len(self.helpers)
        self.mine = Effort(who, self.skill, rating(who, self.skill) + edge)
        edge = self.defence_bonus + len(self.defence_helpers)
        if target is None or self.defence == _NO_ROLL:
            self.theirs = Effort(target, None, self.against + edge)
        elif self.against:
            raise Refused(
                f"{target.name} rolls or has a number, not both. Drop against or defence."
            )
        else:
            self.theirs = Effort(target, self.defence, rating(target, self.defence) + edge)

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

    def roll(
        self,
        play: Fate,
        name: str,
        verdict: Callable[[], Result],
        endings: Mapping[str, Mapping[str, str]],
    ) -> Steps[str | None]:
        """Take the turn, throw and invoke. `endings` are the choices that each outcome allows."""
        who, target = self.who, self.target
        play.title = f"{who.name}: {name}" + (f" vs {target.name}" if target else "")
        helpers = (*self.helpers, *self.defence_helpers)
        conflict.check_turn(play, who, helpers, self.react)
        if target and not self.ranged:
            conflict.check_reach(play.table, who, target)
        for helper in helpers:
            play.say("step", f"{helper.name} helps: +1", helper)
        efforts = [self.mine, self.theirs]
        yield from ladder.throw_all(play, efforts)
        # The turn passes before the offer, since the next character's check can decline it.
        conflict.use_actions(play, *([] if self.react else [who]), *helpers)
        ending = yield from invoke.offer(
            play, efforts, verdict, lambda: endings.get(self.outcome, {})
        )
        if target and self.theirs.skill and ladder.outcome(-self.shifts) == STYLE:
            aspects.boost(play, target)
        return ending


def action_odds(table: FateTable, **args: Any) -> Odds:
    action = Action(**{name: args[name] for name in Action.__annotations__ if name in args})
    return ladder.chances(action.mine, [action.theirs])
