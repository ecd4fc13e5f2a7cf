"""Shutting down from the panel, which is kinder to an SD card than the wall switch."""

import subprocess
from collections.abc import Callable

from fatebox.box.guide import Prompt, Tool
from fatebox.errors import FateboxError

_YES, _NO = "Shut down", "Not now"


def shutdown_tool(switch_off: Callable[[], object]) -> Tool:
    return Tool("shutdown", "Shut down", lambda: _Shutdown(switch_off))


def power_off() -> None:
    try:
        command = ["systemctl", "--no-block", "--no-ask-password", "poweroff"]
        subprocess.run(command, check=True, capture_output=True, timeout=5)
    except (OSError, subprocess.SubprocessError) as error:
        raise FateboxError(
            "The system refused to shut down. Run the installer again, or `sudo poweroff`."
        ) from error


class _Shutdown:
    def __init__(self, switch_off: Callable[[], object]) -> None:
        self._switch_off = switch_off
        self._prompt: Prompt | None = Prompt(
            "Shut down", "Good night?", "Everything is stored.", (_NO, _YES)
        )

    def prompt(self) -> Prompt | None:
        return self._prompt

    def choose(self, option: str) -> None:
        self._prompt = None
        if option == _YES:
            self._switch_off()
            self._prompt = Prompt(
                "Shut down", "Good night", "Unplug once the green light stays off."
            )

    def close(self) -> None:
        pass
