"""Which cards are newly laid, judged from the readings of one still frame after another."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from fatebox_vision.cards import quads
from fatebox_vision.cards.quads import Quad
from fatebox_vision.cards.reading import CardsReading, Corners

UNTOUCHED = 0.006  # of a card's length: no hand lays a card this exactly where it was
UNMOVED = 0.03
HIDING = 0.3  # a card that overlaps this much of another may be why that one is not read


@dataclass(frozen=True)
class Arrival:
    card: str | None  # None for a card that is like no taught one
    sure: bool  # of its name, and that it is new
    corners: Corners
    why: str = ""


@dataclass(eq=False)
class _Laid:
    card: str | None
    quad: Quad
    sure: bool
    covered: bool = False
    why: str = ""
    hidden: bool = False
    from_the_start: bool = False  # so anything may be under it
    stayed: "_Laid | None" = None  # itself in the latest reading, where it has not moved


class CardFollower:
    """Remembers what lies in the tray, also under other cards.

    Give it every still frame, whether or not a card is wanted.
    """

    def __init__(self, already: CardsReading | None = None) -> None:
        """`already` is what the tray holds to begin with; none of it is new."""
        self._pile = _things(already) if already else []  # from the bottom up
        for thing in self._pile:
            thing.from_the_start = True
        self._gone: dict[str, Quad] = {}
        self._shuffled: set[str] = set()

    def shuffled_back(self, cards: Iterable[str]) -> None:
        """The game returned these to the deck, so they may well be drawn again."""
        self._shuffled.update(cards)

    def settle(self, arrival: Arrival, card: str) -> None:
        """The host has said which card a doubtful arrival is."""
        for thing in reversed(self._pile):
            if _shift(thing.quad, quads.as_quad(arrival.corners)) < UNMOVED:
                thing.card, thing.sure = card, True
                return

    def see(self, reading: CardsReading) -> tuple[Arrival, ...]:
        """The cards laid since the last reading, left to right."""
        things = _things(reading)
        before = self._recognise(things)
        arrivals = []
        for thing in things:
            doubt = self._if_new(thing, things, before)
            if doubt is not None:
                why = thing.why or doubt
                arrivals.append(Arrival(thing.card, not why, quads.as_corners(thing.quad), why))
        self._shuffled.difference_update(arrival.card for arrival in arrivals)
        self._remember(things, before, [quads.as_quad(back) for back in reading.backs])
        return tuple(sorted(arrivals, key=lambda arrival: sum(x for x, _ in arrival.corners)))

    def _recognise(self, things: list[_Laid]) -> dict[_Laid, _Laid]:
        """Each thing's earlier self: by name, or by place where either name is in doubt."""
        before: dict[_Laid, _Laid] = {}
        for same in (_same_name, _same_place_in_doubt):
            for thing in (each for each in things if each not in before):
                free = (old for old in reversed(self._pile) if old not in before.values())
                if old := next((old for old in free if same(thing, old)), None):
                    before[thing] = old
                    old.stayed = thing if _shift(thing.quad, old.quad) < UNMOVED else None
        return before

    def _if_new(self, thing: _Laid, things: list[_Laid], before: dict[_Laid, _Laid]) -> str | None:
        """None for a card that is not new; otherwise the doubt that it is, if any."""
        if old := before.get(thing):
            return self._if_drawn_again(thing, old)
        fresh = [other for other in things if other is not thing and other not in before]
        if thing.covered and not any(quads.share_inside(thing.quad, f.quad) > 0.1 for f in fresh):
            return None  # under older cards, so it is older still
        lifted = (e for e in self._pile if e.from_the_start and not (e.hidden or e.stayed))
        if any(quads.share_inside(thing.quad, old.quad) > 0.6 for old in lifted):
            return "Was it underneath?"
        gone = self._gone.get(thing.card or "")
        if gone is not None and thing.card not in self._shuffled:
            return "Was it lying there?" if _shift(thing.quad, gone) < UNTOUCHED else ""
        return ""

    def _if_drawn_again(self, thing: _Laid, old: _Laid) -> str | None:
        if thing.covered or old.stayed:
            return None
        above = (other.quad for other in self._pile[self._pile.index(old) + 1 :] if other.stayed)
        came_out = old.hidden and any(quads.share_inside(old.quad, quad) > HIDING for quad in above)
        if thing.card in self._shuffled:
            return "" if came_out else "Drawn again?"
        return "Drawn again?" if came_out else None

    def _remember(self, things: list[_Laid], before: dict[_Laid, _Laid], backs: list[Quad]) -> None:
        """The pile keeps the cards that stayed, in view or hidden, and the rest go on top."""
        for new, old in before.items():
            new.from_the_start = old.from_the_start
            if old.sure and not new.sure:
                new.card, new.sure = old.card, True
        moved = [new for new, old in before.items() if not old.stayed]
        on_top = [thing for thing in things if thing in moved or thing not in before]
        covers, pile = backs + [thing.quad for thing in on_top], []
        for old in reversed(self._pile):  # downwards, since only what is above a card can hide it
            old.hidden = old not in before.values() and self._is_buried(old, covers, moved)
            if kept := old if old.hidden else old.stayed:
                pile.append(kept)
                covers.append(kept.quad)
        self._pile = [thing for thing in reversed(pile) if thing.card or not thing.hidden] + on_top

    def _is_buried(self, unseen: _Laid, covers: list[Quad], moved: list[_Laid]) -> bool:
        """Otherwise it was taken away, and that is noted."""
        if any(quads.share_inside(unseen.quad, cover) > HIDING for cover in covers):
            return True
        if moved:  # cards that vanish as another moves may have been gathered under it
            unseen.quad = moved[0].quad
        elif unseen.card:
            self._gone[unseen.card] = unseen.quad
        return bool(moved)


def _same_name(thing: _Laid, old: _Laid) -> bool:
    return thing.card is not None and thing.card == old.card


def _same_place_in_doubt(thing: _Laid, old: _Laid) -> bool:
    in_doubt = not (old.hidden or (thing.sure and old.sure))
    return in_doubt and _shift(thing.quad, old.quad) < UNMOVED


def _things(reading: CardsReading) -> list[_Laid]:
    """Covered cards first."""
    named = [
        _Laid(c.card, quads.as_quad(c.corners), c.sure, c.covered, c.why) for c in reading.cards
    ]
    unknown = [
        _Laid(None, quads.as_quad(c), False, why="Not a taught card") for c in reading.unknown
    ]
    return sorted(named + unknown, key=lambda thing: not thing.covered)


def _shift(one: Quad, other: Quad) -> float:
    """How far a card has slid or turned, in lengths. Outlines of unlike size may be one card's."""
    slid = np.linalg.norm(one.mean(axis=0) - other.mean(axis=0)) / quads.length(one)
    (ax, ay), (bx, by) = (quad[2] + quad[3] - quad[0] - quad[1] for quad in (one, other))
    turned = abs(ax * by - ay * bx) / (np.hypot(ax, ay) * np.hypot(bx, by))
    return float(max(slid, turned / 2))
