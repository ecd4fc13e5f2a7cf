"""Do the dice look fair? Pearson's chi-squared test on the faces of each kind of die."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from fatebox.games.catalogue import stored_game
from fatebox.store.records import AnyMove, Played
from fatebox.telling.story import Reading, reading
from fatebox_rules import FUDGE_FACES, Answer, Refused, as_id, replay
from fatebox_rules.dice_kinds import FUDGE, HUNDRED, PERCENTILE, dice_in, sides_of
from fatebox_rules.records import BOX

LEAST_EXPECTED = 5  # for every face, or the test's p-value cannot be trusted
SUSPECT_BELOW = 0.01  # several kinds are tested, and often, so 0.05 would cry wolf
HOST = "The host"  # throws that are nobody's
_NOT_THROWN = ("sample", BOX)  # the sources of faces that the box made up

Names = dict[str, frozenset[int]]  # a named face to the numbers that it stands for


@dataclass(frozen=True)
class Face:
    label: str
    count: int
    expected: float


@dataclass(frozen=True)
class Fairness:
    """`chi_squared` and `p` are null until there are `needed` throws."""

    die: str
    throws: int
    needed: int
    faces: tuple[Face, ...]
    chi_squared: float | None
    p: float | None
    suspect: bool
    verdict: str
    who: str | None = None  # whose throws these are; null for everyone's


def read_fairness(
    folder: Path, campaign: str, session: int | None, *, by_player: bool = False
) -> list[Fairness]:
    with reading(folder, campaign, session) as read:
        return tests_of(read, by_player=by_player)


def tests_of(read: Reading, *, by_player: bool = False) -> list[Fairness]:
    """A test for each kind of die or, `by_player`, for each kind that each player has thrown."""
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    names: dict[str, Names] = defaultdict(dict)
    names[FUDGE] = _by_name(FUDGE_FACES)
    moves: Iterable[AnyMove] = chain(read.finished(), filter(None, [read.opened()]))
    players = {"": ""}  # each one's latest name, by id
    for move in moves:
        if move.call.move == "rename":
            who, name = as_id(move.call.given["who"]), move.call.args["name"]
            if not move.call.stamp:  # in format 1, the id went with the name
                own, who = counts.pop(who, {}), as_id(name)
                for die, faces in own.items():
                    counts[who][die].update(faces)
            players[who] = name
        for place, answer in _throws(move):
            who = as_id(answer.who_id or answer.who or HOST) if by_player else ""
            players.setdefault(who, answer.who or HOST)
            for die, face in _dice(answer):
                if not face.isdecimal() and face not in names[die]:
                    names[die] |= _named_faces(read, move, place)
                if face.isdecimal() or face in names[die]:
                    counts[who][die][face] += 1
    return [
        replace(judge(die, own[die], names[die]), who=players[who] or None)
        for who, own in sorted(counts.items(), key=lambda pair: players[pair[0]])
        for die in sorted(own, key=lambda die: (sides_of(die), die))
    ]


def judge(die: str, counts: Mapping[str, int], names: Names) -> Fairness:
    """A name such as "Tentacle" hides which of its numbers fell, so those count as one face."""
    sides, throws = sides_of(die), sum(counts.values())
    pooled = {name: names[name] for name in names if len(names[name]) > 1}
    if die != FUDGE and not pooled.keys() & counts.keys():
        pooled = {}
    labels = {number: str(number) for number in range(1, sides + 1)}
    if die == PERCENTILE:
        labels = {number: f"{number - 1}0" for number in labels}
    if pooled:
        labels |= {number: name for name, numbers in names.items() for number in numbers}
    shares = Counter(labels.values())
    seen: Counter[str] = Counter()
    for face, count in counts.items():
        seen[labels[min(names[face]) if face in names else int(face)]] += count
    faces = tuple(Face(label, seen[label], throws * n / sides) for label, n in shares.items())

    needed = math.ceil(LEAST_EXPECTED * sides / min(shares.values()))
    if throws < needed:
        verdict = f"Too few throws to tell: {throws} of the {needed} that the test needs."
        return Fairness(die, throws, needed, faces, None, None, False, verdict)
    statistic = sum((face.count - face.expected) ** 2 / face.expected for face in faces)
    p = chance_of_at_least(statistic, len(faces) - 1)
    return Fairness(die, throws, needed, faces, statistic, p, p < SUSPECT_BELOW, _verdict(p))


def chance_of_at_least(statistic: float, freedom: int) -> float:
    """The chi-squared distribution's upper tail, which is a finite sum for whole degrees."""
    half, odd = statistic / 2, freedom % 2
    if half == 0:
        return 1.0
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    return min(1.0, sum(terms) + (math.erfc(math.sqrt(half)) if odd else 0))


def as_lines(tests: Sequence[Fairness]) -> Iterator[str]:
    if not tests:
        yield "No dice have been thrown yet."
    for test in tests:
        figures = "" if test.p is None else f" (chi-squared {test.chi_squared:.1f}, p {test.p:.2g})"
        whose = f"{test.who}, " if test.who else ""
        yield f"{whose}{test.die}: {test.verdict}{figures}"
        most = max(face.count for face in test.faces)
        width = max(len(face.label) for face in test.faces)
        for face in test.faces:
            bar = "#" * round(30 * face.count / most)
            yield f"  {face.label:>{width}} {face.count:5} of {face.expected:6.1f}  {bar}".rstrip()


def _verdict(p: float) -> str:
    if p >= SUSPECT_BELOW:
        return f"No sign of bias: fair dice fall at least this unevenly {p:.0%} of the time."
    odds = f"about once in {1 / p:,.0f}" if p > 1e-4 else "less than once in 10,000"
    return f"Suspect: fair dice fall this unevenly {odds} tries."


def _throws(move: AnyMove) -> Iterator[tuple[int, Answer]]:
    for place, step in enumerate(move.steps):
        if isinstance(step, Answer) and step.kind == "dice" and step.source not in _NOT_THROWN:
            yield place, step


def _dice(answer: Answer) -> Iterator[tuple[str, str]]:
    """Each real die's kind and face. A d100 is two, and its percentile die counts from 1 to 10."""
    faces = answer.value or ()
    for die, face in zip(dice_in(answer.die, len(faces)), faces, strict=True):
        if die == PERCENTILE:
            yield die, str(int(face) // 10 + 1)
        elif die == HUNDRED and face.isdecimal():
            tens, units = divmod(int(face) % 100, 10)
            yield from ((PERCENTILE, str(tens + 1)), ("d10", str(units or 10)))
        else:
            yield die, face


def _named_faces(read: Reading, move: AnyMove, place: int) -> Names:
    """Only the question knew what its names stand for, so ask the game for it again."""
    with suppress(Refused):  # the game is gone, or today's rules no longer play that move
        game = stored_game(read.campaign.game)
        table = game.load(read.table_before(move if isinstance(move, Played) else None))
        if question := replay(game, table, move.call, move.steps[:place]).question:
            return _by_name(question.faces)
    return {}


def _by_name(faces: Mapping[int, str]) -> Names:
    return {name: frozenset(n for n in faces if faces[n] == name) for name in faces.values()}
