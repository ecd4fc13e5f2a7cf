"""The moves that put named things on a sheet, change them and take them off, in any game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.ids import named_by
from fatebox_rules.moves import Move, move
from fatebox_rules.params import NONE, Args, Choice, Param, Text, Who
from fatebox_rules.play import Play
from fatebox_rules.records import Call
from fatebox_rules.table import MOST_THINGS, Sheet, Table, Thing
from fatebox_rules.things import HIDDEN, READERS, Kind, ThingName, ids_of, things_of
from fatebox_rules.words import find, fold, quoted

_GROUP = "Sheet"
_NAME = Text("name", "Name", longest=80, remembered=False)
_WHO_SEES = (HIDDEN, READERS)
_NAMING = ("who", "name", "thing", "kind")
_DISPLACED = "displaced"  # in a stored `learn`: the id of the thing that it gave the name to


class _Learning:
    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.kinds = {kind.id: kind for kind in kinds}
        params = {param.name: param for kind in kinds for param in kind.all_params}
        notes_last = sorted(params.values(), key=lambda p: (p in _WHO_SEES, isinstance(p, Text)))
        self.params = [self._of_some_kinds(param) for param in notes_last]

    def held(self, table: Table[Any], who: Sheet | None) -> dict[str, Thing]:
        return {thing.name: thing for thing in things_of(list(self.kinds.values()), table, who)}

    def ids(self, table: Table[Any], args: Args) -> dict[str, str]:
        return ids_of(self.held(table, args.get("who")).values())

    def meant(self, table: Table[Any], args: Args) -> Thing | None:
        """The thing that the arguments name, where the sheet has it already."""
        held = self.held(table, args.get("who"))
        return held.get(find(args.get("thing") or args.get("name") or "", held) or "")

    def kind(self, table: Table[Any], args: Args) -> str:
        thing = self.meant(table, args)
        return str(args.get("kind") or (thing.kind if thing else next(iter(self.kinds))))

    def is_own(self, table: Table[Any], args: Args) -> bool:
        return self.kinds[self.kind(table, args)].own and not args.get(HIDDEN.name)

    def takes(self, kind: str) -> set[str]:
        return {param.name for param in self.kinds[kind].all_params}

    def learn(self, play: Play[Any], who: Sheet, name: str, kind: str, **values: Any) -> None:
        old = self.meant(play.table, {"who": who, "name": name})
        if old and old.kind != kind:
            raise Refused(f"{old.name} is on {who.name}'s sheet already. Pick another name.")
        held = self.held(play.table, who)
        if not old and len(held) >= MOST_THINGS:
            raise Refused(f"A sheet holds {MOST_THINGS} things. Take one off first.")
        stand_ins = (f"{self.kinds[kind].label} {number}" for number in count(1))
        name = old.name if old else name or next(n for n in stand_ins if not find(n, held))
        self._put(play, who, Thing(name, kind, values), old)

    def relearn(self, play: Play[Any], who: Sheet, thing: str, name: str, **values: Any) -> None:
        held = self.held(play.table, who)
        old = held.pop(thing)
        if find(name, held):
            raise Refused(f"{name} is on {who.name}'s sheet already. Pick another name.")
        self._put(play, who, Thing(name or old.name, old.kind, values), old)

    def forget(self, play: Play[Any], who: Sheet, thing: str) -> None:
        """Remove a thing from a sheet."""
        old = self.held(play.table, who)[thing]
        text = f"{old.name} is off {who.name}'s sheet"
        with play.among(old.audience(who)):
            play.say("sheet", text, who)
            self.kinds[old.kind].kept_for(play.table, who).drop(play, who, old)

    def _put(self, play: Play[Any], who: Sheet, thing: Thing, old: Thing | None) -> None:
        if fold(thing.name) == NONE:
            raise Malformed(f"{quoted(thing.name)} cannot be a name. Pick another.")
        kind = self.kinds[thing.kind]
        thing.values = kind.values(thing.values)
        thing.id = play.ids.kept(old.id) if old else ""
        text = f"{who.name}'s {kind.label.lower()}: {thing.name}"
        if numbers := kind.describe(who, thing):
            text += f" ({numbers})"
        with play.among(thing.audience(who)):  # a kind may say more, such as a warning
            play.say("sheet", text, who)
            kind.kept_for(play.table, who).put(play, who, thing, old)

    def _of_some_kinds(self, param: Param) -> Param:
        """It applies to the kinds that have it, and starts from what the thing has now."""

        def default(table: Table[Any], args: Args) -> Any:
            thing = self.meant(table, args)
            if thing and thing[param.name] is not None:
                return thing[param.name]
            return param.initial(table, args)

        def when(table: Table[Any], args: Args) -> bool:
            return param.name in self.takes(self.kind(table, args)) and param.when(table, args)

        return replace(param, default=default, when=when, required=False, bare=False)


@dataclass(frozen=True)
class _Write(Move):
    """On a kind that has `readers`, `hidden` keeps a thing from the table, not from its player."""

    game: _Learning = field(kw_only=True)

    def call(self, table: Table[Any], given: Mapping[str, Any], *, again: bool = False) -> Call:
        raw = self.named(given)
        if raw.get(HIDDEN.name) is not None and (about := self._with_readers(table, raw)):
            hidden = HIDDEN.read(raw.pop(HIDDEN.name), table, {})
            old = self.game.meant(table, about)
            kept = "host" if old and old.hidden else "player"
            readers = READERS.read(raw.get(READERS.name) or "table", table, {})
            raw[READERS.name] = kept if hidden and readers == "table" else readers
        return super().call(table, raw, again=again)

    def again(self, table: Table[Any], call: Call) -> Call:
        """In format 1 such a thing was everyone's, or else the host's alone, and it stays so."""
        if not call.stamp and (about := self._with_readers(table, call.given)):
            args = dict(call.args)
            if HIDDEN.name in args or not self.game.meant(table, about):
                args.setdefault(READERS.name, "host" if args.pop(HIDDEN.name, False) else "table")
            call = replace(call, args=args)
        return super().again(table, call)

    def _with_readers(self, table: Table[Any], given: Mapping[str, Any]) -> Args | None:
        """The arguments that say which thing it is, where its kind has `readers`."""
        if READERS.name not in self.names:
            return None
        about = self.bind(
            table, Move.call(self, table, {k: given[k] for k in given.keys() & _NAMING})
        )
        return about if READERS.name in self.game.takes(self.game.kind(table, about)) else None


class _Learn(_Write):
    """With no kind given, it is the first kind that has all the words given."""

    def call(self, table: Table[Any], given: Mapping[str, Any], *, again: bool = False) -> Call:
        given = dict(given)
        was = given.pop(_DISPLACED, None)
        raw = {name: value for name, value in self.named(given).items() if value is not None}
        used = raw.keys() - {"who", "name"}
        fitting = [k for k in self.game.kinds if used <= {*self.game.takes(k), HIDDEN.name}]
        usual = self.bind(table, super().call(table, {k: raw[k] for k in raw.keys() - used}))
        if fitting and usual["kind"] not in fitting:
            raw["kind"] = fitting[0]
        call = super().call(table, raw, again=again)
        args = self.bind(table, call)
        if not args["name"] and (name := self.game.kinds[args["kind"]].usual_name(args)):
            return self.call(table, raw | {"name": name, "kind": args["kind"]}, again=again)
        if was:
            named_by(str(was), self.game.ids(table, args), _NAME.label)  # it must still be there
        kind = self.game.kinds[args["kind"]].kept_for(table, args["who"])
        if old := kind.displaced(table, args["who"], args):
            return replace(call, meant={**call.meant, _DISPLACED: old.id})
        return call


def learning_moves(kinds: Sequence[Kind]) -> list[Move]:
    game = _Learning(kinds)
    own = tuple(param.name for param in game.params)
    kind = Choice(
        "kind", "Kind", {kind.id: kind.label for kind in kinds},
        default=game.kind, resets=own,
    )  # fmt: skip
    any_name = ThingName("name", "Name", longest=80, remembered=False, bare=True, ids=game.ids)
    is_own = game.is_own if any(kind.own for kind in kinds) else False
    learn = _Learn(
        "learn", "Add to the sheet", "Put a named thing on a sheet, to be picked at the roll.",
        (Who(backstage=True), any_name, kind, *game.params), game.learn, _GROUP,
        anytime=True, own=is_own, game=game,
    )  # fmt: skip

    def has_none(table: Table[Any], who: Sheet) -> str | None:
        return None if game.held(table, who) else f"{who.name}'s sheet has no named thing yet."

    owner = Who(unless=has_none, backstage=True)
    which = Choice("thing", "Which", ids=game.ids, required=True, bare=True, resets=("name", *own))
    changes = [replace(param, relative=True) for param in game.params]
    new_name = replace(_NAME, label="New name")
    relearn = _Write(
        "relearn", "Change on a sheet", "Rename a thing on a sheet, or change its numbers.",
        (owner, which, new_name, *changes), game.relearn, _GROUP, anytime=True, own=is_own,
        game=game,
    )  # fmt: skip
    forget = move(
        "forget", "Take off a sheet", owner, replace(which, resets=()), group=_GROUP, anytime=True,
        own=is_own,
    )  # fmt: skip
    return [learn, relearn, forget(game.forget)]
