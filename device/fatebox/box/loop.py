"""The running box: one queue of inputs, taken in order on the referee's thread.

`post`, `call`, `report`, `mended` and `state` are for any thread.
All else is for jobs on the queue.
"""

import math
import queue
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from fatebox.box.calendar import Calendar
from fatebox.box.faults import Faults
from fatebox.box.guide import Guide, Script, Tool
from fatebox.box.requests import Requests
from fatebox.box.state import Chore, Message, Notice, Proposal, Request, Speech, State
from fatebox.box.throwing import Thrower
from fatebox.errors import FateboxError, Fault
from fatebox.games.slips import slip_behind
from fatebox.referee.buttons import CheckButtons
from fatebox.referee.change import Change
from fatebox.referee.referee import Referee
from fatebox.referee.view import View
from fatebox.store.database import Damaged, StoreError
from fatebox_rules import Refused
from fatebox_vision.errors import VisionError

TICK_S = 0.1
EXPECTED = (Refused, FateboxError, VisionError)  # their messages are for the host

T = TypeVar("T")
Job = Callable[[], object]


class Box:
    name = "referee"

    def __init__(
        self,
        referee: Referee,
        clock: Callable[[], float] = time.monotonic,
        calendar: Calendar | None = None,
    ) -> None:
        self.referee = referee
        self.clock, self.calendar = clock, calendar or Calendar()
        self.buttons = CheckButtons(referee)
        self.state = State(referee.view, picked=self.buttons.picked)
        self.tools: dict[str, Tool] = {}
        self.proposal: Proposal | None = None  # dropped once its question is no longer open
        self.notice: Notice | None = None
        self.requests = Requests()
        self.phones: tuple[str, ...] = ()
        self.joining = False
        self.speech: Speech | None = None
        self.chores: tuple[Chore, ...] = ()
        self.on_damage: Job = lambda: self.say(str(Damaged()))
        self.on_crash: Callable[[Exception], object] = _reraise  # for a slip of the box's own
        self._changes: deque[View] = deque()
        self._listeners: list[Callable[[View], object]] = []
        referee.on_change.append(self._changes.append)
        self._game_trouble = self.reporter("game", "game.failed")
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._next: Job | None = None
        self._watchers: list[Callable[[State], object]] = []
        self._tickers: list[Job] = [Thrower(referee, self.buttons, clock).tick]
        self._faults = Faults()
        self._message: Message | None = None
        self._guide: tuple[str, Guide] | None = None
        self._turn: tuple[object, float] = (None, 0)

    def post(self, job: Job) -> None:
        """Queue an input. If it is refused, the host is told why."""
        self._jobs.put(job)

    def call(self, job: Callable[[], T]) -> "Future[T]":
        """Queue an input whose result or refusal goes to the caller, once `state` shows it."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    result = job()
                    self.publish()
                except Exception as error:
                    future.set_exception(error)
                    self._note(error)
                else:
                    future.set_result(result)

        self.post(run)
        return future

    def report(self, fault: Fault, *, say: bool = True) -> None:
        """List a fault in place of its part's last. A repeat is ignored, so report it freely."""
        if self._faults.add(fault):
            self.post((lambda: self.say(fault.text)) if say else self.publish)

    def mended(self, part: str) -> None:
        if self._faults.remove(part):
            self.post(self.publish)

    def reporter(self, part: str, code: str) -> Callable[[str | None], None]:
        """For what has one kind of fault: call it with the words, or with None when all is well."""
        return lambda text: self.report(Fault(code, part, text)) if text else self.mended(part)

    def watch(self, watcher: Callable[[State], object]) -> None:
        """Be called with each new state, on the referee's thread: be instant, and only `post`."""
        self._watchers.append(watcher)

    def on_change(self, listener: Callable[[View], object]) -> None:
        """Be called with the view after each of the referee's changes, in order and before the
        tickers; and at once with the view as it is, as if it had just been opened."""
        self._tell_changes()
        self._listeners.append(listener)
        if view := self.referee.view:
            listener(replace(view, change=Change()))

    def every_tick(self, job: Job) -> None:
        """Be called after each input, and ten times a second."""
        self._tickers.append(job)

    def add_tool(self, tool: Tool) -> None:
        self.tools[tool.id] = tool

    def say(self, text: str, *, done: bool = False) -> None:
        self._message = Message(self._message.number + 1 if self._message else 1, text, done)

    def take_notice(self, option: str) -> None:
        if not (notice := self._notice()) or option not in notice.options:
            raise Refused("That is no longer on offer.")
        notice.choose(option)

    def start_tool(self, id: str) -> None:
        if id not in self.tools:
            raise Refused(f"The set-up tools are: {', '.join(self.tools)}.")
        self.start_guide(id, self.tools[id].start)

    def start_guide(self, id: str, start: Callable[[], Script]) -> None:
        self.close_guide()
        self._guide = (id, Guide(start()))

    def choose_in_guide(self, option: str) -> None:
        prompt = self._guide[1].prompt() if self._guide else None
        if not self._guide or not prompt or option not in prompt.options:
            raise Refused("That step is over. Look at the one that is open.")
        self._guide[1].choose(option)

    def close_guide(self) -> None:
        running, self._guide = self._guide, None
        if running:
            running[1].close()

    @property
    def has_input(self) -> bool:
        return self._next is not None or not self._jobs.empty()

    def wait(self, seconds: float) -> None:
        """Sleep until there is an input, or for this long."""
        with suppress(queue.Empty):
            self._next = self._next or self._jobs.get(timeout=seconds)

    def step(self) -> float:
        """Take the waiting inputs in order. Returns the seconds until the next tick."""
        self._tick()
        while self.has_input:
            job, self._next = self._next or self._jobs.get(), None
            self._attempt(job)
            self._tick()
        return TICK_S

    def close(self) -> None:
        self.close_guide()
        self.referee.close()

    def _attempt(self, job: Job) -> None:
        try:
            job()
        except EXPECTED as error:
            if not isinstance(error, StoreError):
                self.say(str(error))
            self._note(error)
        except Exception as error:
            if not ((view := self.referee.view) and (slip := slip_behind(view.game, error))):
                self.on_crash(error)
            else:
                self.referee.trouble = str(slip)

    def _note(self, error: Exception) -> None:
        if isinstance(error, Damaged):
            self.on_damage()
        elif isinstance(error, StoreError):  # said on the OLED, whoever met it
            self.say(str(error))

    def _tick(self) -> None:
        self.publish()
        for job in self._tickers:
            self._attempt(job)
            if self._changes:  # as by the box's own throw: no later ticker may run ahead of it
                self.publish()

    def _tell_changes(self) -> None:
        while self._changes:
            view = self._changes.popleft()
            self.requests.keep(partial(_outlasts, view))
            for listener in self._listeners:
                self._attempt(partial(listener, view))

    def publish(self) -> None:
        """Bring `state` up to date. It is done after every input anyway."""
        self._tell_changes()
        self._game_trouble(self.referee.trouble or self.referee.waiting)
        view = self.referee.view
        if self.proposal and not (view and view.question and view.seq == self.proposal.question):
            self.proposal = None
        prompt = self._guide[1].prompt() if self._guide else None
        if prompt is None:
            self._attempt(self.close_guide)
        tools = {tool.id: tool.label for tool in self.tools.values()}
        state = State(
            view, self.proposal, self._notice(), self.chores, self._faults.listed, self._message,
            prompt, tools, self._guide[0] if self._guide else "", self._seconds_left(),
            picked=self.buttons.picked, plus=self.buttons.plus, speech=self.speech,
            requests=self.requests.all, passed=self.referee.passed, phones=self.phones,
            joining=self.joining,
        )  # fmt: skip
        if state != self.state:
            self.state = state
            for watcher in self._watchers:
                watcher(state)

    def _notice(self) -> Notice | None:
        """At the panel, a request waits until nothing is being asked."""
        view = self.referee.view
        return self.notice or (None if view and view.open else self.requests.notice)

    def _seconds_left(self) -> int | None:
        view = self.referee.view
        allowed = view.game.turn_seconds(view.table) if view else None
        turn = (view.campaign.id, view.game.up_id(view.table)) if view and allowed else None
        if turn != self._turn[0]:
            self._turn = (turn, self.clock())
        return max(0, math.ceil(self._turn[1] + allowed - self.clock())) if allowed else None


def _outlasts(view: View, request: Request) -> bool:
    return not view.change.new_table and bool(not request.seat or view.table.seated(request.seat))


def _reraise(error: Exception) -> None:
    raise error
