"""A reading drawn on its picture."""

import cv2
import numpy as np

from fatebox_vision.cards.reading import CardsReading
from fatebox_vision.pictures import Picture

_SURE, _UNSURE, _PASSED_OVER, _UNKNOWN = (80, 220, 60), (0, 180, 255), (255, 190, 90), (70, 70, 255)


def annotated(picture: Picture, reading: CardsReading) -> Picture:
    """Green is sure, amber unsure, blue covered or face down, and red not a taught card."""
    marks = [(corners, "?", _UNKNOWN) for corners in reading.unknown]
    marks += [(corners, "back", _PASSED_OVER) for corners in reading.backs]
    for card in sorted(reading.cards, key=lambda card: not card.covered):
        colour = _PASSED_OVER if card.covered else _SURE if card.sure else _UNSURE
        marks.append((card.corners, f"{card.card} {card.confidence:.2f}", colour))
    drawn = picture.copy()
    scale = max(picture.shape[:2]) / 1800
    line, font = max(1, round(2 * scale)), cv2.FONT_HERSHEY_SIMPLEX
    for corners, label, colour in marks:
        outline = np.rint(corners).astype(np.int32)
        cv2.polylines(drawn, [outline], True, colour, 2 * line, cv2.LINE_AA)
        (width, height), drop = cv2.getTextSize(label, font, scale, line)
        x, y = (outline.mean(axis=0) - (width / 2, 0)).astype(int).tolist()
        cv2.rectangle(
            drawn, (x - drop, y - height - drop), (x + width + drop, y + drop), colour, -1
        )
        cv2.putText(drawn, label, (x, y), font, scale, (0, 0, 0), line, cv2.LINE_AA)
    return drawn
