"""What the host can do with their hands."""

from dataclasses import dataclass

CHECKS = LEFT, MIDDLE, RIGHT = "left", "middle", "right"
BACK, KNOB = "back", "knob"
BUTTONS = (*CHECKS, BACK, KNOB)


@dataclass(frozen=True)
class Press:
    button: str
    held: bool = False


@dataclass(frozen=True)
class Turn:
    steps: int  # clockwise is positive


Key = Press | Turn
