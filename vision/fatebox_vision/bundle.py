"""The container for taught dice and decks: a zip of a versioned manifest and named blobs."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fatebox_vision.errors import VisionError
from fatebox_vision.zips import ZIP_ERRORS, is_plain, open_zip

MOST_BYTES = 64 * 2**20
MOST_BLOBS = 5000
_MANIFEST = "manifest.json"
_MOST_MANIFEST_BYTES = 4 * 2**20  # JSON can take 25 times its length in memory
_BROKEN = (*ZIP_ERRORS, OSError)


@dataclass(frozen=True)
class Bundle:
    kind: str  # "die" or "deck"
    version: int
    about: Mapping[str, Any]
    blobs: Mapping[str, bytes]


def pack(bundle: Bundle) -> bytes:
    manifest = {"kind": bundle.kind, "version": bundle.version, "about": dict(bundle.about)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # A bare ZipInfo has a fixed date, so equal bundles are equal bytes.
        for name, blob in {_MANIFEST: json.dumps(manifest).encode(), **bundle.blobs}.items():
            archive.writestr(zipfile.ZipInfo(name), blob)
    return buffer.getvalue()


def is_whole(data: bytes) -> bool:
    """Whether it unpacks with the right checksums."""
    try:
        _blobs(data, "file")
    except (*_BROKEN, VisionError):
        return False
    return True


def _blobs(data: bytes, kind: str) -> dict[str, bytes]:
    with open_zip(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > MOST_BLOBS or sum(m.file_size for m in members) > MOST_BYTES:
            raise VisionError(
                f"A taught {kind} holds at most {MOST_BYTES >> 20} MB in {MOST_BLOBS} files; "
                "this holds more. Check that it is the right file."
            )
        is_long = archive.getinfo(_MANIFEST).file_size > _MOST_MANIFEST_BYTES
        if is_long or not all(map(is_plain, members)):
            raise zipfile.BadZipFile("not as `pack` writes one")
        # Reading no more than the declared size keeps a lying header from filling memory.
        return {m.filename: archive.open(m).read(m.file_size) for m in members}


def unpack(data: bytes, kind: str, newest: int) -> Bundle:
    """Open a bundle in memory; one of another kind, too large or too new is refused."""
    damaged = VisionError(f"This is not a taught {kind}, or it is damaged. Export it again.")
    try:
        blobs = _blobs(data, kind)
        manifest = json.loads(blobs.pop(_MANIFEST))
    except _BROKEN as error:
        raise damaged from error
    match manifest:
        case {"kind": str(found), "version": int(version), "about": dict(about)}:
            if found != kind:
                raise VisionError(f"This file holds a taught {found[:20]}, not a {kind}.")
            if version > newest:
                raise VisionError(f"A newer Fatebox taught this {kind}. Upgrade to open it.")
            return Bundle(kind, version, about, blobs)
    raise damaged
