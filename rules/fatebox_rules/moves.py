"""Declaring a move, and checking the arguments that it is called with."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from inspect import isgeneratorfunction
from typing import Any

from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.lists import Companions
from fatebox_rules.params import Args, Field, Flag, Foe, Number, Param, Text, Who
from fatebox_rules.play import Play, Steps
from fatebox_rules.records import Call, Odds
from fatebox_rules.table import Table, between_sessions
from fatebox_rules.words import pick

Run = Callable[..., Any]  # (play, **args): a function or generator that returns a Result or None
_TYPED = ((Flag, ""), (Number, "=N"), (Who, "=WHO"))
WHY = Text("why", "What for", longest=120, remembered=False)  # the story has it, and not the move
_NO_ROLLS = ("Seats", "Table", "Sheet", "Correct", "Story")  # what these ask is bookkeeping
_SAME = {"hidden": "secret", "secret": "hidden"}  # either word does for the other


@dataclass(frozen=True)
class Move:
    name: str  # the verb in typed play
    label: str  # for menus: at most 18 characters
    help: str
    params: Sequence[Param]
    run: Run
    group: str = "Play"  # the menu that it sits in
    unless: Callable[[Any], str | None] = lambda table: None  # why it is not available
    odds: Callable[..., Odds] | None = None  # (table, **args)
    anytime: bool = False  # asks nothing, so it can be made in the middle of another move
    # A player makes it for their own character, or with no `who` in their own turn, without asking.
    own: bool | Callable[[Any, Args], bool] = False

    def unavailable(self, table: Table[Any]) -> str | None:
        if reason := self.unless(table):
            return reason
        for param in self.params:
            if isinstance(param, Who) and param.required and not param.describe(table, {}).options:
                return f"Nobody here fits {self.label}."
        return None

    def call(self, table: Table[Any], given: Mapping[str, Any], *, again: bool = False) -> Call:
        """Check what was typed, picked or sent, and put it in the form that is stored."""
        if reason := self.unless(table):
            raise Refused(reason)
        raw = self.named(given)
        stored: dict[str, Any] = {}
        meant: dict[str, Any] = {}
        args: dict[str, Any] = {}
        for param in self.params:
            if raw.get(param.name) is not None:
                read = param.again if again else param.read
                value = stored[param.name] = read(raw[param.name], table, args)
                if not param.when(table, args) and value != param.initial(table, args):
                    raise Refused(f"{param.label} does not apply here. Leave it out.")
            elif isinstance(param, Foe) and (value := param.initial(table, args)):
                stored[param.name] = value  # so that taking back an earlier move cannot shift it
            elif param.required:
                cause = "No foe is standing. " if isinstance(param, Foe) else ""
                lacking = f'{cause}{self.label} needs "{param.label}" filled in.'
                raise Malformed(lacking, typed=f"Expected: {self.usage}")
            else:
                value = param.initial(table, args)
            if param.name in stored:
                means = param.meaning(raw.get(param.name), value, table, args)
                meant |= {} if means == value else {param.name: means}
            args[param.name] = param.bind(value, table)
        return Call(self.name, stored, meant)

    def again(self, table: Table[Any], call: Call) -> Call:
        """What a stored call comes to at this table."""
        given = self.exactly(call.args) | dict(call.meant)
        return replace(self.call(table, given, again=True), stamp=call.stamp, by=call.by)

    def exactly(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments that come to these very values, whatever was there before."""
        exact = {p.name: p.exactly(values[p.name]) for p in self.params if p.name in values}
        return {**values, **exact}

    @cached_property
    def names(self) -> dict[str, str]:
        """Each word that stands for a parameter, with that parameter's name."""
        own = {param.name: param.name for param in self.params}
        return own | {same: name for name, same in _SAME.items() if name in own and same not in own}

    def named(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The same values under their parameters' own names."""
        named: dict[str, Any] = {}
        for key, value in given.items():
            name = self.names[pick(key, list(self.names), f"part of {self.name}")]
            if named.get(name) is None:
                named[name] = value
            elif value not in (None, named[name]):
                raise Malformed(f"{name} is given twice. Give it once.")
        for param in self.params:
            if isinstance(param, Companions):
                param.split_off(named)
        return named

    def bind(self, table: Table[Any], call: Call) -> dict[str, Any]:
        """Every argument as the move gets it: defaults filled in, and sheets for names."""
        args: dict[str, Any] = {}
        for param in (each for each in self.params if each is not WHY):
            value = call.args[param.name] if param.name in call.args else param.initial(table, args)
            args[param.name] = param.bind(value, table)
        return args

    def is_own(self, table: Table[Any], call: Call) -> bool:
        """Whether the call needs no word from the host, if it is the caller's to make."""
        args = self.bind(table, call)
        hosts = (param for param in self.params if not param.own)
        if any(args[p.name] != p.bind(p.initial(table, args), table) for p in hosts):
            return False
        return self.own(table, args) if callable(self.own) else self.own

    def form(self, table: Table[Any], given: Mapping[str, Any], strict: str = "") -> list[Field]:
        """The fields that apply, with their values so far.

        A value that no longer fits gives way, except that the one named `strict` is refused.
        """
        if reason := self.unavailable(table):
            raise Refused(reason)
        given = {self.names.get(key, key): value for key, value in given.items()}
        fields: list[Field] = []
        args: dict[str, Any] = {}
        for param in self.params:
            field = param.describe(table, args)
            raw, value = given.get(param.name), None
            try:
                value = None if raw is None else param.read(raw, table, args)
            except Refused:
                if param.name == strict:
                    raise
            initial = param.initial(table, args)
            value = initial if value is None else value
            if value is None and param.required and not field.foe:
                value = _first_value(field, [f.value for f in fields if f.kind == "who"])
            if param.relative:
                field = replace(field, relative=True, was=initial)
            if param.when(table, args):
                fields.append(replace(field, value=value, has_default=initial is not None))
            args[param.name] = param.bind(value, table)
        return fields

    def steps(self, play: Play[Any], args: Args) -> Steps[Any]:
        """Run it, whether or not it asks anything."""
        ran = self.run(play, **args)
        return (yield from ran) if isinstance(ran, Generator) else ran

    def with_why(self) -> "Move":
        """Every roll takes `why=`. A roll is a move that has odds, or asks something in play."""
        asks = isgeneratorfunction(self.run) and self.group not in _NO_ROLLS
        if WHY.name in self.names or not (self.odds or asks):
            return self
        return replace(self, params=(*self.params, WHY))

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(_usage(param) for param in self.params)])


def move(name: str, label: str, *params: Param, **more: Any) -> Callable[[Run], Move]:
    """Declare a move; `more` are further fields of it. The docstring's first line is its help."""

    def declare(run: Run) -> Move:
        summary = (run.__doc__ or label).strip().splitlines()[0]
        return Move(name, label, summary, params, run, **more)

    return declare


# What a character does in the story: their player makes it, and only during a session.
player_move = partial(move, unless=between_sessions, own=True)


def _first_value(field: Field, taken: Sequence[Any]) -> Any:
    if field.kind == "number":
        return min(max(0, field.low), field.high)
    if field.kind == "list" and field.item and field.item.kind == "number":
        start = field.item.value
        return [_first_value(field.item, ()) if start is None else start] * field.low
    return next((o for o in field.options if o not in taken), next(iter(field.options), None))


def _usage(param: Param) -> str:
    if param.bare:
        text = param.name.upper()
    else:
        text = param.name + next((how for kind, how in _TYPED if isinstance(param, kind)), "=…")
    return text if param.required else f"[{text}]"
