"""Whether one small place looks the same in two pictures, whatever the light."""

import cv2
import numpy as np

from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture

_ALIKE = 0.8
_SIDE, _SLACK = 24, 3  # pixels


def patch(picture: Picture, box: Rect, slack: int = 0) -> Picture:
    """The middle of the box, without its slow changes of light."""
    left, top, width, height = box
    side = max(2, round(0.8 * width * (_SIDE + 2 * slack) / _SIDE))
    crop = cv2.getRectSubPix(picture, (side, side), (left + width / 2, top + height / 2))
    crop = cv2.resize(crop, (_SIDE + 2 * slack,) * 2, interpolation=cv2.INTER_AREA)
    values = np.log(crop.astype(np.float32) + 20)
    return np.asarray(cv2.GaussianBlur(values, (0, 0), 0.7) - cv2.GaussianBlur(values, (0, 0), 4))


def shows(picture: Picture, box: Rect, wanted: Picture) -> bool:
    scores = cv2.matchTemplate(patch(picture, box, _SLACK), wanted, cv2.TM_CCOEFF_NORMED)
    return bool(scores.max() > _ALIKE)
