"""espeak-ng, which is quick enough to speak live on a Pi."""

import re
import shutil
import subprocess

from fatebox.errors import FateboxError, cause_of

PROGRAM = "espeak-ng"
INSTALL = f"Install it with `sudo apt install {PROGRAM}`."
_MANNER = ("-v", "en-us+f3", "-s", "150")  # of ten manners, the one whose numbers are clearest
_ZERO = "[[zz'i@roU]]"  # in its phonemes: with a single z, it is heard as "Nero"
_PATIENCE_S = 3


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def speak(text: str) -> bytes:
    """As a WAV file."""
    text = re.sub(r"\b0\b", _ZERO, text)
    command = [PROGRAM, *_MANNER, "-b", "1", "--stdin", "--stdout"]  # -b 1: the text is UTF-8
    try:
        done = subprocess.run(
            command, input=text.encode(), capture_output=True, check=True, timeout=_PATIENCE_S
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise FateboxError(f"{PROGRAM} does not speak ({cause_of(error)}). {INSTALL}") from error
    return done.stdout
