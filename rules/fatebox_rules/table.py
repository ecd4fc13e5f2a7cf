"""What every game's state has. A game subclasses both and gives every new field a default."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic, NamedTuple, Self, TypeVar

from fatebox_rules.errors import Refused
from fatebox_rules.ids import Ids, is_id
from fatebox_rules.viewers import HOST_ONLY, PUBLIC, TABLE, Audience, Viewer
from fatebox_rules.words import find, fold, pick

MOST_THINGS = 100  # on one sheet


@dataclass
class Thing:
    """Something that a character has by name: a stunt, a weapon, an injury."""

    name: str
    kind: str
    values: dict[str, Any] = field(default_factory=dict)  # by its kind's parameters
    id: str = field(default="", kw_only=True, compare=False)  # given once it is on a sheet

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name)

    @property
    def hidden(self) -> bool:
        """For the host alone."""
        return bool(self["hidden"]) or self["readers"] == "host"

    def audience(self, owner: "Sheet") -> Audience:
        if self.hidden:
            return HOST_ONLY
        return owner.in_private if self["readers"] == "player" else owner.audience

    @property
    def words(self) -> dict[str, Any]:
        """The arguments of the `learn` that makes it."""
        return {"name": self.name, "kind": self.kind, **self.values}


@dataclass(eq=False)
class Sheet:
    name: str
    away: bool = False
    npc: bool = False
    things: list[Thing] = field(default_factory=list, kw_only=True)
    id: str = field(default="", kw_only=True)  # given when they are seated, for good

    @property
    def audience(self) -> Audience:
        """Who may read this sheet."""
        return HOST_ONLY if self.npc else PUBLIC

    @property
    def in_private(self) -> Audience:
        """This character's player, and the host."""
        return HOST_ONLY if self.npc else Audience(True, (self.id,))

    def as_known(self) -> Self:
        """For a sheet that the table may not read: a blank. A game adds whether they stand."""
        return type(self)(self.name, self.away, self.npc, id=self.id)

    def having(self, *kinds: str) -> list[Thing]:
        return [thing for thing in self.things if thing.kind in kinds]

    def thing_called(self, word: str, *kinds: str) -> Thing | None:
        """By its name as someone might type it. With no kinds given, of any kind."""
        held = {thing.name: thing for thing in (self.having(*kinds) if kinds else self.things)}
        return held.get(find(word, held) or "")

    def add_thing(self, thing: Thing) -> None:
        if len(self.things) >= MOST_THINGS:
            raise Refused(f"{self.name}'s sheet holds {MOST_THINGS} things. Take one off first.")
        self.things.append(thing)

    def shows(self, thing: Thing) -> bool:
        """Whether all who may read the sheet see it. The box picks no other thing by itself."""
        return thing.audience(self) == self.audience

    def update(self, words: Mapping[str, Any]) -> None:
        """Set fields, and the properties that are shorthand for things."""
        for name, value in words.items():
            setattr(self, name, value)

    def identify(self, ids: Ids) -> None:
        """Give an id to each thing that has none yet."""
        for thing in self.things:
            if not thing.id:
                thing.id = ids.new(thing.name, {other.id for other in self.things}, thing.kind)

    def drop_ids(self) -> None:
        """For a sheet that leaves its campaign, or comes from another."""
        self.id = ""
        for thing in self.things:
            thing.id = ""

    def thing(self, name: str) -> Thing:
        return next(thing for thing in self.things if thing.name == name)


@dataclass(frozen=True)
class Whisper:
    """A line between a seat and the host."""

    number: int  # among that seat's own
    text: str
    to_host: bool


S = TypeVar("S", bound=Sheet)


@dataclass(eq=False)
class Table(Generic[S]):
    """Whatever it holds about a character, it holds by their id."""

    seats: list[S] = field(default_factory=list)  # clockwise
    session: int = 1
    in_session: bool = True
    options: dict[str, Any] = field(default_factory=dict)
    aims: dict[str, str] = field(default_factory=dict, kw_only=True)  # each one's last target
    board_clocks: list[Thing] = field(default_factory=list, kw_only=True)
    whispers: dict[str, list[Whisper]] = field(default_factory=dict, kw_only=True)  # the last few
    auto: dict[str, str] = field(default_factory=dict, kw_only=True)  # what the box throws for whom
    backstage: list[S] = field(default_factory=list, kw_only=True)  # NPCs out of sight, unseated
    scene: str = field(default="", kw_only=True)  # the title of the one that is on
    scenario: str = field(default="", kw_only=True)  # the campaign's own copy; see `scenario_at`
    # The scenario's scenes that were begun, and who has been shown each of their cues.
    shown: dict[str, list[str]] = field(default_factory=dict, kw_only=True)

    @property
    def everyone(self) -> list[S]:
        """With those backstage, of whom only the host may be told."""
        return self.seats + self.backstage

    def sheet(self, who: str) -> S:
        """By id, or by name as someone might type it. Nobody backstage is ever suggested."""
        for hidden in self.backstage:
            if who == hidden.id or fold(who) == fold(hidden.name):
                return hidden
        if not self.seats:
            raise Refused("Nobody is seated yet. Seat someone first.")
        if found := self.seated(who):
            return found
        if is_id(who):
            raise Refused("That character is no longer at this table. Pick another.")
        sheets = {sheet.name: sheet for sheet in self.seats}
        return sheets[pick(who, list(sheets), "at this table")]

    def seated(self, id: str | None) -> S | None:
        return next((sheet for sheet in self.seats if id and sheet.id == id), None)

    def name_of(self, id: str) -> str:
        """Here and in `id_of`, a word that is nobody's stays as it is."""
        return sheet.name if (sheet := self.seated(id)) else id

    def id_of(self, name: str) -> str:
        return next((sheet.id for sheet in self.seats if sheet.name == name), name)

    def identify(self, ids: Ids) -> None:
        """Give an id to each character and thing that has none yet."""
        for sheet in self.everyone:
            sheet.id = sheet.id or ids.new(sheet.name, {other.id for other in self.everyone})
            sheet.identify(ids)

    def unseat(self, sheet: S) -> None:
        """A game whose table holds ids lets go of this one here."""
        (self.backstage if sheet in self.backstage else self.seats).remove(sheet)
        self.whispers.pop(sheet.id, None)
        self.auto.pop(sheet.id, None)
        self.aims = {who: foe for who, foe in self.aims.items() if sheet.id not in (who, foe)}

    @property
    def players(self) -> list[S]:
        """Those who are here and are not the host's."""
        return [sheet for sheet in self.seats if not sheet.away and not sheet.npc]

    def meant(self, who: S | str, also: Sequence[S] = ()) -> list[S]:
        """Those whom a move is about, in the order given; for everyone, the players."""
        return self.players if isinstance(who, str) else list(dict.fromkeys([who, *also]))

    def on_stage(self) -> Self:
        """To look at, with nobody backstage."""
        shown = copy.copy(self)
        shown.backstage = []
        return shown

    def as_known(self, viewer: Viewer = TABLE) -> Self:
        """A copy with blank sheets for NPCs, and no hidden things. A game takes out its own."""
        known = copy.deepcopy(self.on_stage())
        known.whispers, known.scenario, known.shown = {}, "", {}
        known.board_clocks = [clock for clock in known.board_clocks if not clock.hidden]
        for place, sheet in enumerate(known.seats):
            sheet.things = [each for each in sheet.things if viewer.is_in(each.audience(sheet))]
            if not viewer.is_in(sheet.audience):
                known.seats[place] = sheet.as_known()
        return known

    def free_names(self, stem: str, first: int = 1) -> Iterator[str]:
        """The stem with each number after it, where nobody here has that name."""
        taken = {fold(sheet.name) for sheet in self.everyone}
        return (name for number in count(first) if fold(name := f"{stem}{number}") not in taken)

    def leftward(self, sheet: S) -> list[S]:
        """The other players, from the one on this sheet's left round to the one on its right."""
        place = self.seats.index(sheet)
        players = self.players
        return [s for s in self.seats[place + 1 :] + self.seats[:place] if s in players]

    def opponents(self, sheet: S) -> list[S]:
        """Those of the other side who are here. A game leaves out its fallen, and may sort."""
        return [other for other in self.seats if other.npc != sheet.npc and not other.away]

    def foes(self, sheet: S) -> list[S]:
        """Whom an attack may be taken to mean: first the one last aimed at, while they stand."""
        last = self.aims.get(sheet.id)
        return sorted(self.opponents(sheet), key=lambda other: other.id != last)


T = TypeVar("T", bound=Table[Any])


def absent(table: Table[Any], sheet: Sheet) -> str | None:
    """For `Who(unless=...)`."""
    return f"{sheet.name} is away. Bring them back first." if sheet.away else None


def between_sessions(table: Table[Any]) -> str | None:
    """For `move(unless=...)`."""
    return None if table.in_session else "The session is over. Start the next one first."


def has_no_player(table: Table[Any], who: Sheet) -> str | None:
    """For `Who(unless=...)`."""
    return f"{who.name} is an NPC, and has no player. Pick someone else." if who.npc else None


class Phase(NamedTuple):
    """A stretch of play, such as a fight. Its methods are for `move(unless=...)`."""

    name: str
    goes_on: Callable[[Any], object]  # of the table

    def is_on(self, table: Table[Any]) -> str | None:
        is_on = f"A {self.name} is on already. End it first."
        return is_on if self.goes_on(table) else between_sessions(table)

    def is_off(self, table: Table[Any]) -> str | None:
        is_off = f"No {self.name} is on. Start one first."
        return between_sessions(table) if self.goes_on(table) else is_off
