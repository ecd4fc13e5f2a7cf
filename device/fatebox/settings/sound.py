"""A settings file with mistakes in it: the box comes up on its sound lines, and names the rest."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from fatebox.errors import FateboxError
from fatebox.files import set_aside, write_whole
from fatebox.settings.file import (
    SETTINGS_FILE,
    BadSetting,
    PinClash,
    Settings,
    given_in,
    load_settings,
    problem_of,
    read_settings_text,
    section_model,
)

_HEADING = re.compile(r"[^=#]*[][]")  # even with a bracket missing
_OPENS_THE_PAGE = re.compile(r"enabled|network", re.I)

Given = dict[tuple[str, str], tuple[int, Any]]  # a section and key, to its line and value


@dataclass(frozen=True)
class Sound:
    settings: Settings
    mistakes: tuple[str, ...] = ()  # each names the file, and its line where it has one
    text: str = ""  # the file without them


def sound_settings(folder: Path) -> Sound:
    try:
        return Sound(load_settings(folder))
    except BadSetting as error:
        sound = _line_by_line(read_settings_text(folder).split("\n"))
        return sound if sound.mistakes else replace(sound, mistakes=(str(error),))
    except FateboxError as error:
        return Sound(Settings(), (str(error),))


def drop_mistakes(folder: Path) -> None:
    """Keep only the sound lines; the file as it was is set aside."""
    if (sound := sound_settings(folder)).mistakes:
        set_aside(folder, SETTINGS_FILE)
        write_whole(folder / SETTINGS_FILE, sound.text.encode())


def _line_by_line(lines: list[str]) -> Sound:
    given: Given = {}
    mistakes: dict[int, str] = {}
    heading, headings = "", set[str]()
    for number, line in enumerate(lines, 1):
        if not line.partition("#")[0].strip():
            continue
        try:
            if _HEADING.match(line):
                heading = line
                _refuse_repeat(given_in(line), headings)
            else:
                given |= _checked(given_in(f"{heading}\n{line}"), number, given)
        except BadSetting as error:
            mistakes[number] = error.problem
    if any(_OPENS_THE_PAGE.search(lines[number - 1]) for number in mistakes):
        given.pop(("page", "network"), None)  # in doubt, phones stay out
    settings = _without_clashes(given, mistakes)
    said = (f"{SETTINGS_FILE}, line {number}: {mistakes[number]}" for number in sorted(mistakes))
    return Sound(settings, tuple(said), _as_text(settings, given))


def _refuse_repeat(sections: dict[str, Any], seen: set[str]) -> None:
    if repeated := seen & sections.keys():
        raise BadSetting(f"[{repeated.pop()}] stands twice. Keep one.")
    seen.update(sections)


def _checked(sections: dict[str, dict[str, Any]], number: int, earlier: Given) -> Given:
    found: Given = {}
    for section, values in sections.items():
        try:
            section_model(section).model_validate(values)
        except ValidationError as error:
            raise BadSetting(problem_of(error, section)) from None
        for key, value in values.items():
            if (section, key) in earlier:
                raise BadSetting(f"{section}.{key} is set twice. Keep one.")
            found[section, key] = number, value
    return found


def _without_clashes(given: Given, mistakes: dict[int, str]) -> Settings:
    """Of two lines that name one pin, the later is the mistake."""
    while True:
        sections: dict[str, dict[str, Any]] = {}
        for (section, key), (_, value) in given.items():
            sections.setdefault(section, {})[key] = value
        try:
            return Settings.model_validate(sections)
        except ValidationError as error:
            clash: PinClash = error.errors()[0]["ctx"]["error"]
            later = [name for name in given if ".".join(name) in clash.names][-1]
            mistakes[given.pop(later)[0]] = problem_of(error)


def _as_text(settings: Settings, given: Given) -> str:
    values, kept = settings.model_dump(mode="json"), dict[str, dict[str, Any]]()
    for section, key in given:
        kept.setdefault(section, {})[key] = values[section][key]
    return tomlkit.dumps(kept)
