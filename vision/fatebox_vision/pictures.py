"""JPEG, PNG, WebP and HEIC files, however they were saved, as upright 8-bit colour pictures."""

import io
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError
from pillow_heif import open_heif, register_heif_opener

from fatebox_vision.errors import VisionError

# Rows × columns × (blue, green, red) of uint8. `Any`, because OpenCV's stubs promise no more.
Picture: TypeAlias = NDArray[Any]

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
MOST_FILE_BYTES = 64 * 2**20
MOST_PIXELS = 65_000_000
MOST_SIDE = 20_000
MOST_KEPT_PIXELS = 16_100_000
MOST_MEMORY = 270 * 10**6  # for decoding one; a command needs 125 MB besides

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_LIMIT = f"{MOST_PIXELS // 10**6} megapixels and {MOST_SIDE:,} a side. Save a smaller copy."
_DAMAGED = "The picture is cut short or damaged. Copy or save it again."
_NO_PICTURE = (
    "This is not a JPEG, PNG, WebP or HEIC picture, or it is cut short. Save it as one of those."
)
_BAND_PIXELS = 2**18
# By EXIF orientation: whether rows become columns, and then the code for `cv2.flip`.
_TURNS = {
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}

register_heif_opener()


def load_picture(path: Path | str, longest: int | None = None) -> Picture:
    """Read a file; see `decode_picture`."""
    with _file(path) as file, _opened(file) as image:
        return _decoded(image, file, longest, MOST_MEMORY)


def decode_picture(data: bytes, longest: int | None = None, memory: int = MOST_MEMORY) -> Picture:
    """Turned as its EXIF says, laid on white if transparent, and reduced to `longest` if given.

    One of over `MOST_KEPT_PIXELS` is always reduced, and one that needs more `memory` is refused.
    """
    with _opened(file := io.BytesIO(data)) as image:
        return _decoded(image, file, longest, memory)


def longest_side(path: Path | str) -> int:
    """In the file, however much `load_picture` reduces it."""
    with _file(path) as file, _opened(file) as image:
        return max(image.size)


def reduced(picture: Picture, longest: int) -> Picture:
    """The picture with no side over `longest`; a smaller one is returned as it is."""
    height, width = picture.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def as_jpeg(picture: Picture, longest: int = MOST_SIDE, quality: int = 95) -> bytes:
    options = (cv2.IMWRITE_JPEG_QUALITY, quality)
    return cv2.imencode(".jpg", reduced(picture, longest), options)[1].tobytes()


def _file(path: Path | str) -> BinaryIO:
    try:
        return Path(path).open("rb")
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}. Check the name.") from error


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Image.Image]:
    """Its header, within the limits. Whatever goes wrong in decoding it is put into words."""
    try:
        if not (size := file.seek(0, os.SEEK_END)):
            raise VisionError("The picture's file is empty. Copy or save it again.")
        if size > MOST_FILE_BYTES:
            raise VisionError(f"The file is over {MOST_FILE_BYTES >> 20} MB. Save a smaller copy.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of broken EXIF, which viewers pass over too
            image = Image.open(file, formats=_FORMATS)
            width, height = image.size
            if width * height > MOST_PIXELS or max(width, height) > MOST_SIDE:
                size_is = f"The picture is {width:,} × {height:,} pixels"
                raise VisionError(f"{size_is}; the limit is {_LIMIT}")
            yield image
    except UnidentifiedImageError as error:
        raise VisionError(_NO_PICTURE) from error
    except Image.DecompressionBombError as error:
        raise VisionError(f"The picture is too large; the limit is {_LIMIT}") from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, cv2.error) as error:
        raise VisionError(_DAMAGED) from error


def _decoded(image: Image.Image, file: BinaryIO, longest: int | None, memory: int) -> Picture:
    needs = _working_bytes(image, file)
    if (step := _step(image, longest, memory)) > 1:
        # A JPEG's short cut; other formats have none.
        image.draft(None, (max(1, image.width // step), max(1, image.height // step)))
    if image.format not in ("WEBP", "HEIF"):
        needs += image.width * image.height * (1 if image.mode in ("1", "L", "P") else 4)
    if (room := memory - needs) < 10 * 10**6:
        raise VisionError(
            "The picture is too large for the way that it is saved. "
            "Save a smaller copy, or a JPEG that is not progressive."
        )
    picture = _shrunk(image, file, _step(image, longest, room))
    swapped, flip = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1), (False, None))
    image.close()
    picture = cv2.transpose(picture) if swapped else picture
    picture = picture if flip is None else cv2.flip(picture, flip)
    return reduced(picture, longest) if longest else picture


def _working_bytes(image: Image.Image, file: BinaryIO) -> float:
    """What its decoder holds, apart from a Pillow image. `tests/benchmarks/limits.py` checks it."""
    header_end, size = file.tell(), file.seek(0, os.SEEK_END)
    pixels, held = image.width * image.height, size if isinstance(file, io.BytesIO) else 0
    if image.format == "HEIF":
        deep = 2 if image.info.get("bit_depth", 8) > 8 else 1
        usual = image.info.get("chroma") == 420 and image.mode == "RGB"
        return held + 3 * size + pixels * deep * (5 if usual else 12)
    if image.format == "WEBP":
        file.seek(0)
        lossy = image.mode == "RGB" and b"VP8L" not in file.read(2**20)
        animated = getattr(image, "is_animated", False)
        return held + 3 * size + pixels * (16 if animated else 6.1 if lossy else 9)
    if colours := getattr(image, "layer", None):  # a JPEG's, each with how densely it is sampled
        file.seek(max(0, header_end - 8 - 2 * len(colours)))
        in_one_scan = file.read(2) == b"\xff\xda" and not image.info.get("progressive")
        if not in_one_scan:  # then two bytes of every sample are held until the last scan
            densities = [across * down for _, across, down, _ in colours]
            return held + 2 * pixels * sum(densities) / max(1, *densities)
    return held


def _step(image: Image.Image, longest: int | None, room: float) -> int:
    """How many pixels each way to take for one."""
    step = max(1, max(image.size) // longest) if longest else 1
    while image.width * image.height / step**2 > min(MOST_KEPT_PIXELS, room / 3):
        step += 1
    return step


def _shrunk(image: Image.Image, file: BinaryIO, step: int) -> Picture:
    """A band at a time, so that the whole is never held twice."""
    (width, height), band = _bands(image, file)
    picture = np.empty((-(-height // step), -(-width // step), 3), np.uint8)
    rows = step * max(1, _BAND_PIXELS // (width * step))
    for top in range(0, height, rows):
        colours = np.asarray(_plain(band(top, min(height, top + rows))).reduce(step))
        picture[top // step : (top + rows) // step] = cv2.cvtColor(colours, cv2.COLOR_RGB2BGR)
    return picture


def _bands(
    image: Image.Image, file: BinaryIO
) -> tuple[tuple[int, int], Callable[[int, int], Image.Image]]:
    """Its size, and its rows from one to another. Pillow would copy a WebP or a HEIC whole."""
    file.seek(0)
    if image.format == "HEIF":
        heif = open_heif(file, remove_stride=False)
        data, width = heif.data, heif.size[0]
        return heif.size, lambda top, end: Image.frombytes(
            heif.mode, (width, end - top), data[top * heif.stride :], "raw", heif.mode, heif.stride
        )
    if image.format == "WEBP" and not getattr(image, "is_animated", False):
        whole = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
        if whole is None:
            raise VisionError(_DAMAGED)
        order = cv2.COLOR_BGRA2RGBA if whole.shape[2] == 4 else cv2.COLOR_BGR2RGB
        return image.size, lambda top, end: Image.fromarray(cv2.cvtColor(whole[top:end], order))
    return image.size, lambda top, end: image.crop((0, top, image.width, end))


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear, white = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    white.paste(clear, mask=clear)
    return white
