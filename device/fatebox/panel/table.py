"""The table's own mode, under all the others: home, the open question, or the last verdict."""

import math
from functools import partial

from fatebox.panel import scenes
from fatebox.panel.answers import SOURCE, DiceEditor, card_picker
from fatebox.panel.form import open_move
from fatebox.panel.menus import Menus
from fatebox.panel.mode import Item, Menu, Mode, Stack, prose, scrolled
from fatebox.panel.screens import Banner, Listing, Row, Screen
from fatebox.referee.buttons import adjustable
from fatebox.referee.view import View
from fatebox_rules import Answer, Event, Question, tarot
from fatebox_rules.questions import DONE

SETTLE_S = 0.4  # a press this soon after a new verdict or choice was meant for what it replaced
_MAJOR_S, _MINOR_S = 2.5, 1.0  # how long a card's name fills the screen


class TableMode(Mode):
    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._referee = stack.box.referee
        self._buttons = stack.box.buttons
        self.menus = Menus(stack, lambda: self._buttons.picked)
        self._verdict = False
        self._top: int | None = None  # of the recap, once the knob has scrolled into it
        self._cursor = 0
        self._card: tuple[Event, float] | None = None
        self._changed_at = -math.inf

    def follow(self, view: View) -> None:
        """Take in a change, whoever made it."""
        change, now = view.change, self.box.clock()
        self._top, self._cursor, self._card = None, 0, None
        self._verdict = view.result is not None and not change.new_table
        if not change.new_table:
            self._changed_at = now
        turned = (event for event in change.events if event.turned and change.onward)
        if event := next(turned, None):
            seconds = _MAJOR_S if event.data["card"] in tarot.MAJORS else _MINOR_S
            self._card = (event, now + seconds)

    def tick(self) -> None:
        if self._card and self.box.clock() >= self._card[1]:
            self._dismiss_card()

    def screen(self) -> Screen:
        state, view = self.box.state, self._referee.view
        if view is None:
            return Banner(
                Row("Welcome"), "Fatebox", lines=prose("Press the knob to start a campaign.")
            )
        if self._card:
            return scenes.card(view, self._card[0])
        if view.open and (question := view.question):
            if question.kind == "choice":
                return scenes.choosing(
                    state, view.open, list(_choices(question).values()), self._cursor
                )
            if state.proposal:
                return scenes.proposed(question, state.proposal, self._knob_picks_who(view))
            return scenes.asking(state, view)
        if self._top is not None:
            header = Row(view.last.title, view.last.result.word)
            return Listing(header, scenes.recap(view.last), top=self._top)
        if self._verdict:
            return scenes.verdict(state, view)
        return scenes.home(state, view, self._buttons.picked)

    def turn(self, steps: int) -> None:
        if (view := self._referee.view) is None or self._dismiss_card():
            return
        question = view.question
        if question and question.kind == "choice":
            self._cursor = (self._cursor + steps) % len(_choices(question))
        elif question and not self._knob_picks_who(view):
            self._enter(view, steps)
        elif question or not self._scroll(view, steps):
            self._verdict, self._top = False, None
            self._buttons.pick_along(steps)

    def press(self) -> None:
        view, state = self._referee.view, self.box.state
        if self._dismiss_card():
            return
        if view and (question := view.question):
            if question.kind == "choice":
                self._choose(view, question)
            elif not state.proposal or not state.proposal.complete:
                self._enter(view)
            elif self._settled():
                values = state.proposal.values
                value = values[0] if question.kind == "card" else values
                insist = state.proposal.insist
                self._referee.answer(view.seq, question.kind, value, SOURCE, insist=insist)
        elif not state.notice:
            self.menus.open()
        elif self._settled():
            self._take_notice()

    def back(self) -> None:
        """Reopen the last answer; dice come back on the knob, ready to correct."""
        if (before := self._referee.view) is None:
            return
        if self._top is not None:
            self._top = None
            return
        self._referee.undo()
        self.stack.clear()
        view = self._referee.playing
        steps = (before.open or before.last).steps
        last = steps[len(view.open.steps) :][:1] if view.open else ()
        if last and isinstance(last[0], Answer) and isinstance(last[0].value, list):
            self.stack.push(DiceEditor(self.stack, view, last[0].value, leave=self.back))
        elif not before.open and not view.open:
            self.box.say(f"Undone: {before.last.title}. The menu has Redo.")

    def check(self, place: int, held: bool) -> None:
        view = self._referee.playing
        verdict_is_new = not self._settled() and not view.unanswered
        if not verdict_is_new and (form := self._buttons.press(place, held=held)):
            move = view.game.move(form.move)
            open_move(self.stack, move, form.args, form.ask, go=(place, form.label))

    def _settled(self) -> bool:
        return self.box.clock() - self._changed_at >= SETTLE_S

    def _dismiss_card(self) -> bool:
        if showing := self._card is not None:
            self._card, self._changed_at = None, self.box.clock()
        return showing

    def _knob_picks_who(self, view: View) -> bool:
        proposal = self.box.state.proposal
        return adjustable(view) and not (proposal and proposal.doubts)

    def _scroll(self, view: View, steps: int) -> bool:
        """Through the recap; past either end, the knob is for picking again."""
        if self._top is None:
            if self._verdict and steps > 0 and scenes.verdict(self.box.state, view).more:
                self._top = 0
            return self._top is not None
        top = scrolled(self._top, steps, len(scenes.recap(view.last)))
        moved, self._top = top != self._top, top if top != self._top else None
        return moved or steps < 0

    def _enter(self, view: View, steps: int = 0) -> None:
        assert view.question
        proposal = self.box.state.proposal
        if view.question.kind == "card":
            answer = partial(self._referee.answer, view.seq, "card", source=SOURCE)
            self.stack.push(card_picker(self.stack, view.question.options, answer, view.seq))
            return
        values, doubts = (proposal.values, proposal.doubts) if proposal else ((), ())
        self.stack.push(editor := DiceEditor(self.stack, view, values, doubts))
        if steps:
            editor.turn(steps)

    def _choose(self, view: View, question: Question) -> None:
        option = list(_choices(question))[self._cursor]
        if not self._settled():
            return
        if option is None and self.box.state.notice and view.open and view.open.result:
            self._take_notice()
        else:
            self._referee.answer(view.seq, "choice", option, SOURCE)

    def _take_notice(self) -> None:
        notice = self.box.state.notice
        assert notice

        def take(option: str) -> None:
            self.stack.clear()
            self.box.take_notice(option)

        if len(notice.options) == 1:
            take(notice.options[0])
        else:
            items = [Item(option, partial(take, option)) for option in notice.options]
            self.stack.push(Menu(self.stack, notice.text, items))


def _choices(question: Question) -> dict[str | None, str]:
    """Declining comes first, so that a stray press spends nothing."""
    declinable = question.optional and list(question.options) != [DONE]
    choices: dict[str | None, str] = {None: "No thanks"} if declinable else {}
    return choices | dict(question.options.items())
