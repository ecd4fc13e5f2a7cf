"""The part that writes pictures, clips and the tally, so that no verdict waits for the disk."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from fatebox.box.guide import DONE, Prompt, Script, Tool, attempt, in_background, tell, wait_for
from fatebox.box.loop import Box, Job
from fatebox.errors import FateboxError, Fault
from fatebox.files import KEPT
from fatebox.kept.album import CLIP, PICTURE, Album
from fatebox.kept.clip import About, Rest, write_clip
from fatebox.kept.tally import TALLY_FILE, Tally, load_tally
from fatebox.settings.file import change_setting
from fatebox.settings.sections import CameraSettings
from fatebox_rules import counted

if TYPE_CHECKING:
    from fatebox.camera.takes import Take

TITLE = "What it saw"
OFF, ON, FORGET, KEEP = "Stop keeping", "Start keeping", "Forget it all", "Keep it"
_REALLY = "Forget every picture, clip and count?"
_LOOK_S, _SAVE_S = 0.25, 60.0
_MOST_WAITING = 8  # a disk that stalls loses pictures, and does not fill the memory
CORRECTABLE = 20  # throws, whose frames are held in case the host corrects one


@dataclass(frozen=True)
class Keeping:
    """What the box keeps of what it saw."""

    on: bool
    pictures: int
    clips: int
    megabytes: float
    most_megabytes: int
    seen: int
    asked: int
    corrected: int
    sure_and_wrong: int
    text: str  # the last four, in words


class Keeper:
    """`add`, `add_clip` and `tally` are for the referee's thread, and the rest for any other."""

    name = "pictures"
    slow = True

    def __init__(self, box: Box, settings: CameraSettings, folder: Path) -> None:
        self._box, self._folder, self._most_mb = box, folder, settings.keep_mb
        self.on = settings.keep
        self.tally = self._saved = load_tally(folder)
        self._lock = threading.RLock()  # for the disk; the referee's thread never takes it
        self._jobs: deque[Job] = deque(maxlen=_MOST_WAITING)
        self._frames: dict[str, tuple[list[Rest], dict[str, bytes]]] = {}
        self._save_at = 0.0
        box.add_tool(Tool("seen", TITLE, self._guide))

    def add(self, name: str, takes: "Sequence[Take]", pictured: "Sequence[Take]") -> None:
        """The frames of a reading, and those of them that are its picture."""
        self._jobs.append(partial(self._add, name, takes, pictured))

    def add_clip(self, name: str, about: About) -> None:
        """Of frames that were added of late, in place of any clip that they have."""
        self._jobs.append(partial(self._add_clip, name, about))

    def picture(self, name: str) -> bytes | None:
        with self._lock:
            self._work()  # the page asks for it as soon as the verdict is out
            return self._album.read(name + PICTURE)

    def keeping(self) -> Keeping:
        with self._lock:
            album, tally = self._album, self.tally
            return Keeping(
                self.on, album.count(PICTURE), album.count(CLIP), round(album.size / 1e6, 1),
                self._most_mb, tally.seen, tally.asked, tally.corrected, tally.sure_and_wrong,
                tally.in_words,
            )  # fmt: skip

    def step(self) -> float:
        self._work()
        if self._box.clock() >= self._save_at and self.tally != self._saved:
            self._save_at = self._box.clock() + _SAVE_S
            self.flush()
        return _LOOK_S

    def close(self) -> None:
        self.flush()

    def flush(self) -> None:
        with self._lock:
            self._work()
            if self.tally != self._saved:
                self._attempt(self._save_tally)

    @cached_property
    def _album(self) -> Album:
        return Album(self._folder, self._most_mb * 10**6)

    def _work(self) -> None:
        with self._lock:
            while self._jobs:
                self._attempt(self._jobs.popleft())

    def _attempt(self, job: Job) -> None:
        """Play is not interrupted for a picture: the doctor has the fault."""
        try:
            job()
            self._box.mended(self.name)
        except FateboxError as error:
            fault = Fault("pictures.unkept", self.name, f"Pictures are not being kept. {error}")
            self._box.report(fault, say=False)

    def _save_tally(self) -> None:
        TALLY_FILE.save(self._folder / KEPT, tally := self.tally)
        self._saved = tally

    def _add(self, name: str, takes: "Sequence[Take]", pictured: "Sequence[Take]") -> None:
        from fatebox.camera.takes import frames_of, picture_of  # they need OpenCV

        self._frames[name] = frames_of(takes)
        for old in list(self._frames)[:-CORRECTABLE]:
            del self._frames[old]
        if pictured:
            self._album.add(name + PICTURE, picture_of(pictured))

    def _add_clip(self, name: str, about: About) -> None:
        if name in self._frames:
            rests, frames = self._frames[name]
            clip = write_clip(about.model_copy(update={"rests": rests}), frames)
            self._album.add(name + CLIP, clip)

    def _guide(self) -> Script:
        waiting = Prompt(TITLE, text="One moment.")
        while True:
            kept = yield from wait_for(in_background(self.keeping), waiting)
            text = (
                f"{kept.text} Kept: {counted(kept.pictures, 'picture')} and "
                f"{counted(kept.clips, 'clip')}, in {kept.megabytes:g} of {kept.most_megabytes} MB."
            )
            choice = yield from tell(TITLE, text, DONE, OFF if kept.on else ON, FORGET)
            if choice == DONE:
                return
            job: Job = partial(self._switch, choice == ON)
            if choice == FORGET:
                if (yield from tell(TITLE, _REALLY, KEEP, FORGET)) == KEEP:
                    continue
                self.tally, job = Tally(), self._forget
            yield from attempt(wait_for(in_background(job), waiting), TITLE)

    def _switch(self, on: bool) -> None:
        with self._lock:
            self._work()
            self.on = on
            self._frames.clear()
        change_setting(self._folder, "camera.keep", on)

    def _forget(self) -> None:
        with self._lock:
            self.flush()
            self._frames.clear()
            self._album.clear()
