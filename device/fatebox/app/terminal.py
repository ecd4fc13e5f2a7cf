"""The simulated box in a terminal: its OLED in block characters, and keys for hands."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PIL import Image
from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from fatebox.box.loop import Box
from fatebox.panel.keys import BACK, KNOB, LEFT, MIDDLE, RIGHT
from fatebox.sim.simulation import Simulation

_TAP_S = 0.05
_REFRESH_S = 0.5  # a new frame is drawn at once; this is for the notes and the dimming
_LEGEND = (
    "1 2 3 check buttons (w: hold 2)    ← → turn the knob   Enter press it (m: hold)",
    "Backspace Back (x: hold)   Space throw or turn a card (c: cocked)   s sweep",
    "p pay the bowls   a d add a token to a bowl (A D: take one)   q quit",
)
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def as_text(picture: Image.Image, columns: int, rows: int) -> list[str]:
    """Half blocks where the terminal has room for them, and else Braille dots."""
    wide, high = picture.size
    lit = picture.convert("L").tobytes()
    if columns >= wide + 2 and rows >= high // 2 + 2:
        return [
            "".join(" ▀▄█"[bool(lit[at]) + 2 * bool(lit[at + wide])] for at in range(y, y + wide))
            for y in range(0, wide * high, 2 * wide)
        ]

    def cell(x: int, y: int) -> str:
        dots = enumerate(lit[(y + down) * wide + x + across] for across, down in _BRAILLE_DOTS)
        return chr(0x2800 + sum(1 << bit for bit, dot in dots if dot))

    return ["".join(cell(x, y) for x in range(0, wide, 2)) for y in range(0, high, 4)]


class Terminal:
    def __init__(
        self, box: Box, hardware: Simulation, url: str, throw: Callable[[], object] | None = None
    ) -> None:
        """`throw` shows the next photograph, where those stand in for the tray."""
        self._box, self._hardware, self._url, self._show_next = box, hardware, url, throw
        self._hand = ThreadPoolExecutor(1)  # one thing at a time, in the order typed
        self._note = ""
        self._app: Application[None] = Application(
            Layout(Window(FormattedTextControl(self._text, show_cursor=False))),
            key_bindings=self._keys(),
            full_screen=True,
            refresh_interval=_REFRESH_S,
        )
        hardware.oled.on_frame = self._app.invalidate

    def run(self) -> None:
        try:
            self._app.run()
        finally:
            self._hand.shutdown(cancel_futures=True)

    def stop(self) -> None:
        """For any thread."""
        if (loop := self._app.loop) and self._app.is_running:
            loop.call_soon_threadsafe(self._app.exit)

    def _text(self) -> StyleAndTextTuples:
        size, glass = self._app.output.get_size(), self._hardware.oled
        notes = [*_LEGEND, f"Page: {self._url}" if self._url else "", self._note]
        lines = as_text(glass.picture(), size.columns, size.rows - len(notes))
        edge, ink = "─" * len(lines[0]), "#9fe8ff" if glass.contrast > 1 else "#4a6d78"
        text: StyleAndTextTuples = [("", f"╭{edge}╮\n")]
        for line in lines:
            text += [("", "│"), (f"{ink} bg:#000000", line), ("", "│\n")]
        return [*text, ("", f"╰{edge}╯\n" + "\n".join(notes))]

    def _keys(self) -> KeyBindings:
        pins, hold = self._hardware.pins, self._hardware.settings.buttons.hold_s + _TAP_S
        taps = {"1": LEFT, "2": MIDDLE, "3": RIGHT, "enter": KNOB, "backspace": BACK}
        holds = {"!": LEFT, "w": MIDDLE, "@": MIDDLE, "#": RIGHT, "m": KNOB, "x": BACK}
        turns = {"left": -1, "up": -1, "right": 1, "down": 1}
        tokens = {"a": (0, 1), "A": (0, -1), "d": (1, 1), "D": (1, -1)}
        acts: dict[str, Callable[[], object]] = {
            **{key: partial(self._push, button, _TAP_S) for key, button in taps.items()},
            **{key: partial(self._push, button, hold) for key, button in holds.items()},
            **{key: partial(pins.turn, steps) for key, steps in turns.items()},
            **{key: partial(self._tokens, *move) for key, move in tokens.items()},
            "space": self._throw,
            "c": partial(self._throw, cocked=True),
            "s": self._hardware.tray.sweep,
            "p": lambda: (view := self._box.state.view) and self._hardware.pay(view),
        }
        keys = KeyBindings()
        for key, act in acts.items():
            keys.add(key)(partial(self._queue, act))
        for key in ("q", "c-c", "c-d"):
            keys.add(key)(lambda event: event.app.exit())
        return keys

    def _queue(self, act: Callable[[], object], event: object) -> None:
        self._hand.submit(act)

    def _push(self, button: str, seconds: float) -> None:
        self._hardware.pins.down(button)
        time.sleep(seconds)
        self._hardware.pins.up(button)
        time.sleep(_TAP_S)

    def _tokens(self, bowl: int, count: int) -> None:
        if bowls := self._hardware.bowls:
            bowls.move(bowl, count)
            self._note = f"The bowls hold {bowls.held[0]} and {bowls.held[1]}."

    def _throw(self, cocked: bool = False) -> None:
        view, tray = self._box.state.view, self._hardware.tray
        if self._show_next:
            self._note = f"Showing {self._show_next() or 'the video'}"
        elif self._hardware.settings.camera.part != "sim":
            self._note = "The camera is real: throw real dice."
        elif view and view.question and view.question.kind != "choice":
            tray.play(view.question, cocked)
            self._note = f"In the tray: {' '.join(tray.truth[-1])}" if tray.truth else ""
        else:
            self._note = "Nothing is asked for yet. Press 1, 2 or 3."
