"""A picture with its reading drawn on."""

import cv2

from fatebox_vision.dice.reading import DiceReading
from fatebox_vision.pictures import Picture

_SURE, _UNSURE = (90, 220, 60), (0, 170, 255)


def annotated(picture: Picture, reading: DiceReading) -> Picture:
    """Green for sure, and amber with the reason for unsure."""
    drawn, scale = picture.copy(), max(0.45, max(picture.shape) / 1700)
    pen = max(1, round(2 * scale))

    def label(text: str, x: int, y: int, colour: tuple[int, int, int]) -> None:
        (width, height), foot = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, pen)
        x, y = max(0, min(x, drawn.shape[1] - width)), max(y, height + 2 * foot)
        cv2.rectangle(drawn, (x, y - height - 2 * foot), (x + width, y), colour, -1)
        font = cv2.FONT_HERSHEY_SIMPLEX
        cv2.putText(drawn, text, (x, y - foot), font, scale, (0, 0, 0), pen, cv2.LINE_AA)

    for die in reading.dice:
        cv2.rectangle(drawn, die.box, _UNSURE if die.doubt else _SURE, pen)
    for die in reading.dice:
        text = f"{die.face}: {die.doubt}" if die.doubt else die.face
        label(text, die.box[0], die.box[1], _UNSURE if die.doubt else _SURE)
    label(
        f"unsure: {reading.why}" if reading.why else "sure", 0, 0, _UNSURE if reading.why else _SURE
    )
    return drawn
