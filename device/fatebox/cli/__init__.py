"""The `fatebox` command. Its modules add their commands to the tree in `common`."""

import importlib
import io
import sys

from fatebox.cli.common import GROUPS, app
from fatebox.errors import FateboxError
from fatebox_rules import Refused
from fatebox_vision.errors import VisionError

_MODULES = ("access", "backup", "demo", "doctor", "log", "play", "run")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an accent in an ASCII locale
    for module in (*_MODULES, *GROUPS.get("".join(sys.argv[1:2]), ())):
        importlib.import_module(f"{__name__}.{module}")
    try:
        app(prog_name="fatebox")
    except (FateboxError, Refused, VisionError) as error:
        sys.exit(f"fatebox: {error}")
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        sys.exit(f"fatebox: {error.strerror or error}{where}. Check the name, and the disk.")
