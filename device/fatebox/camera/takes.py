"""The frames of one coming to rest, and the picture and the clip that are made of some."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from fatebox.kept.clip import Rest, frame_names
from fatebox_vision.cards import CardsReading
from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture, as_jpeg, reduced
from fatebox_vision.tray import Still
from fatebox_vision.tray.places import grown

Thing = int | str  # a die's id, or a card's name; "" is a card with none

_PICTURE_SIDE, _PICTURE_QUALITY, _CLIP_QUALITY = 640, 75, 92
_MOST_JOINED = 3


@dataclass(frozen=True, eq=False)
class Take:
    """It only holds on to frames that the watch had anyway, so it costs a verdict nothing."""

    before: Picture | None  # the last rest, if this watch saw one
    still: Still
    floor: Rect | None
    overhead: bool  # the picture is known to be of the tray
    lying: Mapping[Thing, Sequence[int]]  # each one's box
    moved: frozenset[Thing]

    @property
    def window(self) -> tuple[slice, slice] | None:
        """Where the tray is not known, just the dice and cards: a webcam may see the room."""
        if self.floor or self.overhead:
            return slice(0, None), slice(0, None)
        if not self.lying:
            return None
        boxes = np.array(list(self.lying.values()))
        margin = min(boxes[:, 2:].min(), min(self.still.picture.shape[:2]) // 8)
        left, top = np.maximum(boxes[:, :2].min(axis=0) - margin, 0)
        right, bottom = (boxes[:, :2] + boxes[:, 2:]).max(axis=0) + margin
        return slice(int(top), int(bottom)), slice(int(left), int(right))


def cards_in(reading: CardsReading | None) -> dict[Thing, Sequence[int]]:
    if not reading:
        return {}
    outlines = {card.card: card.corners for card in reading.cards}
    if reading.unknown:
        outlines[""] = sum(reading.unknown, ())
    return {name: cv2.boundingRect(np.array(each, np.float32)) for name, each in outlines.items()}


def picture_of(takes: Sequence[Take]) -> bytes:
    """A throw that came in batches has a picture of each, side by side."""
    pictures = [
        reduced(take.still.picture[_round(take.floor) if take.floor else window], _PICTURE_SIDE)
        for take in takes[-_MOST_JOINED:]
        if (window := take.window)
    ]
    height = min(map(len, pictures))
    level = [cv2.resize(p, (max(1, p.shape[1] * height // len(p)), height)) for p in pictures]
    return as_jpeg(np.hstack(level), quality=_PICTURE_QUALITY)


def frames_of(takes: Sequence[Take]) -> tuple[list[Rest], dict[str, bytes]]:
    """Rests are kept as they were read, and the motion as small as it was followed."""
    rests, frames = [], {}
    windows = [window for take in takes if (window := take.window)]
    window = (_spanning([w[0] for w in windows]), _spanning([w[1] for w in windows]))
    for number, take in enumerate(takes, 1):
        picture, before = take.still.picture, take.before
        if before is not None and before.shape != picture.shape:
            before = None
        trail = [small for small in take.still.trail if small.shape == take.still.small.shape]
        rest = Rest(
            before=before is not None, motion=len(trail), floor=take.floor, overhead=take.overhead
        )
        before_name, motion_names, rest_name = frame_names(number, rest)
        if before is not None:
            frames[before_name] = as_jpeg(before[window], quality=_CLIP_QUALITY)
        small_window = _scaled(window, len(take.still.small) / len(picture))
        for name, small in zip(motion_names, trail, strict=True):
            frames[name] = as_jpeg(small[small_window], quality=_CLIP_QUALITY)
        frames[rest_name] = as_jpeg(picture[window], quality=_CLIP_QUALITY)
        rests.append(rest)
    return rests, frames


def _round(floor: Rect) -> tuple[slice, slice]:
    """A die against a wall leans out past the floor's edge."""
    left, top, width, height = grown(floor, 1.08)
    return slice(max(0, top), top + height), slice(max(0, left), left + width)


def _spanning(sides: Sequence[slice]) -> slice:
    stops = [side.stop for side in sides]
    return slice(min(side.start for side in sides), None if None in stops else max(stops))


def _scaled(window: tuple[slice, slice], scale: float) -> tuple[slice, ...]:
    return tuple(
        slice(int(side.start * scale), side.stop and int(side.stop * scale) + 1) for side in window
    )
