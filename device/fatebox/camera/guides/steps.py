"""What the camera's guides share: the tray to themselves, and slow work on the camera's thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from fatebox.box.guide import TRY_AGAIN, Prompt, Steps, attempt, wait_for
from fatebox.camera.lesson import Lesson
from fatebox.camera.watch import Watch

T = TypeVar("T")

STOP, CANCEL = "Stop", "Cancel"


@contextmanager
def lesson_at(watch: Watch, kind: str = "") -> Iterator[Lesson]:
    lesson = watch.lesson = Lesson(kind)
    try:
        yield lesson
    finally:
        watch.lesson = None


def fetch(watch: Watch, job: Callable[[], T], title: str) -> Steps[T]:
    """The result of slow work that is not expected to fail."""
    return wait_for(watch.errands.submit(job), Prompt(title, text="One moment."))


def save(watch: Watch, job: Callable[[], object], shown: Prompt) -> Steps[bool]:
    """Whether it was stored. If it fails, the host may try again or give up."""
    saving = replace(shown, text="Saving.", options=(), wants=None)
    outcome: object = TRY_AGAIN
    while outcome == TRY_AGAIN:
        work = wait_for(watch.errands.submit(job), saving)
        outcome = yield from attempt(work, shown.title, TRY_AGAIN, STOP)
    return outcome != STOP
