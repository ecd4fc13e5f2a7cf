"""The settings file: `settings.toml` in the data folder. With no file, the defaults work."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import tomlkit
from pydantic import BaseModel, ValidationError, model_validator
from tomlkit.exceptions import TOMLKitError

from fatebox.errors import FateboxError
from fatebox.files import decode, read_bytes, write_whole
from fatebox.settings.bowls import BowlSettings
from fatebox.settings.camera import CameraSettings
from fatebox.settings.page import PageSettings
from fatebox.settings.panel import ButtonSettings, OledSettings
from fatebox.settings.section import Section
from fatebox.settings.voice import VoiceSettings
from fatebox_rules import Malformed
from fatebox_rules.words import find, pick, quoted

SETTINGS_FILE = "settings.toml"
MOST_BYTES = 64 * 1024
PARTS = ("buttons", "oled", "camera", "bowls", "voice")

_CURLY = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " "})
_BUS_PINS = {("i2c", 1): (2, 3), ("spi", 0): (7, 8, 9, 10, 11)}


class BadSetting(FateboxError):
    def __init__(self, problem: str, detail: str = "") -> None:
        super().__init__(f"{SETTINGS_FILE}: {detail or problem}")
        self.problem = problem


class PinClash(ValueError):
    def __init__(self, pin: int, *names: str) -> None:
        super().__init__(f"{' and '.join(names)} both use pin {pin}; move one")
        self.names = names


class Settings(Section):
    buttons: ButtonSettings = ButtonSettings()
    oled: OledSettings = OledSettings()
    camera: CameraSettings = CameraSettings()
    bowls: BowlSettings = BowlSettings()
    page: PageSettings = PageSettings()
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
                raise PinClash(pin, name, used[pin])
        return self


def load_settings(folder: Path) -> Settings:
    """All of the file, or an error. A starting box uses `sound_settings`."""
    return _validated(given_in(read_settings_text(folder)))


def read_settings_text(folder: Path) -> str:
    path = folder / SETTINGS_FILE
    return decode(read_bytes(path, MOST_BYTES)) if os.path.lexists(path) else ""


def given_in(text: str) -> dict[str, dict[str, Any]]:
    """The sections and their values, not yet checked."""
    try:
        return _respelt(_document(text).unwrap())
    except Malformed as error:
        raise BadSetting(str(error)) from None


def problem_of(error: ValidationError, *section: str) -> str:
    first = error.errors()[0]
    problem = first["msg"].removeprefix("Value error, ").replace("Input should", "should")
    if name := ".".join(map(str, (*section, *first["loc"]))):
        problem = f"{name} is {quoted(first['input'])}, but {problem}"
    return f"{problem}."


def section_model(section: str) -> type[BaseModel]:
    return type(Settings.model_fields[section].default)


def change_setting(folder: Path, name: str, value: Any) -> Settings:
    """Set `section.key`, keeping the file's comments. A bad value leaves the file as it was."""
    path = folder / SETTINGS_FILE
    section, _, key = name.partition(".")
    try:
        section = pick(section, list(Settings.model_fields), "a section")
        key = pick(key, list(_fields(section)), f"a setting of [{section}]")
    except Malformed as error:
        raise FateboxError(str(error)) from None
    document = _document(read_settings_text(folder))
    table = document.setdefault(find(section, document) or section, tomlkit.table())
    if not isinstance(table, dict):
        raise FateboxError(f"{path}: {section} must be a section, as in [{section}].")
    spelt = find(key, table) or key
    table[spelt] = value
    settings = _validated(given_in(tomlkit.dumps(document)))
    table[spelt] = settings.model_dump(mode="json")[section][key]
    write_whole(path, tomlkit.dumps(document).encode())
    return settings


def parse_value(text: str) -> Any:
    """A value from the command line, where text needs no quotes."""
    try:
        return tomlkit.value(text).unwrap()
    except TOMLKitError:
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
    return section_model(section).model_fields


def _document(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except (TOMLKitError, RecursionError):
        pass
    # As a word processor or another language would have it: curly quotes, `True`, `SH1106`.
    text = re.sub(
        r"(?im)(=\s*)(true|false)\b", lambda m: m[1] + m[2].lower(), text.translate(_CURLY)
    )
    text = re.sub(
        r"(?m)(=[ \t]*)(?!true\b|false\b)([^\W\d][\w-]*)([ \t]*(#.*)?)$", r'\1"\2"\3', text
    )
    try:
        return tomlkit.parse(text)
    except (TOMLKitError, RecursionError) as error:
        problem = "It is neither a [heading] nor a name = value."
        raise BadSetting(problem, f"{error}. Mend that line, which is not valid TOML.") from None


def _validated(given: Mapping[str, Any]) -> Settings:
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        raise BadSetting(problem_of(error)) from None


def _respelt(given: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Names and fixed choices in any letter case; a misspelt name suggests the right one."""
    sections: dict[str, dict[str, Any]] = {}
    for heading, values in given.items():
        if not isinstance(values, dict):
            raise Malformed(f"{quoted(heading)} must stand under a heading such as [oled].")
        section = pick(heading, list(Settings.model_fields), "a section")
        fields, found = _fields(section), sections.setdefault(section, {})
        for word, value in values.items():
            key = pick(word, list(fields), f"a setting of [{section}]")
            if key in found:
                raise Malformed(f"{section}.{key} is set twice. Keep one.")
            choices = [c for c in getattr(fields[key].annotation, "__args__", ()) if type(c) is str]
            found[key] = (find(value, choices) or value) if isinstance(value, str) else value
    return sections
