"""Dataclasses to and from plain JSON values, by their type hints."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

_STORED_AS = {bool: bool, int: int, float: int | float, str: str, NoneType: NoneType}


class _Shape(NamedTuple):
    """What a type hint says. A table is decoded at every change, so each is worked out once."""

    origin: Any
    inner: tuple[Any, ...]
    stored_as: Any
    fields: dict[str, tuple[Any, Any]] | None  # of a dataclass: each one's hint and default


@cache
def _shape(hint: Any) -> _Shape:
    origin, members = get_origin(hint), None
    if isinstance(hint, type) and is_dataclass(hint):
        hints = get_type_hints(hint)
        members = {field.name: (hints[field.name], field.default) for field in fields(hint)}
    return _Shape(origin, get_args(hint), _stored_as(origin or hint), members)


def encode(value: Any) -> Any:
    kind: Any = type(value)
    if kind in _STORED_AS:
        return value
    if kind is list or kind is tuple:
        return [encode(item) for item in value]
    if kind is not dict and (names := _field_names(kind)) is not None:
        return {name: encode(getattr(value, name)) for name in names}
    if kind is dict or isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    return value if isinstance(value, (str, int, float)) else [encode(item) for item in value]


@cache
def _field_names(kind: Any) -> tuple[str, ...] | None:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else None


def decode(hint: Any, value: Any, sheet: type | None = None) -> Any:
    """`sheet` stands in for a type variable.

    A missing field takes its default, so a table stored before the field existed still opens.
    """
    if isinstance(hint, TypeVar):
        hint = sheet
    if value is None:
        return None
    origin, inner, _, members = _shape(hint)
    if origin in (Union, UnionType):
        kinds = [kind for kind in inner if kind is not NoneType]
        return decode(kinds[0], value, sheet) if len(kinds) == 1 else value
    if origin in (list, tuple):
        return origin(decode(inner[0], item, sheet) for item in value)
    if origin in (dict, Mapping):
        return {key: decode(inner[1], item, sheet) for key, item in value.items()}
    if members is not None:
        known = (name for name in members if name in value)
        return hint(**{name: decode(members[name][0], value[name], sheet) for name in known})
    return value


def misfits(hint: Any, value: Any, sheet: type, where: str) -> Iterator[str]:
    """Whatever `decode` would drop, or hand on as another type than the hint promises."""
    if isinstance(hint, TypeVar):
        hint = sheet
    origin, inner, stored_as, members = _shape(hint)
    if origin in (Union, UnionType):
        found = [list(misfits(kind, value, sheet, where)) for kind in inner]
        yield from found[0] if all(found) else ()
    elif not isinstance(value, stored_as):
        yield f"{where} has another type"
    elif origin is list or (origin is tuple and inner[1:] == (...,)):
        for item in value:
            yield from misfits(inner[0], item, sheet, where)
    elif origin in (dict, Mapping):
        for item in value.values():
            yield from misfits(inner[1], item, sheet, where)
    elif members is not None:
        for name, item in value.items():
            if name not in members:
                yield f"{name} is no longer a field"
            elif item is not members[name][1]:
                yield from misfits(members[name][0], item, sheet, name)


def _stored_as(kind: Any) -> Any:
    if kind in (dict, Mapping) or is_dataclass(kind):
        return Mapping
    return list | tuple if kind in (list, tuple) else _STORED_AS.get(kind, object)
