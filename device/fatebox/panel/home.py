"""The table's own mode, under all the others: home, the open question, or the last verdict."""

import math
from dataclasses import replace
from functools import partial

from fatebox.panel import offers, scenes, secrets, taking_back, verdicts
from fatebox.panel.answers import SOURCE, DiceEditor, answer_with_a_card
from fatebox.panel.menus import Menus
from fatebox.panel.mode import Item, Mode, Stack
from fatebox.panel.move_forms import open_move
from fatebox.panel.names import names_at
from fatebox.panel.screens import Banner, Footer, Listing, Row, Screen
from fatebox.referee.buttons import adjustable, aim_of
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox_rules.bringing import BRING
from fatebox_rules.viewers import TABLE

SETTLE_S = 0.4  # a press this soon after a new verdict or choice was meant for what it replaced
_LONGEST_FAULT = 8  # lines to scroll on the first screen
_RECOVERY = "recovery"  # the set-up tool that there is while the campaigns cannot be opened


class HomeMode(Mode):
    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._referee, self._buttons, self._menus = self.box.referee, self.box.buttons, Menus(stack)
        self._news = False  # the last change is on the screen, rather than whose check is next
        self._cursor = 0
        self._flashes: list[verdicts.Flash] = []
        self._changed_at = -math.inf

    def follow(self, view: View) -> None:
        """Take in a change that the table noticed, whoever made it."""
        change = sight(view, TABLE).change
        self._cursor, self._news = 0, not change.new_table and change.kind != "rename"
        self._flashes = verdicts.flashes(view) if change.onward else []
        if self._news:
            self.unsettle()

    def unsettle(self) -> None:
        """The screen has changed under the host's hand."""
        self._changed_at = self.box.clock()

    def skip_flashes(self) -> None:
        self._flashes = []

    def tick(self) -> None:
        if self._flashes and self.box.clock() >= self._changed_at + self._flashes[0].seconds:
            del self._flashes[0]
            self.unsettle()

    def screen(self) -> Screen:
        state, view = self.box.state, self._referee.view
        if view is None:
            return scenes.welcome(state, self._cursor)
        if self._flashes:
            return self._flashes[0].screen
        if view.proposed and view.question:
            rows = tuple(Row(text) for _, text in taking_back.effect_rows(view))
            return Listing(Row(view.question.label), rows, self._cursor)
        if sight(view, TABLE).waits_in_secret:
            return secrets.WAITING
        if question := sight(view, TABLE).question:
            if question.kind == "choice":
                return offers.choosing(state, view, self._cursor)
            if state.proposal:
                return scenes.proposed(question, state.proposal, not self._knob_adjusts(view))
            return scenes.asking(state, view)
        return self._last_news(view) or scenes.home(state, view)

    def turn(self, steps: int) -> None:
        view = self._referee.view
        if view is None:
            self._cursor = max(0, min(self._cursor + steps, _LONGEST_FAULT))
            return
        question = sight(view, TABLE).question
        if (self._end_flashes() and question) or sight(view, TABLE).waits_in_secret:
            return
        if view.proposed:
            self._cursor = max(0, min(self._cursor + steps, len(taking_back.effect_rows(view)) - 1))
        elif question and question.kind == "choice":
            self._cursor = (self._cursor + steps) % len(offers.choices(sight(view, TABLE)))
        elif question and not self._knob_adjusts(view):
            self._enter(view, steps)
        elif aim_of(view):
            self._buttons.aim_along(steps)
        elif view.game.unasked:
            self._news = False
            self._buttons.add_to_throw(steps)
        else:
            self._news = False
            self._buttons.pick_along(steps)

    def press(self) -> None:
        view, state = self._referee.view, self.box.state
        question = sight(view, TABLE).question if view else None
        by_knob = question and question.kind != "choice" and not state.proposal
        if self._end_flashes() and not by_knob:
            return
        if view and view.proposed:
            if (option := taking_back.effect_rows(view)[self._cursor][0]) and self._settled():
                self._referee.answer(view.seq, "choice", option, SOURCE)
        elif view and sight(view, TABLE).waits_in_secret:
            self.stack.warn("In secret", partial(secrets.answer, self.stack, view), view.seq)
        elif view and question and question.kind == "choice":
            self._choose(view)
        elif view and question and (guess := state.proposal) and guess.complete:
            if self._settled():
                value = guess.values[0] if question.kind == "card" else guess.values
                self._referee.answer(view.seq, question.kind, value, SOURCE, insist=guess.insist)
        elif view and question:
            self._enter(view)
        elif view is None and scenes.store_fault(state) and _RECOVERY in state.tools:
            self.box.start_tool(_RECOVERY)
        elif not state.notice or (view and self._shows_taking_back(view)):
            self.open_menu()
        elif self._settled():
            self._take_notice()

    def back(self) -> None:
        """Reopen the last answer; dice come back on the knob, ready to correct."""
        if self._referee.view is None:
            return
        answer = taking_back.step_back(self._referee)
        self.stack.clear()
        view = self._referee.playing
        if answer and isinstance(answer.value, list) and sight(view, TABLE).question:
            self.stack.push(DiceEditor(self.stack, view, answer.value, leave=self.back))

    def check(self, place: int, held: bool) -> None:
        view = self._referee.playing
        if not self._settled() and not view.unanswered:  # the verdict has only just appeared
            return
        shortcut = self._buttons.shortcut(place, held=held)
        if cut_ins := self._menus.cut_ins(view, shortcut.move):
            self._end_flashes()
            self.stack.menu(shortcut.label, cut_ins, view.seq)
        elif form := self._buttons.press(place, held=held):
            move = view.game.move(form.move)
            open_move(self.stack, move, form.args, form.ask, go=(place, form.label))

    def open_menu(self) -> None:
        view = self._referee.view
        news = self._last_news(view) if view and not view.open else None
        self._menus.open(with_recap=bool(news and news.more))

    def _last_news(self, view: View) -> Banner | None:
        if self._shows_taking_back(view):
            return taking_back.taken_back(view)
        if not self._news or sight(view, TABLE).last.previous is None:
            return None
        footer = scenes.status(self.box.state, names_at(view))
        screen = verdicts.verdict(view, footer)
        if sight(view, TABLE).last.call.move in ("seat", BRING) and not footer:
            who = None if view.game.unasked else self.box.state.picked
            opening = verdicts.verdict(view, Footer((f"Next check: {who}",)) if who else None)
            return replace(opening, more=screen.more)  # who joined is no reason for a recap
        if screen.slots and view.game.unasked and not footer:
            return replace(screen, footer=scenes.button_labels(view))
        return screen

    def _shows_taking_back(self, view: View) -> bool:
        """A move that is corrected or brought back has a verdict of its own to show."""
        change = sight(view, TABLE).change
        new_verdict = change.finished and (change.kind == "correct" or taking_back.restores(view))
        return self._news and bool(change.said) and not new_verdict

    def _settled(self) -> bool:
        return self.box.clock() - self._changed_at >= SETTLE_S

    def _end_flashes(self) -> bool:
        if showing := bool(self._flashes):
            self._flashes = []
            self.unsettle()
        return showing

    def _knob_adjusts(self, view: View) -> bool:
        """Whether it changes the check itself, rather than its answer."""
        proposal = self.box.state.proposal
        if proposal and proposal.doubts:
            return False
        return self._buttons.takes_plus(view) if view.game.unasked else adjustable(view)

    def _enter(self, view: View, steps: int = 0) -> None:
        assert view.question
        proposal = self.box.state.proposal
        if view.question.kind == "card":
            answer_with_a_card(self.stack, view)
            return
        values, doubts = (proposal.values, proposal.doubts) if proposal else ((), ())
        self.stack.push(editor := DiceEditor(self.stack, view, values, doubts))
        if steps:
            editor.turn(steps)

    def _choose(self, view: View) -> None:
        options = list(offers.choices(sight(view, TABLE)))
        option = options[self._cursor % len(options)]
        if not self._settled():
            return
        answer = partial(self._referee.answer, view.seq, "choice", option, SOURCE)
        if option == offers.HOST_ONLY:
            self.stack.push(offers.HostsChoice(self.stack, view))
        elif option is None and self.box.state.notice and view.open and view.open.result:
            self._take_notice(otherwise=Item("Nobody's: keep the roll", answer))
        else:
            answer()

    def _take_notice(self, otherwise: Item | None = None) -> None:
        """In a list the knob starts on what the press would have done without the notice."""
        notice, view = self.box.state.notice, self._referee.view
        assert notice

        def take(option: str) -> None:
            self.stack.clear()
            self.box.take_notice(option)

        def leave_it() -> None:
            self.stack.clear()
            self.open_menu()

        if len(notice.options) == 1 and not notice.changes_a_count:
            take(notice.options[0])
            return
        items = [otherwise or Item("Not now: the menu", leave_it, "›")]
        items += [Item(option, partial(take, option)) for option in notice.options]
        self.stack.menu(notice.text, items, view.seq if view else None)
