"""espeak-ng, which is quick enough to speak live on a Pi."""

import shutil
import subprocess

from fatebox.errors import FateboxError, cause_of
from fatebox.voice.audio import Samples, from_wav

PROGRAM = "espeak-ng"
INSTALL = f"Install it with `sudo apt install {PROGRAM}`."
_MANNER = ("-v", "en-us+f3", "-s", "150")  # of ten manners, the one whose numbers are clearest
_PATIENCE_S = 3


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def speak(text: str) -> Samples:
    command = [PROGRAM, *_MANNER, "-b", "1", "--stdin", "--stdout"]  # -b 1: the text is UTF-8
    try:
        done = subprocess.run(
            command, input=text.encode(), capture_output=True, check=True, timeout=_PATIENCE_S
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise FateboxError(f"{PROGRAM} does not speak ({cause_of(error)}). {INSTALL}") from error
    return from_wav(done.stdout)
