"""Ids for characters and named things. A name is only a label, and can change.

An id holds a colon, which no character's name can, so either can be given where one is wanted.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from fatebox_rules.errors import Refused

_BY_STAMP, _BY_NAME = "id:", "name:"


@dataclass(frozen=True)
class Ids:
    """Those that one call hands out. They come of its stamp, so a replay gives the same ones.

    Format 1 stored neither stamps nor ids, so there the name stands in.
    """

    stamp: str = ""

    def new(self, name: str, taken: Container[str], kind: str = "") -> str:
        """Each kind is counted apart, so a correction that adds one shifts no other's id."""
        if self.stamp:
            ids = (f"{_BY_STAMP}{self.stamp}.{kind}{number}" for number in count(1))
        else:
            ids = (_BY_NAME + name + "+" * number for number in count())
        return next(id for id in ids if id not in taken)

    def kept(self, id: str) -> str:
        """The id of whatever this call renames; none in format 1, where it went with the name."""
        return id if self.stamp else ""


def as_id(who: str) -> str:
    """The id of a character whom format 1 stored by name. An id stays as it is."""
    return who if ":" in who else _BY_NAME + who


def is_id(text: str) -> bool:
    return text.startswith((_BY_STAMP, _BY_NAME))


def named_by(text: str, ids: Mapping[str, str], label: str) -> str:
    """The name whose id the text is, of names with their ids. Any other text stays as it is."""
    if name := next((name for name, id in ids.items() if text and id == text), None):
        return name
    if text in ids or not is_id(text):
        return text
    if ids.get(name := text.removeprefix(_BY_NAME), "").startswith(_BY_NAME):
        return name  # format 1 gave a thing a new id with each change of its name
    raise Refused(f'What was picked for "{label}" is no longer there. Pick another.')


def hold_ids(stored: dict[str, Any] | None, *keys: str) -> None:
    """For an upgrade: under each key, put ids for names, also in lists and as a dict's keys."""

    def held(value: Any) -> Any:
        if isinstance(value, dict):
            return {as_id(name): item for name, item in value.items()}
        return list(map(held, value)) if isinstance(value, list) else value and as_id(value)

    if stored:
        stored |= {key: held(stored[key]) for key in keys if key in stored}
