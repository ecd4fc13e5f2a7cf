"""Working the panel as a host does: by reading the screen, turning the knob and pressing."""

from collections.abc import Iterable

from fatebox.app.rig import Rig
from fatebox.panel.answers import as_thrown, group_of
from fatebox.panel.keys import KNOB
from fatebox.panel.screens import Banner, Listing
from fatebox_rules import tarot

_MOST_CLICKS = 60


def point_at(rig: Rig, label: str) -> None:
    """Put the cursor on a row of a menu or a form."""
    screen = rig.screen
    rows = [row.left for row in screen.rows] if isinstance(screen, Listing) else []
    if not isinstance(screen, Listing) or screen.cursor is None or label not in rows:
        raise LookupError(f"{label} is not on {screen}")
    ahead = (rows.index(label) - screen.cursor) % len(rows)
    rig.turn(min(ahead, ahead - len(rows), key=abs))


def pick(rig: Rig, *labels: str) -> None:
    for label in labels:
        point_at(rig, label)
        rig.press(KNOB)


def pick_card(rig: Rig, card: str) -> None:
    pick(rig, group_of(card), tarot.title(card))


def set_dice(rig: Rig, faces: Iterable[str]) -> None:
    """In the dice editor, make each die that it stops at show its face."""
    assert rig.view.question
    pairs = zip(rig.view.question.dice, faces, strict=True)
    wanted = [part for kind, face in pairs for part in as_thrown(kind, face)]
    question = rig.view.seq
    for _ in range(_MOST_CLICKS * len(wanted)):
        screen = rig.screen
        if rig.view.seq != question or not isinstance(screen, Banner):
            return
        place, slot = next(pair for pair in enumerate(screen.slots) if pair[1].picked)
        if slot.face == wanted[place]:
            rig.press(KNOB)
        else:
            rig.turn(1)
    raise LookupError(f"{wanted} cannot be set on {rig.screen}")
