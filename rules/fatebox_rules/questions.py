"""What a move can ask, and how an answer is checked, whoever gives it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from fatebox_rules import tarot
from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.records import Answer
from fatebox_rules.words import counted, find, listed, pick, quoted

Kind = Literal["dice", "card", "choice"]

DONE = "done"  # the one option of a confirmation
FUDGE_FACES = {1: "-", 2: "-", 3: "0", 4: "0", 5: "+", 6: "+"}


@dataclass(frozen=True)
class Question:
    kind: Kind
    who: str | None  # None asks the host
    label: str  # a word or two, drawn large: "Death", "Roll-off"
    hint: str = ""  # a short line beneath
    optional: bool = False
    count: int = 0  # dice to throw; for a card, how many this Turn still wants
    sides: int = 0
    fudge: bool = False  # Fudge dice stand in for d6
    faces: Mapping[int, str] = field(default_factory=dict)  # names for numbers: {1: "skull"}
    options: Mapping[str, str] = field(default_factory=dict)  # id to label; for a card, the deck
    odds: Fraction | None = None  # that this throw or Turn goes well
    token: str | None = None  # the option that a token dropped in the bowl offers

    @property
    def die(self) -> str:
        """The kind of die, as the camera knows it."""
        return "" if self.kind != "dice" else "fudge" if self.fudge else f"d{self.sides}"

    @property
    def wanted(self) -> str:
        if self.kind == "dice":
            if self.fudge:
                return counted(self.count, "Fudge die", "Fudge dice")
            return f"{self.count} {self.die}"
        return "a card" if self.kind == "card" else listed(self.options, "or")

    def read(self, kind: str, raw: object, source: str = "") -> Answer:
        """Check an answer as typed, picked or seen. A `raw` of None skips."""
        value: list[str] | str | None
        if raw is None:
            if not self.optional:
                raise Refused(f"This cannot be skipped. {self.label} needs {self.wanted}.")
            value = None
        elif kind != self.kind:
            raise Refused(f"{self.label} needs {self.wanted}, not {_NOUNS.get(kind, 'that')}.")
        elif kind == "dice":
            value = self._read_dice(raw)
        elif kind == "card":
            value = tarot.parse_card(str(raw))
            if value not in self.options:
                raise Refused(f"{tarot.title(value)} is not in the deck. Turn another card.")
        else:
            labels = {label: option for option, label in self.options.items()}
            label = None if find(str(raw), self.options) else find(str(raw), labels)
            value = labels[label] if label else pick(str(raw), list(self.options), "a choice here")
        return Answer(self.kind, self.who, value, self.die, source)

    def number(self, face: str) -> int:
        """A named face counts as the lowest number that carries it."""
        named = (number for number, name in sorted(self.faces.items()) if name == face)
        return next(named, None) or int(face)

    def _read_dice(self, raw: object) -> list[str]:
        parts: Sequence[object] = raw if isinstance(raw, list | tuple) else [raw]
        words = [word for part in parts for word in re.split(r"[,;]", str(part)) if word.strip()]
        if len(words) != self.count:
            raise Malformed(f"{self.label} needs {self.wanted}, and this is {len(words)}.")
        return [self._read_face(word.strip()) for word in words]

    def _read_face(self, word: str) -> str:
        names = list(dict.fromkeys(self.faces.values()))
        word = word.replace("−", "-").replace("–", "-")
        if name := find(word, names) or find(f"the {word}", names):
            return name
        if word.isdecimal() and len(word) < 4:
            number = 10 if self.sides == 10 and int(word) == 0 else int(word)
            if 1 <= number <= self.sides:
                return str(number)
        faces = listed([f"1 to {self.sides}", *names], "or")
        raise Malformed(f"{quoted(word)} is not on a d{self.sides}. Expected {faces}.")


_NOUNS = {"dice": "dice", "card": "a card", "choice": "a choice"}
