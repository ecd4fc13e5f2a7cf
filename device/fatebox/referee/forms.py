"""A form being filled in: what it shows, keeps and sends. The panel and the page both ask here."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from fatebox.referee.edits import difference
from fatebox_rules import NONE, Field, Move, Refused, Table

Values = Mapping[str, Any]
Describe = Callable[[Values, str], Sequence[Field]]  # as `Move.form`, at one table


@dataclass(frozen=True)
class Draft:
    """What has been entered, with ids for names. The other fields keep their defaults."""

    args: Values = field(default_factory=dict)
    # By character, for fields that start from a sheet: one's numbers never go to another.
    own: Mapping[str, Values] = field(default_factory=dict)
    # Required picks as they were shown, though their defaults may have moved on since.
    held: Values = field(default_factory=dict)
    # By character, what each field that edits something showed before anything was entered in it.
    shown: Mapping[str, Values] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)  # by id, as they were last seen

    @property
    def who(self) -> str:
        return str(self.args.get("who"))

    @property
    def values(self) -> dict[str, Any]:
        return {**self.held, **self.args, **self.own.get(self.who, {})}

    @property
    def entered(self) -> dict[str, Any]:
        """The values to show."""
        return {name: _swapped(value, self.names) for name, value in self.values.items()}

    def without(self, names: Collection[str]) -> "Draft":
        own, shown = (
            {who: _less(values, names) if who == self.who else values for who, values in each}
            for each in (self.own.items(), self.shown.items())
        )
        return Draft(_less(self.args, names), own, _less(self.held, names), shown, self.names)


@dataclass(frozen=True)
class Filled:
    draft: Draft
    fields: Sequence[Field]  # to show
    args: Values  # to send
    stranded: str | None  # a pick that the table has changed under; the form waits for another


def fields_of(move: Move, table: Table[Any], values: Values, strict: str) -> list[Field]:
    """The subject `resets` the fields that start from a sheet."""
    personal = [p.name for p in move.params if callable(p.default) and p.name != "who"]
    found = move.form(table, move.exactly(values), strict)
    return [replace(f, resets=personal) if _is_subject(f) else f for f in found]


def fill(describe: Describe, draft: Draft, changes: Iterable[tuple[str, Any]] = ()) -> Filled:
    """The form at today's table, after these fields are given these values in turn."""
    form = _settled(describe, draft, draft.values)
    for name, value in changes:
        fields = describe(form.draft.values, "")
        if changed := next((each for each in fields if each.name == name), None):
            # A pick that the host's own change rules out, such as another's weapon, gives way.
            firm = {name} if _is_subject(changed) else {name, form.stranded}
            form = _settled(describe, _entered(form.draft, fields, changed, value), firm)
    form = form if form.stranded == "who" else _as_edits(describe, form)
    named = [replace(f, value=_swapped(f.value, form.draft.names)) for f in form.fields]
    return replace(form, fields=named)


def with_ids(field: Field, value: Any) -> Any:
    """A value of this field that no rename can change. Free text stays as it is typed."""
    return _swapped(value, _ids(field))


def offers_nothing(field: Field) -> bool:
    picked_from = field.item or field
    return _is_picked(picked_from) and not picked_from.options.keys() - {NONE}


def _entered(draft: Draft, fields: Sequence[Field], changed: Field, value: Any) -> Draft:
    entry = {changed.name: with_ids(changed, value)}
    if _is_subject(changed):
        return replace(draft, args=_less(draft.args, changed.resets) | entry, held={})
    draft = draft.without(changed.resets)
    if any(changed.name in each.resets for each in fields if _is_subject(each)):
        own = {**draft.own.get(draft.who, {}), **entry}
        return replace(draft, own={**draft.own, draft.who: own})
    return replace(draft, args={**draft.args, **entry})


def _settled(describe: Describe, draft: Draft, firm: Collection[str | None]) -> Filled:
    """A pick that no longer fits gives way, unless it is `firm` and a character or required."""
    fields = describe(draft.values, "")
    draft = _identified(draft, fields)
    values = draft.values
    misfits = [each for each in fields if not _fits(describe, values, each)]
    picks = [each for each in misfits if _is_picked(each)]
    lost = [each for each in picks if each.name in firm and (each.required or each.kind == "who")]
    if nobody := [each for each in lost if _is_subject(each)]:
        # The other fields would show the values of whoever sits first.
        return Filled(draft, [replace(nobody[0], value=values["who"])], values, "who")
    if loose := {each.name for each in picks if each not in lost}:
        return _settled(describe, draft.without(loose), firm)
    for each in fields:
        if each.required and _is_picked(each) and values.get(each.name) is None:
            part, pick = "args" if _is_subject(each) else "held", with_ids(each, each.value)
            draft = replace(draft, **{part: {**getattr(draft, part), each.name: pick}})
    fields = [replace(f, value=values[f.name]) if f in misfits else f for f in fields]
    sent = (f for f in fields if f.required or values.get(f.name) is not None)
    args = {f.name: with_ids(f, _no_blanks(f.value)) for f in sent if f.value is not None}
    return Filled(draft, fields, args, lost[0].name if lost else None)


def _identified(draft: Draft, fields: Sequence[Field]) -> Draft:
    """A form may be opened with names."""
    args = {f.name: with_ids(f, draft.args[f.name]) for f in fields if f.name in draft.args}
    names = {id: name for each in fields for name, id in _ids(each).items()}
    return replace(draft, args={**draft.args, **args}, names={**draft.names, **names})


def _as_edits(describe: Describe, form: Filled) -> Filled:
    """Send only how each entry differs from what was shown, and show what that comes to now."""
    draft, args, fields = form.draft, dict(form.args), list(form.fields)
    entered, before, shown = draft.values, draft.shown.get(draft.who, {}), dict[str, Any]()
    for place, each in enumerate(fields):
        if not each.relative or each.required:
            continue
        name = each.name
        shown[name] = with_ids(each, each.was)
        if name not in args:
            continue
        seen, whole = before.get(name, shown[name]), args[name]
        args[name] = difference(each, seen, whole, entered[name])
        if seen == shown[name] or args[name] == whole:
            continue
        try:  # someone else has changed it meanwhile
            (now,) = (f for f in describe(entered | {name: args[name]}, name) if f.name == name)
        except Refused:
            shown[name] = seen
        else:
            fields[place], draft = now, _entered(draft, fields, replace(now, resets=()), now.value)
    draft = replace(draft, shown={**draft.shown, draft.who: shown} if shown else draft.shown)
    return Filled(draft, fields, {k: v for k, v in args.items() if v is not None}, form.stranded)


def _fits(describe: Describe, values: Values, field: Field) -> bool:
    if values.get(field.name) not in (None, with_ids(field, field.value)):
        try:
            describe(values, field.name)
        except Refused:
            return False
    return True


def _ids(field: Field) -> Mapping[str, str]:
    picked_from = field.item or field
    return {} if picked_from.kind == "text" else picked_from.ids


def _swapped(value: Any, words: Mapping[str, str]) -> Any:
    """With other words for a pick, a list's entries or what is rated."""
    if isinstance(value, Mapping):
        return {words.get(key, key): number for key, number in value.items()}
    if isinstance(value, list):
        return [_swapped(entry, words) for entry in value]
    return words.get(value, value) if isinstance(value, str) else value


def _no_blanks(value: Any) -> Any:
    return [each for each in value if each != ""] if isinstance(value, list) else value


def _is_subject(field: Field) -> bool:
    """Whether it says whose move it is."""
    return field.name == field.kind == "who"


def _is_picked(field: Field) -> bool:
    return field.kind in ("who", "choice", "card") and not field.open


def _less(values: Values, names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}
