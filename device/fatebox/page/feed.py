"""The live stream. Each event is the whole state, so a slow listener skips and is never behind."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import suppress

from pydantic import TypeAdapter

from fatebox.box.loop import Box
from fatebox.box.shapes import Seat, Snapshot
from fatebox.box.snapshot import snapshot
from fatebox.box.state import State
from fatebox_rules.viewers import Viewer

PING_S = 15.0
MOST_LISTENERS = 100

_SNAPSHOT, _SEAT = TypeAdapter(Snapshot), TypeAdapter(Seat)

Moment = tuple[int, State]  # a state, after its revision
Events = AsyncGenerator[bytes, None]
Sources = Mapping[str, Callable[[], bytes]]  # an event's name to its JSON as it stands


class Feed:
    """`wake` and `close` are for any thread; the rest belongs to the server's event loop."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._latest = (0, box.state)
        self._built: dict[Viewer, tuple[int, bytes]] = {}
        self._seats: tuple[int, dict[int, tuple[Seat, bytes]]] = (-1, {})  # by the object's `id`
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: set[asyncio.Event] = set()
        self._closed = False
        box.post(self._attach)

    @property
    def full(self) -> bool:
        return len(self._listeners) >= MOST_LISTENERS

    @property
    def latest(self) -> Moment:
        """For any thread."""
        return self._latest

    def state(self, viewer: Viewer, *, at: Moment | None = None) -> bytes:
        """Built once for all who listen, and not on the referee's thread."""
        revision, state = at or self._latest
        built_for, built = self._built.get(viewer, (-1, b""))
        if built_for != revision:
            built = self._encoded(snapshot(revision, state, viewer))
        if built_for < revision:
            self._built[viewer] = (revision, built)
        return built

    def wake(self) -> None:
        if self._loop and self._listeners:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._wake_listeners)

    def close(self) -> None:
        self._closed = True
        self.wake()

    async def events(
        self, sources: Sources, allowed: Callable[[], object], poll_s: float = PING_S
    ) -> Events:
        """Server-sent events: each source at once, and again whenever it has changed."""
        loop = self._loop = asyncio.get_running_loop()
        woken, quiet_since = asyncio.Event(), loop.time()
        sent: dict[str, bytes] = {}
        self._listeners.add(woken)
        try:
            yield b"retry: 1000\n\n"
            while not self._closed and allowed():
                woken.clear()
                for name, source in sources.items():
                    if (data := source()) != sent.get(name):
                        sent[name], quiet_since = data, loop.time()
                        yield b"event: %s\ndata: %s\n\n" % (name.encode(), data)
                if loop.time() - quiet_since >= PING_S:
                    quiet_since = loop.time()
                    yield b"event: ping\ndata: {}\n\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(poll_s):
                        await woken.wait()
        finally:
            self._listeners.discard(woken)

    def _encoded(self, whole: Snapshot) -> bytes:
        """The sheets are most of it, and most viewers are given the same ones."""
        if self._seats[0] != whole.revision:
            self._seats = (whole.revision, {})
        done = self._seats[1]
        for seat in whole.seats:
            if id(seat) not in done:
                done[id(seat)] = (seat, _SEAT.dump_json(seat))
        seats = b",".join(done[id(seat)][1] for seat in whole.seats)
        return b'%s,"seats":[%s]}' % (_SNAPSHOT.dump_json(whole, exclude={"seats"})[:-1], seats)

    def _attach(self) -> None:
        self._box.watch(self._changed)
        self._changed(self._box.state)

    def _changed(self, state: State) -> None:
        self._latest = (self._latest[0] + 1, state)
        self.wake()

    def _wake_listeners(self) -> None:
        for woken in self._listeners:
            woken.set()
