"""A move's typed parameters. Typed play, the OLED's menus and the page's forms all use these."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from fatebox_rules import tarot
from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.table import Table
from fatebox_rules.words import find, fold, pick, quoted, slug

EVERYONE = "everyone"
LONGEST_NAME = 40
MOST_SEATS = 60

Args = Mapping[str, Any]  # the arguments before this one, as the move will get them
_YES, _NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")
_NONE = "none"


@dataclass(frozen=True)
class Field:
    """A parameter as it stands at this table, as plain data for a form."""

    name: str
    kind: str  # number, flag, choice, who, card, text, name, list or ratings
    label: str
    value: Any = None
    required: bool = False
    low: int = 0  # a number's range, or a list's length
    high: int = 0  # also a text's length
    options: Mapping[str, str] = field(default_factory=dict)  # id to label
    open: bool = False  # the options are only suggestions
    item: "Field | None" = None  # a list's entries, or what is rated from low to high


@dataclass(frozen=True)
class Param:
    """`default` is a value, or a function of the table and the earlier arguments."""

    name: str
    label: str
    _: KW_ONLY
    default: Any = None
    required: bool = False
    bare: bool = False  # typed with no `name=`
    remembered: bool = True  # a check button starts from its last-used value

    def read(self, raw: Any, table: Table[Any], args: Args) -> Any:
        """The value to store, from typed text or JSON; raises Refused."""
        raise NotImplementedError

    def describe(self, table: Table[Any], args: Args) -> Field:
        raise NotImplementedError

    def bind(self, value: Any, table: Table[Any]) -> Any:
        """What the move is handed for a stored value."""
        return value

    def initial(self, table: Table[Any], args: Args) -> Any:
        return self.default(table, args) if callable(self.default) else self.default

    def _field(self, kind: str, **more: Any) -> Field:
        return Field(self.name, kind, self.label, required=self.required, **more)


@dataclass(frozen=True)
class Number(Param):
    low: int
    high: int

    def read(self, raw: Any, table: Table[Any], args: Args) -> int:
        text = str(raw).strip().replace("−", "-").replace("–", "-")
        if re.fullmatch(r"[+-]?\d{1,12}", text) and self.low <= int(text) <= self.high:
            return int(text)
        raise Malformed(
            f"{self.name} takes a whole number from {self.low} to {self.high}, not {quoted(raw)}."
        )

    def describe(self, table: Table[Any], args: Args) -> Field:
        return self._field("number", low=self.low, high=self.high)


@dataclass(frozen=True)
class Flag(Param):
    default: Any = field(default=False, kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> bool:
        if (word := fold(str(raw))) in _YES + _NO:
            return word in _YES
        raise Malformed(f"{self.name} takes yes or no, not {quoted(raw)}.")

    def describe(self, table: Table[Any], args: Args) -> Field:
        return self._field("flag")


@dataclass(frozen=True)
class Text(Param):
    """Free text. A move must work without it: a knob is no keyboard."""

    default: Any = field(default="", kw_only=True)
    longest: int = field(default=200, kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        if not isinstance(raw, str) or len(raw) > self.longest:
            raise Malformed(f"{self.name} takes text of at most {self.longest} characters.")
        text = " ".join(unicodedata.normalize("NFC", raw).split())
        if any(unicodedata.category(c) in ("Cc", "Cs") or c == "\ufffd" for c in text):
            raise Malformed(f"{self.name} holds a character that cannot be shown. Type it again.")
        return text

    def describe(self, table: Table[Any], args: Args) -> Field:
        return self._field("text", high=self.longest)


@dataclass(frozen=True)
class NewName(Text):
    """A name that nobody at the table has."""

    required: bool = field(default=True, kw_only=True)
    bare: bool = field(default=True, kw_only=True)
    longest: int = field(default=LONGEST_NAME, kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        name = super().read(raw, table, args)
        if not name or fold(name) in (EVERYONE, _NONE) or re.search("[,:=]", name):
            raise Malformed(f"{quoted(name)} cannot be a name. Pick another, with no , : or =.")
        if any(fold(s.name) == fold(name) for s in table.seats if s is not args.get("who")):
            raise Refused(f"{name} is already at this table. Pick another name.")
        return name

    def describe(self, table: Table[Any], args: Args) -> Field:
        return self._field("name", high=self.longest)


Options = Sequence[str] | Mapping[str, str]


def labelled(options: Options) -> dict[str, str]:
    if isinstance(options, Mapping):
        return dict(options)
    return {option: option[:1].upper() + option[1:].replace("-", " ") for option in options}


@dataclass(frozen=True)
class Choice(Param):
    """One of `options`: ids, ids with labels, or a function of the table and earlier arguments."""

    options: Options | Callable[[Any, Args], Options]
    open: bool = field(default=False, kw_only=True)  # any other word is taken too

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        options = list(self.describe(table, args).options)
        if self.open:
            word = Text(self.name, self.label, longest=LONGEST_NAME).read(str(raw), table, args)
            if word:
                return find(word, options) or slug(word)
        return pick(str(raw), options, f"a choice for {self.name}")

    def describe(self, table: Table[Any], args: Args) -> Field:
        options = self.options(table, args) if callable(self.options) else self.options
        return self._field("choice", options=labelled(options), open=self.open)


@dataclass(frozen=True)
class Card(Param):
    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        return tarot.parse_card(str(raw))

    def describe(self, table: Table[Any], args: Args) -> Field:
        return self._field("card", options={card: tarot.title(card) for card in tarot.CARDS})


@dataclass(frozen=True)
class Who(Param):
    """A character; the move is handed the sheet, or EVERYONE where that is allowed."""

    name: str = "who"
    label: str = "Who"
    _: KW_ONLY
    required: bool = True
    unless: Callable[[Any, Any], str | None] = lambda table, sheet: None  # why a sheet will not do
    everyone: bool = False

    def __post_init__(self) -> None:
        if self.name == "who":
            object.__setattr__(self, "bare", True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        if self.everyone and fold(str(raw)) == EVERYONE:
            return EVERYONE
        sheet = table.sheet(str(raw))
        if reason := self.unless(table, sheet):
            raise Refused(reason)
        return str(sheet.name)

    def describe(self, table: Table[Any], args: Args) -> Field:
        options = {s.name: s.name for s in table.seats if not self.unless(table, s)}
        if self.everyone and len(options) > 1:
            options[EVERYONE] = "Everyone"
        return self._field("who", options=options)

    def bind(self, value: Any, table: Table[Any]) -> Any:
        return value if value in (None, EVERYONE) else table.sheet(value)


def _entries(param: Param, raw: Any, low: int, high: int) -> list[Any]:
    if isinstance(raw, list | tuple):
        entries = list(raw)
    else:
        entries = [] if fold(str(raw)) == _NONE else [e for e in str(raw).split(",") if e.strip()]
    if not low <= len(entries) <= high:
        wanted = low if low == high else f"{low} to {high}"
        raise Malformed(f"{param.name} takes {wanted} entries with commas, not {len(entries)}.")
    return entries


@dataclass(frozen=True)
class ListOf(Param):
    """`helpers=Kris,Bob` or `attributes=10,11,12`. Nobody can be listed twice."""

    item: Param
    low: int = 0
    high: int = MOST_SEATS
    default: Any = field(default=(), kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> list[Any]:
        entries = _entries(self, raw, self.low, self.high)
        values = [self.item.read(entry, table, args) for entry in entries]
        if isinstance(self.item, Who) and len(set(values)) < len(values):
            raise Malformed(f"{self.name} lists someone twice. List each once.")
        return values

    def describe(self, table: Table[Any], args: Args) -> Field:
        item = self.item.describe(table, args)
        item = replace(item, value=self.item.initial(table, args))
        return self._field("list", low=self.low, high=self.high, item=item)

    def bind(self, value: Any, table: Table[Any]) -> Any:
        return None if value is None else [self.item.bind(entry, table) for entry in value]


@dataclass(frozen=True)
class Ratings(Param):
    """A number for each of some words or characters: `skills=fight:4,lore:3`, `bless=Dem:1`."""

    item: Param
    low: int
    high: int

    def read(self, raw: Any, table: Table[Any], args: Args) -> dict[str, int]:
        if isinstance(raw, Mapping):
            raw = [f"{key}:{number}" for key, number in raw.items()]
        ratings: dict[str, int] = {}
        for entry in _entries(self, raw, 0, MOST_SEATS):
            word, colon, number = str(entry).rpartition(":")
            if not colon:
                raise Malformed(f"{self.name} takes entries like name:2, not {quoted(entry)}.")
            if (key := self.item.read(word, table, args)) in ratings:
                raise Malformed(f"{self.name} lists {key} twice. List each once.")
            ratings[key] = Number(key, key, self.low, self.high).read(number, table, args)
        return ratings

    def describe(self, table: Table[Any], args: Args) -> Field:
        item = self.item.describe(table, args)
        return self._field("ratings", low=self.low, high=self.high, item=item)

    def bind(self, value: Any, table: Table[Any]) -> Any:
        return {self.item.bind(key, table): number for key, number in (value or {}).items()}
