"""The pictures of the Minor Arcana: pips in rows, and four courtiers to a suit."""

from fatebox.render.deck import motifs
from fatebox.render.deck.pen import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    PLUM,
    RED,
    STEEL,
    STONE,
    WHITE,
    WOOD,
    Pen,
)

_ROWS = (
    (1,),
    (1, 1),
    (1, 2),
    (2, 2),
    (2, 1, 2),
    (2, 2, 2),
    (2, 3, 2),
    (3, 2, 3),
    (3, 3, 3),
    (3, 2, 2, 3),
)
_LIVERY = {
    "wands": (GOLD, RED),
    "cups": (WHITE, BLUE),
    "swords": (STEEL, PLUM),
    "pentacles": (RED, GREEN),
}


def draw_minor(pen: Pen, suit: str, rank: int) -> None:
    """Ranks run from 1, the ace, to 14, the king."""
    if rank <= len(_ROWS):
        _pips(pen, suit, _ROWS[rank - 1])
        return
    robe, cloak = _LIVERY[suit]
    if suit in ("cups", "pentacles"):  # so that the courts do not all face one way
        pen = pen.both()[1]
    if rank == 11:
        holder = pen.at(-5, 12, 0.95)
        motifs.figure(holder, robe, cloak)
        holder.shape("-8,-23 -4,-29 6,-28 8,-23", cloak)
        holder.rod("-3,-28 -6,-34 -12,-34", WHITE, 1.4)
    elif rank == 12:
        motifs.horse(pen.at(-1, 19, 1.15), WOOD if suit in ("wands", "pentacles") else WHITE)
        holder = pen.at(-5, -3, 0.75)
        motifs.figure(holder, robe, cloak, STEEL)
        holder.rod("0,-27 -3,-35 -13,-30", cloak, 2.6)
    else:
        holder = pen.at(0, 8)
        if rank == 13:
            holder.star(0, -14, 25, cloak, 16, 0.85)
            holder.disc(0, -14, 17, WHITE)
            motifs.figure(holder, cloak, robe, INK if suit == "swords" else GOLD)
        else:
            motifs.throne(holder, STONE)
            motifs.figure(holder, robe, cloak, WHITE)
            holder.twin("4,-16 3,-9 0,-4", WHITE)
        motifs.crown(holder.at(0, -25, 0.75 if rank == 13 else 1.1))
    motifs.SIGNS[suit](holder.at(17, -12, 1.25))


def _pips(pen: Pen, suit: str, rows: tuple[int, ...]) -> None:
    scale = min(3.1 / len(rows) ** 0.85, 3.3 / max(rows))
    if rows == (1,):
        pen.star(0, 3, 29, WHITE, 20, 0.7)
    for row, count in enumerate(rows):
        y = 4 + 84 * ((row + 0.5) / len(rows) - 0.5)
        for place in range(count):
            x = (place - (count - 1) / 2) * (18.5 if max(rows) == 3 else 28)
            lean = x * 0.5 if suit in ("wands", "swords") else 0
            motifs.SIGNS[suit](pen.at(x, y, scale, lean))
