"""Packs other people's games in a venv back into wheels: pack_games.py VENV FOLDER

It goes by the installed files, so it needs neither a game's source nor that venv's own Python.
"""

import sys
import zipfile
from importlib.metadata import Distribution, distributions
from pathlib import Path

_OF_THIS_INSTALL = {"INSTALLER", "REQUESTED", "direct_url.json"}


def pack(game: Distribution, folder: Path) -> None:
    files = [
        file
        for file in game.files or ()
        if not {"..", "__pycache__"} & set(file.parts) and file.name not in _OF_THIS_INSTALL
    ]
    about = next(file for file in files if file.match("*.dist-info/WHEEL"))
    tags = [line[5:] for line in about.read_text().splitlines() if line.startswith("Tag: ")]
    with zipfile.ZipFile(folder / f"{about.parent.stem}-{tags[-1]}.whl", "w") as wheel:
        for file in files:
            wheel.writestr(str(file), file.read_binary())


def main(venv: Path, folder: Path) -> None:
    places = [str(path) for path in venv.glob("lib/python*/site-packages")]
    for package in distributions(path=places):
        if package.name != "fatebox" and package.entry_points.select(group="fatebox.games"):
            folder.mkdir(parents=True, exist_ok=True)
            pack(package, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
