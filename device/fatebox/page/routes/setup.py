"""Set-up: the tools (teaching, calibrating, pairing), the camera, the doctor, and backups."""

import asyncio
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from fatebox.camera.keeper import Keeping
from fatebox.doctor.findings import Finding
from fatebox.files import scratch, writing
from fatebox.page.routing import GIVES_STATE, HOST_ONLY, Picked, Router, Served, media
from fatebox.page.sources import PageSources
from fatebox.page.transfer import TAKES_A_FILE, Held, qr_code, saved_as, uploaded
from fatebox.store import archive, backups
from fatebox_rules import Refused

_IN_MEMORY = Path("/dev/shm")
_ZIP = "application/zip"


def routes(served: Served, sources: PageSources) -> Router:
    router = Router(served, "set-up", HOST_ONLY)
    box, folder, keeper, restoring = served.box, served.folder, sources.keeper, asyncio.Lock()

    def dated_zip(file: Path, name: str) -> Response:
        return FileResponse(file, 200, saved_as(f"{name} {box.calendar.today()}", ".zip"), _ZIP)

    @router.act("/tools/{id}")
    def start_tool(id: str) -> None:
        """Start one of `host.tools`. Its steps appear in `host.prompt`, and on the OLED."""
        box.start_tool(id)

    @router.act("/prompt")
    def choose_in_prompt(picked: Picked) -> None:
        """Pick one of the prompt's options."""
        box.choose_in_guide(picked.option)

    @router.act("/prompt", "DELETE")
    def close_prompt() -> None:
        """Leave the tool; what it has learnt is kept."""
        box.close_guide()

    @router.get("/prompt/qr", **media("image/svg+xml"))
    def prompt_qr() -> Response:
        """The prompt's QR code."""
        if not (prompt := box.state.prompt) or not prompt.qr:
            raise Refused("The box is showing no QR code.")
        return qr_code(prompt.qr)

    @router.get("/camera", **media("image/jpeg"))
    def camera_view() -> Response:
        """What the camera sees of the tray, with its reading drawn on."""
        if not (picture := sources.camera()):
            raise HTTPException(404, "The camera has no picture. Is it plugged in?")
        return Response(picture, media_type="image/jpeg")

    @router.get("/doctor")
    def doctor() -> list[Finding]:
        """How each part of the box is doing, and what to do about it."""
        return list(sources.doctor())

    @router.get("/seen")
    def seen() -> Keeping | None:
        """How often the camera asked and was corrected, and what is kept. Null with no camera."""
        return keeper.keeping() if keeper else None

    @router.get("/report", **media(_ZIP))
    def report(held: Held) -> Response:
        """The file that `fatebox report` writes."""
        from fatebox.doctor.report import write_report  # it needs OpenCV

        if keeper:
            keeper.flush()
        with writing(folder):
            target = held.enter_context(scratch(folder)) / "report.zip"
        write_report(folder, target, sources.doctor())
        return dated_zip(target, "Fatebox report")

    @router.get("/backup", **media(_ZIP))
    def backup(held: Held) -> Response:
        """The file that `fatebox backup` writes. It works on a full or read-only disk too."""
        archive.write_archive(folder, target := _room_for_a_backup(folder, held) / "backup.zip")
        name = f"{view.campaign.name} - " if (view := box.state.view) else ""
        return dated_zip(target, f"{name}Fatebox backup")

    @router.post("/restore", **GIVES_STATE, openapi_extra=TAKES_A_FILE)
    async def restore(request: Request) -> Response:
        """Put a backup in place of all that is stored, which is set aside.

        Who is let in stays as it is, unless nobody is paired.
        The backup's settings count from the next start.
        """
        async with restoring, uploaded(request, folder, archive.MOST_BYTES) as source:
            with ExitStack() as held:
                checked = archive.unpacked(source, folder, "That file")
                replacement = await run_in_threadpool(held.enter_context, checked)
                await run_in_threadpool(held.enter_context, backups.one_at_a_time)
                return await served.act(lambda: box.referee.restore(replacement.swap))

    return router


def _room_for_a_backup(folder: Path, held: ExitStack) -> Path:
    """The card itself may be full or read-only, and that is when a backup is wanted most."""
    taught = sum(path.stat().st_size for path in folder.glob("*/*.d*"))
    needed = 2 * backups.stored_bytes(folder) + taught + backups.SPARE_BYTES
    for place in (folder, Path(tempfile.gettempdir()), _IN_MEMORY):
        with suppress(OSError):
            if shutil.disk_usage(place).free > needed:
                return held.enter_context(scratch(place))
    raise backups.NoRoom
