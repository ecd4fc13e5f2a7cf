"""The doctor inside a running box. It looks at the parts as they work, and opens nothing itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from fatebox.bowls.part import Bowls
from fatebox.box.guide import DONE, Prompt, Script, Tool, ask, attempt, in_background, wait_for
from fatebox.box.loop import Box
from fatebox.box.parts import Part, part_of, worker
from fatebox.camera.part import CameraPart
from fatebox.doctor.findings import Finding, diagnose
from fatebox.doctor.hands_on import try_all
from fatebox.doctor.health import examine_bowls, examine_speaker, examine_wifi
from fatebox.doctor.system import examine_system
from fatebox.panel.buttons import Buttons
from fatebox.panel.oled import Oled
from fatebox.settings.file import Settings
from fatebox.voice.part import Voice
from fatebox.wifi.part import Wifi

_TITLE = "Doctor"
_GARBLED = "If its picture is garbled or shifted sideways, it is an SH1106: set oled.driver."
STARTING = Finding("camera", "warning", "It has given no picture yet.", "Ask again in a moment.")
_SEEING = Finding("camera", "ok", "It gives pictures.")
_PINS_OPEN = Finding("buttons", "ok", "Their pins are open.", "Try each in Set-up, under Doctor.")
NEXT, TEST = "Next", "Test buttons"


class Doctor:
    def __init__(self, box: Box, settings: Settings, folder: Path, parts: Sequence[Part]) -> None:
        self._box, self._settings, self._folder, self._parts = box, settings, folder, parts
        box.add_tool(Tool("doctor", _TITLE, self._visit))

    def examine(self) -> list[Finding]:
        """It reads the disk, so keep it off the referee's thread during play."""
        found = list(self.examine_parts())
        said = {finding.part for finding in found if finding.code}  # such as a dip in the voltage
        machine = examine_system(self._settings, self._folder)
        return found + [finding for finding in machine if finding.part not in said]

    def examine_parts(self) -> Iterator[Finding]:
        settings, camera = self._settings, part_of(self._parts, CameraPart)
        faults = {fault.part: fault for fault in self._box.state.fault_list}
        for section, well in (
            (settings.oled, self._oled()),
            (settings.buttons, _PINS_OPEN),
            (settings.camera, _SEEING if camera and camera.working else STARTING),
        ):
            fault = faults.pop(well.part, None) or faults.pop(worker(well.part), None)
            if section.part == "absent":
                yield Finding(well.part, "absent", "The settings leave it out.")
            else:
                yield replace(diagnose(fault), part=well.part) if fault else well
        if bowls := part_of(self._parts, Bowls):
            for finding in examine_bowls(bowls):
                faults.pop(finding.part, None)
                yield finding
        else:
            yield Finding("bowls", "absent", "The settings leave them out.")
        if voice := part_of(self._parts, Voice):
            yield examine_speaker(voice)
        if (wifi := part_of(self._parts, Wifi)) and wifi.name not in faults:
            yield examine_wifi(wifi, settings.page.network)
        yield from map(diagnose, faults.values())

    def _oled(self) -> Finding:
        part = part_of(self._parts, Oled)
        oled = part.settings if part else self._settings.oled
        text = "It answers." if oled.bus == "i2c" else "It is being sent pictures."
        return Finding("OLED", "ok", text, "" if oled.driver == "sh1106" else _GARBLED)

    def _visit(self) -> Script:
        findings = yield from wait_for(in_background(self.examine), Prompt(_TITLE, "Looking"))
        ill = [finding for finding in findings if finding.state in ("fault", "warning")]
        for number, finding in enumerate(ill, 1):
            yield from ask(Prompt(finding.part, "", finding.in_full, (NEXT,), (number, len(ill))))
        well = ", ".join(finding.part for finding in findings if finding.state == "ok")
        oled, buttons = part_of(self._parts, Oled), part_of(self._parts, Buttons)
        headline = f"{len(ill)} to mend" if ill else "All well"
        summary = Prompt(_TITLE, headline, f"Good: {well}.", (DONE, TEST) if buttons else (DONE,))
        if (yield from ask(summary)) == TEST and buttons:
            yield from attempt(try_all(buttons, oled, self._folder), _TITLE)
