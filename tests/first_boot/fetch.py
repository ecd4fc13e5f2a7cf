"""All that the rehearsal downloads, fetched on the host with the host's own apt and pip settings.

The guests then install from these folders, and need no network.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD = REPOSITORY / "build/first-boot"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
# What Raspberry Pi OS pairs with each release: Python, glibc's minor version, and apt's NumPy.
RELEASES = {"bookworm": ("3.11", 36, "1.24.2"), "trixie": ("3.13", 41, "2.2.4")}


def call(*command, **options):
    """Its output. If it fails, so does the rehearsal, with the end of that output."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run([str(word) for word in command], **streams, **options)
    if done.returncode:
        sys.exit(f"{done.stdout[-4000:]}\n{command[0]} failed; see above.")
    return done.stdout


def cached(name, recipe, make):
    """A folder that `make` fills, and fills again only when the recipe changes."""
    folder, stamp = BUILD / name, BUILD / f"{name}.made"
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not (stamp.exists() and stamp.read_text() == digest):
        print(f"Making {folder.relative_to(REPOSITORY)}, which is kept", flush=True)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(digest)
    return folder


def mirror():
    if given := os.environ.get("DEBIAN_MIRROR"):
        return given
    known = call("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    return known[0] if known else sys.exit("Run apt-get update, or set DEBIAN_MIRROR.")


def bootstrap(suite, folder, *options, backports=False):
    suites = [suite, f"{suite}-backports"] if backports else [suite]
    sources = [f"deb [signed-by={KEYRING}] {mirror()} {each} main" for each in suites]
    call("mmdebstrap", "--mode=root", f"--keyring={KEYRING}", *options, suite, folder, *sources)


def pip(*words):
    call(sys.executable, "-m", "pip", "--quiet", *words)


def download(folder, python, glibc, machine, *wanted):
    """Wheels for another machine, which a Pi would not have to compile."""
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    platforms = [f"--platform={tag}_{machine}" for tag in tags]
    target = ["--only-binary=:all:", f"--python-version={python}", *platforms]
    pip("download", "--dest", folder, "--find-links", folder, *target, *wanted)


def wheels(release, machine, tree=REPOSITORY):
    """What the installer's pip asks for on that system, at the versions that it asks for."""
    python, glibc, numpy = RELEASES[release]
    pins = call("bash", tree / "systemd/pins.sh", numpy)
    project = (tree / "pyproject.toml").read_text()
    wanted = [*tomllib.loads(project)["project"]["dependencies"], "hatchling"]

    def make(folder):
        (constraints := folder / "pins.txt").write_text(pins)
        pip("wheel", "--no-deps", "--wheel-dir", folder, "-c", constraints, "font-roboto")  # source
        download(folder, python, glibc, machine, "-c", constraints, *wanted)

    name = f"wheels-{release}-{machine}" + ("" if tree == REPOSITORY else f"-{tree.name}")
    return cached(name, (pins, wanted), make)


def unzip_all(folder, target):
    for wheel in folder.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(target)
