"""Working the panel as a host does: by reading the screen, turning the knob and pressing."""

from collections.abc import Iterable

from fatebox.app.rig import Rig
from fatebox.panel.answers import as_thrown
from fatebox.panel.keys import KNOB, LEFT, MIDDLE, RIGHT
from fatebox.panel.screens import Banner, Listing, Spelling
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
    group = "Major Arcana" if card in tarot.MAJORS else card.rpartition("-")[2].title()
    pick(rig, group, tarot.title(card))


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


def spell(rig: Rig, text: str) -> None:
    for letter in text.replace(" ", "_"):
        for _ in range(3):
            if _turn_to(rig, letter):
                break
            rig.press(LEFT)
        else:
            raise LookupError(f"The knob has no {letter}")
        rig.press(KNOB)
    rig.press(RIGHT)


def _turn_to(rig: Rig, letter: str) -> bool:
    start = _letter(rig)
    while _letter(rig).lower() != letter.lower():
        rig.turn(1)
        if _letter(rig) == start:
            return False
    if _letter(rig) != letter:
        rig.press(MIDDLE)
    return True


def _letter(rig: Rig) -> str:
    screen = rig.screen
    assert isinstance(screen, Spelling)
    return screen.ring[len(screen.ring) // 2]
