"""Dice whose faces were shown to the box. Pictures are kept, so they outlive the networks."""

from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np

from fatebox_vision.bundle import Bundle, pack, unpack
from fatebox_vision.dice.lens import upright_at
from fatebox_vision.dice.reading import FACES, UNKNOWN, Rect, check_kind
from fatebox_vision.dice.views import Square, cut
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture, decode_picture

MOST_EXAMPLES = 24  # of one face; the oldest make way
LONGEST_FACE = 30
SIDE = 128  # of an example, whose die is half as wide
_VERSION = 1


@dataclass(frozen=True, eq=False)
class Example:
    face: str
    crop: Picture
    upright: tuple[float, float]  # how a flat die slants where this one lay


@dataclass(frozen=True)
class TaughtDie:
    """Only the faces that need it are taught: the rest are read as on any die of the kind."""

    kind: str
    examples: tuple[Example, ...] = ()

    def __post_init__(self) -> None:
        check_kind(self.kind)
        for face in self.faces:
            if not 0 < len(face) <= LONGEST_FACE or not face.isprintable() or face == UNKNOWN:
                raise VisionError(
                    f"A face cannot be called {face[:LONGEST_FACE]!r}. "
                    f"Give it a name of 1 to {LONGEST_FACE} characters."
                )
        most = max(6, len(FACES[self.kind]))
        if len(self.faces) > most:
            raise VisionError(f"A {self.kind} has at most {most} faces. Check their names.")

    @property
    def faces(self) -> dict[str, int]:
        """How many examples each taught face has."""
        return Counter(example.face for example in self.examples)

    def with_example(self, face: str, picture: Picture, box: Rect) -> "TaughtDie":
        """This die, having also seen `face` on the die that a reading found in `box`."""
        left, top, width, height = box
        x, y = left + (width - 1) / 2, top + (height - 1) / 2
        if min(width, height) < 1 or not (0 <= x < picture.shape[1] and 0 <= y < picture.shape[0]):
            raise VisionError("That box is not in the picture. Use the box of a die read in it.")
        crop = cut(picture, Square(x, y, width + height), SIDE)
        added = Example(face, crop, upright_at(x, y, picture.shape))
        stale = [example for example in self.examples if example.face == face][: 1 - MOST_EXAMPLES]
        return replace(self, examples=(*(e for e in self.examples if e not in stale), added))

    def to_bytes(self) -> bytes:
        listed = [{"face": e.face, "upright": list(e.upright)} for e in self.examples]
        blobs = {
            f"{index}.png": cv2.imencode(".png", example.crop)[1].tobytes()
            for index, example in enumerate(self.examples)
        }
        return pack(Bundle("die", _VERSION, {"kind": self.kind, "examples": listed}, blobs))

    @classmethod
    def from_bytes(cls, data: bytes) -> "TaughtDie":
        bundle = unpack(data, "die", _VERSION)
        match bundle.about:
            case {"kind": str(kind), "examples": list(listed)} if len(listed) <= 20 * MOST_EXAMPLES:
                blobs = (bundle.blobs.get(f"{index}.png", b"") for index in range(len(listed)))
                return cls(kind, tuple(map(_example, listed, blobs)))
        raise _damaged()


def _example(about: object, blob: bytes) -> Example:
    # The size in the PNG's header is checked first, so that no huge picture is ever decoded.
    fits = blob.startswith(b"\x89PNG") and blob[16:24] == SIDE.to_bytes(4, "big") * 2
    match about:
        case {"face": str(face), "upright": [float(x), float(y)]} if fits and np.hypot(x, y) < 1:
            return Example(face, decode_picture(blob), (x, y))
    raise _damaged()


def _damaged() -> VisionError:
    return VisionError("This taught die is damaged. Export it again, or teach it afresh.")
