"""Scenarios: the shelf of them, making one, and the one that the campaign has."""

from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field as Limits

from fatebox.games.catalogue import find_game
from fatebox.games.slips import blamed
from fatebox.page.routing import (
    GIVES_STATE,
    HOST_ONLY,
    Body,
    Name,
    Replace,
    Router,
    Served,
    Word,
    media,
)
from fatebox.page.transfer import TAKES_A_FILE, saved_as
from fatebox.roster.roster import Roster
from fatebox.scenarios.reading import rehearsal, rolls
from fatebox.scenarios.running import call_check, check_named, take_up
from fatebox.scenarios.shelf import Shelf, Shelved
from fatebox.scenarios.writing import as_toml
from fatebox_rules import Field, Refused, Using
from fatebox_rules.bringing import Saved
from fatebox_rules.scenario import Scenario, scenario_at
from fatebox_rules.scene_moves import SCENARIO

_TOML = "application/toml"


class Loading(Body):
    title: Word


class Calling(Body):
    check: Word = Limits(description="What it is for, or its number in the scene.")
    who: Word | None = Limits(None, description="Else whoever is picked.")


@dataclass(frozen=True)
class Roll:
    """A move that a check can be, with the fields that do not depend on who is seated."""

    move: str
    label: str
    fields: Sequence[Field]
    for_everyone: bool  # everyone can make it at once


@dataclass(frozen=True)
class Makings:
    characters: Sequence[Saved]
    rolls: Sequence[Roll]


def routes(served: Served) -> Router:
    router = Router(served, "scenarios", HOST_ONLY)
    referee, shelf = served.box.referee, Shelf(served.folder)

    @router.get("/scenarios")
    def scenarios() -> list[Shelved]:
        """Those that are kept, and then those that come with the box, of every game."""
        return shelf.listed()

    @router.get("/scenarios/whole")
    def whole_scenario(title: Name) -> Scenario:
        """One of them, to read or to edit."""
        return shelf.read(title)

    @router.post("/scenarios")
    def save_scenario(scenario: Scenario, replace: Replace = False) -> Scenario:
        """Keep one as a file. It is checked as an imported file is."""
        return shelf.keep(as_toml(scenario), replace=replace)

    @router.delete("/scenarios")
    def forget_scenario(title: Name) -> list[Shelved]:
        """Set one aside. Campaigns that have loaded it keep their copies."""
        shelf.forget(title)
        return shelf.listed()

    @router.get("/scenarios/export", **media(_TOML))
    def export_scenario(title: Name) -> Response:
        """Its TOML file."""
        return Response(shelf.file(title), 200, saved_as(title[:60], ".toml"), _TOML)

    @router.post("/scenarios/import", openapi_extra=TAKES_A_FILE)
    async def import_scenario(request: Request, replace: Replace = False) -> Scenario:
        """Keep such a file, or refuse it with the place and the cause."""
        return await run_in_threadpool(shelf.keep, await request.body(), replace=replace)

    @router.get("/scenarios/makings")
    def makings(game: Name) -> Makings:
        """What a scenario of this game can be made from: its characters, foes and rolls."""
        rules, found = find_game(game), []
        characters = Roster(served.folder, rules).everyone()
        with blamed(rules, "describing its rolls"):
            table = rehearsal(rules, (), [each for each in characters if each.npc][-1:])
            for move in (each for each in rolls(rules).values() if not each.unavailable(table)):
                own = {"why", *(p.name for p in move.params if isinstance(p, Using))}
                fields = [f for f in move.form(table, {}) if f.name not in own and not f.ids]
                plain = [f for f in fields if f.kind in ("number", "flag", "choice", "text")]
                for_all = any(getattr(param, "everyone", False) for param in move.params)
                found.append(Roll(move.name, move.label, plain, for_all))
        return Makings(characters, found)

    @router.get("/scenario")
    def campaigns_scenario() -> Scenario:
        """The open campaign's own copy."""
        if not (scenario := scenario_at(served.playing.table)):
            raise Refused("This campaign has no scenario. Load one first.")
        return scenario

    @router.post("/scenario", **GIVES_STATE)
    async def load_scenario(asked: Loading) -> Response:
        """Give the open campaign a copy of one. Under the same title, it goes on where it was."""
        scenario = await run_in_threadpool(shelf.read, asked.title)
        return await served.act(lambda: take_up(referee, scenario))

    @router.act("/scenario", "DELETE")
    def put_scenario_away() -> None:
        """Go on without it."""
        referee.move(SCENARIO)

    @router.act("/scenario/call")
    def call_a_check(asked: Calling) -> None:
        """Begin one of the scene's checks."""
        who = asked.who or served.box.buttons.picked
        call_check(referee, check_named(referee, asked.check), who)

    return router
