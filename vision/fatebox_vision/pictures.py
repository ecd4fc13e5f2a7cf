"""JPEG, PNG, WebP and HEIC files, however they were saved, as upright 8-bit colour pictures."""

import io
import warnings
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import Image, ImageOps, UnidentifiedImageError

from fatebox_vision.errors import VisionError

# Rows × columns × (blue, green, red) of uint8. `Any`, because OpenCV's stubs promise no more.
Picture: TypeAlias = NDArray[Any]

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
MOST_FILE_BYTES = 64 * 2**20
MOST_PIXELS = 65_000_000
MOST_SIDE = 20_000

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_LIMIT = f"{MOST_PIXELS // 10**6} megapixels and {MOST_SIDE:,} a side. Save a smaller copy."
_DAMAGED = "The picture is cut short or damaged. Copy or save it again."
_NO_PICTURE = (
    "This is not a JPEG, PNG, WebP or HEIC picture, or it is cut short. Save it as one of those."
)

register_heif_opener()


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
    if not data:
        raise VisionError("The picture's file is empty. Copy or save it again.")
    if len(data) > MOST_FILE_BYTES:
        raise VisionError(f"The file is over {MOST_FILE_BYTES >> 20} MB. Save a smaller copy.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of broken EXIF, which viewers pass over too
            picture = _decoded(Image.open(io.BytesIO(data), formats=_FORMATS), longest)
    except UnidentifiedImageError as error:
        raise VisionError(_NO_PICTURE) from error
    except Image.DecompressionBombError as error:
        raise VisionError(f"The picture is too large; the limit is {_LIMIT}") from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise VisionError(_DAMAGED) from error
    return picture


def reduced(picture: Picture, longest: int) -> Picture:
    """The picture with no side over `longest`; a smaller one is returned as it is."""
    height, width = picture.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _decoded(image: Image.Image, longest: int | None) -> Picture:
    width, height = image.size
    if width * height > MOST_PIXELS or max(width, height) > MOST_SIDE:
        raise VisionError(f"The picture is {width:,} × {height:,} pixels; the limit is {_LIMIT}")
    if longest and (spare := max(width, height) // longest) > 1:
        image.draft(None, (max(1, width // spare), max(1, height // spare)))  # a JPEG's short cut
        image.load()
        if (spare := max(image.size) // longest) > 1 and image.mode in ("L", "RGB", "RGBA"):
            image = image.reduce(spare)  # before it is copied, so that it is not held twice
    ImageOps.exif_transpose(image, in_place=True)
    colours = np.asarray(_plain(image))
    return cv2.cvtColor(reduced(colours, longest) if longest else colours, cv2.COLOR_RGB2BGR)


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear, white = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    white.paste(clear, mask=clear)
    return white
