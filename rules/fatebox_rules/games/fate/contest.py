"""Contests, to three victories, and challenges, whose tasks are each one overcome action."""

from typing import Any

from fatebox_rules import (
    NONE,
    Args,
    Choice,
    ListOf,
    Number,
    Odds,
    Phase,
    Ratings,
    Refused,
    Result,
    Steps,
    Text,
    Thing,
    Who,
    counted,
    listed,
    move,
)
from fatebox_rules.games.fate import invoke, ladder
from fatebox_rules.games.fate.ladder import STYLE, SUCCESS, TIE, Effort
from fatebox_rules.games.fate.model import Character, Contest, Fate, FateTable, Task, cannot_act
from fatebox_rules.games.fate.skills import ANY_SKILL, best_skill, rating, rolled_with, warn_of_slip
from fatebox_rules.games.fate.stunts import OVERCOME, STUNT, skill_with, use

TO_WIN = 3
_VICTORIES = {TIE: 0, SUCCESS: 1, STYLE: 2}
_MOST_RIVALS = 12
_CONTEST = Phase("contest", lambda table: table.contest)
_MOST_TASKS = 12
_CHALLENGE = Phase("challenge", lambda table: table.challenge)
_SKILLS = ListOf("skills", "Skills, in order", ANY_SKILL, high=_MOST_RIVALS)


def score(table: FateTable, contest: Contest) -> str:
    return ", ".join(f"{name} {won}" for name, won in table.by_name(contest.victories).items())


def _skills(rivals: list[Character], skills: list[str]) -> dict[str, str]:
    if len(skills) not in (0, 1, len(rivals)):
        names = listed(who.name for who in rivals)
        raise Refused(f"Give one skill for all, or one each for {names}.")
    each = skills * len(rivals) if len(skills) == 1 else skills
    return {who.id: skill for who, skill in zip(rivals, each, strict=False)}


def _stunts(table: FateTable, args: Args) -> dict[str, str]:
    """The rivals' stunts that could apply, by keys such as `Ann:Wheelman`."""
    rivals = map(table.sheet, table.contest.victories if table.contest else ())
    return {
        f"{who.name}:{stunt.name}": f"{who.name}: {stunt.name}"
        for who in rivals
        for stunt in STUNT.held(table, who)
        if stunt["action"] in (None, OVERCOME) and not (stunt["once"] and stunt["used"])
    }


def _stunt_ids(table: FateTable, args: Args) -> dict[str, str]:
    return {f"{who.name}:{t.name}": who.id + t.id for who in table.seats for t in who.things}


def _picked(who: Character, using: list[str]) -> list[Thing]:
    return [each for each in who.things if f"{who.name}:{each.name}" in using]


def _effort(who: Character, skill: str, bonus: int, using: list[str]) -> Effort:
    for stunt in _picked(who, using):
        skill = skill_with(stunt, skill)
        bonus += stunt["bonus"]
    return Effort(who, skill, rolled_with(who, skill) + bonus)


def _efforts(
    table: FateTable, skills: list[str], bonus: dict[Character, int], using: list[str]
) -> list[Effort]:
    assert table.contest
    rivals = [who for who in map(table.sheet, table.contest.victories) if who.acts]
    if len(rivals) < 2:
        raise Refused("Fewer than two are left in the contest. End it.")
    if outsiders := [who.name for who in bonus if who not in rivals]:
        raise Refused(f"{outsiders[0]} is not in the contest. Drop their bonus.")
    rolled = table.contest.skills | _skills(rivals, skills)
    return [_effort(who, rolled[who.id], bonus.get(who, 0), using) for who in rivals]


@move(
    "start-contest",
    "Start a contest",
    ListOf("among", "Only these", Who(unless=cannot_act), high=_MOST_RIVALS, bare=True),
    _SKILLS,
    group="Scene",
    unless=_CONTEST.is_on,
)
def start_contest(play: Fate, among: list[Character], skills: list[str]) -> Result:
    """Name the rivals, and one skill for all or one each; by default, each one's best."""
    rivals = among or [who for who in play.table.seats if who.acts]
    if not 2 <= len(rivals) <= _MOST_RIVALS:
        raise Refused(f"A contest takes 2 to {_MOST_RIVALS} characters. List them.")
    using = {who.id: best_skill(who) for who in rivals} | _skills(rivals, skills)
    play.table.contest = Contest(using, dict.fromkeys(using, 0))
    for who in rivals:
        skill = using[who.id]
        play.write("contest", f"{who.name}: {ladder.skill_name(skill)} {rating(who, skill):+}", who)
        warn_of_slip(play, who, skill)
    return Result(headline="Contest")


def exchange_odds(table: FateTable, **args: Any) -> Odds:
    """That the first of the rivals takes the exchange."""
    first, *others = _efforts(table, **args)
    return ladder.chances(first, others)


@move(
    "exchange",
    "Contest exchange",
    _SKILLS,
    Ratings("bonus", "Other bonuses", Who(), -10, 10),
    ListOf("using", "Stunts", Choice("using", "Stunt", _stunts, ids=_stunt_ids)),
    unless=_CONTEST.is_off,
    odds=exchange_odds,
)
def exchange(play: Fate, **args: Any) -> Steps[Result]:
    """Every rival rolls once; the highest scores a victory, or two with style."""
    contest, efforts = play.table.contest, _efforts(play.table, **args)
    assert contest
    for effort in efforts:
        assert effort.who and effort.skill
        for stunt in _picked(effort.who, args["using"]):
            use(play, effort.who, stunt)
        if args["skills"]:
            warn_of_slip(play, effort.who, effort.skill)
    yield from ladder.throw_all(play, efforts)
    yield from invoke.offer(play, efforts, lambda: _verdict(contest, efforts))
    result = _verdict(contest, efforts)
    if result.outcome == TIE:
        play.say("twist", result.facts["meaning"])
        return result
    winner, victories = play.table.sheet(result.facts["winner"]), result.facts["victories"]
    contest.victories[winner.id] += victories
    play.say("contest", f"{winner.name}: {counted(victories, 'victory', 'victories')}", winner)
    play.say("contest", score(play.table, contest))
    if result.outcome == "won":
        play.say("contest", f"{winner.name} wins the contest", winner)
        play.table.contest = None
    return result


def _verdict(contest: Contest, efforts: list[Effort]) -> Result:
    best, second, *_ = sorted(efforts, key=lambda effort: -effort.total)
    assert best.who
    victories = _VICTORIES[ladder.outcome(best.total - second.total)]
    totals = {effort.who.name: effort.total for effort in efforts if effort.who}
    detail = "  ".join(f"{name} {total:+}" for name, total in totals.items())
    name = best.who.name if victories else None
    facts = {"winner": name, "victories": victories, "totals": totals}
    if name is None:
        return Result(TIE, "Twist", detail, facts | {"meaning": "No victory: a twist"})
    if contest.victories[best.who.id] + victories >= TO_WIN:
        return Result("won", name, f"wins: {detail}", facts)
    return Result("victory", name, detail, facts)


@move("end-contest", "End the contest", group="Scene", unless=_CONTEST.is_off)
def end_contest(play: Fate) -> None:
    """Stop before anyone has won."""
    if contest := play.table.contest:
        play.say("contest", f"The contest ends: {score(play.table, contest)}")
    play.table.contest = None


def _open_tasks(table: FateTable, args: Args) -> dict[str, str]:
    tasks = {str(n): task.name for n, task in enumerate(table.challenge, 1) if not task.outcome}
    return tasks | {NONE: "No task"}


TASK = Choice(
    "task",
    "Challenge task",
    _open_tasks,
    default=lambda table, args: next(iter(_open_tasks(table, args))),
    remembered=False,
)


def describe_task(task: Task) -> str:
    return f"{task.name}: {(task.outcome or 'not tried').replace('-', ' ')}"


def record_task(play: Fate, task: str, outcome: str) -> None:
    if task == NONE:
        return
    tasks = play.table.challenge
    done = tasks[int(task) - 1]
    done.outcome = outcome
    if all(each.outcome for each in tasks):
        end_challenge.run(play)
    else:
        play.say("challenge", describe_task(done))


@move(
    "start-challenge",
    "Start a challenge",
    ListOf("names", "Task names", Text("names", "Task", longest=60), high=_MOST_TASKS),
    Number("tasks", "Tasks", 1, _MOST_TASKS, default=lambda t, args: len(args["names"]) or 3),
    group="Scene",
    unless=_CHALLENGE.is_on,
)
def start_challenge(play: Fate, names: list[str], tasks: int) -> Result:
    """List the tasks; each overcome action then settles the next one."""
    padded = names + [""] * (tasks - len(names))
    play.table.challenge = [Task(name or f"Task {n}") for n, name in enumerate(padded, 1)]
    for task in play.table.challenge:
        play.say("challenge", describe_task(task))
    return Result(headline="Challenge")


@move("end-challenge", "End the challenge", group="Scene", unless=_CHALLENGE.is_off)
def end_challenge(play: Fate) -> None:
    """Stop early, and list how each task went."""
    if play.table.challenge:
        play.say("challenge", "The challenge is over")
    for task in play.table.challenge:
        play.say("challenge", describe_task(task), task=task.name, outcome=task.outcome)
    play.table.challenge = []
