"""Whether one small place looks the same in two pictures, whatever the light."""

import cv2
import numpy as np

from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture

_ALIKE = 0.8
_NOISE = 12  # grey levels
_SIDE, _SLACK = 24, 3  # pixels


def patch(picture: Picture, box: Rect, slack: int = 0) -> Picture:
    """The middle of the box, without its slow changes of light."""
    left, top, width, height = box
    side = max(2, round(0.8 * width * (_SIDE + 2 * slack) / _SIDE))
    crop = cv2.getRectSubPix(picture, (side, side), (left + width / 2, top + height / 2))
    crop = cv2.resize(crop, (_SIDE + 2 * slack,) * 2, interpolation=cv2.INTER_AREA)
    values = np.log(crop.astype(np.float32) + 20)
    return np.asarray(cv2.GaussianBlur(values, (0, 0), 0.7) - cv2.GaussianBlur(values, (0, 0), 4))


def unchanged(before: Picture, after: Picture, box: Rect) -> bool:
    """Between two frames of one rest, which differ only by noise unless something stirred."""
    one, other = (_thumbnail(picture, box) for picture in (before, after))
    return cv2.norm(one, other, cv2.NORM_INF) <= _NOISE


def _thumbnail(picture: Picture, box: Rect) -> Picture:
    left, top, width, height = box
    part = picture[max(0, top) : max(1, top + height), max(0, left) : max(1, left + width)]
    return cv2.resize(cv2.resize(part, (32, 32)), (16, 16), interpolation=cv2.INTER_AREA)


def shows(picture: Picture, box: Rect, wanted: Picture) -> bool:
    scores = cv2.matchTemplate(patch(picture, box, _SLACK), wanted, cv2.TM_CCOEFF_NORMED)
    return bool(scores.max() > _ALIKE)
