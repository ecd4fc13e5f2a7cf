"""What the camera's guides share: the tray to themselves, and slow work on the camera's thread."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from fatebox.box.guide import Prompt
from fatebox.box.loop import EXPECTED
from fatebox.box.scripted import Steps, ask, wait_for
from fatebox.camera.lesson import Lesson

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

T = TypeVar("T")

DONE, STOP, CANCEL, TRY_AGAIN = "Done", "Stop", "Cancel", "Try again"


@contextmanager
def lesson_at(camera: "CameraPart", kind: str = "") -> Iterator[Lesson]:
    lesson = camera.watch.lesson = Lesson(kind)
    try:
        yield lesson
    finally:
        camera.watch.lesson = None


def fetch(camera: "CameraPart", job: Callable[[], T], title: str) -> Steps[T]:
    """The result of slow work that is not expected to fail."""
    return wait_for(camera.submit(job), Prompt(title, text="One moment."))


def save(camera: "CameraPart", job: Callable[[], object], shown: Prompt) -> Steps[bool]:
    """Whether it was stored. If it fails, the host may try again or give up."""
    while True:
        try:
            work: Future[object] = camera.submit(job)
            yield from wait_for(work, replace(shown, text="Saving.", options=(), wants=None))
        except EXPECTED as error:
            failed = Prompt(shown.title, text=str(error), options=(TRY_AGAIN, STOP))
            if (yield from ask(failed)) == STOP:
                return False
        else:
            return True
