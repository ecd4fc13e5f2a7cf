"""The panel: keys in, a screen out. It runs on the referee's thread."""

from fatebox.box.loop import Box
from fatebox.box.state import Proposal
from fatebox.panel.answers import SOURCE
from fatebox.panel.guided import GuideMode
from fatebox.panel.home import HomeMode
from fatebox.panel.keys import BACK, CHECKS, KNOB, Key, Press, Turn
from fatebox.panel.mode import Mode, Reader, Stack, prose
from fatebox.panel.names import fitted, names_at
from fatebox.panel.screens import OLED, Row, Screen
from fatebox.panel.taking_back import saying_so, with_waiting
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox_rules import Refused
from fatebox_rules.viewers import TABLE

DOUBLE_TAP_S = 0.35
_READING_S, _READING_S_A_LETTER = 1.5, 0.04


class Panel:
    def __init__(self, box: Box, blank_after_s: float, *, has_screen: bool = True) -> None:
        self._box, self._blank_after_s, self._has_screen = box, blank_after_s, has_screen
        self._stack = Stack(box)
        self._table, self._guide = HomeMode(self._stack), GuideMode(self._stack)
        self._message: Reader | None = None
        self._message_number, self._message_until = 0, 0.0
        self._proposal: Proposal | None = None
        self._just_taken_back = False
        self._spent: tuple[Key, float] | None = None  # a press that left its screen, and when
        self._active_at = box.clock()
        box.on_change(self._follow)
        self.screen: Screen = self._table.screen()
        self.advice = ""  # a sentence for a newcomer, where a menu or a form is open
        box.every_tick(self._refresh)

    @property
    def idle_s(self) -> float:
        return self._box.clock() - self._active_at

    def key(self, key: Key) -> None:
        now = self._box.clock()
        dark, self._active_at = self.idle_s >= self._blank_after_s, now
        if not self._has_screen or OLED in self._box.state.faults:
            self._message = None  # what nobody can see takes no press to put away
            self._table.skip_flashes()
        elif dark:  # the press only wakes it
            return
        if self._spent and key == self._spent[0] and now - self._spent[1] < DOUBLE_TAP_S:
            return  # it would land on the next screen
        self._spent, self._just_taken_back = None, False
        mode, view = self._message or self._mode(), self._box.referee.view
        if isinstance(key, Press) and key.button in CHECKS:
            # It goes straight through a message, and any mode with no use for it.
            self._message, place = None, CHECKS.index(key.button)
            if not self._mode().button(place):
                self._stack.clear()
                self._table.check(place, key.held)
                return  # the next tap may rightly add a part, or start the form's move
        elif not self._message_takes(key):
            self._give_to_mode(key)
        moved_on = mode is self._guide or mode is not (self._message or self._mode())
        if isinstance(key, Press) and (moved_on or view is not self._box.referee.view):
            self._spent = (key, now)

    def _give_to_mode(self, key: Key) -> None:
        mode = self._mode()
        at_the_table = mode is self._table or mode.question is not None
        if isinstance(key, Turn):
            mode.turn(key.steps)
        elif key == Press(KNOB, held=True) and at_the_table:
            self._table.open_menu()
        elif key.button == KNOB:
            mode.press()
        elif key == Press(BACK) or mode is self._guide:
            mode.back()
        elif mode is self._table or mode.answers:
            self._box.referee.cancel()
        else:
            self._stack.clear()

    def _message_takes(self, key: Key) -> bool:
        """The knob scrolls or dismisses a message. A hold is always meant."""
        if not self._message:
            return False
        before = self._message.screen()
        if isinstance(key, Turn):
            self._message.turn(key.steps)
        if self._message.screen() == before:
            self._message = None
        self._message_until = self._box.clock() + 4 * _READING_S
        return isinstance(key, Turn) or not key.held

    def _mode(self) -> Mode:
        if self._box.state.prompt:
            return self._guide
        return self._stack.modes[-1] if self._stack.modes else self._table

    def _follow(self, view: View) -> None:
        is_aside = view.change.kind == "aside" or sight(view, TABLE).change.is_old
        if is_aside and not view.change.new_question:
            for mode in (mode for mode in self._stack.modes if mode.answers):
                mode.question = view.seq  # a note from a phone leaves half-set dice alone
        outdated = any(mode.question not in (None, view.seq) for mode in self._stack.modes)
        if view.change.new_table or outdated:
            self._stack.clear()
        if not (change := sight(view, TABLE).change).is_old:
            self._message, self._just_taken_back = None, bool(change.said)
            self._table.follow(view)

    def _follow_the_camera(self, proposal: Proposal | None) -> None:
        """A new reading replaces whatever the knob was making of the dice before it."""
        is_reading = proposal and any(proposal.values) and not proposal.taken_back
        if is_reading and proposal != self._proposal:
            if any(mode.answers for mode in self._stack.modes):
                self._stack.clear()
            self._just_taken_back = False
            self._table.unsettle()
        self._proposal = proposal

    def _refresh(self) -> None:
        state, now = self._box.state, self._box.clock()
        self._follow_the_camera(state.proposal)
        self._table.tick()
        if now >= self._message_until:
            self._message = None
        if state.message and state.message.number != self._message_number:
            text, self._message_number = state.message.text, state.message.number
            mark = Row("✓" if state.message.done else "!")
            self._message = Reader(self._stack, mark, lambda: prose(text))
            self._message_until = now + _READING_S + _READING_S_A_LETTER * len(text)
        try:
            screen = self._screen()
        except Refused as why:  # the page changed the table under an open form
            self._box.say(str(why))
            self._stack.clear()
            screen = self._screen()
        self._box.buttons.entering(SOURCE, begun=any(mode.answers for mode in self._stack.modes))
        self.advice = (self._message or self._mode()).advice
        if screen != self.screen:
            self.screen, self._active_at = screen, now

    def _screen(self) -> Screen:
        mode, view = self._message or self._mode(), self._box.referee.view
        screen = mode.screen()
        if view is None:
            return screen
        if sight(view, TABLE).question and (mode is self._table or mode.answers):
            said = self._just_taken_back and not view.proposed
            screen = with_waiting(saying_so(screen, view) if said else screen, view)
        return fitted(screen, names_at(view))
