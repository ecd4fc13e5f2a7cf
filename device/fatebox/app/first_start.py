"""A new box leads its maker through its parts, and writes the settings that it finds."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import BaseModel, NonNegativeInt

from fatebox.bowls.part import Bowls
from fatebox.box.guide import (
    DONE,
    Guide,
    Prompt,
    Script,
    Steps,
    Tool,
    ask,
    in_background,
    store_settings,
    tell,
    wait_for,
)
from fatebox.box.loop import EXPECTED, Box
from fatebox.box.parts import Part, part_of, worker
from fatebox.camera.part import CameraPart
from fatebox.doctor.findings import diagnose
from fatebox.doctor.hands_on import try_buttons, try_knob, try_screen
from fatebox.errors import FateboxError, Fault
from fatebox.page import pairing
from fatebox.panel.buttons import Buttons
from fatebox.panel.oled import Oled
from fatebox.settings.file import Settings
from fatebox.small_file import SmallFile

TOOL, TITLE = "first-start", "First start"
SKIP_ALL, LATER, NONE_FITTED = "Skip set-up", "Later", "It has none"
YES, NO = "Yes", "No"
_WAIT = Prompt(TITLE, text="One moment.")


class Progress(BaseModel):
    format: int = 1
    step: NonNegativeInt = 0  # how many are done
    over: bool = False


PROGRESS = SmallFile("first-start.json", Progress, "Delete it.")


class FirstStart:
    def __init__(
        self,
        box: Box,
        settings: Settings,
        folder: Path,
        parts: Sequence[Part],
        restart: Callable[[], object] | None = None,
    ) -> None:
        """`restart` stops the box, where something will start it again."""
        self._restart = restart
        self._box, self._settings, self._folder, self._parts = box, settings, folder, parts
        self._steps = (
            self._screen, self._buttons, self._knob, self._camera, self._bowls, self._phone,
            self._throw,
        )  # fmt: skip
        self._step = 0
        self._offering = self._showing = self._restart_due = False
        box.add_tool(Tool(TOOL, TITLE, lambda: self._lead(0)))

    def offer(self) -> None:
        """Open by itself, where it left off, if this box is new. Call it before the box runs."""
        try:
            progress = PROGRESS.load(self._folder)
            self._offering = not progress.over and not self._box.referee.campaigns()
        except FateboxError:  # whatever is wrong with its data, a box that has some is not new
            return
        self._step = progress.step
        self._box.every_tick(self._keep_offering)

    def _keep_offering(self) -> None:
        """It gives way to another tool, and returns. Back or a campaign ends it for now."""
        if not self._offering:
            return
        state = self._box.state
        if state.view or (self._showing and not state.tool):
            self._offering = False
            if state.tool == TOOL:
                self._box.close_guide()
        elif state.tool:
            self._showing = state.tool == TOOL
        else:
            self._box.start_guide(TOOL, lambda: self._lead(self._step))
            self._showing = True

    def _lead(self, first: int) -> Script:
        try:
            for number, step in enumerate(self._steps[first:], first):
                self._step = number
                yield from self._remember(step=number)
                if (yield from _show(step(), f"{number + 1}/{len(self._steps)}")) == SKIP_ALL:
                    break
            else:
                text = "Start a campaign, and seat the players."
                yield from ask(Prompt(TITLE, "Ready to play", text, (DONE,)))
            yield from self._remember(over=True)
            yield from self._take_up_settings()
        except EXPECTED as error:
            yield from tell(TITLE, str(error))

    def _remember(self, **progress: object) -> Script:
        change = partial(PROGRESS.change, self._folder, **progress)
        yield from wait_for(in_background(change), _WAIT)

    def _take_up_settings(self) -> Script:
        """Which parts there are, and who may reach the page, are read only at a start."""
        if not self._restart_due:
            return
        self._restart_due = False
        if not self._restart:
            yield from tell(TITLE, "The new settings take effect when the box is next started.")
            return
        self._restart()
        yield from ask(Prompt(TITLE, "Restarting", "It is back in a moment."))

    def _screen(self) -> Script:
        oled = part_of(self._parts, Oled)
        if oled and (yield from self._found(oled, "oled", "Screen")):
            yield from try_screen(oled, self._folder)

    def _buttons(self) -> Script:
        buttons = part_of(self._parts, Buttons)
        if not (buttons and (yield from self._found(buttons, "buttons", "Buttons"))):
            return
        # Pins open alike with and without anything on them.
        question = Prompt("Buttons", "Try each?", options=(YES, LATER, NONE_FITTED))
        if (choice := (yield from ask(question))) == YES:
            yield from try_buttons(buttons)
        elif choice == NONE_FITTED:
            yield from self._leave_out("buttons")

    def _knob(self) -> Script:
        buttons = part_of(self._parts, Buttons)
        if buttons and buttons.working and self._settings.buttons.part != "absent":
            yield from try_knob(buttons, self._folder)

    def _camera(self) -> Script:
        camera = part_of(self._parts, CameraPart)
        if camera and (yield from self._found(camera, "camera", "Camera")):
            yield from self._box.tools["camera"].start()

    def _bowls(self) -> Script:
        bowls = part_of(self._parts, Bowls)
        if bowls and (yield from self._found(bowls, "bowls", "Bowls")):
            yield from self._box.tools["calibrate-bowls"].start()

    def _phone(self) -> Script:
        page = self._settings.page
        if page.enabled and page.network:
            if (yield from ask(Prompt("Phone", "Pair one now?", options=(YES, LATER)))) == YES:
                yield from self._box.tools[pairing.TOOL].start()
        elif page.enabled:
            text = "Paired phones on your\nnetwork could join."
            if (yield from ask(Prompt("Phone", "Allow phones?", text, (NO, YES)))) == YES:
                yield from store_settings(self._folder, "page", network=True)
                self._restart_due = True
                yield from self._take_up_settings()

    def _throw(self) -> Script:
        camera = part_of(self._parts, CameraPart)
        if camera and camera.working:
            from fatebox.camera.guides.set_up import first_throw  # it needs OpenCV

            yield from first_throw(camera.watch)

    def _found(
        self, part: Oled | Buttons | CameraPart | Bowls, section: str, title: str
    ) -> Steps[bool]:
        """Waits until the part works, or the maker goes on without it."""
        while not part.working:
            if fault := self._fault_of(part):
                found = diagnose(fault)
                text = f"{found.text} {found.advice}".strip()
                choice = yield Prompt(title, text=text, options=(LATER, NONE_FITTED))
            else:
                choice = yield Prompt(title, "Looking", options=(LATER,))
            if choice == NONE_FITTED:
                yield from self._leave_out(section)
            if choice:
                return False
        return True

    def _fault_of(self, part: Part) -> Fault | None:
        if isinstance(part, Bowls):  # which report nothing to a table that does not use them
            return None if part.driver.searching else part.driver.fault
        names = (part.name, worker(part.name))
        return next((fault for fault in self._box.state.fault_list if fault.part in names), None)

    def _leave_out(self, section: str) -> Script:
        yield from store_settings(self._folder, section, part="absent")
        self._settings = self._settings.changed(**{section: {"part": "absent"}})
        self._restart_due = True


def _show(step: Script, number: str) -> Steps[str]:
    """Numbers a step's prompts, and adds the option that ends the whole guide."""
    with closing(Guide(step)) as guide:
        while prompt := guide.prompt():
            if prompt.options and not prompt.qr:
                title = f"{number} {prompt.title}"
                prompt = replace(prompt, title=title, options=(*prompt.options, SKIP_ALL))
            if (choice := (yield prompt)) == SKIP_ALL:
                return SKIP_ALL
            if choice:
                guide.choose(choice)
    return DONE
