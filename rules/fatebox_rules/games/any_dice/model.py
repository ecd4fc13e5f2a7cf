"""The table of Any dice: three saved rolls of its own, the last throw, and a turn order."""

from dataclasses import dataclass, field, replace
from typing import Self

from fatebox_rules import COUNTER, TABLE, Audience, Ids, OrderedTable, Sheet, Thing, Viewer
from fatebox_rules.games.any_dice.systems.system import Roll

HP, AC = "HP", "AC"  # the counters that attacks know


def usual_buttons() -> list[Thing]:
    usual = {"d20": "d20", "Adv": "2d20kh1", "Disadv": "2d20kl1"}
    return [Thing(name, "roll", {"dice": dice}) for name, dice in usual.items()]


@dataclass
class LastThrow:
    """What `reroll` and `take` go on from. Characters are held by id."""

    roll: Roll
    chains: list[list[int]]
    who: str = ""
    name: str = ""
    target: str = ""
    amount: int = 0  # its damage or its cost, else its total
    meant_for: str = ""  # the counter that it is offered for
    taken: list[str] = field(default_factory=list)  # by whom, so far
    secret: bool = False
    seats: list[str] = field(default_factory=list)

    @property
    def audience(self) -> Audience:
        return Audience(self.secret, tuple(self.seats))


@dataclass(eq=False)
class DiceTable(OrderedTable[Sheet]):
    buttons: list[Thing] = field(default_factory=usual_buttons)  # left, middle and right
    last: LastThrow | None = None
    initiative: dict[str, int] = field(default_factory=dict)  # what each in the order rolled, by id

    def opponents(self, sheet: Sheet) -> list[Sheet]:
        return [other for other in super().opponents(sheet) if not is_down(other)]

    def acts(self, who: Sheet) -> bool:
        """A fallen player keeps their turn, and a fallen foe does not."""
        return super().acts(who) and not (who.npc and is_down(who))

    def identify(self, ids: Ids) -> None:
        super().identify(ids)
        self.initiative = {id: total for id, total in self.initiative.items() if id in self.order}

    def as_known(self, viewer: Viewer = TABLE) -> Self:
        known = super().as_known(viewer)
        for seen, sheet in zip(known.seats, self.seats, strict=True):
            if is_down(sheet) and not is_down(seen):  # that a foe has fallen is no secret
                seen.things.append(Thing(HP, COUNTER.id, {"now": 0}))
        if known.last and known.last.roll.blind:
            known.last.roll = replace(known.last.roll, against=None)
        if known.last and not viewer.is_in(known.last.audience):
            known.last = None
        return known


def is_down(sheet: Sheet) -> bool:
    hp = sheet.thing_called(HP, COUNTER.id)
    return bool(hp and not hp.hidden and hp["now"] == 0)
