"""Holds a bowl against the ledger: chores to tick off, and notices for the host to settle.

Nothing here changes the game except through a notice that the host has taken.
"""

from collections import Counter as Tally
from collections.abc import Sequence

from fatebox.bowls.account import Account
from fatebox.bowls.counter import Counter, Step
from fatebox.box.loop import Box
from fatebox.box.state import Chore, Notice
from fatebox.referee.change import Change
from fatebox.referee.edits import difference
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox_rules import Bowl, Event, as_id
from fatebox_rules.viewers import TABLE


class Watch:
    """One of the open game's bowls, on one calibrated sensor."""

    def __init__(self, box: Box, bowl: Bowl, counter: Counter, view: View) -> None:
        self.counter, self.view = counter, view
        self._box, self._bowl = box, bowl
        self._count = counter.memory.count
        self._names: dict[str, str] = {}  # by id, also of those who have left with a debt
        self._account = Account(bowl.label.split()[0].lower(), bowl.id)  # one word fits the OLED
        if bowl.holds:
            # After a restart, the last move may still be unpaid.
            seen = sight(view, TABLE).move
            gap, last = bowl.holds(view.table) - self._count, self._moved(seen.events)
            self._account.charge(last if gap and gap == sum(last.values()) else {None: gap})
            self._account.doubt = bool(gap) and counter.unsure

    def follow(self, view: View) -> None:
        if view.seq <= self.view.seq:  # the account has it already
            return
        before, self.view, change = self.view, view, sight(view, TABLE).change
        if change.is_old:  # chores are shown to the table, so a secret move adds none by name
            change = Change()
        if change.began and self._bowl.holds:
            self._account.next_move()
        elif change.began:
            self._account.forgive()
        changes = self._moved(change.events)
        changes.subtract(self._moved(change.withdrawn))
        if holds := self._bowl.holds:  # what no event names is the host's to move
            changes[None] += holds(view.table) - holds(before.table) - changes.total()
        self._account.charge(changes)
        self._tidy()

    def feel(self, step: Step | None) -> None:
        change, self._count = self.counter.memory.count - self._count, self.counter.memory.count
        if not self._bowl.holds:
            change = step.tokens if step and step.watched else 0
        if change:
            self._account.count(change, sure=bool(step and step.sure and step.tokens == change))
            self._tidy()

    def chores(self) -> list[Chore]:
        self._names |= {sheet.id: sheet.name for sheet in self.view.table.seats}
        return self._account.chores(self._names.__getitem__)

    def expected(self) -> set[int]:
        return self._account.expected | ({1} if self._spendable() else set())

    def notice(self) -> Notice | None:
        view, bowl, account = self.view, self._bowl, self._account
        if view.question:
            return self._token_notice() if account.stray > 0 else None
        if not (bowl.holds and account.mismatched):
            return None
        ledger, count = bowl.holds(view.table), self._count
        ways = {f"Make the pool {count}": self._trust_bowl} if bowl.correct else {}
        if bowl.correct and account.stray > 0 and not (account.doubt or account.owed):
            text = f"{bowl.label} pool +{account.stray}?"
        else:
            text = f"{bowl.label}: bowl {count}{'?' if account.doubt else ''}, pool {ledger}"
            ways = {f"Bowl does hold {ledger}": self._trust_ledger, **ways}
        return Notice(text, tuple(ways), lambda way: ways[way](), changes_a_count=True)

    def _token_notice(self) -> Notice | None:
        """The scales cannot tell whose hand it was."""
        ways = self._spendable()

        def spend(label: str) -> None:
            self._box.referee.answer(self.view.seq, "choice", ways[label], "knob")

        if not ways:
            return None
        text = f"Token in: {next(iter(ways))}?" if len(ways) == 1 else "A token is in. Whose?"
        return Notice(text, tuple(ways), spend)

    def _spendable(self) -> dict[str, str]:
        """What a dropped token may mean, by label: one option for each who is known to have one."""
        asked = sight(self.view, TABLE).question
        return {asked.options[option]: option for option in asked.tokens.values()} if asked else {}

    def _trust_bowl(self) -> None:
        assert self._bowl.correct
        call, view = self._bowl.correct(self._count), self._box.referee.playing
        # It is the surplus that was found, which stays so when an earlier move is taken back.
        edits = [f for f in view.game.move(call.move).form(view.table, call.args) if f.relative]
        changes = {f.name: difference(f, f.was, f.value) for f in edits if f.name in call.args}
        self._box.referee.move(call.move, {**call.args, **changes})
        self.view = self._box.referee.playing
        self._account.forgive()

    def _trust_ledger(self) -> None:
        assert self._bowl.holds
        self._count = self._bowl.holds(self.view.table)
        self.counter.correct(self._count)
        self._account.forgive()

    def _tidy(self) -> None:
        """Where the game keeps no count, a token means something only while it could be spent."""
        account = self._account
        if not self._bowl.holds:
            account.stray = max(account.stray, 0) if self._spendable() else 0

    def _moved(self, events: Sequence[Event]) -> Tally[str | None]:
        changes: Tally[str | None] = Tally()
        for event in events:
            if event.kind == "tokens" and event.data.get("bowl") == self._bowl.id:
                id = event.who and as_id(event.who_id or event.who)
                changes[id] += event.data["change"]
                if id and event.who:
                    self._names.setdefault(id, event.who)
        return changes
