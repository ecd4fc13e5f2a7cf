"""The speaker, through ALSA's `aplay`. It is optional, so its absence is never a fault."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Protocol

CARDS = Path("/proc/asound/cards")
PROGRAM = "aplay"


class Speaker(Protocol):
    @property
    def present(self) -> bool: ...

    def play(self, wav: bytes, words: str) -> None:
        """Returns at once."""

    def stop(self) -> None: ...


class AlsaSpeaker:
    def __init__(self, device: str = "", cards: Path = CARDS) -> None:
        self._device, self._cards = device, cards
        self.refusal = ""  # aplay's words, where its last try failed
        self._playing: subprocess.Popen[bytes] | None = None

    @property
    def device(self) -> str:
        """Looked for each time, so that it can be plugged in late. Empty where there is none."""
        if self._device:
            return self._device
        listing = self._cards.read_text(errors="replace") if self._cards.exists() else ""
        cards = re.findall(r"(?m)^ *\d+ \[(\S+) *\]: (\S+)", listing)
        usb = (f"plughw:CARD={name}" for name, driver in cards if driver == "USB-Audio")
        return next(usb, "default" if cards else "")

    @property
    def present(self) -> bool:
        return bool(self.device and shutil.which(PROGRAM))

    def play(self, wav: bytes, words: str) -> None:
        self.stop()
        # A file in memory: a pipe would block until it was played, and the disk may be full.
        with os.fdopen(os.memfd_create("speech"), "w+b") as file:
            file.write(wav)
            file.seek(0)
            command = [PROGRAM, "--quiet", "--device", self.device]
            self._playing = subprocess.Popen(command, stdin=file, stderr=subprocess.PIPE)

    def wait(self) -> str:
        """Until it has been played. Returns the refusal, if there was one."""
        playing, self._playing = self._playing, None
        if playing:
            errors = playing.communicate()[1].decode(errors="replace").strip()
            self.refusal = errors.rpartition("\n")[2] if playing.returncode > 0 else ""
        return self.refusal

    def stop(self) -> None:
        if self._playing:
            self._playing.kill()
        self.wait()
