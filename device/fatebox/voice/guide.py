"""The voice's entry in the set-up menu: how much it says, and how loud."""

from pathlib import Path

from fatebox.box.guide import DONE, Script, store_settings, tell
from fatebox.errors import FateboxError
from fatebox.settings.sections import LOUDEST, Mode
from fatebox.voice.lines import Utterance
from fatebox.voice.part import Voice

TITLE = "Voice"
_MODES: dict[str, Mode] = {"Full": "full", "Sounds only": "sounds", "Off": "off"}
_STEPS = {"Louder": 1, "Softer": -1}


def adjust(voice: Voice, folder: Path) -> Script:
    choice = DONE
    while True:
        now = voice.settings
        mode = next(label for label, each in _MODES.items() if each == now.mode)
        first = choice if choice in _STEPS else DONE  # Louder can be pressed again and again
        options = dict.fromkeys([first, *_STEPS, *(each for each in _MODES if each != mode), DONE])
        if (choice := (yield from tell(TITLE, f"{mode}, volume {now.volume}", *options))) == DONE:
            return
        volume = min(max(now.volume + _STEPS.get(choice, 0), 1), LOUDEST)
        change = {"mode": _MODES[choice]} if choice in _MODES else {"volume": volume}
        voice.settings = now.model_copy(update=change)
        voice.say(Utterance("taken", (f"Volume {volume}.",)))
        try:
            yield from store_settings(folder, "voice", **change)
        except FateboxError as error:
            yield from tell(TITLE, f"Set until the box restarts. {error}")
