"""Scrolls of Fate's sheet and table."""

from dataclasses import asdict, dataclass, field, fields, replace
from itertools import count
from typing import Any, Self

from fatebox_rules import Ids, Play, Sheet, Table, Thing, absent

SPIRIT_DICE = 4
MOST_HP = 999

STAGGERED, BLINDED, POISONED, PAINED = "staggered", "blinded", "poisoned", "pained"
PARALYZED, IMMOBILIZED = "paralyzed", "immobilized"
DOWNED, TAKEN_OUT, DEAD = "downed", "taken-out", "dead"
COVERED, HIDDEN, PRIMED, FLYING = "covered", "hidden", "primed", "flying"
OUT = (DOWNED, TAKEN_OUT, DEAD)  # each is worse than the last, and replaces it
CONDITIONS = (
    STAGGERED, BLINDED, POISONED, PAINED, PARALYZED, IMMOBILIZED, *OUT,
    COVERED, HIDDEN, PRIMED, FLYING,
)  # fmt: skip

BOONS = (COVERED, HIDDEN, PRIMED, FLYING)
CURABLE = CONDITIONS[: CONDITIONS.index(DEAD)]

# The timings of a round. A free action spends none.
ACTION, PREP, START, FREE = TIMINGS = "action", "prep", "start", "free"

FIRST_WEAPON = "First weapon"  # the name of one that came with the sheet, and had none
NO_ELEMENT = "none"
ELEMENTS = (
    NO_ELEMENT, "flame", "frost", "shock", "wind", "force", "radiant", "blight", "psychic",
)  # fmt: skip


@dataclass
class Weapon:
    """The numbers of a weapon or a spell. Left out, they are those of bare hands."""

    rank: int = 1
    cr: int = 0  # 0 stands for rank + 1
    range: int = 1
    element: str = NO_ELEMENT

    @property
    def critical_rank(self) -> int:
        return self.cr or self.rank + 1


def numbers(thing: Thing | None) -> Weapon:
    given = thing.values if thing else {}
    return Weapon(**{f.name: given[f.name] for f in fields(Weapon) if f.name in given})


def _in_hand(number: str) -> property:
    """Shorthand for one number of the weapon in hand. Setting it gives empty hands a weapon."""

    def get(who: "Character") -> Any:
        return getattr(numbers(who.wielded), number)

    def set(who: "Character", value: Any) -> None:
        if value != get(who):
            (who.wielded or who.wield(who.spare_name())).values[number] = value

    return property(get, set)


@dataclass(eq=False)
class Character(Sheet):
    hp: int = 20
    max_hp: int = 20
    initiative: int = 0
    actions: int = 1  # action timings a turn
    accuracy: int = 0
    evasion: int = 0
    pd: int = 0
    md: int = 0
    guard: int = 0
    ward: int = 0
    weapon: str = ""  # the id of the one in hand or, while it has none, its name
    spirit: list[int] = field(default_factory=list)  # the ready dice
    exhausted: int = 0
    conditions: list[str] = field(default_factory=list)
    poison: int = 0
    timings: dict[str, int] = field(default_factory=dict)  # left this round
    stepped: bool = False  # has made this round's simple move
    withdrawn: bool = False

    rank, cr, range, element = (_in_hand(number.name) for number in fields(Weapon))

    def as_known(self) -> Self:
        return replace(super().as_known(), conditions=[self.out] if self.out else [])

    def has(self, condition: str) -> bool:
        return condition in self.conditions

    @property
    def out(self) -> str | None:
        """Downed, taken out or dead."""
        return next(filter(self.has, reversed(OUT)), None)

    @property
    def wielded(self) -> Thing | None:
        by_id = {thing.id: thing for thing in self.having("weapon") if thing.id}
        return by_id.get(self.weapon) or self.thing_called(self.weapon, "weapon")

    @property
    def in_hand(self) -> str:
        return thing.name if (thing := self.wielded) else ""

    def identify(self, ids: Ids) -> None:
        super().identify(ids)
        self.weapon = thing.id if (thing := self.wielded) else ""

    def drop_ids(self) -> None:
        self.weapon = self.in_hand
        super().drop_ids()

    def wield(self, word: str) -> Thing:
        """Take a weapon in hand. One that is not on the sheet is added."""
        if not (thing := self.thing_called(word, "weapon")):
            thing = Thing(word[:1].upper() + word[1:], "weapon", asdict(Weapon()))
            self.things.append(thing)
        self.weapon = thing.id or thing.name
        return thing

    def spare_name(self) -> str:
        names = (f"Weapon {number}" if number else FIRST_WEAPON for number in count())
        return next(name for name in names if not self.thing_called(name, "weapon"))

    @property
    def initiative_now(self) -> int:
        return 0 if self.has(IMMOBILIZED) else self.initiative

    @property
    def pool(self) -> str:
        return " ".join(map(str, sorted(self.spirit))) or "none"


@dataclass(eq=False)
class ScrollsTable(Table[Character]):
    round: int = 0  # 0 out of a fight
    up: str | None = None
    waiting: list[str] = field(default_factory=list)  # still to take a turn this round
    starting: bool = False  # nobody has acted yet, so start timings can be spent
    two_sides: bool = False  # this fight has had both players and NPCs standing
    engagements: list[list[str]] = field(default_factory=list)  # pairs of ids

    def opponents(self, sheet: Character) -> list[Character]:
        """Those engaged with them come first."""
        standing = (other for other in super().opponents(sheet) if not other.out)
        return sorted(standing, key=lambda other: other not in self.engaged_with(sheet))

    def engaged_with(self, who: Character) -> list[Character]:
        pairs = (pair for pair in self.engagements if who.id in pair)
        return [self.sheet(id) for pair in pairs for id in pair if id != who.id]

    def disengage(self, who: Character) -> None:
        self.engagements = [pair for pair in self.engagements if who.id not in pair]

    def unseat(self, sheet: Character) -> None:
        super().unseat(sheet)
        self.disengage(sheet)
        self.waiting = [id for id in self.waiting if id != sheet.id]
        if self.up == sheet.id:
            self.up = None

    @property
    def up_name(self) -> str | None:
        return self.up and self.name_of(self.up)


Scrolls = Play[ScrollsTable]


def spoken(condition: str) -> str:
    return condition.replace("-", " ")


def cannot_act(table: ScrollsTable, who: Character) -> str | None:
    if who.out:
        return f"{who.name} is {spoken(who.out)} and cannot act. Pick someone else."
    return absent(table, who)


def beyond_reach(table: ScrollsTable, who: Character) -> str | None:
    return f"{who.name} is dead. Pick someone else." if who.has(DEAD) else absent(table, who)
