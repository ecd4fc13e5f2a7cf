"""Listing what is wrong with the settings or the saved characters, for as long as it is."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from fatebox.box.guide import Prompt, Script, Tool, ask
from fatebox.box.loop import Box
from fatebox.errors import FateboxError, Fault
from fatebox.files import stamp
from fatebox.roster.roster import FILE
from fatebox.settings.file import SETTINGS_FILE, drop_mistakes, read_settings

SETTINGS = "settings"  # the part that a mistake in them is listed under
_POLL_S = 2.0
_TOOL, _TITLE = "mend-settings", "Mend settings"
_KEEP, _DROP = "Leave them", "Drop those lines"


class FileWatch:
    name = "files"

    def __init__(self, box: Box, folder: Path) -> None:
        self._box, self._folder = box, folder
        self._readers = {SETTINGS_FILE: self._read_settings, FILE.name: self._read_characters}
        self._stamps: dict[str, object] = {}

    def step(self) -> float:
        for name, read in self._readers.items():
            if (now := stamp(self._folder / name)) != self._stamps.get(name):
                self._stamps[name] = now
                read()
        return _POLL_S

    def close(self) -> None:
        pass

    def _read_characters(self) -> None:
        """Nothing else would, until the table needs one."""
        try:
            FILE.load(self._folder)
        except FateboxError as error:
            self._box.report(Fault("file.unreadable", FILE.name, str(error)))
        else:
            self._box.mended(FILE.name)

    def _read_settings(self) -> None:
        self._box.post(partial(self._list, read_settings(self._folder).mistakes))

    def _list(self, mistakes: Sequence[str]) -> None:
        if not mistakes:
            self._box.tools.pop(_TOOL, None)
            self._box.mended(SETTINGS)
            return
        more = f" {len(mistakes) - 1} more after it." if mistakes[1:] else ""
        text = f"{mistakes[0]}{more} The box runs on the rest."
        self._box.add_tool(Tool(_TOOL, _TITLE, partial(self._mend, mistakes)))
        self._box.report(Fault("settings.mistake", SETTINGS, text))

    def _mend(self, mistakes: Sequence[str]) -> Script:
        text = " ".join((*mistakes[:5], "The file as it is now would be kept in set-aside."))
        if (yield from ask(Prompt(_TITLE, text=text, options=(_KEEP, _DROP)))) == _DROP:
            drop_mistakes(self._folder)
