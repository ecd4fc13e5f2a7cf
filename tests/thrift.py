"""Set-up that makes a run of the tests cheaper. It is done before anything imports NumPy."""

import gc
import os
import shutil
import sys
import tempfile

import pytest

RAM_DISK = "/dev/shm"
ROOM_NEEDED = 2**30  # a container's is 64 MB
# Workers and the programs that tests start inherit these.
ENVIRONMENT = {
    # The workers fill the cores already.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    # Or glibc hands each freed picture back to the kernel, which clears it again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**28),
}
# Workers take a file at a time. These go first, so that none is left with a long one at the end.
SLOWEST = (
    "device/page/test_players_in_browser",
    "rules/test_every_game",
    "device/page/test_virtual_table",
    "device/page/test_random_taps",
    "device/test_random_play",
    "device/page/test_browser",
    "device/page/test_two_phones",
    "device/telling/",
    "device/page/test_tv",
    "device/app/",
    "test_",
    "vision/",
)


def ram_disk_will_do():
    """Some tests build programs in their temporary folders, and run them there."""
    return (
        os.access(RAM_DISK, os.W_OK)
        and shutil.disk_usage(RAM_DISK).free > ROOM_NEEDED
        and not os.statvfs(RAM_DISK).f_flag & os.ST_NOEXEC
    )


def pytest_configure():
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    # Many containers set this, and then each `fatebox` that a test starts compiles the box anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    if "TMPDIR" not in os.environ and ram_disk_will_do():
        tempfile.tempdir = os.environ["TMPDIR"] = RAM_DISK
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(config, items):
    """The rest go by their files' names, which spreads the browser's waits among busier tests."""

    def place(item):
        path = item.nodeid.removeprefix("tests/")
        return [not path.startswith(start) for start in SLOWEST], item.path.name

    if hasattr(config, "workerinput"):
        items.sort(key=place)


def pytest_collection_finish():
    gc.freeze()  # all that was imported stays, so the collector need not walk it again and again


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Nor need it walk again what an earlier test has left in a cache."""
    try:
        return (yield)
    finally:
        gc.collect()
        gc.freeze()
