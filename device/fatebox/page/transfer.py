"""Files to and from the page. A large one is never held in memory."""

import io
import re
import shutil
import unicodedata
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import segno
from fastapi import Depends, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from fatebox.files import scratch, writing
from fatebox.store.backups import SPARE_BYTES, NoRoom

_NOT_IN_A_NAME = re.compile(r'[\s\x00-\x1f\x7f"*/:<>?\\|%;]+')

# For a route whose body is a file.
TAKES_A_FILE: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def saved_as(stem: str, suffix: str) -> dict[str, str]:
    """The header that names a download. Old browsers and curl take the ASCII spelling."""
    stem = _NOT_IN_A_NAME.sub(" ", stem).strip(" .")
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    plain = _NOT_IN_A_NAME.sub(" ", plain).strip(" .") or "fatebox"
    names = f"filename=\"{plain}{suffix}\"; filename*=UTF-8''{quote((stem or plain) + suffix)}"
    return {"content-disposition": f"attachment; {names}"}


def qr_code(text: str) -> Response:
    drawn = io.BytesIO()
    segno.make_qr(text).save(drawn, kind="svg", light="#fff", omitsize=True)
    return Response(drawn.getvalue(), media_type="image/svg+xml")


async def _held() -> AsyncIterator[ExitStack]:
    with ExitStack() as held:
        yield held


# What a download is made from. It is closed once the reply has been sent, or the visitor has gone.
Held = Annotated[ExitStack, Depends(_held)]


@asynccontextmanager
async def uploaded(request: Request, folder: Path, most: int) -> AsyncIterator[Path]:
    """The request's body as a file in the data folder, for as long as it is needed."""
    too_large = HTTPException(413, f"That is over the limit of {most >> 20:,} MB. Check the file.")
    declared = int(request.headers.get("content-length", 0))
    if declared > most:
        raise too_large
    with ExitStack() as held:
        with writing(folder):
            if declared + SPARE_BYTES > shutil.disk_usage(folder).free:
                raise NoRoom
            path = held.enter_context(scratch(folder)) / "upload"
            with path.open("wb") as file:
                try:
                    async for piece in request.stream():
                        if file.tell() + len(piece) > most:
                            raise too_large
                        await run_in_threadpool(file.write, piece)
                except ClientDisconnect:
                    raise HTTPException(400, "The file was cut short. Send it again.") from None
        yield path
