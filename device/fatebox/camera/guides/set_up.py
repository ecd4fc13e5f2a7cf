"""Camera set-up: find the tray, fix focus, exposure and white balance, and try a throw."""

from collections.abc import Callable
from functools import partial

from fatebox.box.guide import DONE, TRY_AGAIN, Prompt, Script, Steps, ask, attempt, tell, wait_for
from fatebox.camera.guides.steps import CANCEL, lesson_at, save
from fatebox.camera.lesson import Lesson
from fatebox.camera.source import Camera, Controls, Frame
from fatebox.camera.watch import Watch
from fatebox.errors import FateboxError
from fatebox_vision.errors import VisionError
from fatebox_vision.tray import Outline, find_tray
from fatebox_vision.tray.outline import crop_of

TITLE, FIRST_THROW = "Camera set-up", "First throw"
SETTLE_S = 3.0
START, AGAIN, WHOLE = "Start", "Again", "Use whole picture"
RIGHT, WRONG, LATER = "That is right", "That is wrong", "Later"
_SMALLEST_TRAY = 700  # pixels along it; below that a 16 mm die is hard to read
_FINDING = Prompt(TITLE, "Hands off", "Finding focus, light and the tray.")


def set_up(watch: Watch) -> Script:
    text = "Lights as for play. Lay one card or a few dice in the middle of the tray."
    with lesson_at(watch) as lesson:
        lesson.aiming = True
        choice = yield from tell(TITLE, text, START, CANCEL)
        while choice in (START, AGAIN, TRY_AGAIN):
            choice = yield from attempt(_search(watch, lesson), TITLE, TRY_AGAIN, CANCEL)


def first_throw(watch: Watch) -> Script:
    """A throw that belongs to no game, to see that the camera reads this tray."""
    with lesson_at(watch, "d6") as lesson:
        while True:
            lesson.shot = None
            while not ((shot := lesson.shot) and shot.landing.dice):
                if (yield Prompt(FIRST_THROW, "Throw 3d6", "Empty the tray first.", (LATER,))):
                    return
            faces = " ".join(sorted(seen.die.face for seen in shot.landing.dice))
            if (yield from ask(Prompt(FIRST_THROW, faces, options=(RIGHT, WRONG)))) == RIGHT:
                return
            text = "Check that the lamp is on and the lens clean. Ornate dice can be taught."
            if (yield from tell(FIRST_THROW, text, TRY_AGAIN, LATER)) == LATER:
                return


def _search(watch: Watch, lesson: Lesson) -> Steps[str]:
    """Stores what it finds, and returns what the host wants next."""
    lesson.searching, lesson.frame = True, None
    try:
        yield from _wait_until(watch, lambda: lesson.frame)
        settled_at = watch.box.clock() + SETTLE_S  # the camera finds its own focus and exposure
        yield from _wait_until(watch, lambda: watch.box.clock() >= settled_at and lesson.rest)
        assert lesson.frame
        measuring = watch.errands.submit(partial(_measure, watch.camera, lesson.frame))
        outline, remark, controls = yield from wait_for(measuring, _FINDING)
    finally:
        lesson.searching = False
    if not outline and watch.camera.overhead:
        remark = "The tray fills the picture."
    elif not outline:
        if (choice := (yield from tell(TITLE, remark, TRY_AGAIN, WHOLE, CANCEL))) != WHOLE:
            return choice
        remark = "The whole picture is watched."
    corners = outline.corners if outline else None
    store = partial(watch.in_use.store, corners=corners, controls=dict(controls))
    if not (yield from save(watch, store, _FINDING)):
        return CANCEL
    return (yield from ask(Prompt(TITLE, "Ready", remark, (DONE, AGAIN))))


def _wait_until(watch: Watch, ready: Callable[[], object]) -> Script:
    while not ready():
        if fault := watch.box.state.faults.get("camera"):
            raise FateboxError(fault)
        yield _FINDING


def _measure(source: Camera, frame: Frame) -> tuple[Outline | None, str, Controls]:
    controls = source.settled()
    try:
        outline = find_tray(frame.picture)
    except VisionError as error:
        return None, str(error), controls
    if max(crop_of(outline, outline, frame.picture.shape).floor[2:]) < _SMALLEST_TRAY:
        return outline, "The tray looks small. Lower the camera.", controls
    return outline, f"The tray fills {outline.share:.0%} of the picture.", controls
