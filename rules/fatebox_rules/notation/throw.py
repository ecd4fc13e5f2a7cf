"""`throw`, which every game has: any dice, with or without a target. It changes no sheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fatebox_rules.errors import Refused
from fatebox_rules.moves import move
from fatebox_rules.notation.odds import chance_of_at_least, chance_of_at_most
from fatebox_rules.notation.parser import LARGEST_NUMBER, MOST_SIDES, parse_throw
from fatebox_rules.notation.rolling import Dice, Rolled, roll_dice
from fatebox_rules.notation.terms import Faces, Notation, Selection, Term
from fatebox_rules.params import EVERYONE, Flag, Number, Who
from fatebox_rules.play import Play, Steps
from fatebox_rules.records import Odds, Result
from fatebox_rules.table import Sheet, Table
from fatebox_rules.viewers import HOST_ONLY
from fatebox_rules.words import counted

TOTAL = "total"  # the outcome of a throw that has no target

THROW_PLUS = Number("plus", "Plus", -99, 99, default=0, remembered=False)
THROW_SECRET = Flag("secret", "Secret", remembered=False)
THROW_TARGETS = (
    Number("against", "At least", -LARGEST_NUMBER, LARGEST_NUMBER),
    Number("under", "At most", -LARGEST_NUMBER, LARGEST_NUMBER),
    Number("hits", "A hit shows", 1, MOST_SIDES),
)
THROW_EDGES = (
    Flag("adv", "Advantage", remembered=False),
    Flag("dis", "Disadvantage", remembered=False),
)


@dataclass(frozen=True)
class Throw:
    """Dice, and what counts as a success with them."""

    notation: Notation
    against: int | None = None
    under: int | None = None
    hits: int | None = None  # each die counts 1 where it shows this or more, and else 0
    times: int = 1

    @classmethod
    def of(
        cls, dice: str, plus: int = 0, adv: bool = False, dis: bool = False, **targets: Any
    ) -> "Throw":
        """A target that is given replaces one that is written in the dice."""
        written = parse_throw(dice)
        notation = _with_edge(written.notation, adv, dis) if adv or dis else written.notation
        thrown = cls(replace(notation, plus=notation.plus + plus), times=written.times, **targets)
        if None not in (thrown.against, thrown.under):
            raise Refused("A throw has one target, at least or at most. Leave one out.")
        if written.target and not thrown.goal:
            return replace(thrown, against=written.target.low, under=written.target.high)
        return replace(thrown, against=1) if thrown.counts_hits and not thrown.goal else thrown

    @property
    def counts_hits(self) -> bool:
        return self.hits is not None or any(term.hits for term in self.notation.each_term())

    @property
    def rolled(self) -> Notation:
        """The dice to roll. Raises Refused where there are none."""
        if not all(term.count for term in self.notation.each_term()):
            raise Refused(f"{self.notation} has a part with no dice. Throw 1 or more.")
        hits = None if self.hits is None else Faces(low=self.hits)
        return self.notation.changed(lambda term: replace(term, hits=term.hits or hits))

    @property
    def goal(self) -> str:
        if self.against is not None:
            goal = f"{self._amount(self.against)} or more"
        elif self.under is not None:
            goal = f"{self._amount(self.under)} or less"
        else:
            return ""
        return goal if self.hits is None else f"{goal}, on {self.hits}+"

    def odds(self) -> Odds:
        if self.against is not None:
            return Odds(chance_of_at_least(self.rolled, self.against))
        if self.under is not None:
            return Odds(chance_of_at_most(self.rolled, self.under))
        raise Refused("Odds need a target. Give one.", typed="Add against=, under= or hits=.")

    def each(
        self,
        play: Play[Any],
        who: Sheet | str | None,
        name: str,
        once: Callable[[Sheet | None], Steps[Result]],
        *,
        secret: bool,
    ) -> Steps[Result]:
        """Name the move, and throw for everyone or as many times as is written.

        `name` is what the table calls this roll. A `secret` one is for thrower and host.
        """
        if secret:
            thrower = who if isinstance(who, Sheet) else play.table.seated(play.by)
            play.audience = thrower.in_private if thrower else HOST_ONLY
        written = f"{self.times}x {self.notation}" if self.times > 1 else str(self.notation)
        called = f"{name} ({written})" if name not in ("", written) else written
        called += ", in secret" if secret else ""
        if not isinstance(who, str):
            play.title = f"{who.name}: {called}" if who else called
            results = []
            for _ in range(self.times):
                results.append((yield from once(who)))
            return results[0] if self.times == 1 else _in_all(results)
        if self.times > 1 or not play.table.players:
            raise Refused("Everyone throws once, and someone must be here. Name who throws.")
        play.title, results = f"Everyone: {called}", []
        for player in play.table.players:
            results.append(result := (yield from once(player)))
            text, outcome = f"{player.name}: {result.word}", result.outcome
            play.say("outcome", text, player, outcome=outcome, headline=result.word)
        return _in_all(results)

    def result(self, rolled: Rolled) -> Result:
        total, working = rolled.total, rolled.working
        facts = {
            "total": total,
            "dice": str(self.notation),
            "faces": [die.face for die in rolled.dice],
            "kinds": [die.kind for die in rolled.dice],
            "kept": [die.kept for die in rolled.dice],
            "plus": self.notation.plus,
        }
        if self.against is not None:
            target, won = self.against, total >= self.against
        elif self.under is not None:
            target, won = self.under, total <= self.under
        else:
            return Result(TOTAL, str(total), working, facts)
        outcome = "success" if won else "failure"
        if self.counts_hits and self.against == 1:
            return Result(outcome, self._amount(total), working, facts)
        return Result(outcome, detail=f"{self._amount(total)} vs {target}: {working}", facts=facts)

    def _amount(self, total: int) -> str:
        return counted(total, "hit") if self.counts_hits else str(total)


def _with_edge(notation: Notation, adv: bool, dis: bool) -> Notation:
    """The first d20 is thrown twice. Advantage and disadvantage cancel, and neither stacks."""
    for place, term in enumerate(notation.terms):
        if isinstance(term, Term) and (term.kind, term.counting, term.sign) == ("d20", 1, 1):
            had = term.selection.keeps_highest if term.selection and term.count > 1 else None
            way = (adv or had is True) - (dis or had is False)
            selection = Selection(drops=False, highest=way > 0, number=1) if way else None
            edged = replace(term, count=max(term.count, 2) if way else 1, selection=selection)
            terms = (*notation.terms[:place], edged, *notation.terms[place + 1 :])
            return replace(notation, terms=terms)
    raise Refused(f"Advantage and disadvantage are for a d20 roll, not {notation}. Leave it out.")


def _in_all(results: Sequence[Result]) -> Result:
    totals = [result.facts["total"] for result in results]
    facts = {"totals": totals, "outcomes": [result.outcome for result in results]}
    told = [
        each.word if str(total) in each.word.split() else f"{total} {each.word.lower()}"
        for each, total in zip(results, totals, strict=True)
    ]
    if any(result.outcome == TOTAL for result in results):
        return Result(TOTAL, " ".join(map(str, totals)), ", ".join(told), facts)
    won = sum(result.outcome != "failure" for result in results)
    outcome = "success" if won == len(results) else "partial" if won else "failure"
    return Result(outcome, f"{won} of {len(results)}", ", ".join(told), facts)


def _odds(table: Table[Any], who: Sheet | str | None, secret: bool, **numbers: Any) -> Odds:
    if who == EVERYONE:
        raise Refused("Odds are for one throw. Leave out everyone.")
    return Throw.of(**numbers).odds()


@move(
    "throw",
    "Throw any dice",
    Dice("dice", "Dice", default="d20", required=True, bare=True, whole=True),
    Who(required=False, everyone=True),
    THROW_PLUS,
    *THROW_TARGETS,
    *THROW_EDGES,
    THROW_SECRET,
    group="Table",
    odds=_odds,
    own=True,
)
def throw(play: Play[Any], who: Sheet | str | None, secret: bool, **numbers: Any) -> Steps[Result]:
    """Throw any dice, written like 2d20kh1+5, 4dF or 3d6!; no sheet changes."""
    thrown = Throw.of(**numbers)

    def once(each: Sheet | None) -> Steps[Result]:
        rolling = roll_dice(play, each, thrown.rolled, str(thrown.notation), thrown.goal)
        return thrown.result((yield from rolling))

    return thrown.each(play, who, "", once, secret=secret)
