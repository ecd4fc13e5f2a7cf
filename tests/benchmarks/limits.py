"""The peak memory of a command that is given the costliest file of each kind.

Name further pictures, such as a HEIC, which nothing installed here can write.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

MOST_MB = 400
LARGEST = 9248, 6936
PICTURES = {  # the mode, the size, and how it is saved
    "baseline.jpg": ("RGB", LARGEST, {}),
    "progressive.jpg": ("RGB", LARGEST, {"progressive": True}),
    "progressive-444.jpg": ("RGB", LARGEST, {"progressive": True, "subsampling": 0}),
    "transparent.png": ("RGBA", LARGEST, {"compress_level": 1}),
    "lossy.webp": ("RGB", LARGEST, {"method": 0}),
    "lossy-42mp.webp": ("RGB", (7488, 5616), {"method": 0}),
    "lossless-28mp.webp": ("RGBA", (5600, 5000), {"lossless": True, "method": 0, "quality": 0}),
}
DRAW = "from PIL import Image; Image.new({0!r}, {1}, '#3060a0c0').save({3!r}, **{2})"
GAME = 'game = "fate"\n'
CHARACTERS = {
    "dotted.toml": GAME + "a." * 20_000 + "a = 1",
    "tables.toml": GAME + "".join(f"k{n}{'.a' * 15} = 1\n" for n in range(13_000)),
}


def peak(name, data, *words):
    """Prints a row, and returns the megabytes."""
    command = [sys.executable, "-m", "fatebox", *words, "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as run:
        said = run.stdout.read().decode().replace(str(data.parent), "").strip()
        used = os.wait4(run.pid, 0)[2]
    megabytes, seconds = used.ru_maxrss * 1024 / 10**6, used.ru_utime + used.ru_stime
    print(f"{name:22}{megabytes:5.0f} MB{seconds:5.1f} CPU s  {said[:90]!r}", flush=True)
    return megabytes


def peaks(folder):
    data = folder / "data"
    yield peak("nothing", data, "settings", "show")
    for name, text in CHARACTERS.items():
        (folder / name).write_text(text)
        yield peak(name, data, "characters", "import", folder / name)
    for packing, name in ((zipfile.ZIP_BZIP2, "bzip2"), (zipfile.ZIP_LZMA, "lzma")):
        with zipfile.ZipFile(folder / name, "w", packing) as archive:
            for member in ("fatebox-backup.json", "manifest.json"):
                archive.writestr(member, bytes(2**22))
        yield peak(f"{name} backup", data, "restore", folder / name)
        yield peak(f"{name} die", data, "dice", "import", "Big", folder / name)
    for name, how in PICTURES.items():  # drawn apart, since a child starts with its parent's peak
        subprocess.run([sys.executable, "-c", DRAW.format(*how, str(folder / name))], check=True)
    for file in (*(folder / name for name in PICTURES), *map(Path, sys.argv[1:])):
        yield peak(file.name, data, "read", "dice", file)
    (data / "settings.toml").write_text("[oled]\n" + "a." * 30_000 + "a = 1")
    yield peak("dotted settings", data, "settings", "set", "oled.contrast", "9")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(max(peaks(Path(scratch))) > MOST_MB)
