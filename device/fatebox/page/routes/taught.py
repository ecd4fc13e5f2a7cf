"""Taught dice and decks: listing, naming, exporting, importing and forgetting them."""

from dataclasses import dataclass
from typing import Any, Literal

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from fatebox.errors import FateboxError
from fatebox.page.routing import HOST_ONLY, Body, Name, Router, Served, Word, media
from fatebox.page.transfer import TAKES_A_FILE, saved_as, uploaded
from fatebox.taught.decks import deck_shelf
from fatebox.taught.dice import dice_shelf
from fatebox.taught.in_use import InUse, rename_taught
from fatebox.taught.shelf import MOST_BYTES, Shelf
from fatebox_rules import Refused
from fatebox_vision.errors import VisionError

Noun = Literal["die", "deck"]


class TaughtName(Body):
    name: Word


@dataclass(frozen=True)
class Taught:
    kind: Noun
    name: str
    about: str  # how much of it is known, or else what is wrong with it
    damaged: bool
    in_use: bool


def routes(served: Served) -> Router:
    router = Router(served, "taught", HOST_ONLY)
    folder = served.folder
    shelves: dict[Noun, Shelf[Any]] = {"deck": deck_shelf(folder), "die": dice_shelf(folder)}

    @router.get("/taught")
    def taught() -> list[Taught]:
        """Every taught deck and die."""
        in_use = InUse(folder, lambda fault: None)
        in_use.refresh()
        used = {("deck", in_use.deck_name), *(("die", name) for name in in_use.die_names.values())}
        return [
            Taught(kind, name, *_about(shelf, name), in_use=(kind, name) in used)
            for kind, shelf in shelves.items()
            for name in shelf.names()
        ]

    @router.get("/taught/{kind}", **media("application/octet-stream"))
    def export_taught(kind: Noun, name: Name) -> Response:
        """One as a file, as `fatebox dice export` and `fatebox decks export` write it."""
        data, headers = shelves[kind].read(name), saved_as(name, f".{kind}")
        return Response(data, headers=headers, media_type="application/octet-stream")

    @router.put("/taught/{kind}", openapi_extra=TAKES_A_FILE)
    async def import_taught(
        kind: Noun, name: Name, request: Request, replace: bool = False
    ) -> list[Taught]:
        """Take in an exported one. It is checked whole before anything is stored."""
        if shelves[kind].has(name) and not replace:
            raise Refused(f'A {kind} is already called "{name}". Pick another name.')
        async with uploaded(request, folder, MOST_BYTES) as source:
            await run_in_threadpool(shelves[kind].bring_in, name, source)
        return await run_in_threadpool(taught)

    @router.post("/taught/{kind}/rename")
    def name_taught(kind: Noun, name: Name, new: TaughtName) -> list[Taught]:
        """Give one another name. If it is in use, it stays so."""
        rename_taught(folder, shelves[kind], name, new.name)
        return taught()

    @router.delete("/taught/{kind}")
    def forget_taught(kind: Noun, name: Name) -> list[Taught]:
        """Delete one for good."""
        shelves[kind].forget(name)
        return taught()

    return router


def _about(shelf: Shelf[Any], name: str) -> tuple[str, bool]:
    try:
        return shelf.describe(shelf.load(name)), False
    except (FateboxError, VisionError) as error:
        return str(error), True
