"""JPEG, PNG and WebP files, however they were saved, as upright 8-bit colour pictures."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from fatebox_vision.errors import VisionError

# Rows × columns × (blue, green, red) of uint8. `Any`, because OpenCV's stubs promise no more.
Picture: TypeAlias = NDArray[Any]

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
MOST_FILE_BYTES = 64 * 2**20
MOST_PIXELS = 65_000_000
MOST_DECODED_BYTES = 260_000_000  # reached first only by 16-bit PNG
MOST_SIDE = 20_000

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_REDUCED = (
    (8, cv2.IMREAD_REDUCED_COLOR_8),
    (4, cv2.IMREAD_REDUCED_COLOR_4),
    (2, cv2.IMREAD_REDUCED_COLOR_2),
)
_ORIENTATION_TAG = 0x0112


@dataclass(frozen=True)
class _Header:
    width: int
    height: int
    exif: bytes
    jpeg: bool = False
    pixel_bytes: int = 4


def load_picture(path: Path | str, longest: int | None = None) -> Picture:
    """Read a file; see `decode_picture`."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}. Check the name.") from error
    return decode_picture(data, longest)


def decode_picture(data: bytes, longest: int | None = None) -> Picture:
    """Turned as its EXIF says, laid on white if transparent, and reduced to `longest` if given."""
    header = _checked_header(data)
    flags = cv2.IMREAD_UNCHANGED
    if header.jpeg:
        spare = max(header.width, header.height) // longest if longest else 1
        flags = next((flag for by, flag in _REDUCED if by <= spare), cv2.IMREAD_COLOR)
        flags |= cv2.IMREAD_IGNORE_ORIENTATION
    try:
        raw = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except cv2.error as error:
        raise _damaged() from error
    if raw is None:
        raise _damaged()
    return _upright(_plain(reduced(raw, longest) if longest else raw), _orientation(header.exif))


def reduced(picture: Picture, longest: int) -> Picture:
    """The picture with no side over `longest`; a smaller one is returned as it is."""
    height, width = picture.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _damaged() -> VisionError:
    return VisionError("The picture is cut short or damaged. Copy or save it again.")


def _checked_header(data: bytes) -> _Header:
    if not data:
        raise VisionError("The picture's file is empty. Copy or save it again.")
    if len(data) > MOST_FILE_BYTES:
        raise VisionError(f"The file is over {MOST_FILE_BYTES >> 20} MB. Save a smaller copy.")
    try:
        header = _header(data)
    except (struct.error, IndexError, KeyError) as error:
        raise _damaged() from error
    most = min(MOST_PIXELS, MOST_DECODED_BYTES // header.pixel_bytes)
    if header.width * header.height > most or max(header.width, header.height) > MOST_SIDE:
        raise VisionError(
            f"The picture is {header.width:,} × {header.height:,} pixels; the limit is "
            f"{most // 10**6} megapixels and {MOST_SIDE:,} a side. Save a smaller copy."
        )
    return header


def _header(data: bytes) -> _Header:
    if data.startswith(b"\xff\xd8"):
        return _jpeg_header(data)
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return _png_header(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _webp_header(data)
    if data[4:8] == b"ftyp":
        raise VisionError("This is a HEIC, AVIF or video file. Export it as a JPEG.")
    raise VisionError("This is not a JPEG, PNG or WebP picture. Save it as one of those.")


def _jpeg_header(data: bytes) -> _Header:
    at, width, height, exif = 2, 0, 0, b""
    for _ in range(10_000):
        at = data.find(b"\xff", at)
        if at < 0:
            break
        marker = data[at + 1]
        if marker in (0x00, 0xFF):  # padding
            at += 1
            continue
        if marker == 0xDA:
            # The decoder would fill a missing end with grey, and so hide the dice that lay there.
            if width and data.find(b"\xff\xd9", at) > 0:
                return _Header(width, height, exif, jpeg=True)
            break
        (length,) = struct.unpack_from(">H", data, at + 2)
        if marker in _JPEG_FRAMES and not width:
            height, width = struct.unpack_from(">HH", data, at + 5)
        elif marker == 0xE1 and not exif and data[at + 4 : at + 10] == b"Exif\0\0":
            exif = data[at + 4 : at + 2 + length]
        at += 2 + length
    raise _damaged()


def _png_header(data: bytes) -> _Header:
    width, height, depth = struct.unpack_from(">IIB", data, 16)
    chunks = dict(_chunks(data, 8, png=True))
    if b"IEND" not in chunks:
        raise _damaged()
    return _Header(width, height, bytes(chunks.get(b"eXIf", b"")), pixel_bytes=max(4, depth // 2))


def _webp_header(data: bytes) -> _Header:
    if struct.unpack_from("<I", data, 4)[0] + 8 > len(data):
        raise _damaged()
    chunks = dict(_chunks(data, 12, png=False))
    if b"VP8X" in chunks:
        width, height = (int.from_bytes(chunks[b"VP8X"][i : i + 3], "little") + 1 for i in (4, 7))
    elif b"VP8L" in chunks:
        (bits,) = struct.unpack_from("<I", chunks[b"VP8L"], 1)
        width, height = (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    else:
        width, height = (side & 0x3FFF for side in struct.unpack_from("<HH", chunks[b"VP8 "], 6))
    return _Header(width, height, bytes(chunks.get(b"EXIF", b"")))


def _chunks(data: bytes, at: int, png: bool) -> Iterator[tuple[bytes, memoryview]]:
    for _ in range(100_000):
        if at + 8 > len(data):
            return
        if png:
            length, name = struct.unpack_from(">I4s", data, at)
        else:
            name, length = struct.unpack_from("<4sI", data, at)
        yield name, memoryview(data)[at + 8 : at + 8 + length]
        at += 8 + length + (4 if png else length % 2)


def _orientation(exif: bytes) -> int:
    tiff = exif.removeprefix(b"Exif\0\0")
    order = "<" if tiff.startswith(b"II") else ">"
    try:
        (start,) = struct.unpack_from(f"{order}I", tiff, 4)
        for entry in range(struct.unpack_from(f"{order}H", tiff, start)[0]):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", tiff, start + 2 + 12 * entry)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    except struct.error:
        pass  # viewers show a picture with no or broken EXIF as it is stored
    return 1


def _upright(picture: Picture, orientation: int) -> Picture:
    if orientation > 4:
        picture = cv2.transpose(picture)
    flip = (None, 1, -1, 0)[(orientation - 1) % 4]
    return picture if flip is None else cv2.flip(picture, flip)


def _plain(raw: Picture) -> Picture:
    if raw.dtype == np.uint16:
        raw = cv2.convertScaleAbs(raw, alpha=1 / 257)
    if raw.ndim == 2:
        return cv2.cvtColor(raw, cv2.COLOR_GRAY2BGR)
    if raw.shape[2] == 3:
        return raw
    colour = cv2.cvtColor(raw, cv2.COLOR_BGRA2BGR)
    for top in range(0, len(raw), 256):  # in bands, so that a huge picture is not held thrice
        band, alpha = colour[top : top + 256], raw[top : top + 256, :, 3:].astype(np.uint16)
        band[:] = 255 - (255 - band) * alpha // 255
    return colour
