"""Fate's sheet and table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from fatebox_rules import TABLE, Args, Ids, Play, Sheet, Table, Viewer, absent, slug

V = TypeVar("V")

ACTIVE, TAKEN_OUT, CONCEDED = "active", "taken-out", "conceded"
MILD, MODERATE, SEVERE = "mild", "moderate", "severe"
CONSEQUENCES = {MILD: 2, MODERATE: 4, SEVERE: 6}  # the shifts that each absorbs
SITUATION = "situation"
CONCEPT, TROUBLE, LASTING = PERSONAL = "concept", "trouble", "lasting"  # who a character is
NEW = "new"  # stands in for the key of an aspect yet to be made
FREE_STUNTS = 3
MOST_BOXES = 6
MOST_ZONES = 20
MOST_IN_A_MOB = 20
MOST = 99  # of anything else that is counted


@dataclass(eq=False)
class Character(Sheet):
    skills: dict[str, int] = field(default_factory=dict)
    unavailable: list[str] = field(default_factory=list)
    rating: int = 0  # of every skill not listed
    mook: bool = False
    mob: int = 0  # how many act as this one character
    fallen: int = 0  # of those; the stress is that of the next to fall
    stand_ins: dict[str, str] = field(default_factory=dict)  # own skills, by the usual ones
    unnamed_stunts: int | None = None  # None: those of the free three that have no name yet
    refresh: int = 3
    unpaid: int = 0  # stunts taken when refresh could drop no further
    points: int = 3
    owed: int = 0  # fate points due at the scene's end
    boosts: int = 0
    boxes: int = 3
    stress: list[int] = field(default_factory=list)  # the boxes that are checked
    consequences: list[str] = field(default_factory=list)
    healing: bool = False  # the moderate consequence dates from an earlier session
    suffered: int = 0  # consequences taken in this conflict
    status: str = ACTIVE
    zone: int = 1
    changes: int = 0  # these three are milestones' benefits not yet taken
    raises: int = 0
    concepts: int = 0
    advanced: bool = False  # has raised a skill, so the pyramid no longer applies

    @property
    def stunts(self) -> int:
        """How many, with names and without. Setting it changes only those without."""
        named = len(self.having("stunt"))
        if self.unnamed_stunts is None:
            return max(named, FREE_STUNTS)
        return named + self.unnamed_stunts

    @stunts.setter
    def stunts(self, count: int) -> None:
        self.unnamed_stunts = max(0, count - len(self.having("stunt")))

    def as_known(self) -> Self:
        return replace(super().as_known(), status=self.status, zone=self.zone)

    def skill(self, name: str) -> int:
        return self.skills.get(name, self.rating)

    @property
    def nameless(self) -> bool:
        """They take no consequences, and leave when they are out."""
        return self.mook or self.mob > 0

    @property
    def members(self) -> int:
        """Those still standing."""
        return max(1, self.mob - self.fallen)

    @property
    def acts(self) -> bool:
        return self.status == ACTIVE and not self.away


@dataclass(eq=False)
class Aspect:
    name: str
    kind: str = SITUATION  # or a personal one, or a consequence's severity
    on: str | None = None  # a character's id
    hidden: bool = False
    free: dict[str, int] = field(default_factory=dict)  # free invocations, by character's id
    host_free: int = 0
    revealed: bool = False  # play has shown the table this aspect of an NPC's
    zone: int = 0  # in a conflict, the one that it is on
    id: str = field(default="", kw_only=True)

    @property
    def key(self) -> str:
        """Its name as it is typed."""
        key = slug(self.name).replace("'", "")
        return f"aspect-{key}" if key in ("", NEW) else key

    def held(self, who: Character | None) -> int:
        """Here and in `give`, None is the host."""
        return self.free.get(who.id, 0) if who else self.host_free

    def give(self, who: Character | None, count: int) -> None:
        held = min(self.held(who) + count, MOST)
        if who is None:
            self.host_free = held
        elif held:
            self.free[who.id] = held
        else:
            self.free.pop(who.id, None)


@dataclass
class Conflict:
    kind: str
    sides: dict[str, int]  # in turn order
    zones: list[str] = field(default_factory=list)  # their names, where they have any
    exchange: int = 1
    acted: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)


@dataclass
class Contest:
    skills: dict[str, str]
    victories: dict[str, int]


@dataclass
class Task:
    name: str
    outcome: str | None = None


@dataclass(eq=False)
class FateTable(Table[Character]):
    aspects: list[Aspect] = field(default_factory=list)
    conflict: Conflict | None = None
    contest: Contest | None = None
    challenge: list[Task] = field(default_factory=list)
    prepared: list[str] = field(default_factory=list)  # names for aspects yet to be made
    recent: list[str] = field(default_factory=list)  # names of the scenes' aspects, newest first
    host_spent: int = 0  # of the host's fate points for this scene; below 0, there are extra

    @property
    def mental(self) -> bool:
        return self.conflict is not None and self.conflict.kind == "mental"

    @property
    def host_points(self) -> int:
        """One for each player, in each scene."""
        return max(0, len(self.players) - self.host_spent) if self.options["host_pool"] else 0

    @property
    def standing(self) -> list[Aspect]:
        """A consequence that is no longer on its sheet is no aspect."""
        hurts = {(who.id, kind) for who in self.seats for kind in who.consequences}
        return [a for a in self.aspects if a.kind not in CONSEQUENCES or (a.on, a.kind) in hurts]

    @property
    def known(self) -> list[Aspect]:
        """Those that can be invoked."""
        return [aspect for aspect in self.standing if not aspect.hidden]

    @property
    def public(self) -> list[Aspect]:
        return [aspect for aspect in self.standing if not self.is_secret(aspect)]

    def as_known(self, viewer: Viewer = TABLE) -> Self:
        known = super().as_known(viewer)
        known.aspects = known.public
        return known

    def is_secret(self, aspect: Aspect) -> bool:
        """Who an NPC is stays with the host until play brings it out."""
        if aspect.hidden:
            return True
        if aspect.revealed or aspect.kind not in PERSONAL:
            return False
        if any(aspect.held(who) for who in self.seats if not who.npc):
            return False
        return any(who.npc and who.id == aspect.on for who in self.seats)

    def opponents(self, sheet: Character) -> list[Character]:
        """In a conflict, the other sides, and the nearest first."""
        sides = self.conflict.sides if self.conflict else {}
        if sheet.id not in sides:
            return [other for other in super().opponents(sheet) if other.acts]
        others = (self.sheet(id) for id, side in sides.items() if side != sides[sheet.id])
        able = (other for other in others if other.acts)
        return sorted(able, key=lambda other: abs(other.zone - sheet.zone))

    def aspects_on(self, who: Character, kind: str) -> list[Aspect]:
        return [a for a in self.standing if (a.on, a.kind) == (who.id, kind)]

    def aspect(self, key: str) -> Aspect:
        return next(aspect for aspect in self.aspects if aspect.key == key)

    def by_name(self, by_id: Mapping[str, V]) -> dict[str, V]:
        return {self.name_of(id): value for id, value in by_id.items()}

    def identify(self, ids: Ids) -> None:
        super().identify(ids)
        for aspect in self.aspects:
            if not aspect.id:
                aspect.id = ids.new(aspect.name, {other.id for other in self.aspects}, aspect.kind)

    def unseat(self, sheet: Character) -> None:
        super().unseat(sheet)
        self.aspects = [aspect for aspect in self.aspects if aspect.on != sheet.id]
        for aspect in self.aspects:
            aspect.free.pop(sheet.id, None)
        if fight := self.conflict:
            fight.sides.pop(sheet.id, None)
            fight.acted = [id for id in fight.acted if id != sheet.id]
            fight.moved = [id for id in fight.moved if id != sheet.id]
        if self.contest:
            self.contest.skills.pop(sheet.id, None)
            self.contest.victories.pop(sheet.id, None)


Fate = Play[FateTable]


def aspect_ids(table: FateTable, args: Args) -> dict[str, str]:
    """For a `Choice` among aspects."""
    return {aspect.key: aspect.id for aspect in table.standing}


def cannot_act(table: FateTable, who: Character) -> str | None:
    if who.status != ACTIVE:
        return f"{who.name} is out of this scene. End the scene, or pick someone else."
    return absent(table, who)
