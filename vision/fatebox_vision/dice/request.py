"""Everything that the reader is told about one picture."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from fatebox_vision.dice.lens import Lens, Slant, place_in
from fatebox_vision.dice.memory import TableMemory
from fatebox_vision.dice.reading import Rect
from fatebox_vision.dice.taught import TaughtDie
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture


@dataclass(frozen=True, eq=False)
class Request:
    picture: Picture
    overhead: bool  # it shows the whole tray, from straight above
    expected: tuple[str, ...] = ()  # kinds
    only: bool = False  # other kinds are of no interest
    count: int | None = None
    taught: Mapping[str, TaughtDie] = field(default_factory=dict)  # by kind
    table: TableMemory = field(default_factory=TableMemory)
    within: Sequence[Rect] | None = None
    ignore: Callable[[Rect], bool] | None = None
    props: Sequence[Rect] = ()  # things other than the dice read now, on which a die could lean

    def __post_init__(self) -> None:
        picture = self.picture
        if picture.shape[2:] != (3,) or picture.dtype != np.uint8 or not picture.size:
            raise VisionError("A picture must be 8-bit blue, green and red. Use `load_picture`.")

    @cached_property
    def lens(self) -> Lens | None:
        """As earlier throws have shown it to be."""
        return self.table.lens(self.picture.shape)

    def upright(self, x: float, y: float) -> Slant:
        return (self.lens or Lens()).upright(place_in(self.picture.shape, x, y))

    def covers(self, rect: Rect) -> bool:
        """Whether a die there is to be read."""
        x, y = rect[0] + rect[2] / 2, rect[1] + rect[3] / 2
        inside = self.within is None or any(
            0 <= x - left <= width and 0 <= y - top <= height
            for left, top, width, height in self.within
        )
        return inside and not (self.ignore and self.ignore(rect))
