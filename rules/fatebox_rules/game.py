"""What a game declares. Nothing outside the rules knows any game by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic

from fatebox_rules import codec
from fatebox_rules.auto import OFF, WHAT, setting
from fatebox_rules.bringing import Saved, Stage
from fatebox_rules.common import COMMON_OPTIONS, common_moves
from fatebox_rules.cues import scene_board
from fatebox_rules.errors import Refused, TableMismatch
from fatebox_rules.ids import Ids, as_id
from fatebox_rules.lookup import Topic
from fatebox_rules.moves import Move
from fatebox_rules.notation.topics import TOPICS
from fatebox_rules.paper import CONDITION, COUNTER, clocks_section, paper_kinds
from fatebox_rules.params import Choice, Param
from fatebox_rules.preparing import SEAT, MakingStep, Preparing, usual_steps
from fatebox_rules.records import Call, CutIn, Event, Gravity
from fatebox_rules.scene_moves import Telling, load_scenario
from fatebox_rules.sections import Line, Section, things_section
from fatebox_rules.table import S, T, Thing
from fatebox_rules.things import Kind, things_of
from fatebox_rules.words import pick

_VERSION = "table_version"  # stored beside the fields; a table without it is version 1
_GRAVITIES = {
    "order": Gravity.BOOKKEEPING,
    "session": Gravity.BOOKKEEPING,
    "warning": Gravity.NEWS,
    "note": Gravity.NEWS,
    "clock": Gravity.NEWS,
    "whisper": Gravity.NEWS,
    "legendary": Gravity.GLORY,
    "death": Gravity.FATAL,
}


@dataclass(frozen=True)
class Shortcut:
    """A check button. The move's `who` is whoever the knob has picked.

    With nothing to `ask`, one press starts the move, and until its first answer further presses
    add their `args` to it. Otherwise those parameters are shown, starting from
    `Game.button_args`, and a second press starts it.
    """

    label: str  # at most 8 characters
    move: str
    args: Mapping[str, Any] = field(default_factory=dict)
    ask: Sequence[str] = ()
    hold: "Shortcut | None" = None
    aim: str = ""  # with nothing to ask: the target, which can be changed until the first answer


@dataclass(frozen=True)
class Bowl:
    """A bowl of tokens. A game lists at most two, in the order of the box's scales."""

    id: str  # the `bowl` of its `tokens` events
    label: str
    holds: Callable[[Any], int] | None = None  # the ledger's count, where the game keeps one
    correct: Callable[[int], Call] | None = None  # the move that makes the ledger say a count


@dataclass(frozen=True)
class Gauge:
    """A number worth a glance from across the table."""

    label: str
    value: int | str
    most: int | None = None  # drawn as pips where it is small


@dataclass(frozen=True)
class SymbolDie:
    """A die with pictures in place of some numbers, which the camera can be taught."""

    name: str  # in menus, before the kind of die: "Skull" for "Skull d6"
    sides: int
    faces: Mapping[int, str]  # as the game gives them to `play.dice`


class Game(Generic[T, S]):
    """Subclass this in a folder of `fatebox_rules.games`, and name an instance `GAME`."""

    id: str
    title: str
    rank: int = 100  # its place in lists
    table_type: type[T]
    sheet_type: type[S]
    table_version: int = 1  # raise it when a field is renamed, retyped or dropped; see `upgrade`
    own_moves: Sequence[Move]  # `seat` among them; one may replace a common move
    seating: Sequence[str] = ("seat",)  # those of them that can seat an NPC, and so take `hidden`
    correctable: Sequence[Param] = ()  # the sheet's attributes that `set` can change
    kinds: Sequence[Kind] = ()  # of the things that `learn` puts on a sheet
    gravities: Mapping[str, Gravity] = {}  # by kind of event; see `gravity`
    own_options: Sequence[Param] = ()
    opening: Choice | None = None  # the option that the panel asks for as a campaign starts
    buttons: tuple[Shortcut, Shortcut, Shortcut]
    unasked: str | None = None  # the move, with `dice`, that dice thrown unasked begin
    odds_tell_of_foes = True  # so those of a move that names an NPC are for the host
    fight_group: str = "Fight"  # the group of moves that leads the menus while someone is up
    bowls: Sequence[Bowl] = ()
    symbol_dice: Sequence[SymbolDie] = ()
    topics: Sequence[Topic] = ()  # what can be looked up
    preparing: Preparing[Any, Any] = Preparing()
    advancing: Sequence[str] = ()  # the moves that spend what a character has earned
    unlisted_moves: Sequence[Move] = ()  # made by the box, and in no menu
    sample_seats: Sequence[Call] = ()  # the demo's table, if not the ready party and a foe

    def buttons_at(self, table: T) -> tuple[Shortcut, Shortcut, Shortcut]:
        """For a game whose table chooses its own buttons."""
        return self.buttons

    def button_args(
        self, table: T, shortcut: Shortcut, who: str | None, last: Mapping[str, Any]
    ) -> dict[str, Any]:
        """Where a button starts. `last` is this character's own last such move, or empty."""
        move, args = self.move(shortcut.move), dict(shortcut.args)
        subject = {"who": who} if any(param.name == "who" for param in move.params) else {}
        sheet = next((sheet for sheet in table.seats if sheet.name == who), None)
        if any(last.get(name, value) != value for name, value in args.items()):
            last = {}  # that was another button's
        for param in move.params if sheet else ():
            if param.name not in shortcut.ask:
                continue
            value = last.get(param.name) if param.remembered else None
            # Who gave the numbers themselves last time is not steered to a thing that has them.
            if value is None and not (last.keys() & set(param.resets) and param.remembered):
                value = param.suggestion(table, {**args, "who": sheet})
            if value is not None:
                args.setdefault(param.name, value)
        return args | subject

    def gravity(self, event: Event) -> Gravity:
        """By its kind. One that carries a `word` is grave, whatever its kind usually is."""
        usual = Gravity.CHANGE if event.is_change else Gravity.RETOLD
        gravity = self.gravities.get(event.kind, _GRAVITIES.get(event.kind, usual))
        return Gravity.GRAVE if event.word and gravity < Gravity.GLORY else gravity

    def things(self, table: T, sheet: S) -> list[Thing]:
        return things_of(self.all_kinds, table, sheet)

    def sections(self, table: T, sheet: S) -> Sequence[Section]:
        """What a sheet shows besides its gauges and its named things."""
        return ()

    def whole_sheet(self, table: T, sheet: S) -> list[Section]:
        """All of it, with its secrets. Each line has its audience."""
        lines = [
            Line(gauge.label, f"{gauge.value}/{gauge.most}" if gauge.most else str(gauge.value))
            for gauge in self.gauges(table, sheet)
        ]
        if condition := self.condition(table, sheet):
            lines.insert(0, Line("Condition", condition))
        if (what := setting(table, sheet)) != OFF:
            lines.append(Line("The box throws", WHAT[what], Call("auto", {"who": sheet.name})))
        add = Call("learn", {"who": sheet.name})
        kinds = (kind for kind in self.all_kinds if kind in self.kinds or kind.held(table, sheet))
        things = (things_section(kind, table, sheet) for kind in kinds)
        return [Section("Now", lines, add), *self.sections(table, sheet), *things]

    def board(self, table: T) -> Sequence[Section]:
        """What is in play in the scene. Players see each line that is not `secret`."""
        return ()

    def whole_board(self, table: T) -> list[Section]:
        """With the clocks, and what has been revealed of the scenario's scene."""
        scene = scene_board(table, with_aspects="aspect" not in self.moves)
        return [*clocks_section(table), *self.board(table), *scene]

    def gauges(self, table: T, sheet: S) -> Sequence[Gauge]:
        """The first two go on the OLED's main screen."""
        return ()

    def condition(self, table: T, sheet: S) -> str:
        """A word or two where something is the matter: "dead", "taken out"."""
        return ""

    def is_dead(self, table: T, sheet: S) -> bool:
        """For a session's recap."""
        return "dead" in self.condition(table, sheet).lower()

    def follow_ups(self, table: T, last: Call) -> Sequence[CutIn]:
        """What the last move calls for, each made with one tap."""
        return ()

    def all_gauges(self, table: T, sheet: S) -> list[Gauge]:
        """The game's own, and then the sheet's counters."""
        held = self._on_show(COUNTER, table, sheet)
        counters = (Gauge(each.name, each["now"], each["most"] or None) for each in held)
        return [*self.gauges(table, sheet), *counters]

    def all_conditions(self, table: T, sheet: S) -> str:
        marked = (thing.name for thing in self._on_show(CONDITION, table, sheet))
        return ", ".join(filter(None, [self.condition(table, sheet), *marked]))

    def _on_show(self, kind: Kind, table: T, sheet: S) -> list[Thing]:
        held = kind.held(table, sheet) if kind in self.all_kinds else []
        return [thing for thing in held if not thing.hidden]

    def show_sheet(self, table: T, sheet: S) -> dict[str, Any]:
        """A sheet in JSON; add derived values here. The table sees this, so no secrets."""
        words = {param.name: getattr(sheet, param.name) for param in self.correctable}
        fields: dict[str, Any] = codec.encode(sheet) | codec.encode(words)
        del fields["id"]
        del fields["things"]  # each viewer is given those that they may see
        return fields

    def show_table(self, table: T) -> dict[str, Any]:
        """Further top-level JSON keys. Players see these, so no secrets."""
        return {}

    def summary(self, table: T) -> Sequence[str]:
        """Short lines about the table as a whole. Players see these, so no secrets."""
        return ()

    def chances(self, table: T) -> Mapping[str, Fraction]:
        """Odds that belong to the table and not to a move."""
        return {}

    def warnings(self, table: T) -> Sequence[str]:
        """Each is announced when it first holds."""
        return ()

    def up(self, table: T) -> str | None:
        """The name of whoever's turn it is, in a fight."""
        return None

    def up_id(self, table: T) -> str | None:
        """For whatever must know, after a rename, that the same character is still up."""
        return table.id_of(name) if (name := self.up(table)) else None

    def turn_seconds(self, table: T) -> int | None:
        """How long whoever is up has to act, where the game times turns."""
        return None

    def admit(self, card: str) -> Call | None:
        """The correction that puts a card back in the deck, for when the ledger is wrong."""
        return None

    def upgrade(self, stored: dict[str, Any], version: int) -> None:
        """Change a stored table, as plain JSON, from this version to the next."""

    def upgrade_call(self, call: Call) -> Call:
        """A stored move in today's words, where a parameter has been renamed."""
        return call

    @cached_property
    def all_kinds(self) -> Sequence[Kind]:
        return (*self.kinds, *paper_kinds(self.kinds))

    @cached_property
    def options(self) -> Sequence[Param]:
        return (*self.own_options, *COMMON_OPTIONS)

    @cached_property
    def moves(self) -> Mapping[str, Move]:
        stage = self._stage
        own = {
            m.name: stage.with_hidden(m) if m.name in self.seating else m for m in self.own_moves
        }
        common = common_moves(self.correctable, self.options, self.all_kinds)
        common += [stage.hide, *Telling(stage, own).moves]
        every = own | {move.name: move for move in common if move.name not in own}
        return {name: move.with_why() for name, move in every.items()}

    @cached_property
    def _stage(self) -> Stage:
        return Stage(self.kinds, self.preparing, self.sheet_of)

    @cached_property
    def _unlisted(self) -> Mapping[str, Move]:
        unlisted = (self._stage.bring, load_scenario, *map(Move.with_why, self.unlisted_moves))
        return {move.name: move for move in unlisted}

    def move(self, name: str) -> Move:
        found = self.moves.get(name) or self._unlisted.get(name)
        return found or self.moves[pick(name, list(self.moves), "a move here")]

    @property
    def making_steps(self) -> Sequence[MakingStep]:
        return self.preparing.making or usual_steps(self.move(SEAT), self.kinds)

    @property
    def all_topics(self) -> Sequence[Topic]:
        return (*self.topics, *TOPICS)

    def new_table(self) -> T:
        return self.load({_VERSION: self.table_version})

    def load(self, stored: Mapping[str, Any]) -> T:
        """Raises TableMismatch rather than drop or misread anything that was stored."""
        current = self.upgraded(stored)
        if misfit := next(codec.misfits(self.table_type, current, self.sheet_type, "table"), None):
            raise self._mismatch(misfit, "Install the game as it was, or give it an upgrade step.")
        table: T = codec.decode(self.table_type, current, self.sheet_type)
        table.options = {option.name: option.default for option in self.options} | table.options
        table.aims = {as_id(who): as_id(foe) for who, foe in table.aims.items()}
        table.identify(Ids())
        return table

    def sheet_of(self, saved: Saved) -> S:
        """A new sheet each time, brought up to the game's version."""
        if saved.game != self.id:
            raise Refused(f"{saved.name} is a character for {saved.game}, not for {self.title}.")
        sheet: S = self.load({"seats": [saved.sheet], _VERSION: saved.version}).seats[0]
        sheet.drop_ids()
        return sheet

    def dump(self, table: T) -> dict[str, Any]:
        stored: dict[str, Any] = codec.encode(table)
        return stored | {_VERSION: self.table_version}

    def upgraded(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        table: dict[str, Any] = codec.encode(stored)  # a copy, for `upgrade` to change
        stored_version = table.pop(_VERSION, 1)
        if stored_version > self.table_version:
            raise self._mismatch("a newer version of the game saved it", "Upgrade the game.")
        for version in range(stored_version, self.table_version):
            try:
                self.upgrade(table, version)
            except Exception as error:
                why = f"its upgrade from version {version} failed with {error!r}"
                raise self._mismatch(why, "Mend that step.") from error
        return table

    def _mismatch(self, why: str, remedy: str) -> TableMismatch:
        return TableMismatch(
            f"{self.title} cannot open this campaign: {why}. Nothing is lost. {remedy}"
        )
