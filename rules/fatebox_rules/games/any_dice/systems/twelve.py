"""The systems. Each is its dice, its degrees from the first to be tried, and its three buttons."""

from collections import Counter
from dataclasses import replace

from fatebox_rules import NONE, Explosion, Group, Notation, Selection, Term, Throw, counted
from fatebox_rules.games.any_dice.systems.system import (
    Degree,
    Fell,
    Part,
    Readings,
    Roll,
    System,
    button,
)

_BEST, _WORST = Selection(False, True, 1), Selection(False, False, 1)
_D10 = [[face] for face in range(1, 11)]
_SUCCESS = Degree("regular", "Success", "success", "success", lambda f: f.won)
_FAILURE = Degree("failure", "Failure", "failure", "failure", lambda f: f.lost)
_CRITICAL = Degree("critical", "Critical success", "success", "critical")
_FUMBLE = Degree("fumble", "Critical failure", "failure", "fumble")
_STRONG = Degree("regular", "Strong hit", "success", "success")
_WEAK = Degree("partial", "Weak hit", "partial", "mixed")
_MISS = Degree("failure", "Miss", "failure", "failure")
_TOTAL = Degree("total", lambda f: str(f.total), "total", "")
_DAMAGE = button("Damage", "dice", "plus", dice="2d6", system=NONE)


def _pools(kind: str, least: int, most: int) -> list[str]:
    return [str(Notation((Term(count, kind),))) for count in range(least, most + 1)]


def _either_way(dice: str) -> Readings:
    return {"advantage": {"dice": dice, "adv": True}, "disadvantage": {"dice": dice, "dis": True}}


def _d20_handful(dice: Counter[str]) -> Readings:
    """A d20 with other dice is an attack and its damage."""
    others = tuple(Term(count, kind) for kind, count in dice.items() if kind != "d20")
    attack = {"attack": True, "damage": str(Notation(others))} if others else {}
    if dice["d20"] > 1:
        return {
            label: {"dice": f"{dice['d20']}d20{keep}", **attack}
            for label, keep in (("advantage", "kh1"), ("disadvantage", "kl1"))
        }
    return {"": {"dice": "d20", **attack}} if dice["d20"] else {}


_D20_DEGREES = (
    Degree("regular", "Hit", "success", "success", lambda f: f.won and f.roll.attack),
    _MISS.when(lambda f: f.lost and f.roll.attack),
    _SUCCESS,
    _FAILURE,
    Degree("natural-20", "Natural 20", "total", "great", lambda f: f.natural == 20),
    Degree("natural-1", "Natural 1", "total", "dire", lambda f: f.natural == 1),
    Degree("total", lambda f: f"{f.total} to hit", "total", "", lambda f: f.roll.attack),
    _TOTAL,
)

DND = System(
    "dnd5e", "D&D 5e", "1d20",
    (
        _CRITICAL.when(lambda f: f.roll.attack and f.natural >= f.roll.crit, "Critical hit"),
        _FUMBLE.when(lambda f: f.roll.attack and f.natural == 1, "Critical miss"),
        *_D20_DEGREES,
    ),
    words=("attack", "damage", "crit"), doubles="dice", handful=_d20_handful,
)  # fmt: skip


def _step(f: Fell) -> int | None:
    """From 0 for a critical failure to 3 for a critical success."""
    if f.target is None:
        return None
    by_margin = (f.margin > -10) + (f.margin >= 0) + (f.margin >= 10)
    return max(0, min(by_margin + (f.natural == 20) - (f.natural == 1), 3))


PATHFINDER = System(
    "pathfinder2e", "Pathfinder 2e", "1d20",
    (
        _CRITICAL.when(lambda f: _step(f) == 3),
        _SUCCESS.when(lambda f: _step(f) == 2),
        _FAILURE.when(lambda f: _step(f) == 1),
        _FUMBLE.when(lambda f: _step(f) == 0),
        *_D20_DEGREES[-4:],
    ),
    buttons=(
        button("Check", dice="d20"), button("Vs DC", "against", "plus", dice="d20"),
        button("Fortune", dice="d20", adv=True),
    ),
    words=("attack", "damage"), doubles="total", handful=_d20_handful,
)  # fmt: skip


def _percentile_parts(dice: Term, roll: Roll) -> list[Part]:
    if not (more := abs(roll.bonus - roll.penalty)):
        return [Part(dice)]
    return [Part(Term(1 + more, "percentile"), _D10), Part(Term(1, "d10"), _D10)]


def _percentile(f: Fell) -> int:
    if f.roll.bonus == f.roll.penalty:
        return f.natural + f.rest
    each = [tens % 10 * 10 + f.side[0] % 10 or 100 for tens in f.main]
    return (min(each) if f.roll.bonus > f.roll.penalty else max(each)) + f.rest


CTHULHU = System(
    "call-of-cthulhu", "Call of Cthulhu", "1d100",
    (
        _CRITICAL.when(lambda f: f.total == 1, "Critical"),
        _FUMBLE.when(lambda f: f.total >= (96 if f.lost and (f.target or 0) < 50 else 100),
                     "Fumble"),
        Degree("extreme", "Extreme success", "success", "great",
               lambda f: f.won and f.total * 5 <= (f.roll.under or 0)),
        Degree("hard", "Hard success", "success", "good",
               lambda f: f.won and f.total * 2 <= (f.roll.under or 0)),
        _SUCCESS._replace(word="Regular success"), _FAILURE, _TOTAL,
    ),
    buttons=(
        button("Skill", "under", dice="d100"), button("Bonus", "under", dice="d100", bonus=1),
        button("Penalty", "under", dice="d100", penalty=1),
    ),
    words=("bonus", "penalty"), alone=True, plus="under",
    parts=_percentile_parts, total=_percentile,
    edge=lambda roll, up: replace(roll, bonus=roll.bonus + up, penalty=roll.penalty + (not up)),
    handful=lambda dice: {
        way: {"dice": "d100", way: dice["d100"] - 1} for way in ("bonus", "penalty")
    } if dice.keys() == {"d100"} and dice["d100"] > 1 else {},
)  # fmt: skip

PBTA = System(
    "pbta", "Powered by the Apocalypse", "2d6",
    (
        _STRONG.when(lambda f: f.total >= 10),
        _WEAK.when(lambda f: f.total >= 7),
        _MISS,
    ),
    buttons=(
        button("Move", dice="2d6"), button("Adv", dice="2d6", adv=True),
        button("Disadv", dice="2d6", dis=True),
    ),
    targets=False, initiative="2d6",
    edge=lambda roll, up: replace(
        roll, dice=roll.dice.replace("2d6", "3d6kh2" if up else "3d6kl2", 1)
    ),
    handful=lambda dice: _either_way("2d6") if dice == {"d6": 3} else {},
)  # fmt: skip


def _stress(f: Fell) -> int:
    return -1 if f.main.count(6) > 1 else 6 - f.total


BLADES = System(
    "blades", "Blades in the Dark", r"\d+d6",
    (
        _CRITICAL.when(lambda f: f.roll.resist and _stress(f) < 0, "Clear 1 stress"),
        Degree("regular", lambda f: f"{_stress(f) or 'No'} stress", "success", "success",
               lambda f: f.roll.resist),
        _CRITICAL.when(lambda f: f.main.count(6) > 1, "Critical"),
        Degree("regular", "Full success", "success", "success", lambda f: f.total == 6),
        Degree("partial", "Partial success", "partial", "mixed", lambda f: f.total >= 4),
        Degree("failure", "Bad outcome", "failure", "failure"),
    ),
    buttons=(
        button("Action", "dice", dice="2d6"), button("No dice", dice="0d6"),
        button("Resist", "dice", dice="2d6", resist=True),
    ),
    words=("resist",), suggested=_pools("d6", 0, 7), alone=True, targets=False, plus="dice",
    parts=lambda dice, roll: [
        Part(replace(dice, selection=_BEST), ([1, 2, 3], [4, 5], [6]))
        if dice.count else Part(Term(2, "d6", selection=_WORST))
    ],
    total=lambda f: max(f.main), initiative="d6",
    facts=lambda f: {"stress": _stress(f)} if f.roll.resist else {},
    handful=lambda dice: {"": {"dice": "2d6"}, "no dice": {"dice": "0d6"}}
    if dice == {"d6": 2} else {},
)  # fmt: skip

_TRAITS = ("d4", "d6", "d8", "d10", "d12")


def _acing(roll: Roll) -> Roll:
    """One die is a trait, which needs 4. More are damage, which has no wild die."""
    throw = Throw.of(roll.dice, against=roll.against, under=roll.under)
    acing = throw.notation.changed(
        lambda term: replace(term, explosion=Explosion()) if term.kind in _TRAITS else term
    )
    is_trait = len(acing.dice) == 1
    needs = 4 if is_trait and throw.against is None and throw.under is None else throw.against
    dice, extra = f"{throw.times}x{acing}", roll.extra or not is_trait
    return replace(roll, dice=dice, against=needs, under=throw.under, extra=extra)


def _wild(dice: Term, roll: Roll) -> list[Part]:
    both = (Notation((dice,)), Notation((Term(1, "d6", explosion=Explosion()),)))
    return [Part(dice if roll.extra else Group(both, selection=_BEST))]


def _savage_handful(dice: Counter[str]) -> Readings:
    if dice.total() != 2 or not dice["d6"] or not dice.keys() <= set(_TRAITS):
        return {}
    trait = next(iter(dice - Counter(["d6"])))
    return {"": {"dice": trait, "extra": False}, "damage": {"dice": f"{trait}+d6"}}


def _raises(f: Fell) -> int:
    return max(0, f.margin // 4) if f.roll.extra or f.natural > 1 else 0


SAVAGE = System(
    "savage-worlds", "Savage Worlds", r"\d+d(4|6|8|10|12)",
    (
        _FUMBLE.when(lambda f: f.natural == 1 and not f.roll.extra),
        Degree("raises", lambda f: f"{_raises(f)} raises", "success", "great",
               lambda f: _raises(f) > 1),
        Degree("raise", "Raise", "success", "good", _raises),
        _SUCCESS, _FAILURE, _TOTAL,
    ),
    buttons=(
        button("Trait", "dice", "plus", dice="d6"),
        button("Extra", "dice", "plus", dice="d6", extra=True),
        button("Damage", "dice", "against", dice="2d6"),
    ),
    words=("extra",), suggested=(*_TRAITS, "2d6", "d8+d6", "2d8", "d10+d8", "2d10", "3d6"),
    prepare=_acing, parts=_wild, facts=lambda f: {"raises": _raises(f)}, handful=_savage_handful,
)  # fmt: skip


def _with_hunger(dice: Term, roll: Roll) -> list[Part]:
    hungry, good = min(roll.hunger, dice.count), ([6, 7, 8, 9], [10])
    return [
        Part(replace(dice, count=dice.count - hungry), ([1, 2, 3, 4, 5], *good)),
        Part(Term(hungry, "d10", role="Hunger", label="Hunger"), ([1], [2, 3, 4, 5], *good)),
    ]


def _tens(f: Fell) -> int:
    return f.main.count(10) + f.side.count(10)


VAMPIRE = System(
    "vampire5", "Vampire 5e", r"\d+d10",
    (
        Degree("bestial-failure", "Bestial failure", "failure", "fumble",
               lambda f: (f.lost or not f.total) and 1 in f.side),
        Degree("total-failure", "Total failure", "failure", "dire", lambda f: not f.total),
        _FAILURE,
        Degree("messy-critical", "Messy critical", "success", "mixed",
               lambda f: f.won and _tens(f) > 1 and 10 in f.side),
        _CRITICAL.when(lambda f: f.won and _tens(f) > 1, "Critical win"),
        _SUCCESS._replace(word="Win"),
        _TOTAL._replace(word=lambda f: counted(f.total, "success", "successes")),
    ),
    buttons=(
        button("Pool", "dice", "hunger", dice="5d10"),
        button("Test", "dice", "hunger", "against", dice="5d10"),
        button("Rouse", dice="d10", against=6, system=NONE),
    ),
    words=("hunger",), suggested=_pools("d10", 1, 15), alone=True, plus="dice", fixed="Hunger",
    parts=_with_hunger, initiative="d10",
    total=lambda f: sum(face >= 6 for face in (*f.main, *f.side)) + _tens(f) // 2 * 2,
    facts=lambda f: {} if f.target is not None or not f.total else {"also": [
        *([f"{'Messy' if 10 in f.side else 'Critical'} if it wins"] if _tens(f) > 1 else []),
        *(["Bestial if it fails"] if 1 in f.side else []),
    ]},
)  # fmt: skip


def _glitches(f: Fell) -> bool:
    return 2 * f.main.count(1) > len(f.main)


SHADOWRUN = System(
    "shadowrun", "Shadowrun", r"\d+d6",
    (
        Degree("critical-glitch", "Critical glitch", "failure", "fumble",
               lambda f: _glitches(f) and not f.total),
        Degree("glitch", "Success, glitch", "success", "mixed", lambda f: _glitches(f) and f.won),
        Degree("glitch", "Failure, glitch", "failure", "dire", lambda f: _glitches(f) and f.lost),
        Degree("glitch", lambda f: f"{counted(f.total, 'hit')}, glitch", "total", "mixed",
               _glitches),
        _SUCCESS, _FAILURE,
        Degree("failure", "No hits", "failure", "failure", lambda f: not f.total),
        _TOTAL._replace(word=lambda f: counted(f.total, "hit")),
    ),
    buttons=(
        button("Pool", "dice", dice="8d6"), button("Test", "dice", "against", dice="8d6"),
        button("Sum", "dice", "plus", dice="d6", system=NONE),
    ),
    suggested=_pools("d6", 1, 24), alone=True, plus="dice", initiative="d6",
    parts=lambda dice, roll: [Part(dice, ([1], [2, 3, 4], [5, 6]))],
    total=lambda f: sum(face >= 5 for face in f.main),
)  # fmt: skip

GURPS = System(
    "gurps", "GURPS", "3d6",
    (
        _CRITICAL.when(lambda f: f.natural <= max(4, min((f.roll.under or 0) - f.rest - 10, 6))),
        _FUMBLE.when(lambda f: f.natural == 18 or f.margin <= (-2 if f.natural == 17 else -10)),
        _FAILURE.when(lambda f: f.lost or f.natural == 17),
        _SUCCESS, _TOTAL,
    ),
    buttons=(button("Skill", "under", dice="3d6"), button("3d6", dice="3d6"), _DAMAGE),
    alone=True, plus="under", initiative="d6",
    prepare=lambda roll: roll if roll.dice == "3d6" or Throw.of(roll.dice, under=roll.under).goal
    else replace(roll, system=NONE),  # 3d6+2 with no skill is damage
)  # fmt: skip


_RED = Explosion(compounds=True, once=True, backfires=True)

CYBERPUNK = System(
    "cyberpunk-red", "Cyberpunk RED", "1d10",
    (
        _CRITICAL.when(lambda f: f.natural > 10 and f.margin > 0),
        _FUMBLE.when(lambda f: f.natural < 1 and f.target is not None and f.margin <= 0),
        _SUCCESS.when(lambda f: f.margin > 0),
        _FAILURE.when(lambda f: f.target is not None),
        Degree("critical", lambda f: f"Critical {f.total}", "total", "great",
               lambda f: f.natural > 10),
        Degree("fumble", lambda f: f"Fumble {f.total}", "total", "dire", lambda f: f.natural < 1),
        _TOTAL,
    ),
    buttons=(button("Check", dice="d10"), button("Vs DV", "against", "plus", dice="d10"), _DAMAGE),
    parts=lambda dice, roll: [Part(replace(dice, explosion=_RED))],
    must_beat=True, initiative="d10",
)  # fmt: skip


def _beaten(f: Fell) -> int:
    return sum(f.total > die for die in f.side)


IRONSWORN = System(
    "ironsworn", "Ironsworn", "1d6|2d10",
    (
        Degree("match", "Strong hit, match", "success", "great",
               lambda f: f.side[0] == f.side[1] and _beaten(f)),
        Degree("match", "Miss, match", "failure", "dire", lambda f: f.side[0] == f.side[1]),
        _STRONG.when(lambda f: _beaten(f) == 2),
        _WEAK.when(_beaten),
        _MISS,
    ),
    buttons=(
        button("Action", dice="d6"), button("Track", "plus", dice="2d10"),
        button("Oracle", dice="d100"),
    ),
    alone=True, targets=False, initiative="d6",
    parts=lambda dice, roll: [
        Part(dice if dice.kind == "d6" else None), Part(Term(2, "d10", label="to beat"), _D10),
    ],
    total=lambda f: min(f.natural + f.rest, 10),
    prepare=lambda roll: replace(roll, dice="d100", system=NONE)
    if roll.dice == "2d10" and not roll.plus else roll,  # with no progress, they ask the oracle
    handful=lambda dice: {"": {"dice": "d6"}} if dice == {"d6": 1, "d10": 2} else {},
)  # fmt: skip


def _hope(f: Fell) -> bool:
    return f.natural > f.side[0]


DAGGERHEART = System(
    "daggerheart", "Daggerheart", "2d12",
    (
        _CRITICAL.when(lambda f: f.natural == f.side[0]),
        Degree("hope", "Success with Hope", "success", "success", lambda f: f.won and _hope(f)),
        Degree("fear", "Success with Fear", "success", "mixed", lambda f: f.won),
        Degree("hope", "Failure with Hope", "failure", "failure", lambda f: f.lost and _hope(f)),
        Degree("fear", "Failure with Fear", "failure", "dire", lambda f: f.lost),
        Degree("hope", lambda f: f"{f.total} with Hope", "total", "success", _hope),
        Degree("fear", lambda f: f"{f.total} with Fear", "total", "mixed"),
    ),
    buttons=(
        button("Duality", dice="2d12"), button("Adv", dice="2d12", adv=True),
        button("Disadv", dice="2d12", dis=True),
    ),
    edge=lambda roll, up: replace(
        roll, dice=roll.dice.replace("2d12", "2d12+d6" if up else "2d12-d6", 1)
    ),
    parts=lambda dice, roll: [
        Part(Term(1, "d12", role=role, label=role)) for role in ("Hope", "Fear")
    ],
    total=lambda f: f.natural + f.side[0] + f.rest, in_turn="d12",
    handful=lambda dice: _either_way("2d12") if dice == {"d12": 2, "d6": 1} else {},
)  # fmt: skip

PLAIN = System(NONE, "No system", "", (), words=("attack", "damage"))
SYSTEMS = {
    system.id: system
    for system in (
        PLAIN, DND, PATHFINDER, CTHULHU, PBTA, BLADES, SAVAGE, VAMPIRE, SHADOWRUN, GURPS,
        CYBERPUNK, IRONSWORN, DAGGERHEART,
    )
}  # fmt: skip
