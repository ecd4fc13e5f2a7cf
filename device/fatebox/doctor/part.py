"""The doctor inside a running box. It looks at the parts as they work, and opens nothing itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from fatebox.bowls.part import Bowls
from fatebox.box.guide import Prompt, Tool
from fatebox.box.loop import Box
from fatebox.box.parts import Part, worker
from fatebox.box.scripted import Script, Scripted, ask
from fatebox.camera.part import CameraPart
from fatebox.doctor.findings import Finding, diagnose
from fatebox.doctor.scales import examine_bowls
from fatebox.doctor.system import examine_system
from fatebox.panel.keys import CHECKS, Key, Press, Turn
from fatebox.settings.file import Settings

_POLL_S = 0.2
_TITLE = "Doctor"
_GARBLED = "If its picture is garbled or shifted sideways, it is an SH1106: set oled.driver."
STARTING = Finding("camera", "warning", "It has given no picture yet.", "Ask again in a moment.")
NEXT, DONE, TEST, NOTHING = "Next", "Done", "Test buttons", "It does nothing"


class Doctor:
    name = "doctor"

    def __init__(self, box: Box, settings: Settings, folder: Path, parts: Sequence[Part]) -> None:
        self._box, self._settings, self._folder, self._parts = box, settings, folder, parts
        self._findings: list[Finding] | None = []  # None asks the doctor's thread for new ones
        self._key: Key | None = None
        box.add_tool(Tool("doctor", _TITLE, lambda: Scripted(self._visit())))

    def hearing(self, on_key: Callable[[Key], object]) -> Callable[[Key], object]:
        """Lets the button test overhear the panel's keys."""

        def hear(key: Key) -> object:
            if isinstance(key, Turn) or key.button in CHECKS:
                self._key = key
            return on_key(key)

        return hear

    def examine(self) -> list[Finding]:
        """It reads the disk, so keep it off the referee's thread during play."""
        return [*self.examine_parts(), *examine_system(self._settings, self._folder)]

    def step(self) -> float:
        if self._findings is None:
            self._findings = self.examine()
        return _POLL_S

    def close(self) -> None:
        pass

    def examine_parts(self) -> Iterator[Finding]:
        settings = self._settings
        faults = {fault.part: fault for fault in self._box.state.fault_list}
        for name, section, working in (
            ("OLED", settings.oled, self._oled),
            ("buttons", settings.buttons, self._buttons),
            ("camera", settings.camera, self._camera),
        ):
            fault = faults.pop(name, None) or faults.pop(worker(name), None)
            if section.part == "absent":
                yield Finding(name, "absent", "The settings leave it out.")
            else:
                yield replace(diagnose(fault), part=name) if fault else working()
        if bowls := next((part for part in self._parts if isinstance(part, Bowls)), None):
            for finding in examine_bowls(bowls):
                faults.pop(finding.part, None)
                yield finding
        else:
            yield Finding("bowls", "absent", "The settings leave them out.")
        yield from map(diagnose, faults.values())

    def _oled(self) -> Finding:
        oled = self._settings.oled
        text = "It answers." if oled.bus == "i2c" else "It is being sent pictures."
        return Finding("OLED", "ok", text, "" if oled.driver == "sh1106" else _GARBLED)

    def _buttons(self) -> Finding:
        return Finding("buttons", "ok", "Their pins are open.", "Try each in Set-up, under Doctor.")

    def _camera(self) -> Finding:
        if any(part.preview() for part in self._parts if isinstance(part, CameraPart)):
            return Finding("camera", "ok", "It gives pictures.")
        return STARTING

    def _visit(self) -> Script:
        self._findings = None
        while self._findings is None:
            yield Prompt(_TITLE, "Looking")
        findings: list[Finding] = self._findings
        ill = [finding for finding in findings if finding.state in ("fault", "warning")]
        for number, finding in enumerate(ill, 1):
            text = f"{finding.text} {finding.advice}".strip()
            yield from ask(Prompt(finding.part, "", text, (NEXT,), (number, len(ill))))
        well = ", ".join(finding.part for finding in findings if finding.state == "ok")
        options = (DONE,) if self._settings.buttons.part == "absent" else (DONE, TEST)
        summary = Prompt(
            _TITLE, f"{len(ill)} to mend" if ill else "All well", f"Good: {well}.", options
        )
        if (yield from ask(summary)) == TEST:
            yield from self._test_buttons()

    def _test_buttons(self) -> Script:
        """The knob's press and Back prove themselves, by reaching this test and by leaving it."""
        tests: list[tuple[str, str, Key]] = [
            (f"Press {name}", f"buttons.{name}", Press(name)) for name in CHECKS
        ]
        tests.append(("Turn right", "buttons.knob_a and knob_b", Turn(1)))
        for headline, setting, wanted in tests:
            self._key = choice = None
            while not (self._key or choice):
                choice = yield Prompt(_TITLE, headline, "", (NOTHING,))
            if choice:
                text = f"Check its wires, and {setting} in the settings."
                yield from ask(Prompt(headline, "", text, (NEXT,)))
            elif why := _amiss(wanted, self._key):
                yield from ask(Prompt(headline, "", why, (NEXT,)))
        yield from ask(Prompt(_TITLE, "Press Back", "", (DONE,)))


def _amiss(wanted: Key, key: Key | None) -> str:
    if isinstance(wanted, Turn) and isinstance(key, Turn):
        return "" if key.steps > 0 else "It turns backwards. Swap buttons.knob_a and knob_b."
    if isinstance(wanted, Press) and isinstance(key, Press) and key.button == wanted.button:
        return ""
    heard = key.button if isinstance(key, Press) else "knob"
    return f"That came in as {heard}. Check the wires against the pin table."
