"""Tests of the panel that need eyes and fingers. Those that find a setting wrong also mend it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from fatebox.box.guide import DONE, TRY_AGAIN, Prompt, Script, Steps, ask, store_settings, tell
from fatebox.panel.buttons import Buttons
from fatebox.panel.keys import BACK, CHECKS, KNOB, Key, Press, Turn
from fatebox.panel.knob import QUARTERS
from fatebox.panel.oled import Oled

GARBLED, CLEAR, UPSIDE_DOWN = "No", "Yes", "Upside down"
NOTHING, GO_ON = "It does nothing", "Go on"
_CLICKS = 3


def try_all(buttons: Buttons, oled: Oled | None, folder: Path) -> Script:
    yield from try_buttons(buttons)
    yield from try_knob(buttons, folder)
    if oled:
        yield from try_screen(oled, folder)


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
    if (now := oled.settings) != before:
        yield from store_settings(folder, "oled", driver=now.driver, upside_down=now.upside_down)


def try_buttons(buttons: Buttons) -> Script:
    """The knob's press proves itself, by choosing."""
    for name in (*CHECKS, BACK):
        while amiss := (yield from _try_button(buttons, name)):
            if (yield from tell("Buttons", amiss, TRY_AGAIN, GO_ON)) == GO_ON:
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
            yield from ask(Prompt("Knob", f"{_CLICKS} clicks right", text, (DONE,)))
        turned = buttons.knob.quarters - start
        for step, quarters in QUARTERS.items():
            if abs(abs(turned) - _CLICKS * quarters) <= 1:
                found = {"knob_step": step, "knob_reversed": turned < 0}
                buttons.settings = buttons.settings.model_copy(update=found)
                yield from store_settings(folder, "buttons", **found)
                return
        if turned:
            failed = tell("Knob", f"That was not {_CLICKS} clicks.", TRY_AGAIN, GO_ON)
        else:  # a knob that cannot turn can reach only the first option
            failed = tell("Knob", "No turn came. Check CLK and DT.", GO_ON, TRY_AGAIN)
        if (yield from failed) == GO_ON:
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
