"""A move's typed parameters. Typed play, the OLED's menus and the page's forms all use these."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from fatebox_rules import tarot
from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.ids import named_by
from fatebox_rules.table import Table
from fatebox_rules.words import as_seen, find, fold, pick, quoted, slug

EVERYONE = "everyone"
LONGEST_NAME = 40
MOST_SEATS = 60

Args = Mapping[str, Any]  # the arguments before this one, as the move will get them
_YES, _NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")
NONE = "none"
_SIGNED = re.compile(r"(?:([+-])(=)?)?(\d{1,12})")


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
    resets: Sequence[str] = ()  # when it changes, a form forgets what these fields were given
    foe: bool = False  # it names a target
    # By option, where that is a name: the id, which is taken too and outlasts a rename.
    ids: Mapping[str, str] = field(default_factory=dict)
    relative: bool = False  # it edits what is there already
    was: Any = None  # and that is this
    paragraphs: bool = False  # a text that keeps its line breaks
    has_default: bool = False  # left blank, it still has a value


@dataclass(frozen=True)
class Param:
    """`default` and `suggested` are values, or functions of the table and earlier arguments."""

    name: str
    label: str
    _: KW_ONLY
    default: Any = None
    required: bool = False
    bare: bool = False  # typed with no `name=`
    remembered: bool = True  # a check button starts from this character's last value
    suggested: Any = None  # where a check button starts before that, if not from the default
    resets: Sequence[str] = ()  # later parameters whose defaults come from this one
    when: Callable[[Any, Args], bool] = lambda table, args: True  # else forms leave it out
    relative: bool = False  # it edits its default, and so takes changes such as `+1`
    in_odds: bool = True  # the move's odds may tell of the sheet of whoever it names
    own: bool = True  # else a player who gives it is asking the host: it spends what is another's
    rolls: bool = False  # a phone offers "Roll this" for its options, as it does for a `Using`

    def read(self, raw: Any, table: Table[Any], args: Args) -> Any:
        """The value to store, from typed text or JSON; raises Refused."""
        raise NotImplementedError

    def again(self, raw: Any, table: Table[Any], args: Args) -> Any:
        """As `read`, after a correction: a change that no longer fits goes as far as it can."""
        return self.read(raw, table, args)

    def exactly(self, value: Any) -> Any:
        """What `read` takes for this very value, whatever was there before."""
        return value

    def describe(self, table: Table[Any], args: Args) -> Field:
        raise NotImplementedError

    def bind(self, value: Any, table: Table[Any]) -> Any:
        """What the move is handed for a stored value."""
        return value

    def meaning(self, raw: Any, value: Any, table: Table[Any], args: Args) -> Any:
        """What `read` takes to mean the same after a correction, where `value` may not."""
        return value

    def initial(self, table: Table[Any], args: Args) -> Any:
        return self.default(table, args) if callable(self.default) else self.default

    def suggestion(self, table: Table[Any], args: Args) -> Any:
        return self.suggested(table, args) if callable(self.suggested) else self.suggested

    def _field(self, kind: str, **more: Any) -> Field:
        return Field(
            self.name, kind, self.label, required=self.required, resets=self.resets, **more
        )


@dataclass(frozen=True)
class Number(Param):
    low: int
    high: int

    def read(self, raw: Any, table: Table[Any], args: Args) -> int:
        found = _signed(raw)
        if found and self.is_change(raw):
            now = self.initial(table, args) or 0
            if not self.low <= (number := now + int(found[1] + found[3])) <= self.high:
                raise Refused(
                    f"{self.label} is {now}, and that makes it {number}. "
                    f"Keep it from {self.low} to {self.high}."
                )
            return int(number)
        if found and not found[2] and self.low <= int(found[0]) <= self.high:
            return int(found[0])
        raise Malformed(
            f"{self.label} takes a whole number from {self.low} to {self.high}, not {quoted(raw)}."
        )

    def again(self, raw: Any, table: Table[Any], args: Args) -> int:
        if (found := _signed(raw)) and self.is_change(raw):
            number = (self.initial(table, args) or 0) + int(found[1] + found[3])
            return max(self.low, min(number, self.high))
        return self.read(raw, table, args)

    def meaning(self, raw: Any, value: Any, table: Table[Any], args: Args) -> Any:
        found = _signed(raw)
        return f"{found[1]}={found[3]}" if found and self.is_change(raw) else value

    def is_change(self, raw: Any) -> bool:
        """`+1`, `-1` and `-=1` are. Where the number itself can be below 0, `-1` is that number."""
        if not (self.relative and isinstance(raw, str) and (found := _signed(raw))):
            return False
        return found[1] == "+" or (found[1] == "-" and (self.low >= 0 or bool(found[2])))

    def describe(self, table: Table[Any], args: Args) -> Field:
        return self._field("number", low=self.low, high=self.high)


def _signed(raw: Any) -> re.Match[str] | None:
    return _SIGNED.fullmatch(as_seen(str(raw)).strip().replace("−", "-").replace("–", "-"))


@dataclass(frozen=True)
class Flag(Param):
    default: Any = field(default=False, kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> bool:
        if (word := fold(str(raw))) in _YES + _NO:
            return word in _YES
        raise Malformed(f"{self.label} takes yes or no, not {quoted(raw)}.")

    def describe(self, table: Table[Any], args: Args) -> Field:
        return self._field("flag")


@dataclass(frozen=True)
class Text(Param):
    """Free text. A knob is no keyboard, so a move must work without it, and may give `options`."""

    default: Any = field(default="", kw_only=True)
    longest: int = field(default=200, kw_only=True)
    options: Callable[[Any, Args], Sequence[str]] | None = field(default=None, kw_only=True)
    paragraphs: bool = field(default=False, kw_only=True)  # it keeps its line breaks

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        if not isinstance(raw, str) or len(raw) > self.longest:
            raise Malformed(f"{self.label} takes text of at most {self.longest} characters.")
        text = unicodedata.normalize("NFC", as_seen(raw))
        lines = [
            " ".join(each.split()) for each in (text.splitlines() if self.paragraphs else [text])
        ]
        if any(unicodedata.category(c) in ("Cc", "Cs") or c == "\ufffd" for c in "".join(lines)):
            raise Malformed(f"{self.label} holds a character that cannot be shown. Type it again.")
        return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()

    def describe(self, table: Table[Any], args: Args) -> Field:
        ready = {text: text for text in self.options(table, args)} if self.options else {}
        return self._field(
            "text", high=self.longest, options=ready, open=bool(ready), paragraphs=self.paragraphs
        )


@dataclass(frozen=True)
class NewName(Text):
    """A name that nobody at the table has."""

    required: bool = field(default=True, kw_only=True)
    bare: bool = field(default=True, kw_only=True)
    longest: int = field(default=LONGEST_NAME, kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        name = super().read(raw, table, args)
        if not name:
            raise Malformed("A character needs a name. Give them one.")
        if fold(name) in (EVERYONE, NONE) or re.search("[,:=]", name):
            raise Malformed(f"{quoted(name)} cannot be a name. Pick another, with no , : or =.")
        if any(fold(s.name) == fold(name) for s in table.everyone if s is not args.get("who")):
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

    options: Options | Callable[[Any, Args], Options] | None = None  # None: the names in `ids`
    open: bool = field(default=False, kw_only=True)  # any other word is taken too
    as_typed: bool = field(default=False, kw_only=True)  # and that word is a name, so kept as it is
    # Where options are named things: the id of each, by which a stored move holds it.
    ids: Callable[[Any, Args], Mapping[str, str]] | None = field(default=None, kw_only=True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        described = self.describe(table, args)
        options = list(described.options)
        if self.ids:
            raw = named_by(str(raw), described.ids, self.label)
        if self.open:
            word = Text(self.name, self.label, longest=LONGEST_NAME).read(str(raw), table, args)
            if word:
                return find(word, options) or (word if self.as_typed else slug(word))
        return pick(str(raw), options, f"a choice for {self.label}")

    def describe(self, table: Table[Any], args: Args) -> Field:
        options = self.options(table, args) if callable(self.options) else self.options
        ids = self.ids(table, args) if self.ids else {}
        options = {name: name for name in ids} if options is None else options
        ids = {option: ids[option] for option in options if ids.get(option)}
        return self._field("choice", options=labelled(options), open=self.open, ids=ids)

    def meaning(self, raw: Any, value: Any, table: Table[Any], args: Args) -> Any:
        return (self.ids and self.ids(table, args).get(value)) or value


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
    backstage: bool = False  # someone who is backstage will do too

    def __post_init__(self) -> None:
        if self.name == "who":
            object.__setattr__(self, "bare", True)

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        if self.everyone and fold(str(raw)) == EVERYONE:
            return EVERYONE
        try:
            sheet = (table if self.backstage else table.on_stage()).sheet(str(raw))
        except Refused as nobody:  # a player who guesses a name learns nothing
            if find(str(raw), (each.name for each in table.backstage)):
                nobody.typed = "They are backstage: reveal them first."
            raise
        if reason := self.unless(table, sheet):
            raise Refused(reason)
        return str(sheet.name)

    def describe(self, table: Table[Any], args: Args) -> Field:
        sheets = table.everyone if self.backstage else table.seats
        ids = {s.name: s.id for s in sheets if not self.unless(table, s)}
        options = {name: name for name in ids}
        if self.everyone and len(options) > 1:
            options[EVERYONE] = "Everyone"
        return self._field("who", options=options, ids=ids)

    def bind(self, value: Any, table: Table[Any]) -> Any:
        return value if value in (None, EVERYONE) else table.sheet(value)

    def meaning(self, raw: Any, value: Any, table: Table[Any], args: Args) -> Any:
        return getattr(self.bind(value, table), "id", None) or value


@dataclass(frozen=True)
class Foe(Who):
    """A move's target. Left out, it is a foe who is standing: never a friend, nor the fallen.

    `aimed` says whether a move that names no target has one. If not required, `none` is none.
    """

    name: str = "target"
    label: str = "Target"
    remembered: bool = field(default=False, kw_only=True)  # the table does: see `Table.foes`
    aimed: Callable[[Any, Args], bool] = field(default=lambda table, args: True, kw_only=True)
    nobody: str = field(default="Nobody", kw_only=True)  # the label of `none`

    def first(self, table: Table[Any], args: Args) -> str | None:
        who = next(iter(table.players), None) if args.get("who") == EVERYONE else args.get("who")
        foes = table.foes(who) if who else []
        return next((foe.name for foe in foes if not self.unless(table, foe)), None)

    def initial(self, table: Table[Any], args: Args) -> str | None:
        return self.first(table, args) if self.aimed(table, args) else None

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        if not self.required and fold(str(raw)) == NONE:
            return NONE
        name = super().read(raw, table, args)
        if name == getattr(args.get("who"), "name", None):
            raise Refused(f"{name} cannot be their own target. Pick another.")
        return name

    def describe(self, table: Table[Any], args: Args) -> Field:
        """Foes come first, so that a click of the knob finds the next one."""
        plain = super().describe(table, args)
        who = args.get("who")
        others = [name for name in plain.options if name != getattr(who, "name", None)]
        foes = [foe.name for foe in table.opponents(who)] if who in table.seats else []
        options = {name: name for name in foes if name in others}
        if not self.required:
            options[NONE] = self.nobody
        return replace(plain, options=options | {name: name for name in others}, foe=True)

    def bind(self, value: Any, table: Table[Any]) -> Any:
        return None if value == NONE else super().bind(value, table)
