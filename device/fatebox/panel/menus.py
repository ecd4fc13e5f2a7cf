"""The menus, made from the game's declared moves."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from fatebox.games.catalogue import all_games, game_ids
from fatebox.games.slips import AnyGame
from fatebox.panel import secrets, verdicts
from fatebox.panel.characters import Characters
from fatebox.panel.mode import Item, Stack, prose
from fatebox.panel.move_forms import open_move
from fatebox.panel.offers import HOST_ONLY
from fatebox.panel.screens import Row
from fatebox.panel.sheets import board, tokens, whole_sheet
from fatebox.panel.speller import Speller
from fatebox.panel.story import OWN_MENUS, StoryMenus
from fatebox.referee.box_throws import AUTO
from fatebox.referee.buttons import takers
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox.store.records import AnyMove, Campaign
from fatebox.telling.at_hand import at_hand
from fatebox.telling.verdict import announce
from fatebox.telling.visible import visible
from fatebox_rules import Choice, CutIn, Move, Topic
from fatebox_rules.replay import Progress
from fatebox_rules.scene_moves import GROUP as STORY
from fatebox_rules.viewers import HOST, TABLE, Viewer

_RECAP_MOVES = 20
_LONGEST_CAMPAIGN_NAME = 40


class Menus:
    def __init__(self, stack: Stack) -> None:
        self._stack, self._box, self._referee = stack, stack.box, stack.box.referee
        self._more, self._reader = stack.more, stack.reader

    def open(self, *, with_recap: bool = False) -> None:
        """`with_recap`: the verdict on the screen has more to it than fits."""
        view = self._referee.view
        items = [self._more("New campaign", self._games)]
        if view:
            items = [*self._at_hand(view, with_recap), *self._moves(view), *self._records(view)]
        if faults := self._box.state.faults:
            items.append(self._reader("Faults", lambda: prose(*faults.values())))
        if self._box.state.tools:
            items.append(self._more("Set-up", self._tools))
        self._stack.menu(view.campaign.name if view else "Fatebox", items)

    def cut_ins(self, view: View, move: str | None = None) -> list[Item]:
        """What can be done in the middle of the open move: all of it, or with one move."""

        def items(opened: Progress | None) -> list[Item]:
            found = opened.cut_ins if opened else ()
            return [self._cut_in(each) for each in found if move in (None, each.call.move)]

        public, whole = items(sight(view, TABLE).open), items(view.open)
        hosts = Item(HOST_ONLY, partial(self._stack.menu, "Host only", whole, view.seq), "›")
        return [*public, hosts] if len(whole) > len(public) else public

    def _cut_in(self, cut_in: CutIn) -> Item:
        return Item(cut_in.label, partial(self._referee.move, cut_in.call.move, cut_in.call.args))

    def _at_hand(self, view: View, with_recap: bool) -> list[Item]:
        """What the moment calls for heads the menu."""
        items, last, buttons = [], sight(view, TABLE).last, self._box.buttons
        if view.change.way_back or view.can_redo:
            items.append(Item("Redo", self._referee.bring_back, "bring it back"))
        if with_recap:
            header, rows = Row(last.title, last.result.word), verdicts.recap(last)
            rows = prose(*view.recap.lines) + rows if view.recap else rows
            items.append(Item("The whole verdict", partial(self._stack.read, header, rows)))
        items += [*self.cut_ins(view), *map(self._cut_in, sight(view, TABLE).follow_ups)]
        if view.question and (kind := view.question.kind) != "choice":
            label = "Let the box roll" if kind == "dice" else "Let the box draw"
            items.append(Item(label, partial(self._referee.answer, view.seq, kind, AUTO)))
        if not _is_busy(view):
            items += StoryMenus(self._stack, view).at_hand()
        just_opened = last.call.move == "option" and view.game.opening and not view.table.seats
        if not _is_busy(view) and (just_opened or last.call.move in ("game", "seat")):
            items += [self._move(view.game.move("seat")), *Characters(self._stack, view).party()]
        if view.game.unasked and (names := takers(view)):
            picked = buttons.picked
            following = names[(names.index(picked) + 1) % len(names) if picked in names else 0]
            items.append(Item(f"{following} throws", partial(buttons.pick, following)))
            picks = [Item(name or "Anyone", partial(buttons.pick, name)) for name in (None, *names)]
            items.append(self._more("Who throws", picks.copy))
        return items

    def _moves(self, view: View) -> list[Item]:
        groups: dict[str, list[Item]] = {"Play": []}
        for move in view.game.moves.values():
            is_offered = (move.anytime or not _is_busy(view)) and move.name not in OWN_MENUS
            if is_offered and not move.unavailable(view.table.on_stage()):
                groups.setdefault(move.group, []).append(self._move(move))
        if not _is_busy(view):
            groups.setdefault(STORY, []).extend(StoryMenus(self._stack, view).items())
            groups["Play"].append(self._more("Add a foe", Characters(self._stack, view).foes))
        items = groups.pop(view.game.fight_group, []) if view.game.up(view.table) else []
        items.append(self._reader("Everyone's tokens", lambda: tokens(self._referee.playing)))
        if sight(view, TABLE).board:
            items.append(self._reader("In play", lambda: board(self._referee.playing)))
        items += groups.pop("Play")
        return items + [self._more(name, group.copy) for name, group in groups.items()]

    def _records(self, view: View) -> list[Item]:
        items = [self._more("Sheets", self._sheets), self._more("Look up", self._look_up)]
        items += [*secrets.menu_items(self._stack, view), Item("The story so far", self._story)]
        items.append(self._more("Saved characters", Characters(self._stack, view).tasks))
        if view.can_undo and view.change.way_back != "undo":  # else Redo does just that
            items.append(Item("Undo", self._referee.undo))
        if view.open:
            label = "Leave it as it was" if view.rewriting else "Drop this move"
            items.append(Item(label, self._referee.cancel))
        return [*items, self._more("Campaigns", self._campaigns)]

    def _move(self, move: Move) -> Item:
        buttons = self._box.buttons
        return Item(move.label, lambda: open_move(self._stack, move, {"who": buttons.picked}))

    def _sheets(self) -> list[Item]:
        def rows(name: str, viewer: Viewer) -> list[Row]:
            return whole_sheet(self._referee.playing, name, viewer)

        view, items = self._referee.playing, []
        for sheet in view.table.seats:
            name = sheet.name
            if sheet in sight(view, TABLE).seats:
                items.append(self._reader(name, partial(rows, name, TABLE)))
            if rows(name, HOST) != rows(name, TABLE) or sheet.npc:
                items.append(self._stack.host_only(self._reader(name, partial(rows, name, HOST))))
        return items

    def _look_up(self) -> list[Item]:
        """What is at hand comes first, and then the rest by group."""

        def items(topics: Iterable[Topic]) -> list[Item]:
            return [self._reader(topic.title, partial(prose, topic.text)) for topic in topics]

        view, groups = self._referee.playing, dict[str, list[Topic]]()
        for topic in view.game.all_topics:
            groups.setdefault(topic.group, []).append(topic)
        seen = sight(view, TABLE)
        first = items(at_hand(view.game, view.table, seen.move, seen.seats))
        return first + [self._more(name, partial(items, group)) for name, group in groups.items()]

    def _story(self) -> None:
        rows: list[Row] = []
        view = self._referee.playing
        moves: list[AnyMove] = list(filter(None, [sight(view, TABLE).open]))
        finished = filter(None, (visible(move, TABLE) for move in self._referee.story()))
        for move in (*moves, *islice(finished, _RECAP_MOVES)):
            told = announce(view.game, move)
            word = told.word if told.about else told.result
            rows += [Row(f"› {told.title}", word), *verdicts.recap(move)]
        self._stack.read(Row("The story", "newest first"), rows)

    def _campaigns(self) -> list[Item]:
        current, referee = self._referee.playing.campaign, self._referee
        others = [campaign for campaign in referee.campaigns() if campaign != current]
        renamings = [self._renaming(campaign.name, campaign) for campaign in others]
        return [
            self._more("New campaign", self._games),
            *map(self._resume, others),
            self._renaming("Rename this one", current),
            *([self._more("Rename another", renamings.copy)] if others else []),
        ]

    def _resume(self, campaign: Campaign) -> Item:
        resume = partial(self._referee.resume, campaign.id)
        return Item(campaign.name, resume, "resume" if campaign.game in game_ids() else "waits")

    def _renaming(self, label: str, campaign: Campaign) -> Item:
        def rename(name: str) -> None:
            self._referee.rename(name, campaign.id)
            self._stack.clear()

        speller = Speller(self._stack, "Name", "", _LONGEST_CAMPAIGN_NAME, rename)
        return Item(label, partial(self._stack.push, speller))

    def _games(self) -> list[Item]:
        return [
            self._more(game.title, partial(self._openings, game, game.opening))
            if game.opening
            else Item(game.title, partial(self._referee.start, game.id))
            for game in all_games()
        ]

    def _openings(self, game: AnyGame, option: Choice) -> list[Item]:
        def start(value: str) -> None:
            self._referee.start(game.id)
            if value != option.default:
                self._referee.move("option", {option.name: value})

        options = option.describe(game.new_table(), {}).options
        return [Item(label, partial(start, id)) for id, label in options.items()]

    def _tools(self) -> list[Item]:
        start, tools = self._box.start_tool, self._box.state.tools
        return [Item(label, partial(start, id)) for id, label in tools.items()]


def _is_busy(view: View) -> bool:
    return bool(view.question and not view.question.optional)
