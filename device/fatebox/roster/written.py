"""The tables, lists and texts of a file that a person wrote. A refusal says where it arose."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from fatebox.files import decode
from fatebox.toml_text import NotToml, read_toml
from fatebox_rules import Malformed, Number, Refused, Table, Text, fold, quoted, slug
from fatebox_rules.words import pick

LONGEST_TEXT = 6000
MOST_OF_A_KIND = 60

_BREAK = re.compile(r"\n\s*\n|\n(?=[ \t]*[-*•] )")  # a blank line, or the next item of a list


def read_written(data: bytes, what: str, most_bytes: int, newest: int) -> dict[str, Any]:
    """`what` is the kind of file, and `newest` the last of its formats."""
    if len(data) > most_bytes:
        raise Malformed(f"A {what} holds {most_bytes:,} bytes at most. Split it.")
    try:
        found = read_toml(decode(data).replace("\N{NO-BREAK SPACE}", " "))
    except NotToml as error:
        raise Malformed(f"This is not a {what}: {error}. Mend that line.") from None
    if isinstance(format := found.get("format"), int) and format > newest:
        raise Malformed(f"This {what} is from a newer Fatebox. Upgrade this one.")
    return found


@contextmanager
def at(kind: str, place: int, name: object = "") -> Iterator[None]:
    try:
        yield
    except Refused as error:
        where = f"{kind} {place}" + (f" ({quoted(name)})" if name and isinstance(name, str) else "")
        raise Malformed(f"{where}: {error}") from None


def keyed(table: object, known: Sequence[str], *, is_open: bool = False) -> dict[str, Any]:
    """By the known keys, in any letter case, singular or plural. An open table keeps others."""
    if not isinstance(table, Mapping):
        raise Malformed(f'This needs keys, such as {known[0]} = "…". Write it as a table.')
    stems, found = {key.removesuffix("s"): key for key in known}, dict[str, Any]()
    for written, value in table.items():
        key = stems.get(slug(written).removesuffix("s"))
        key = key or (written if is_open else pick(written, known, "a key here"))
        if key in found:
            raise Malformed(f"{key} is given twice. Put both under one spelling.")
        found[key] = value
    return found


def several(table: Mapping[str, Any], key: str) -> list[Any]:
    """One alone will do for a list."""
    value = table.get(key, [])
    items = value if isinstance(value, list) else [value]
    if len(items) > MOST_OF_A_KIND:
        raise Malformed(f"There can be {MOST_OF_A_KIND} {key} at most. Take some out.")
    return items


def number(table: Mapping[str, Any], key: str, usual: int, most: int = 9999) -> int:
    return Number(key, key, 1, most).read(table.get(key, usual), Table(), {})


def line(value: object, label: str, longest: int, *, needed: bool = False) -> str:
    text = Text(label, label, longest=longest).read(_spaced(value), Table(), {})
    if needed and not text:
        raise Malformed(f'{label} is missing. Add {label} = "…".')
    return text


def paragraphs(value: object, label: str) -> str:
    """One to a line, however an editor has wrapped or indented them."""
    if not isinstance(value, str) or len(_spaced(value)) > LONGEST_TEXT:
        raise Malformed(f"{label} takes text of at most {LONGEST_TEXT} characters.")
    lines = (line(each, label, LONGEST_TEXT) for each in _BREAK.split(value))
    return "\n".join(filter(None, lines))


def refuse_twins(names: Iterable[str], where: str) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Malformed(f"{quoted(name)} is {where} twice. Rename one.")
        seen.add(fold(name))


def _spaced(value: Any) -> Any:
    """A title such as 1897 may well have no quotes."""
    return " ".join(str(value).split()) if type(value) in (str, int) else value
