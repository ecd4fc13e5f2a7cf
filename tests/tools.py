"""Programs that some tests need, which .ci/tools.sh installs."""

import shutil
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[1]


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {' and '.join(missing)}; see .ci/tools.sh")


def run(*command, **options):
    """Its output, once it has succeeded."""
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def attempt(*command, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run([str(word) for word in command], timeout=240, **streams, **options)
