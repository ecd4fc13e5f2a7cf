"""The offer after a roll: the best few invocations of everyone's, until it is declined."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from fatebox_rules import HOST_ONLY, PUBLIC, Refused, Result, Steps
from fatebox_rules.games.fate.invocations import (
    CORRECTED,
    PLUS_TWO,
    POINT,
    REROLL,
    Invocation,
    Invocations,
    name_of,
)
from fatebox_rules.games.fate.ladder import FAILURE, STYLE, SUCCESS, TIE, Effort
from fatebox_rules.games.fate.model import Character, Fate

_OTHER, _ANOTHER = "other", "Another invocation…"
_MOST_NAMED = 3  # aspects to pay for, of whoever comes first; anyone else is shown one
_LONG_SHOT = Fraction(1, 4)  # a reroll with no better chance than this is not shown
_OUTCOMES = {
    FAILURE: "a failure",
    TIE: "a tie",
    SUCCESS: "a success",
    STYLE: "a success with style",
}


def offer(
    play: Fate,
    efforts: Sequence[Effort],
    verdict: Callable[[], Result],
    endings: Callable[[], Mapping[str, str]] = dict,
) -> Steps[str | None]:
    """Offer invocations until they are declined. Returns the ending taken, if one was.

    Endings (succeeding at a cost, say) share the offer, so that one press declines everything.
    """
    roll = Invocations(play, efforts)
    while True:
        play.provisional = verdict()
        chosen = yield from _ask(roll, verdict, endings())
        if isinstance(chosen, Invocation):
            yield from roll.apply(chosen)
        elif chosen == _OTHER:
            yield from roll.apply((yield from _spell_out(roll, (yield from _payer(roll)))))
        elif payer := _others(roll).get(chosen or ""):
            yield from roll.apply((yield from _spell_out(roll, payer)))
        else:
            return chosen


def _ask(
    roll: Invocations, verdict: Callable[[], Result], endings: Mapping[str, str]
) -> Steps[Invocation | str | None]:
    """An id with no name in front is that of the first roller who can pay."""
    payers, actor = roll.payers, roll.rollers[0]
    first = next((who for who in payers if who in roll.rollers), None)
    asked = actor if endings or not payers else first
    usual = [each for payer in payers for each in roll.usual(payer)]
    taken = {each.id: each for each in usual if first and each.means.payer is first}
    taken |= {_id(each, short): each for short in (asked, None) for each in usual}

    def worded(
        asked: Character | None, payers: Sequence[Character | None], among: Sequence[Invocation]
    ) -> dict[str, Any]:
        shown = {_id(each, asked): each for each in _best(roll, among)}
        paid = (each for each in among if each.id == PLUS_TWO and each.means.payer)  # into the bowl
        return {
            "label": "Invoke" if payers else "Choice",
            "options": {id: each.label for id, each in shown.items()}
            | {id: f"{actor.name}: {label}" for id, label in endings.items()}
            | ({_OTHER: _ANOTHER} if payers else {}),
            "notes": {id: _what_changes(each, verdict) for id, each in shown.items()},
            "shared": any(who is not asked for who in payers),
            "tokens": {name_of(each.means.payer): _id(each, asked) for each in paid},
        }

    offer, outward = worded(asked, payers, usual), {}
    if roll.has_secrets:  # the table is offered what it would be if no NPC could pay
        outward = worded(actor, roll.open_payers, [e for e in usual if roll.is_open(e.means)])
        outward |= {"who": actor.name, "who_id": actor.id, "privy": PUBLIC}
        outward["audiences"] = dict.fromkeys(endings, actor.audience)
    others = _others(roll)
    by_seat = {
        who.id: _own_offer(roll, who, usual, verdict) | {id: (_ANOTHER, "")}
        for id, who in others.items()
    }
    if endings and not actor.npc:
        ways = {id: (label, "") for id, label in endings.items()}
        by_seat[actor.id] = ways | by_seat.get(actor.id, {})
    chosen = yield from roll.play.offer(
        asked, hint=verdict().facts.get("meaning", ""), **offer, outward=outward, by_seat=by_seat,
        unlisted=[id for id in (*taken, *others) if id not in offer["options"]],
        meanings={id: each.meaning for id, each in taken.items()}
        | {id: f"{_OTHER}/{who.id}" for id, who in others.items()},
        owners={id: each.means.payer.id if each.means.payer else "" for id, each in taken.items()}
        | {id: who.id for id, who in others.items()},
    )  # fmt: skip
    return taken.get(chosen, chosen) if chosen else None


def _others(roll: Invocations) -> dict[str, Character]:
    """Each player who can pay may spell out an invocation of their own."""
    return {f"{who.name}:{_OTHER}": who for who in roll.open_payers if who}


def _own_offer(
    roll: Invocations, who: Character, usual: Sequence[Invocation], verdict: Callable[[], Result]
) -> dict[str, tuple[str, str]]:
    """The best of one player's, for their phone."""
    own = [each for each in usual if each.means.payer is who and roll.is_open(each.means)]
    return {
        _id(each, None): (each.label.removeprefix(f"{who.name}: "), _what_changes(each, verdict))
        for each in _best(roll, own)
    }


def _id(each: Invocation, asked: Character | None) -> str:
    payer = each.means.payer
    return each.id if payer and payer is asked else f"{name_of(payer)}:{each.id}"


def _best(roll: Invocations, usual: Sequence[Invocation]) -> list[Invocation]:
    """Free ones first and the host's points last; else the side behind, and named aspects."""

    def order(each: Invocation) -> tuple[bool, ...]:
        means = each.means
        onlooker = means.payer not in roll.rollers
        paid = (means.kind == POINT, means.kind == POINT and not means.payer)
        return *paid, _leads(roll, each), onlooker, each.reroll, not means.aspect

    best: list[Invocation] = []
    for each in sorted(usual, key=order):
        if _is_worth_showing(roll, each, best):
            best.append(each)
    return best


def _leads(roll: Invocations, each: Invocation) -> bool:
    others = (effort for effort in roll.efforts if effort is not each.effort)
    return all(each.effort.total > other.total for other in others)


def _is_worth_showing(roll: Invocations, each: Invocation, best: Sequence[Invocation]) -> bool:
    """Whatever is not shown can still be had through `_spell_out`, or by its id."""
    means = each.means
    own = [other for other in best if other.means.payer is means.payer]
    paid = [other for other in best if other.means.kind == POINT]
    if each.reroll:
        worth = _reroll_chance(each.effort) > _LONG_SHOT and not _leads(roll, each)
        worth &= bool(means.payer) or means.kind != POINT
        return worth and not any(other.reroll for other in own)
    if means.kind != POINT:
        return True
    if means.payer not in roll.rollers:
        return not _leads(roll, each) and not any(other.effort is each.effort for other in paid)
    if means.aspect:
        most = _MOST_NAMED if not paid or paid[0].means.payer is means.payer else 1
        return sum(1 for other in own if other in paid) < most
    return not means.owner


def _reroll_chance(effort: Effort) -> Fraction:
    """That throwing again does better."""
    ways = Effort(effort.who, effort.skill, effort.bonus).ways
    return Fraction(sum(n for total, n in ways.items() if total > effort.total), sum(ways.values()))


def _what_changes(each: Invocation, verdict: Callable[[], Result]) -> str:
    if each.reroll:
        return f"{float(_reroll_chance(each.effort)):.0%} to do better"
    now = _called(verdict())
    each.effort.bonus += 2
    then = _called(verdict())
    each.effort.bonus -= 2
    return f"still {now}" if then == now else f"makes it {then}"


def _called(result: Result) -> str:
    facts = result.facts
    if facts.get("winner"):
        return f"{facts['victories']} for {facts['winner']}"
    if facts.get("damage"):
        return f"a hit of {facts['damage']}"
    return (
        "a miss" if "damage" in facts and result.outcome == FAILURE else _OUTCOMES[result.outcome]
    )


def _payer(roll: Invocations) -> Steps[Character | None]:
    payers: dict[str, Character | None] = {name_of(who): who for who in roll.payers}
    if not payers:
        raise Refused(CORRECTED)
    names, ids = {name: name for name in payers}, {n: who.id for n, who in payers.items() if who}
    known = {name_of(who): name_of(who) for who in roll.open_payers}
    outward = {"options": known} if roll.has_secrets else {}
    name = yield from roll.play.choose(None, "Who invokes", names, meanings=ids, outward=outward)
    return payers[name]


def _spell_out(roll: Invocations, payer: Character | None) -> Steps[Invocation]:
    """Any aspect and any of the four effects, a question each."""
    play = roll.play
    if not (every := {each.id: each for each in roll.means(payer)}):
        raise Refused(CORRECTED)
    secret = [id for id, each in every.items() if each.aspect and play.table.is_secret(each.aspect)]
    unlisted = [id for id in secret if every[id].kind == POINT]
    labels = {id: f"{each.what} ({each.price})" for id, each in every.items() if id not in unlisted}
    chosen = yield from play.choose(
        payer, "With what", labels, unlisted=unlisted, audiences=dict.fromkeys(secret, HOST_ONLY),
        meanings={id: each.meaning for id, each in every.items()},
    )  # fmt: skip
    means = every[chosen]
    effects = {}
    for effort in roll.efforts:
        if payer and effort.who is payer:
            effects[PLUS_TWO] = Invocation(means, effort)
            if effort.skill:
                effects[REROLL] = Invocation(means, effort, reroll=True)
        else:
            id = f"for:{effort.who.name}" if effort.who else "opposition"
            effects[id] = Invocation(means, effort)
            if not payer and effort.who and effort.who.npc and effort.skill:
                effects[f"{REROLL}:{effort.who.name}"] = Invocation(means, effort, reroll=True)
    labels = {id: each.effect[:1].upper() + each.effect[1:] for id, each in effects.items()}
    ids = {id: each.meaning for id, each in effects.items()}
    return effects[(yield from play.choose(payer, "Effect", labels, meanings=ids))]
