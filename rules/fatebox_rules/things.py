"""Things that a character has by name. A game declares their kinds, and rolls pick from them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar

from fatebox_rules.errors import Refused
from fatebox_rules.ids import named_by
from fatebox_rules.params import NONE, Args, Choice, Field, Flag, Param, Text
from fatebox_rules.play import Play
from fatebox_rules.records import Call
from fatebox_rules.table import Sheet, Table, Thing
from fatebox_rules.words import find, fold, pick

NOTE = Text("text", "Note", longest=300)
PARAGRAPHS = Text("text", "Text", longest=4000, paragraphs=True)
HIDDEN = Flag("hidden", "Host only")
# In place of HIDDEN, for a kind that is between a player and the host unless they share it.
READERS = Choice(
    "readers", "Who reads it",
    {"player": "Player and host", "table": "Everyone", "host": "Host only"}, default="player",
)  # fmt: skip


@dataclass(frozen=True)
class Kind:
    """Things of a kind are kept in `sheet.things`, unless a subclass keeps them elsewhere.

    Kinds of one game that have a parameter of the same name must have the same parameter.
    """

    id: str
    label: str  # "Stunt"
    params: Sequence[Param] = ()
    heading: str = ""  # on the sheet, where an s on the label will not do
    own: bool = field(default=False, kw_only=True)  # a player changes these without asking
    on_sheet: ClassVar[bool] = True  # False where a subclass keeps them with the table

    def kept_for(self, table: Table[Any], who: Any) -> "Kind":
        """The table keeps nothing of someone who is backstage."""
        is_plain = not self.on_sheet and who in table.backstage
        return Kind(self.id, self.label, self.params, self.heading) if is_plain else self

    @property
    def all_params(self) -> Sequence[Param]:
        """A thing of any kind can be kept for the host."""
        listed = any(param.name in (HIDDEN.name, READERS.name) for param in self.params)
        return self.params if listed else (*self.params, HIDDEN)

    def values(self, args: Args) -> dict[str, Any]:
        """What a thing of this kind keeps of these arguments."""
        params = self.all_params if args.get(HIDDEN.name) else self.params
        return {p.name: args[p.name] for p in params if args.get(p.name) not in (None, "")}

    def held(self, table: Any, who: Any) -> list[Thing]:
        return list(who.having(self.id))

    def ids(self, table: Table[Any], args: Args) -> dict[str, str]:
        """For a parameter that names one of those that the move's `who` has."""
        return ids_of(things_of([self], table, args.get("who")))

    def put(self, play: Play[Any], who: Any, thing: Thing, old: Thing | None) -> None:
        """Add the thing, or let it take the place of the old one."""
        if old:
            who.things[who.things.index(old)] = thing
        else:
            who.things.append(thing)

    def displaced(self, table: Any, who: Any, values: Args) -> Thing | None:
        """What a new name with these values goes to, for a kind that has fixed places."""
        return None

    def usual_name(self, values: Args) -> str:
        """What a thing with these values is called, where they say so and nobody else has."""
        return ""

    def drop(self, play: Play[Any], who: Any, thing: Thing) -> None:
        who.things.remove(thing)

    def players_form(self, who: Any, thing: Thing) -> Call | None:
        """What a tap on its line opens on its own player's phone."""
        return None

    def label_of(self, thing: Thing) -> str:
        """What its line on a sheet begins with."""
        return thing.name

    def describe(self, who: Any, thing: Thing) -> str:
        """Its numbers in a few words: "level 2"."""
        told = (_told(param, thing[param.name]) for param in self.params)
        return ", ".join(filter(None, told))


def _told(param: Param, value: Any) -> str:
    if not value or value == param.default:
        return ""
    if isinstance(param, Flag):
        return param.label.lower()
    return str(value) if isinstance(param, Text) else f"{param.label.lower()} {value}"


def things_of(kinds: Sequence[Kind], table: Table[Any], who: Any) -> list[Thing]:
    return [t for kind in kinds for t in kind.kept_for(table, who).held(table, who)] if who else []


def hand_over_things(kinds: Sequence[Kind], play: Play[Any], sheet: Sheet) -> None:
    """Of one who takes a seat: what its kind does not keep on the sheet goes where it does."""
    for kind in kinds:
        held = kind.held(play.table, sheet)
        for thing in [each for each in sheet.things if each.kind == kind.id and each not in held]:
            sheet.things.remove(thing)
            kind.put(play, sheet, thing, None)


def ids_of(things: Iterable[Thing]) -> dict[str, str]:
    return {thing.name: thing.id for thing in things if thing.id}


@dataclass(frozen=True)
class ThingName(Text):
    """Any name. One that is among `ids` is spelt as there, and held by its id."""

    ids: Callable[[Any, Args], Mapping[str, str]] = field(kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        ids = self.ids(table, args)
        given = named_by(raw, ids, self.label) if isinstance(raw, str) else raw
        name = super().read(given, table, args)
        return find(name, ids) or name

    def meaning(self, raw: Any, value: Any, table: Table[Any], args: Args) -> Any:
        return self.ids(table, args).get(value, value)

    def describe(self, table: Table[Any], args: Args) -> Field:
        return replace(super().describe(table, args), ids=self.ids(table, args))


@dataclass(frozen=True)
class Using(Param):
    """One of a character's own things, picked at the roll. The move is handed its name, or None."""

    kinds: Sequence[Kind]
    _: KW_ONLY
    owner: str = "who"  # the earlier parameter whose sheet it is on
    unless: Callable[[Thing, Args], str | None] = lambda thing, args: None  # why it will not do
    several: bool = False  # `using=frost,amulet` is taken too, and `things` gives them all

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        if fold(str(raw)) == NONE:
            return NONE
        if not (who := args.get(self.owner)):
            raise Refused(f"{self.label} comes from a sheet. Say whose first.")
        held = {thing.name: thing for thing in things_of(self.kinds, table, who)}
        given, ids = raw if self.several and isinstance(raw, list) else [raw], ids_of(held.values())
        words = [named_by(str(each), ids, self.label) for each in given]
        if self.several and len(words) == 1 and not find(words[0], held):
            words = words[0].split(",")
        names = dict.fromkeys(pick(word, list(held), f"on {who.name}'s sheet") for word in words)
        for name in names:
            if reason := self.unless(held[name], args):
                raise Refused(reason)
        return ",".join(names) or NONE

    def meaning(self, raw: Any, value: Any, table: Table[Any], args: Args) -> Any:
        picked = self.things(table, args.get(self.owner), self.bind(value, table))
        ids = [thing.id or thing.name for thing in picked]
        return ids if len(ids) > 1 else next(iter(ids), value)

    def describe(self, table: Table[Any], args: Args) -> Field:
        held = things_of(self.kinds, table, args.get(self.owner))
        fitting = [thing for thing in held if not self.unless(thing, args)]
        options = {thing.name: thing.name for thing in fitting}
        return self._field("choice", options=options, ids=ids_of(fitting))

    def bind(self, value: Any, table: Table[Any]) -> Any:
        return None if value == NONE else value

    def things(self, table: Table[Any], who: Any, picked: str | None) -> list[Thing]:
        """What the name that a move was handed stands for."""
        if picked is None:
            return []
        held = {thing.name: thing for thing in things_of(self.kinds, table, who)}
        return [held[name] for name in ([picked] if picked in held else picked.split(","))]

    def thing(self, table: Table[Any], args: Args) -> Thing | None:
        """For the defaults of later parameters."""
        return next(iter(self.things(table, args.get(self.owner), args.get(self.name))), None)

    def gives(self, name: str, otherwise: Any) -> Callable[[Table[Any], Args], Any]:
        """A later parameter's default: that value of the thing picked, where it has one."""

        def default(table: Table[Any], args: Args) -> Any:
            if (thing := self.thing(table, args)) and thing[name] is not None:
                return thing[name]
            return otherwise(table, args) if callable(otherwise) else otherwise

        return default

    def first(self, table: Table[Any], args: Args) -> str | None:
        """For `suggested`."""
        return next(iter(self.describe(table, args).options), None)
