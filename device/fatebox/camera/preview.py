"""What the camera sees and what it made of it, for the host's page."""

import cv2

from fatebox.camera.watch import Seen
from fatebox_vision.cards import annotate as cards
from fatebox_vision.dice import annotate as dice
from fatebox_vision.dice import judge
from fatebox_vision.pictures import reduced

_LONGEST_SIDE = 960
_QUALITY = 82


def as_jpeg(seen: Seen) -> bytes:
    picture = cards.annotated(seen.picture, seen.cards) if seen.cards else seen.picture
    if seen.dice:
        picture = dice.annotated(picture, judge(seen.dice))
    quality = (cv2.IMWRITE_JPEG_QUALITY, _QUALITY)
    return cv2.imencode(".jpg", reduced(picture, _LONGEST_SIDE), quality)[1].tobytes()
