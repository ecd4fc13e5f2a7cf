"""A taught deck: a picture of each card, under whatever labels its owner uses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from fatebox_vision.bundle import Bundle, pack, unpack
from fatebox_vision.cards.features import FEATURE, MOST_IN_FACE, describe_face
from fatebox_vision.cards.quads import Array
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture, as_jpeg, decode_picture

BACK = "back"  # the label of the cards' back, which every deck may be taught and none must
FACE_LENGTH = 400
MOST_CARDS = 200
_VERSION = 1


@dataclass(frozen=True, eq=False)
class Face:
    """One side of one card, cut out and upright."""

    jpeg: bytes
    aspect: float  # length over width
    features: Array

    @property
    def picture(self) -> Picture:
        """Decoded when wanted: a whole deck's pictures would hold over 20 MB."""
        return _face_picture(self.jpeg)

    @classmethod
    def of(cls, picture: Picture) -> "Face":
        if picture.shape[1] > picture.shape[0]:
            picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        jpeg = as_jpeg(picture, FACE_LENGTH, quality=90)
        picture = _face_picture(jpeg)  # as it will be after loading, so that both read alike
        return cls(jpeg, _aspect(picture), describe_face(picture))


@dataclass(frozen=True)
class Deck:
    cards: tuple[str, ...]  # the labels of the whole deck, taught or not
    faces: Mapping[str, Face] = field(default_factory=dict)

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(card for card in self.cards if card not in self.faces)

    @property
    def complete(self) -> bool:
        return not self.missing

    def with_card(self, card: str, face: Picture) -> "Deck":
        """The deck with this card, or the back, taught or taught again."""
        if card != BACK and card not in self.cards:
            raise VisionError(f'This deck has no card called "{card}". Check the name.')
        return replace(self, faces={**self.faces, card: Face.of(face)})

    def without(self, cards: Iterable[str]) -> "Deck":
        gone = set(cards)
        return replace(self, faces={c: face for c, face in self.faces.items() if c not in gone})

    def to_bytes(self) -> bytes:
        blobs = {}
        for card, face in self.faces.items():
            blobs[f"{card}.jpg"] = face.jpeg
            blobs[f"{card}.features"] = face.features.tobytes()
        return pack(Bundle("deck", _VERSION, {"cards": list(self.cards)}, blobs))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Deck":
        bundle = unpack(data, "deck", _VERSION)
        cards = bundle.about.get("cards")
        try:
            if not isinstance(cards, list) or len(cards) > MOST_CARDS:
                raise ValueError("no list of cards")
            if not all(isinstance(card, str) and card.isprintable() for card in cards):
                raise ValueError("a label is not text")
            faces = {
                card: _stored_face(jpeg, bundle.blobs[f"{card}.features"])
                for card in (*cards, BACK)
                if (jpeg := bundle.blobs.get(f"{card}.jpg")) is not None
            }
        except (KeyError, ValueError, VisionError) as error:
            raise VisionError("This taught deck is damaged. Export or teach it again.") from error
        return cls(tuple(cards), faces)


def _face_picture(jpeg: bytes) -> Picture:
    picture = decode_picture(jpeg, FACE_LENGTH)
    height, width = picture.shape[:2]
    if height < 64 or not width <= height <= 3 * width:
        raise VisionError("The picture is too small or too narrow for a card. Use a larger one.")
    return picture


def _aspect(picture: Picture) -> float:
    return float(picture.shape[0] / picture.shape[1])


def _stored_face(jpeg: bytes, features: bytes) -> Face:
    found = np.frombuffer(features, FEATURE)
    places = found["place"]
    if len(found) > MOST_IN_FACE or not (np.abs(places) < 7).all() or (places[:, 2] < 1e-4).any():
        raise ValueError("features out of range")
    return Face(jpeg, _aspect(_face_picture(jpeg)), found)
