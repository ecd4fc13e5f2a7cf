"""Saved characters and foes, of the open campaign's game."""

from typing import Annotated

from fastapi import HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, StrictInt

from fatebox.page.routing import HOST_ONLY, Body, Name, Replace, Router, Served, Word, media
from fatebox.page.transfer import TAKES_A_FILE, saved_as
from fatebox.roster.file import as_toml, from_toml
from fatebox.roster.roster import Prepared, Roster, bringing, store
from fatebox_rules import Refused
from fatebox_rules.bringing import BRING

_TOML = "application/toml"


class Saving(Body):
    who: Word
    name: Word = Field("", description="Else their own; a foe's number is dropped.")


class Bringing(Body):
    who: Word
    number: StrictInt = 1
    name: Word = Field("", description="Else the saved one's.")
    hidden: bool = Field(False, description="A foe waits backstage.")


def routes(served: Served) -> Router:
    router = Router(served, "characters", HOST_ONLY, "/characters")
    referee = served.box.referee

    def roster() -> Roster:
        return Roster(served.folder, served.playing.game)

    @router.get("")
    def characters() -> list[Prepared]:
        """Those that are saved, and then those that the game has ready."""
        return roster().listed()

    @router.ask("")  # on the referee's thread, where the panel saves too
    def save_character(saving: Saving, replace: Replace = False) -> list[Prepared]:
        """Save a rested copy of someone at the table."""
        character = roster().copy_of(served.playing.settled, saving.who, saving.name)
        if not replace and roster().in_the_way_of(character) == "ready":
            raise HTTPException(
                412, f"This {character.name} would take the place of the ready one."
            )
        store(served.folder, [character], replace=replace)
        return roster().listed()

    @router.ask("", "DELETE")
    def forget_character(name: Name) -> list[Prepared]:
        """Set a saved one aside. Campaigns that they are in keep them."""
        roster().forget(name)
        return roster().listed()

    @router.act("/bring")
    def bring(asked: Bringing) -> None:
        """Seat a saved or ready one; several are numbered."""
        args = bringing([roster().find(asked.who)], asked.number, asked.name)
        args["hidden"] = asked.hidden or None
        referee.move(BRING, args)

    @router.act("/party")
    def bring_party() -> None:
        """Seat the game's ready party."""
        referee.move(BRING, bringing(roster().party(referee.playing.table)))

    @router.get("/export", **media(_TOML))
    def export_characters(
        name: Annotated[list[Word] | None, Query(description="Else all that are saved.")] = None,
    ) -> Response:
        """A TOML file, as `fatebox characters export` writes it."""
        game = served.playing.game
        saving = saved_as(" ".join(name or [game.title, "characters"])[:60], ".toml")
        return Response(as_toml(game, roster().chosen(name or ())), 200, saving, _TOML)

    @router.post("/import", openapi_extra=TAKES_A_FILE)
    async def import_characters(request: Request, replace: Replace = False) -> list[Prepared]:
        """Save all the characters of such a file or, if one is refused, none."""
        game, read = served.playing.game, await run_in_threadpool(from_toml, await request.body())
        if read[0].game != game.id:
            raise Refused(f"These are characters for {read[0].game}. Open a campaign of it first.")
        await served.ask(lambda: store(served.folder, read, replace=replace))
        return await run_in_threadpool(characters)

    return router
