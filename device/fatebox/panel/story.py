"""Running the story with the knob. Whatever is not yet revealed comes only after the warning."""

from collections.abc import Callable
from functools import partial

from fatebox.box.staging import StagedCue, staging
from fatebox.panel.mode import Act, Item, Stack, prose
from fatebox.referee.view import View
from fatebox.scenarios.running import call_check, take_up
from fatebox.scenarios.shelf import Shelf
from fatebox_rules import EVERYONE
from fatebox_rules.scenario import Check, scenario_at
from fatebox_rules.scene_moves import CAST, REVEAL, SCENE, uncast

OWN_MENUS = (REVEAL, CAST)  # moves that are picked from a list here, and have no form
_UNLIT = Item("", lambda: None, stays=True)  # a slip beside a lit button starts no check


class StoryMenus:
    def __init__(self, stack: Stack, view: View) -> None:
        self._stack, self._box, self._table = stack, stack.box, view.table
        self._game, self._staging = view.game.id, staging(view)

    def at_hand(self) -> list[Item]:
        """The head of the knob's menu, while a scenario runs. These tell nothing of it."""
        now = self._staging
        if not now or not self._table.in_session:
            return []
        items = [self._host_only("This scene", self._this_scene)] if now.played else []
        if now.uncast and not now.played:
            items.append(self._stack.more("Seat the cast", self._cast))
        return [*items, *([Item("Next scene", self._move(SCENE))] if now.next else [])]

    def items(self) -> list[Item]:
        """The same whether or not anyone is backstage."""
        items = [self._host_only("Backstage", self._backstage)]
        if self._staging:
            items += [self._host_only("Scenes", self._scenes)]
            items += [self._stack.more("Seat the cast", self._cast)]
        return [*items, self._stack.more("Load a scenario", self._shelf)]

    def _this_scene(self) -> list[Item]:
        now = self._staging
        assert now
        return [*map(self._cue, now.cues), *map(self._check, now.checks), *self._notes(now.notes)]

    def _cue(self, staged: StagedCue) -> Item:
        def to_one() -> None:
            names = [sheet.name for sheet in self._box.referee.playing.table.players]
            self._stack.menu("Only to", [Item(name, reveal(to=name)) for name in names])

        cue, reveal = staged.cue, partial(self._move, REVEAL, what=staged.cue.name)
        shown = "✓" if EVERYONE in staged.shown else ", ".join(staged.shown)
        kind = "" if cue.kind == "read" else cue.kind
        right = _UNLIT if cue.kind == "foe" else Item("To one", to_one)
        return self._entry(cue.name, reveal(), shown or kind, cue.text, right)

    def _check(self, check: Check) -> Item:
        def call() -> None:
            call_check(self._box.referee, check, self._box.buttons.picked)

        after = (("Success", check.success), ("Failure", check.failure))
        texts = [check.roll, *(f"{word}: {text}" for word, text in after if text)]
        return self._entry(check.why, call, "roll", "\n".join(texts))

    def _notes(self, notes: str) -> list[Item]:
        return [self._entry("Notes", self._read("Notes", notes), "›", notes)] if notes else []

    def _scenes(self) -> list[Item]:
        scenario, now, items = scenario_at(self._table), self._staging, []
        assert scenario and now
        for scene in scenario.scenes:
            play, note = self._move(SCENE, title=scene.title), "✓" * (scene.title in now.played)
            items.append(self._entry(scene.title, play, note, scene.notes))
        return items + self._notes(scenario.notes)

    def _backstage(self) -> list[Item]:
        waiting = (sheet.name for sheet in self._table.backstage)
        return [Item(name, self._move(REVEAL, what=name), "reveal") for name in waiting]

    def _cast(self) -> list[Item]:
        names = list(uncast(self._table))
        every = [Item("Everyone", self._move(CAST))] if len(names) > 1 else []
        return every + [Item(name, self._move(CAST, role=name)) for name in names]

    def _shelf(self) -> list[Item]:
        shelf = Shelf(self._box.referee.folder)

        def load(title: str) -> None:
            take_up(self._box.referee, shelf.read(title))

        return [Item(each.title, partial(load, each.title)) for each in shelf.listed(self._game)]

    def _entry(self, label: str, play: Act, note: str, text: str, right: Item = _UNLIT) -> Item:
        """The knob's press plays it for the table, and the left button lets the host read it."""
        left = Item("Read", self._read(label, text)) if text.strip() else _UNLIT
        return Item(label, play, note, {0: left, 1: _UNLIT, 2: right})

    def _read(self, title: str, text: str) -> Act:
        return self._stack.reader(title, partial(prose, *text.split("\n"))).act

    def _move(self, move: str, **args: str) -> Act:
        return partial(self._box.referee.move, move, args)

    def _host_only(self, title: str, items: Callable[[], list[Item]]) -> Item:
        return self._stack.host_only(self._stack.more(title, items))
