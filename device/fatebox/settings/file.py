"""The settings file: `settings.toml` in the data folder. With no file, the defaults work."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import tomlkit
from pydantic import ValidationError, model_validator
from tomlkit.exceptions import TOMLKitError

from fatebox.errors import FateboxError
from fatebox.files import changing, decode, read_bytes, set_aside, write_whole
from fatebox.settings.sections import (
    BowlSettings,
    ButtonSettings,
    CameraSettings,
    OledSettings,
    PageSettings,
    Section,
    VoiceSettings,
    WifiSettings,
)
from fatebox.toml_text import NotToml, read_toml, refuse_costly
from fatebox_rules import Malformed
from fatebox_rules.words import find, pick, quoted

SETTINGS_FILE = "settings.toml"
MOST_BYTES = 64 * 1024
PARTS = ("buttons", "oled", "camera", "bowls", "voice")

_CURLY = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " "})
_NOT_TOML = (NotToml, TOMLKitError, RecursionError)
_LONGEST_HEADING = 200  # it is read again with each line under it
_BUS_PINS = {("i2c", 1): (2, 3), ("spi", 0): (7, 8, 9, 10, 11)}


Given = dict[tuple[str, str], tuple[int, Any]]  # a section and key, to its line and value


class Settings(Section):
    buttons: ButtonSettings = ButtonSettings()
    oled: OledSettings = OledSettings()
    camera: CameraSettings = CameraSettings()
    bowls: BowlSettings = BowlSettings()
    page: PageSettings = PageSettings()
    wifi: WifiSettings = WifiSettings()
    voice: VoiceSettings = VoiceSettings()

    def changed(self, **sections: Mapping[str, Any]) -> Self:
        """A copy with some settings replaced, as in `changed(page={"port": 0})`."""
        now = self.model_dump()
        return self.model_validate(now | {name: now[name] | new for name, new in sections.items()})

    def simulated(self) -> Self:
        return self.changed(**{part: {"part": "sim"} for part in PARTS})

    @model_validator(mode="after")
    def _each_pin_once(self) -> Self:
        oled = self.oled
        bus = (oled.bus, oled.port if oled.bus == "i2c" else oled.spi_port)
        used = dict.fromkeys(_BUS_PINS.get(bus, ()), f"the OLED's {oled.bus.upper()} bus")
        pins = {f"buttons.{name}": pin for name, pin in self.buttons.pins.items()}
        if oled.bus == "spi":
            pins |= {"oled.dc": oled.dc, "oled.reset": oled.reset}
        for name, pin in pins.items():
            if used.setdefault(pin, name) != name:
                raise ValueError(f"{name} and {used[pin]} both use pin {pin}; move one")
        return self


@dataclass(frozen=True)
class SettingsRead:
    settings: Settings  # from the sound lines, with the default for each of the others
    mistakes: tuple[str, ...] = ()  # each names the file, and its line where it has one


def read_settings(folder: Path) -> SettingsRead:
    """For a box that must start whatever is in the file."""
    try:
        return _read(_text(folder))
    except FateboxError as error:
        return SettingsRead(Settings(), (str(error),))


def load_settings(folder: Path) -> Settings:
    """All of the file, or an error for its first mistake."""
    return _whole(read_settings(folder))


def drop_mistakes(folder: Path) -> None:
    """Keep only the sound lines; the file as it was is set aside."""
    if (read := read_settings(folder)).mistakes:
        set_aside(folder, SETTINGS_FILE)
        kept = read.settings.model_dump(mode="json", exclude_unset=True)
        write_whole(folder / SETTINGS_FILE, tomlkit.dumps(kept).encode())


def change_setting(folder: Path, name: str, value: Any) -> Settings:
    """Set `section.key`, keeping the file's comments. A bad value leaves the file as it was."""
    path = folder / SETTINGS_FILE
    section, _, key = name.partition(".")
    with changing(folder):
        try:
            key = _key(section := _section(section), key)
            refuse_costly(text := _text(folder))
            document = tomlkit.parse(text)
        except Malformed as error:
            raise FateboxError(str(error)) from None
        except _NOT_TOML as error:
            raise FateboxError(f"{SETTINGS_FILE}: {error}. Mend that line first.") from None
        table = document.setdefault(find(section, document) or section, tomlkit.table())
        if not isinstance(table, dict):
            raise FateboxError(f"{path}: {section} must be a section, as in [{section}].")
        spelt = find(key, table) or key
        table[spelt] = value
        settings = _whole(_read(tomlkit.dumps(document)))
        table[spelt] = settings.model_dump(mode="json")[section][key]
        write_whole(path, tomlkit.dumps(document).encode())
        return settings


def parse_value(text: str) -> Any:
    """A value from the command line, where text needs no quotes."""
    try:
        return read_toml(f"value = {text}")["value"]
    except NotToml:
        return text


def as_toml(settings: Settings) -> str:
    """Every setting with its meaning; this is a valid settings file."""
    document = tomlkit.document()
    for section, values in settings.model_dump(mode="json").items():
        table = document[section] = tomlkit.table()
        for key, value in values.items():
            table[key] = tomlkit.item(value).comment(_fields(section)[key].description or "")
    return tomlkit.dumps(document)


def _fields(section: str) -> Mapping[str, Any]:
    model: type[Section] = type(Settings.model_fields[section].default)
    return model.model_fields


def _text(folder: Path) -> str:
    path = folder / SETTINGS_FILE
    text = decode(read_bytes(path, MOST_BYTES)) if os.path.lexists(path) else ""
    return "\n".join(map(_as_meant, text.split("\n")))


def _as_meant(line: str) -> str:
    """Curly quotes count as straight ones, and a word needs none: `SH1106`, `True`."""
    code, mark, comment = line.partition("#")
    name, equals, value = code.translate(_CURLY).partition("=")
    if (word := value.strip()).replace("-", "_").isidentifier() and parse_value(word) == word:
        value = value.replace(word, f'"{word}"')
    return name + equals + value + mark + comment


def _whole(read: SettingsRead) -> Settings:
    if read.mistakes:
        raise FateboxError(read.mistakes[0])
    return read.settings


def _read(text: str) -> SettingsRead:
    """Each line is read alone under its heading, so that a mistake costs only itself."""
    lines, heading, headings = text.split("\n"), "", set[str]()
    given: Given = {}
    mistakes: dict[int, str] = {}
    for number, line in enumerate(lines, 1):
        if not (code := line.partition("#")[0].strip()):
            continue
        try:
            if "=" not in code and ("[" in code or "]" in code):  # even with a bracket missing
                heading = code[:_LONGEST_HEADING]
                if code in headings:
                    raise Malformed(f"{code} stands twice. Keep one.")
                headings.add(code)
            under_heading = heading if code == heading else f"{heading}\n{line}"
            for name, value in _settings_in(under_heading):
                if name in given:
                    raise Malformed(f"{'.'.join(name)} is set twice. Keep one.")
                given[name] = number, value
        except Malformed as error:
            mistakes[number] = str(error)
    settings = _validated(given, mistakes, lines)
    said = (f"{SETTINGS_FILE}, line {number}: {mistakes[number]}" for number in sorted(mistakes))
    return SettingsRead(settings, tuple(said))


def _validated(given: Given, mistakes: dict[int, str], lines: list[str]) -> Settings:
    """Bad values move from `given` to `mistakes`, until the rest hold together."""
    while True:
        doubted = " ".join(lines[number - 1] for number in mistakes).lower()
        if "enabled" in doubted or "network" in doubted:
            given.pop(("page", "network"), None)  # in doubt, phones stay out
        sections: dict[str, dict[str, Any]] = {}
        for (section, key), (_, value) in given.items():
            sections.setdefault(section, {})[key] = value
        try:
            return Settings.model_validate(sections)
        except ValidationError as error:
            name, problem = _blamed(error, given)
            mistakes[given.pop(name)[0]] = problem


def _settings_in(text: str) -> Iterator[tuple[tuple[str, str], Any]]:
    """Names and fixed choices in any letter case; a misspelt name suggests the right one."""
    try:
        sections = read_toml(text)
    except NotToml:
        raise Malformed("It is neither a [heading] nor a name = value.") from None
    for heading, values in sections.items():
        if not isinstance(values, dict):
            raise Malformed(f"{quoted(heading)} must stand under a heading such as [oled].")
        section = _section(heading)
        for word, value in values.items():
            key = _key(section, word)
            choices = getattr(_fields(section)[key].annotation, "__args__", ())
            spelt = {str(choice): choice for choice in choices if type(choice) in (str, int)}
            found = type(value) is str and find(value, spelt)
            yield (section, key), spelt[found] if found else value


def _section(word: str) -> str:
    return pick(word, list(Settings.model_fields), "a section")


def _key(section: str, word: str) -> str:
    return pick(word, list(_fields(section)), f"a setting of [{section}]")


def _blamed(error: ValidationError, given: Given) -> tuple[tuple[str, str], str]:
    """The setting at fault, and why. Of two that name one pin, it is the later."""
    first = error.errors()[0]
    problem = first["msg"].removeprefix("Value error, ").replace("Input should", "should")
    if place := first["loc"]:
        name = str(place[0]), str(place[1])
        return name, f"{'.'.join(name)} is {quoted(first['input'])}, but {problem}."
    return [name for name in given if ".".join(name) in problem.split()][-1], f"{problem}."
