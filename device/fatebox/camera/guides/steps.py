"""What the camera's guides share: a step at a time, each option with its action."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from fatebox.box.guide import Prompt
from fatebox.box.loop import EXPECTED
from fatebox.camera.source import Frame
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Landing

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

Action = Callable[[], object]
Actions = dict[str, Action]  # by option


class Stepwise:
    """A `Guide` and a `Lesson`. Its steps change only on the referee's thread."""

    kind = ""

    def __init__(self, camera_part: "CameraPart") -> None:
        self.camera_part, self.closed = camera_part, False
        self._prompt = Prompt("")
        self._actions: Mapping[str, Action] = {}
        camera_part.watch.lesson = self

    def prompt(self) -> Prompt | None:
        return None if self.closed else self._prompt

    def choose(self, option: str) -> None:
        self._actions[option]()

    def close(self) -> None:
        self.closed = True
        if self.camera_part.watch.lesson is self:
            self.camera_part.watch.lesson = None

    def see(self, frame: Frame, still: Picture | None) -> None:
        pass

    def landed(self, landing: Landing, picture: Picture) -> None:
        pass

    def show(self, prompt: Prompt, actions: Mapping[str, Action]) -> None:
        self._prompt, self._actions = replace(prompt, options=tuple(actions)), actions

    def work(self, errand: Action, then: Action) -> None:
        """Do something slow on the camera's thread. The guide goes on only once it is stored."""
        title = self._prompt.title
        self.show(
            Prompt(title, self._prompt.headline, "Saving.", progress=self._prompt.progress), {}
        )

        def run() -> None:
            step = then
            try:
                errand()
            except EXPECTED as error:
                again: Actions = {"Try again": partial(self.work, errand, then), "Stop": self.close}
                step = partial(self.show, Prompt(title, text=str(error)), again)
            self.camera_part.box.post(step)

        self.camera_part.send(run)
