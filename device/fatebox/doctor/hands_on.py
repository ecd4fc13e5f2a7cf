"""Tests of the panel that need eyes and fingers. Those that find a setting wrong also mend it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from fatebox.box.guide import Prompt, Script, Steps, ask, in_background, wait_for
from fatebox.panel.buttons import Buttons
from fatebox.panel.keys import BACK, CHECKS, KNOB, Key, Press, Turn
from fatebox.panel.knob import QUARTERS
from fatebox.panel.oled import Oled
from fatebox.settings.file import change_setting

GARBLED, CLEAR, UPSIDE_DOWN = "No", "Yes", "Upside down"
NOTHING, TURNED, AGAIN, GO_ON = "It does nothing", "Done", "Try again", "Go on"
_CLICKS = 3


def store_settings(folder: Path, section: str, **values: object) -> Script:
    for key, value in values.items():
        change = partial(change_setting, folder, f"{section}.{key}", value)
        yield from wait_for(in_background(change), Prompt("Settings", text="Saving."))


def try_screen(oled: Oled, folder: Path) -> Script:
    """Someone who can read nothing will press the knob, so that tries the other controller."""
    before = oled.settings
    text = "If so, turn to Yes.\nNo tries another kind."
    question = Prompt("Screen", "Screen clear?", text, (GARBLED, CLEAR, UPSIDE_DOWN))
    try:
        while (choice := (yield from ask(question))) != CLEAR:
            now = oled.settings
            if choice == UPSIDE_DOWN:
                oled.settings = now.model_copy(update={"upside_down": not now.upside_down})
            else:
                other = "ssd1306" if now.driver == "sh1106" else "sh1106"
                oled.settings = now.model_copy(update={"driver": other})
    except GeneratorExit:
        oled.settings = before
        raise
    if (found := oled.settings) != before:
        yield from store_settings(
            folder, "oled", driver=found.driver, upside_down=found.upside_down
        )


def try_buttons(buttons: Buttons) -> Script:
    """The knob's press proves itself, by choosing."""
    for name in (*CHECKS, BACK):
        while amiss := (yield from _try_button(buttons, name)):
            if (yield from ask(Prompt("Buttons", "", amiss, (AGAIN, GO_ON)))) == GO_ON:
                break


def _try_button(buttons: Buttons, name: str) -> Steps[str]:
    """What is amiss, if anything."""
    with _taking(buttons, lambda key: isinstance(key, Press) and key.button != KNOB) as heard:
        while not heard:
            if (yield Prompt("Buttons", f"Press {name}", "", (NOTHING,))):
                return f"Check its wires, and buttons.{name} in the settings."
    if isinstance(key := heard[0], Press) and key.button != name:
        return f"That came in as {key.button}. Check the wires against the pin table."
    return ""


def try_knob(buttons: Buttons, folder: Path) -> Script:
    """Three clicks to the right give its direction, and how much of a cycle a click is."""
    while True:
        start = buttons.knob.quarters
        with _taking(buttons, lambda key: isinstance(key, Turn)):
            text = "Turn the knob to the\nright, then press it."
            yield from ask(Prompt("Knob", f"{_CLICKS} clicks right", text, (TURNED,)))
        turned = buttons.knob.quarters - start
        for step, quarters in QUARTERS.items():
            if abs(abs(turned) - _CLICKS * quarters) <= 1:
                found = {"knob_step": step, "knob_reversed": turned < 0}
                buttons.settings = buttons.settings.model_copy(update=found)
                yield from store_settings(folder, "buttons", **found)
                return
        if turned:
            failed = Prompt("Knob", "", f"That was not {_CLICKS} clicks.", (AGAIN, GO_ON))
        else:  # a knob that cannot turn can reach only the first option
            failed = Prompt("Knob", "", "No turn came. Check CLK and DT.", (GO_ON, AGAIN))
        if (yield from ask(failed)) == GO_ON:
            return


@contextmanager
def _taking(buttons: Buttons, wanted: Callable[[Key], bool]) -> Iterator[list[Key]]:
    """These keys go to the list, and not to the panel."""
    heard, panel = list[Key](), buttons.on_key
    buttons.on_key = lambda key: heard.append(key) if wanted(key) else panel(key)
    try:
        yield heard
    finally:
        buttons.on_key = panel
