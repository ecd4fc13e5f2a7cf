"""The virtual table. These routes touch the simulated hardware, and never the referee."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from fatebox.app.virtual_hardware import Hardware, VirtualHardware
from fatebox.camera.faces import dice_for
from fatebox.page.routing import HOST_ONLY, Anyone, Body, Served, Word, media
from fatebox.page.sources import Addition
from fatebox.panel.panel import Panel
from fatebox.sim.simulation import Simulation
from fatebox.taught.dice import LONGEST_SIDE
from fatebox_rules import Refused, tarot
from fatebox_rules.viewers import HOST
from fatebox_vision.dice import KINDS
from fatebox_vision.pictures import as_jpeg, decode_picture

_LOOK_S = 1 / 30
_SHOWN_SIDE = 900
_PHOTO_MEMORY = 100 * 10**6  # less than a command takes, since a whole box is in memory already
_PICTURE_BODY = {
    "requestBody": {
        "required": True,
        "content": {
            f"image/{kind}": {"schema": {"type": "string", "format": "binary"}}
            for kind in ("jpeg", "png", "webp")
        },
    }
}


class _Events(Response):
    media_type = "text/event-stream"


class Pressed(Body):
    button: Literal["left", "middle", "right", "back", "knob"]
    held: bool = False


class Turned(Body):
    steps: Annotated[int, Field(ge=-20, le=20, description="Clockwise is positive.")]


class Thrown(Body):
    cocked: bool = False
    symbols: bool = Field(False, description="Use dice with the game's symbols on them.")
    dice: list[Word] = Field(["d6"] * 3, min_length=1, max_length=20, description="If unasked.")


class Laid(Body):
    card: Word


class Reached(Body):
    there: bool


class Dropped(Body):
    bowl: Annotated[int, Field(ge=0, le=1)]
    tokens: Annotated[int, Field(ge=-18, le=18, description="Negative takes them out.")]


class Plugged(Body):
    part: Literal["camera", "bowls", "oled"]
    plugged: bool


def virtual_table(
    simulation: Simulation, panel: Panel, camera: Callable[[], object], served: Served
) -> Addition:
    hardware = VirtualHardware(simulation, panel, served.folder, camera)
    router = APIRouter(prefix="/virtual", tags=["virtual table"], dependencies=HOST_ONLY)

    @router.get("/events", response_class=_Events, responses={200: {"model": Hardware}})
    async def virtual_events(visitor: Anyone) -> Response:
        """As /api/events, with a `hardware` event whenever the simulated hardware changes."""
        sources = {"state": lambda: served.feed.state(HOST), "hardware": hardware.seen}
        return served.stream(visitor, sources, _LOOK_S)

    @router.get("/tray", **media("image/jpeg"))
    def tray() -> Response:
        """The tray as someone at the table sees it."""
        return Response(as_jpeg(hardware.tray.picture(), _SHOWN_SIDE), media_type="image/jpeg")

    @router.post("/press", status_code=204)
    async def press(pressed: Pressed) -> None:
        """Press a button, or hold it."""
        await hardware.press(pressed.button, pressed.held)

    @router.post("/turn", status_code=204)
    async def turn(turned: Turned) -> None:
        """Turn the knob."""
        simulation.pins.turn(turned.steps)

    @router.post("/throw", status_code=204)
    def throw(thrown: Thrown) -> None:
        """Put down what a lesson wants; else throw or turn what is asked, fairly; else `dice`."""
        state = served.box.state
        question = state.view.question if state.view else None
        if state.prompt and state.prompt.wants:
            hardware.free_tray().offer(state.prompt.wants)
        elif question and question.kind != "choice":
            _refuse_unread([kind for kind in question.dice if not dice_for(kind)])
            hardware.free_tray().play(question, thrown.cocked, thrown.symbols)
        else:
            _refuse_unread([kind for kind in thrown.dice if kind not in KINDS])
            hardware.free_tray().throw(thrown.dice, cocked=thrown.cocked)

    @router.post("/card", status_code=204)
    def card(laid: Laid) -> None:
        """Turn this card."""
        hardware.free_tray().turn(tarot.parse_card(laid.card))

    @router.post("/sweep", status_code=204)
    def sweep() -> None:
        """Empty the tray."""
        hardware.tray.sweep()
        hardware.touched += 1

    @router.post("/hand", status_code=204)
    def hand(reached: Reached) -> None:
        """Rest a hand in the tray, or take it away."""
        hardware.tray.hand(reached.there)
        hardware.in_tray = reached.there

    @router.post("/photo", status_code=204, openapi_extra=_PICTURE_BODY)
    async def photo(request: Request, live: bool = False) -> None:
        """Put a photograph in the tray's place as a new throw or, if `live`, a webcam's frame."""
        data = await request.body()
        picture = await run_in_threadpool(decode_picture, data, LONGEST_SIDE, _PHOTO_MEMORY)
        (hardware.tray.film if live else hardware.tray.show)(picture)
        hardware.touched += 1

    @router.post("/tokens", status_code=204)
    def tokens(dropped: Dropped) -> None:
        """Drop tokens in a bowl, or take some out."""
        if not simulation.bowls:
            raise Refused("The bowls are not simulated. Set bowls.part to sim.")
        simulation.bowls.move(dropped.bowl, dropped.tokens)

    @router.post("/plug", status_code=204)
    def plug(cable: Plugged) -> None:
        """Pull a cable, or put it back."""
        if cable.part not in hardware.cables:
            raise Refused(f"That part is not simulated. Set {cable.part}.part to sim.")
        hardware.cables[cable.part].plug(cable.plugged)

    paths = ["/virtual", "/"] if simulation.settings.buttons.part == "sim" else ["/virtual"]
    return Addition(router, dict.fromkeys(paths, "virtual"))


def _refuse_unread(kinds: Sequence[str]) -> None:
    if kinds:
        raise Refused(f"The camera reads no {kinds[0]}. Set it with the knob.")
