"""The menus, made from the game's declared moves."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from fatebox.games.catalogue import all_games
from fatebox.panel import scenes
from fatebox.panel.form import open_move
from fatebox.panel.mode import Item, Menu, Reader, Stack, prose
from fatebox.panel.screens import Row
from fatebox.panel.speller import Speller
from fatebox.referee.view import View
from fatebox_rules import Move

_RECAP_MOVES = 20
_LONGEST_CAMPAIGN_NAME = 40


class Menus:
    def __init__(self, stack: Stack, who: Callable[[], str | None]) -> None:
        self._stack, self._who = stack, who
        self._box, self._referee = stack.box, stack.box.referee

    def open(self) -> None:
        view = self._referee.view
        items = self._for_table(view) if view else [self._more("New campaign", self._games)]
        if faults := self._box.state.faults:
            items.append(self._reader("Faults", lambda: prose(*faults.values())))
        if self._box.tools:
            items.append(self._more("Set-up", self._tools))
        self._stack.push(Menu(self._stack, view.campaign.name if view else "Fatebox", items))

    def _for_table(self, view: View) -> list[Item]:
        busy = bool(view.question and not view.question.optional)
        groups: dict[str, list[Item]] = {"Play": []}
        for move in view.game.moves.values():
            if (move.anytime or not busy) and not move.unavailable(view.table):
                groups.setdefault(move.group, []).append(self._move(move))
        items = [Item("Redo", self._closing(self._referee.redo))] if view.can_redo else []
        if not busy and view.last.call.move in ("game", "seat"):
            items.append(self._move(view.game.move("seat")))
        if view.game.up(view.table):
            items += groups.pop(view.game.fight_group, [])
        items.append(
            self._reader("Everyone's tokens", lambda: scenes.tokens(self._referee.playing))
        )
        items += groups.pop("Play")
        items += [self._more(name, group.copy) for name, group in groups.items()]
        items.append(self._more("Sheets", self._sheets))
        items.append(Item("The story so far", self._story))
        if view.can_undo:
            items.append(Item("Undo", self._closing(self._referee.undo)))
        if view.open:
            items.append(Item("Drop this move", self._closing(self._referee.cancel)))
        return [*items, self._more("Campaigns", self._campaigns)]

    def _move(self, move: Move) -> Item:
        return Item(move.label, lambda: open_move(self._stack, move, {"who": self._who()}))

    def _sheets(self) -> list[Item]:
        def rows(name: str) -> list[Row]:
            game, table = self._referee.playing.game, self._referee.playing.table
            sheet = table.sheet(name)
            numbers = enumerate(game.gauges(table, sheet))
            shown = [Row(gauge.label, scenes.pips(gauge, place)) for place, gauge in numbers]
            return [*prose(game.condition(table, sheet)), *shown]

        seats = self._referee.playing.table.seats
        return [self._reader(sheet.name, partial(rows, sheet.name)) for sheet in seats]

    def _story(self) -> None:
        rows: list[Row] = []
        for played in islice(self._referee.story(), _RECAP_MOVES):
            word = "" if played.result.outcome == "done" else played.result.word
            rows += [Row(f"› {played.title}", word), *scenes.recap(played)]
        self._stack.push(Reader(self._stack, Row("The story", "newest first"), lambda: rows))

    def _campaigns(self) -> list[Item]:
        current, referee = self._referee.playing.campaign, self._referee
        speller = Speller(self._stack, "Name", "", _LONGEST_CAMPAIGN_NAME, self._rename)
        others = [campaign for campaign in referee.campaigns() if campaign != current]
        return [
            self._more("New campaign", self._games),
            *(Item(c.name, self._closing(partial(referee.resume, c.id)), "resume") for c in others),
            Item("Rename this one", partial(self._stack.push, speller)),
        ]

    def _rename(self, name: str) -> None:
        self._referee.rename(name)
        self._stack.clear()

    def _games(self) -> list[Item]:
        start = self._referee.start
        return [Item(game.title, self._closing(partial(start, game.id))) for game in all_games()]

    def _tools(self) -> list[Item]:
        start = self._box.start_tool
        return [
            Item(t.label, self._closing(partial(start, t.id))) for t in self._box.tools.values()
        ]

    def _more(self, title: str, items: Callable[[], Sequence[Item]]) -> Item:
        def open_menu() -> None:
            found = items() or [Item("None yet", self._stack.pop)]
            self._stack.push(Menu(self._stack, title, found))

        return Item(title, open_menu, "›")

    def _reader(self, title: str, rows: Callable[[], Sequence[Row]]) -> Item:
        return Item(title, partial(self._stack.push, Reader(self._stack, Row(title), rows)))

    def _closing(self, act: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            act()
            self._stack.clear()

        return run
