"""Shutting down from the panel, which is kinder to an SD card than the wall switch."""

import subprocess
from collections.abc import Callable

from fatebox.box.guide import DONE, Prompt, Script, Tool, ask, attempt, in_background, wait_for
from fatebox.errors import FateboxError

_TITLE = "Shut down"
_YES, _NO = "Shut down", "Not now"
_OFF = "Unplug once the green light stays off."
_STOPPED = "Fatebox has stopped. The computer is still on."


def shutdown_tool(stop: Callable[[], object], is_service: bool) -> Tool:
    """The installed service powers its Pi off. Run by hand, only the program stops."""
    return Tool("shutdown", _TITLE, lambda: _shut_down(stop, is_service))


def power_off() -> None:
    try:
        command = ["systemctl", "--no-block", "--no-ask-password", "poweroff"]
        subprocess.run(command, check=True, capture_output=True, timeout=5)
    except (OSError, subprocess.SubprocessError) as error:
        raise FateboxError(
            "The system refused to shut down. Run the installer again, or `sudo poweroff`."
        ) from error


def _shut_down(stop: Callable[[], object], is_service: bool) -> Script:
    if (yield from ask(Prompt(_TITLE, "Good night?", "Everything is stored.", (_NO, _YES)))) == _NO:
        return
    good_night = Prompt(_TITLE, "Good night", _OFF if is_service else _STOPPED)
    switching_off = wait_for(in_background(power_off if is_service else stop), good_night)
    if (yield from attempt(switching_off, _TITLE)) != DONE:
        yield from ask(good_night)
