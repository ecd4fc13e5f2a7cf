"""Invoking aspects after a roll: one offer for everyone who could pay, until it is declined."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from fatebox_rules import Refused, Result, Steps
from fatebox_rules.games.fate import points
from fatebox_rules.games.fate.ladder import Effort, throw
from fatebox_rules.games.fate.table import MOST, Aspect, Character, Fate

PLUS_TWO, REROLL = "plus-two", "reroll"
_POINT, _BOOST, _FREE, _OTHER = "point", "boost", "free", "other"
_CORRECTED = "After the correction, that cannot be paid for. Pick another, skip or undo."


@dataclass(frozen=True)
class _Means:
    """What an invocation is paid with."""

    payer: Character | None  # None is the host
    kind: str
    aspect: Aspect | None = None
    owner: Character | None = None  # of an aspect that is left unnamed

    @property
    def id(self) -> str:
        if self.aspect:
            return f"{'free' if self.kind == _FREE else 'pay'}:{self.aspect.id}"
        return f"hostile:{self.owner.name}" if self.owner else self.kind

    @property
    def label(self) -> str:
        if self.aspect:
            return f"{'free' if self.kind == _FREE else '1 point'}, {self.aspect.name}"
        if self.owner:
            return f"{self.owner.name}'s aspect"
        return "1 point" if self.kind == _POINT else "boost"


@dataclass(frozen=True)
class _Invocation:
    means: _Means
    effort: Effort
    reroll: bool = False

    @property
    def id(self) -> str:
        if self.means.id == _POINT:
            return REROLL if self.reroll else PLUS_TWO
        return f"{REROLL}:{self.means.id}" if self.reroll else self.means.id

    @property
    def effect(self) -> str:
        if self.reroll:
            return REROLL
        if self.effort.who is None:
            return "+2 to opposition"
        return "+2" if self.effort.who is self.means.payer else f"+2 to {self.effort.who.name}"

    @property
    def label(self) -> str:
        return f"{_name(self.means.payer)} {self.effect}: {self.means.label}"


def offer(
    play: Fate,
    efforts: Sequence[Effort],
    verdict: Callable[[], Result],
    endings: Callable[[], Mapping[str, str]] = dict,
) -> Steps[str | None]:
    """Offer invocations until they are declined. Returns the ending taken, if one was.

    Endings (succeeding at a cost, say) share the offer, so that one press declines everything.
    """
    offers = _Offers(play, efforts)
    while True:
        play.provisional = verdict()
        asked, quick = offers.quick()
        options = {id: each.label for id, each in quick.items() if offers.rolls(each.means.payer)}
        options |= endings()
        options |= {id: each.label for id, each in quick.items()}
        if offers.payers:
            options[_OTHER] = "Another invocation…"
        token = PLUS_TWO if PLUS_TWO in options else None
        label = "Invoke" if offers.payers else "Choice"
        asked = asked if offers.payers else efforts[0].who
        chosen = yield from play.offer(
            asked, label, options, play.provisional.facts.get("meaning", ""), token=token
        )
        if chosen == _OTHER:
            yield from offers.apply((yield from offers.spell_out()))
        elif chosen in quick:
            yield from offers.apply(quick[chosen])
        else:
            return chosen


class _Offers:
    def __init__(self, play: Fate, efforts: Sequence[Effort]) -> None:
        self.play = play
        self.efforts = efforts
        self.paid_for: list[Aspect] = []

    def rolls(self, who: Character | None) -> bool:
        return who is not None and any(effort.who is who for effort in self.efforts)

    @property
    def payers(self) -> list[Character | None]:
        """Those in the roll, then the others in the scene, then the host."""
        inside = [effort.who for effort in self.efforts if effort.who]
        outside = [who for who in self.play.table.seats if who.acts and who not in inside]
        return [who for who in (*inside, *outside, None) if self._ready(who)]

    def quick(self) -> tuple[Character | None, dict[str, _Invocation]]:
        """Whom to ask, and the usual invocations, free ones first. Others' ids bear their names."""
        payers = self.payers
        usual = [each for payer in payers for each in self._usual(payer)]
        usual.sort(key=lambda each: each.means.kind == _POINT)
        asked = next((who for who in payers if self.rolls(who)), None)
        named = {who: f"{_name(who)}:" for who in payers if who is None or who is not asked}
        return asked, {named.get(each.means.payer, "") + each.id: each for each in usual}

    def spell_out(self) -> Steps[_Invocation]:
        """Any payer, any aspect and any of the four effects, a question each."""
        play = self.play
        payers = {_name(who): who for who in self.payers}
        if not payers:
            raise Refused(_CORRECTED)
        payer = payers[(yield from play.choose(None, "Who invokes", {p: p for p in payers}))]
        every = {each.id: each for each in (*self._ready(payer), *self._named(payer))}
        if not every:
            raise Refused(_CORRECTED)
        labels = {id: _capital(each.label) for id, each in every.items()}
        means = every[(yield from play.choose(payer, "With what", labels))]
        effects = {}
        for effort in self.efforts:
            if payer and effort.who is payer:
                effects[PLUS_TWO] = _Invocation(means, effort)
                if effort.skill:
                    effects[REROLL] = _Invocation(means, effort, reroll=True)
            else:
                id = f"for:{effort.who.name}" if effort.who else "opposition"
                effects[id] = _Invocation(means, effort)
        labels = {id: _capital(each.effect) for id, each in effects.items()}
        return effects[(yield from play.choose(payer, "Effect", labels))]

    def apply(self, invocation: _Invocation) -> Steps[None]:
        play, means = self.play, invocation.means
        payer, aspect = means.payer, means.aspect
        if means not in (*self._ready(payer), *self._named(payer)):
            raise Refused(_CORRECTED)
        play.say("invocation", invocation.label, payer)
        if aspect and means.kind == _FREE:
            aspect.give(payer, -1)
        elif payer and means.kind == _BOOST:
            payer.boosts -= 1
        elif payer:
            points.pay(play, payer)
            self.paid_for += [aspect] if aspect else []
            owner = play.table.sheet(aspect.on) if aspect and aspect.on else means.owner
            if owner and owner is not payer:
                owner.owed = min(owner.owed + 1, MOST)
                play.say("owed", f"{owner.name}: +1 at scene's end", owner)
        if invocation.reroll:
            play.provisional = None
            yield from throw(play, invocation.effort, self.efforts)
        else:
            invocation.effort.bonus += 2

    def _ready(self, who: Character | None) -> list[_Means]:
        """What needs no aspect to be picked."""
        ready = [_Means(who, _FREE, aspect) for aspect in self.play.table.known if aspect.held(who)]
        if who and who.boosts:
            ready.append(_Means(who, _BOOST))
        if who and who.points:
            ready.append(_Means(who, _POINT))
        return ready

    def _named(self, who: Character | None) -> list[_Means]:
        if not who or not who.points:
            return []
        table = self.play.table
        return [
            *(_Means(who, _POINT, aspect) for aspect in table.known if aspect not in self.paid_for),
            *(_Means(who, _POINT, owner=other) for other in table.seats if other is not who),
        ]

    def _usual(self, who: Character | None) -> Iterator[_Invocation]:
        """For their own roll or, for an onlooker, the one that is plainly on their side."""
        own = [effort for effort in self.efforts if who and effort.who is who]
        backed = own or [effort for effort in self.efforts if _hosts(effort.who) == _hosts(who)]
        if len(backed) != 1:
            return
        (effort,) = backed
        for means in self._ready(who):
            yield _Invocation(means, effort)
            if own and effort.skill:
                yield _Invocation(means, effort, reroll=True)
        if own and who and who.points:
            for rival in (other.who for other in self.efforts if other.who and other is not effort):
                yield _Invocation(_Means(who, _POINT, owner=rival), effort)


def _hosts(who: Character | None) -> bool:
    return who is None or who.npc


def _name(who: Character | None) -> str:
    return who.name if who else "Host"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
