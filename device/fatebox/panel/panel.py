"""The panel: keys in, a screen out. It runs on the referee's thread."""

from fatebox.box.loop import Box
from fatebox.panel.guided import GuideMode
from fatebox.panel.keys import BACK, CHECKS, KNOB, Key, Press, Turn
from fatebox.panel.mode import Mode, Reader, Stack, prose
from fatebox.panel.screens import Row, Screen
from fatebox.panel.table import TableMode
from fatebox.referee.view import View
from fatebox_rules import Refused

_READING_S, _READING_S_A_LETTER = 1.5, 0.04


class Panel:
    def __init__(self, box: Box, blank_after_s: float) -> None:
        self._box, self._blank_after_s = box, blank_after_s
        self._stack = Stack(box)
        self._table, self._guide = TableMode(self._stack), GuideMode(self._stack)
        self._message: Reader | None = None
        self._message_number, self._message_until = 0, 0.0
        self._active_at = box.clock()
        box.on_change(self._follow)
        self.screen: Screen = self._table.screen()
        box.every_tick(self._refresh)

    @property
    def idle_s(self) -> float:
        return self._box.clock() - self._active_at

    def key(self, key: Key) -> None:
        dark, self._active_at = self.idle_s >= self._blank_after_s, self._box.clock()
        if dark or self._message_takes(key):  # nobody acts on a screen that they cannot see
            return
        mode = self._mode()
        if isinstance(key, Turn):
            mode.turn(key.steps)
        elif key.button in CHECKS:
            if not mode.button(CHECKS.index(key.button)):
                self._stack.clear()
                self._table.check(CHECKS.index(key.button), key.held)
        elif key == Press(KNOB, held=True) and mode is self._table:
            self._table.menus.open()
        elif key.button == KNOB:
            mode.press()
        elif key == Press(BACK) or mode is self._guide:
            mode.back()
        elif mode is self._table or mode.question is not None:
            self._box.referee.cancel()
        else:
            self._stack.clear()

    def _message_takes(self, key: Key) -> bool:
        """The knob scrolls or dismisses a message; a check button goes straight through it."""
        if not self._message:
            return False
        before = self._message.screen()
        if isinstance(key, Turn):
            self._message.turn(key.steps)
        if self._message.screen() == before:
            self._message = None
        self._message_until = self._box.clock() + 4 * _READING_S
        return isinstance(key, Turn) or key.button not in CHECKS

    def _mode(self) -> Mode:
        if self._box.state.prompt:
            return self._guide
        return self._stack.modes[-1] if self._stack.modes else self._table

    def _follow(self, view: View) -> None:
        outdated = any(mode.question not in (None, view.seq) for mode in self._stack.modes)
        if view.change.new_table or outdated:
            self._stack.clear()
        self._message = None
        self._table.follow(view)

    def _refresh(self) -> None:
        state, now = self._box.state, self._box.clock()
        self._table.tick()
        if now >= self._message_until:
            self._message = None
        if state.message and state.message.number != self._message_number:
            text, self._message_number = state.message.text, state.message.number
            self._message = Reader(self._stack, Row("!"), lambda: prose(text))
            self._message_until = now + _READING_S + _READING_S_A_LETTER * len(text)
        try:
            screen = (self._message or self._mode()).screen()
        except Refused:  # the page changed the table under an open form
            self._stack.clear()
            screen = self._mode().screen()
        if screen != self.screen:
            self.screen, self._active_at = screen, now
