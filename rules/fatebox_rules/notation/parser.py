"""From text to notation. A refusal names the place, and the limit where there is one."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from fatebox_rules.dice_kinds import FUDGE, HUNDRED
from fatebox_rules.errors import Malformed
from fatebox_rules.notation.terms import Explosion, Faces, Group, Notation, Reroll, Selection, Term
from fatebox_rules.words import quoted

LONGEST = 200
MOST_DICE = 100
MOST_SIDES = 1000
MOST_TIMES = 20
LARGEST_NUMBER = 9999

_COMPARISON = "[<>]=?|="
_FACES = f"{_COMPARISON}|[0-9]"
_SIGNS = str.maketrans({**dict.fromkeys("−–—", "-"), "×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_SMALLEST_POOL = 3  # nobody tests whether so many dice add up to what one of them can show


@dataclass(frozen=True)
class Written:
    """Notation, with what only a whole throw can have: `3x d20+5>=15`."""

    notation: Notation
    target: Faces | None = None
    times: int = 1

    def __str__(self) -> str:
        text = str(self.notation)
        if self.target and not self.notation.plus and not re.fullmatch("d[0-9]+", text):
            text = f"({text})"
        return f"{f'{self.times}x' if self.times > 1 else ''}{text}{self.target or ''}"


def parse_dice(text: str) -> Notation:
    """Read `2d20kh1 + 5`. Raises Malformed."""
    return _parsed(text).notation


def parse_sum(text: str) -> Notation:
    """Like `parse_dice`, but numbers alone will do."""
    return _parsed(text, needs_dice=False).notation


def parse_throw(text: str) -> Written:
    """With a target and repeats. `0d6` is read too, since some games give it a meaning."""
    return _parsed(text, whole=True)


def parse_typed(text: str, *, whole: bool) -> str:
    """What to store for dice that someone gives now. A stored `-d20` is a subtraction."""
    stored = str(_parsed(text, whole=whole))
    scanner = _Scanner(text.strip())
    if sign := scanner.take(r"[+-](?=\s*d\s*20(?![0-9]))"):
        kept, edge = ("2d20kh1", "advantage") if sign == "+" else ("2d20kl1", "disadvantage")
        plain = "d20 for one die" if sign == "+" else "0-d20 to subtract it"
        scanner.refuse(f"rollers disagree on {sign}d20. Write {kept} for {edge}, or {plain}")
    return stored


def _parsed(text: str, *, whole: bool = False, needs_dice: bool = True) -> Written:
    written = _Parser(text.strip(), whole=whole).written() if len(text) <= LONGEST else None
    if written is None or len(str(written)) > LONGEST:  # what is stored must be read again
        raise Malformed(f"Dice are written in at most {LONGEST} characters. Shorten them.")
    if needs_dice and not written.notation.terms:
        _Scanner(text.strip()).refuse("there are no dice to throw. Add some, as in d20+5")
    return written


class _Scanner:
    """Takes text a piece at a time."""

    def __init__(self, text: str) -> None:
        self._written = text
        self._text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
        self._at = 0
        self.last = 0  # where the last thing taken began

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(rf"\s*({pattern})", re.I | re.A).match(self._text, self._at)

    def take(self, pattern: str, *, as_written: bool = False) -> str:
        if not (found := self.peek(pattern)):
            return ""
        self.last, self._at = found.start(1), found.end()
        return found[1] if as_written else found[1].lower().replace(" ", "")

    def number(self) -> int | None:
        """A space ends a number, so that `2d6 1` is refused and not taken for 2d61."""
        digits = self.take("[0-9]+")
        return int(digits) if digits else None

    def signed_number(self) -> int:
        sign = -1 if self.take("-") else 1
        if (number := self.number()) is None:
            self.expected("a number")
        return self.within_limit(sign * number)

    def within_limit(self, number: int) -> int:
        if abs(number) > LARGEST_NUMBER:
            self.refuse(f"the numbers may come to {LARGEST_NUMBER} at most")
        return number

    def faces(self) -> Faces:
        how, number = self.take(_COMPARISON), self.signed_number()
        if how.startswith(">"):
            return Faces(low=self.within_limit(number + (how == ">")))
        if how.startswith("<"):
            return Faces(high=self.within_limit(number - (how == "<")))
        return Faces(number, number)

    def selection(self, count: int) -> Selection | None:
        # 4d6d1 drops the lowest, but 6d6d4 is more likely to have lost its +.
        if not (word := self.take(r"k\s*[hl]?|[dp]\s*[hl]|d(?=\s*[123]\b)")):
            return None
        number = self.number()
        highest = word.endswith("h") or word == "k"
        selection = Selection(not word.startswith("k"), highest, 1 if number is None else number)
        if selection.number < 1 or not 1 <= selection.keeps(count) <= count:
            self.refuse(f"{selection} does not fit {count} of these dice. Keep 1 to {count}")
        return selection

    def expected(self, what: str) -> NoReturn:
        self.refuse(f"expected {what}", len(self._text) - len(self._text[self._at :].lstrip()))

    def refuse(self, why: str, at: int | None = None) -> NoReturn:
        at = self.last if at is None else at
        place = "at the end" if at >= len(self._text) else f"at character {at + 1}"
        raise Malformed(f"{quoted(self._written)}, {place}: {why}.")


class _Parser(_Scanner):
    def __init__(self, text: str, *, whole: bool) -> None:
        super().__init__(text)
        self._whole = whole
        self._terms: list[Term] = []
        self._is_first = True  # nothing has come before the atom in hand
        self._factors = 1

    def written(self) -> Written:
        times, target = self._times() if self._whole else 1, None
        notation = self._sum()
        if self._whole and self.peek("[<>]"):
            target = self.faces()
        if not self.peek(r"\Z"):
            self.expected("+ or -, * or /, or after dice one of !, kh, kl, dh, dl, ro, min and cs")
        return Written(notation, target, times)

    def _times(self) -> int:
        times = int(self.take(r"[0-9]+\s*[x#]")[:-1] or 1)
        if not 1 <= times <= MOST_TIMES:
            self.refuse(f"a throw is made 1 to {MOST_TIMES} times")
        return times

    def _sum(self) -> Notation:
        terms: list[Term | Group] = []
        plus, sign = 0, self._sign() or 1
        while sign:
            more = self._product()
            terms += (replace(term, sign=term.sign * sign) for term in more.terms)
            plus = self.within_limit(plus + sign * more.plus)
            if terms and (label := self._label()):
                terms[-1] = replace(terms[-1], label=label)
            sign = self._sign()
        return Notation(tuple(terms), plus)

    def _product(self) -> Notation:
        left = self._atom()
        if left.is_one_term and self.peek(r"\[[^][]*\]\s*[*/]"):
            left = Notation((replace(left.terms[0], label=self._label()),))
        while how := self.take("[*/x]"):
            at, right = self.last, self._atom()
            if how != "/" and right.terms:
                left, right = right, left
            if right.terms or right.plus < 1:
                self.refuse("dice are multiplied or divided by a number from 1 up", at)
            if how == "/":
                left = _scaled(left, 1, right.plus)
            else:
                self._factors = self.within_limit(self._factors * right.plus)
                left = _scaled(left, right.plus, 1)
        return left

    def _atom(self) -> Notation:
        if opening := self.take("[({]"):
            sums = [self._sum()]
            while opening == "{" and self.take(","):
                sums.append(self._sum())
            if not self.take(r"\)" if opening == "(" else "}"):
                self.expected("a closing bracket")
            if opening == "{" and (selection := self.selection(len(sums))):
                return Notation((Group(tuple(sums), selection=selection),))
            terms = tuple(term for each in sums for term in each.terms)
            return Notation(terms, self.within_limit(sum(each.plus for each in sums)))
        number, start = self.number(), self.last
        if self.take("d"):
            self._terms.append(self._term(number, start))
            atom = Notation((self._terms[-1],))
        elif number is None:
            self.expected("dice like 2d6, or a number")
        else:
            atom = Notation(plus=self.within_limit(number))
        self._is_first = False
        return atom

    def _term(self, number: int | None, start: int) -> Term:
        count = 1 if number is None else number
        if not (count or self._whole) or count + sum(t.count for t in self._terms) > MOST_DICE:
            at = self.last if number is None else start
            self.refuse(f"a throw takes 1 to {MOST_DICE} dice", at)
        term = self._modified(Term(count, self._kind()))
        is_own = self._is_first or any(each.hits for each in self._terms)
        if term.hits or term.counting == 1 or not is_own or not self.peek(_COMPARISON):
            return term
        faces = self.faces()
        is_pool = count >= _SMALLEST_POOL and not term.selection
        if not (is_pool and faces.low is not None and faces.low in term.faces):
            dice = str(Notation((term,)))
            ways = f"({dice}){faces} to test the total, or {dice}cs{faces} to count such dice"
            self.refuse(f"rollers disagree on this. Write {ways}")
        return replace(term, hits=faces)

    def _kind(self) -> str:
        if sign := self.take("[f%]"):
            return FUDGE if sign == "f" else HUNDRED
        if (sides := self.number()) is None:
            self.expected("the sides, as in d6, d% or dF")
        if not 2 <= sides <= MOST_SIDES:
            self.refuse(f"a die has 2 to {MOST_SIDES} sides")
        return f"d{sides}"

    def _modified(self, term: Term) -> Term:
        """With what follows dice, as in `4d6ro1kh3`, in the spellings of the common rollers."""
        while found := self._modifier(term):
            name, value = found
            if getattr(term, name) is not None:
                self.refuse("these dice have such a rule already. Drop one")
            term = replace(term, **{name: value})
        return term

    def _modifier(self, term: Term) -> tuple[str, Any] | None:
        if word := self.take("r[or]?"):
            return "reroll", self._reroll(term, word)
        if word := self.take("!!?o?|xo?|e"):
            return "explosion", self._explosion(term, word)
        if word := self.take("min?|max?"):
            return "least" if word.startswith("mi") else "most", self.signed_number()
        if self.take("cs") or self.peek(rf"(?:{_COMPARISON})\s*[0-9]+\s*d?f"):
            return "hits", self.faces()
        if term.hits and self.take("d?f"):
            return "fails", self.faces()
        selection = self.selection(term.count)
        return ("selection", selection) if selection else None

    def _reroll(self, term: Term, word: str) -> Reroll:
        at, lowest = self.last, term.faces[0]
        on = self.faces() if self.peek(f"{_FACES}|-" if term.kind == FUDGE else _FACES) else None
        on = self._some(term, on or Faces(lowest, lowest))
        if word == "r":
            ways = f"ro{on} to reroll once, or rr{on} until it shows another"
            self.refuse(f"rollers disagree on r. Write {ways}", at)
        return Reroll(on, once=word == "ro")

    def _explosion(self, term: Term, word: str) -> Explosion:
        if term.kind == FUDGE:
            self.refuse(f"Fudge dice cannot explode. Drop the {word}")
        if term.selection:  # rollers disagree on what this order means
            self.refuse(f"dice explode before any are kept. Write !{term.selection}")
        if word == "x" and (number := self.peek("[0-9]+")):
            ways = f"*{number[1]} to multiply, or !{number[1]} to explode"
            self.refuse(f"rollers disagree on x. Write {ways}")
        on = self._some(term, self.faces()) if self.peek(_FACES) else None
        return Explosion(on, compounds=word.startswith("!!"), once=word.endswith("o"))

    def _some(self, term: Term, faces: Faces) -> Faces:
        if len({face in faces for face in term.faces}) == 1:
            self.refuse(f"{faces} must be some faces of these dice, and not all")
        return faces

    def _label(self) -> str:
        label = " ".join(self.take(r"\[[^][]*\]", as_written=True)[1:-1].split())
        if not label.isprintable():
            self.refuse("this label cannot be shown. Type it again")
        return label

    def _sign(self) -> int:
        """0 where there is none. `+-2` is how a program writes a negative modifier."""
        signs = self.take(r"\+\s*-|[+-]")
        if not signs:
            return 0
        return -1 if signs.endswith("-") else 1


def _scaled(notation: Notation, times: int, over: int) -> Notation:
    if not notation.terms:
        return Notation(plus=notation.plus * times // over)
    if times == over == 1:
        return notation
    return Notation((Group((notation,), times=times, over=over),))
