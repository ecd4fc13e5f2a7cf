"""The `fatebox` command. Each module of this package adds its commands to the tree."""

import importlib
import io
import pkgutil
import sys

from fatebox.cli.common import app
from fatebox.errors import FateboxError
from fatebox_rules import Refused
from fatebox_vision.errors import VisionError


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an accent in an ASCII locale
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    try:
        app(prog_name="fatebox")
    except (FateboxError, Refused, VisionError) as error:
        sys.exit(f"fatebox: {error}")
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        sys.exit(f"fatebox: {error.strerror or error}{where}. Check the name, and the disk.")
