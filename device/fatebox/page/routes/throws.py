"""Putting a throw's dice together, and waiting for them to land."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal

from fastapi import Path, Query
from fastapi.concurrency import run_in_threadpool

from fatebox.page.routing import HOST_ONLY, Anyone, Router, Served
from fatebox.referee.view import View
from fatebox.store.journal import Journal
from fatebox.telling.story import Verdict, tell
from fatebox_rules.notation.building import with_key
from fatebox_rules.viewers import HOST

LONGEST_WAIT_S = 60
_MOVES_SEARCHED = 200


@dataclass(frozen=True)
class Landing:
    """`gone` was dropped, or is not among the open campaign's last 200 moves."""

    status: Literal["waiting", "landed", "gone"]
    result: Verdict | None = None


def routes(served: Served) -> Router:
    router = Router(served, "play", HOST_ONLY)

    def is_open(view: View, ref: str) -> bool:
        waits = any(move.ref == ref for move in view.waiting)
        return waits or (bool(view.open) and view.ref == ref)

    def landing(view: View, ref: str) -> Landing:
        if is_open(view, ref):
            return Landing("waiting")
        with Journal(served.folder) as journal:
            recent = islice(journal.story(view.last.id), _MOVES_SEARCHED)
            played = next((move for move in recent if move.ref == ref), None)
        told = tell(played, HOST) if played else None
        return Landing("landed", told.result) if told else Landing("gone")

    @router.get("/notation")
    def notation(add: str, dice: str = "") -> str:
        """The dice after one key of the dice pad: `d6`, `-1`, `!`, `kh1`, `kl1` or `dl1`."""
        return with_key(dice, add)

    @router.get("/throws/{ref}")
    async def thrown_dice(
        visitor: Anyone,
        ref: Annotated[str, Path(max_length=40, description="The `move.ref` of the throw.")],
        wait: Annotated[float, Query(ge=0, le=LONGEST_WAIT_S, description="Seconds.")] = 0,
    ) -> Landing:
        """A throw's result. With `wait`, the reply comes as soon as its dice have landed."""
        changes = served.events(visitor, {"seq": lambda: b"%d" % served.playing.seq})
        with suppress(TimeoutError):
            async with aclosing(changes), asyncio.timeout(wait):
                async for _ in changes:
                    if not is_open(served.playing, ref):
                        break
        return await run_in_threadpool(landing, served.playing, ref)

    return router
