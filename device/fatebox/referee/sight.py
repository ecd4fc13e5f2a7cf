"""A view as one viewer has it. The state, the OLED and the voice show this, and nothing else."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from fatebox.referee.awaiting import asked, awaited
from fatebox.referee.change import Change
from fatebox.referee.view import View
from fatebox.store.records import AnyMove, Played
from fatebox.telling.recap import Recap
from fatebox.telling.verdict import Announcement, announce
from fatebox.telling.visible import visible, visible_sections
from fatebox.wording import first_named
from fatebox_rules import MOST_SEATS, CutIn, Section, Sheet, Table, Thing
from fatebox_rules.questions import Question
from fatebox_rules.replay import Progress
from fatebox_rules.table import Whisper
from fatebox_rules.viewers import HOST, Viewer


@dataclass(frozen=True, eq=False)
class Sight:
    """Each part is worked out when it is first wanted. `sight` makes one."""

    _view: View
    _viewer: Viewer

    @cached_property
    def open(self) -> Progress | None:
        return self._view.open and visible(self._view.open, self._viewer)

    @cached_property
    def last(self) -> Played:
        """The last finished move that they know of."""
        moves = (self._view.last, *self._view.last_known)
        return next(filter(None, (visible(move, self._viewer) for move in moves)))

    @property
    def move(self) -> AnyMove:
        return self.open or self.last

    @cached_property
    def verdict(self) -> Announcement:
        return announce(self._view.game, self.move, table=self._view.table)

    @property
    def recap(self) -> Recap | None:
        return self._view.recap

    @property
    def change(self) -> Change:
        """The last that they noticed."""
        return self._view.change.as_seen_by(self._viewer)

    @property
    def question(self) -> Question | None:
        return self.open.question if self.open else None

    @property
    def waits_in_secret(self) -> bool:
        """Play is held up by a question that they may not see, and must be told that much."""
        view = self._view
        return bool(view.question and not (view.question.optional or self.open or view.box_is_due))

    @property
    def is_asked_in_part(self) -> bool:
        """Whether the host may have options that they have not. It does not tell if there are."""
        whole, seen = self._view.question, self.question
        if not whole or self._viewer == HOST:
            return False
        return bool(whole.outward) or not seen or seen.options != whole.options

    @property
    def is_asked(self) -> bool:
        """Whether this seat has something to answer."""
        return bool(self.question and self._viewer.seat in _asked(self._view))

    def awaited(self, passed: Collection[str]) -> list[str]:
        """The names of the players whom the question waits for."""
        ids = _awaited(self._view) if self.question else ()
        return [self._view.table.name_of(id) for id in ids if id not in passed]

    @property
    def waiting(self) -> list[str]:
        """The titles of the later moves that wait for the open one."""
        view = self._view
        return [move.title for move in view.waiting] if self._viewer == HOST else view.shown_waiting

    @property
    def odds(self) -> Fraction | None:
        view = self._view
        return view.odds if self.question and self._viewer.is_in(view.odds_for) else None

    @cached_property
    def seats(self) -> list[Any]:
        """The characters whose sheets they may read."""
        return [sheet for sheet in self._view.table.seats if self._viewer.is_in(sheet.audience)]

    @cached_property
    def table(self) -> Table[Any]:
        """To work out what a form would show. Only the host's has a foe's numbers."""
        return self._view.table if self._viewer == HOST else self._view.table.as_known(self._viewer)

    @cached_property
    def warnings(self) -> list[str]:
        """Without those that come of something secret."""
        game = self._view.game
        return [w for w in game.warnings(self._view.table) if w in game.warnings(self.table)]

    def warnings_of(self, sheet: Sheet) -> list[str]:
        """Those that name this character."""
        names = [each.name for each in self._view.table.seats]
        return [text for text in self.warnings if first_named(text, names) == sheet.name]

    def id_of(self, sheet: Sheet) -> str:
        """Ids count changes, secret ones among them, so nobody is given another's."""
        return sheet.id if self._viewer.is_in(sheet.in_private) else ""

    def sheet(self, sheet: Sheet) -> list[Section]:
        may_read = self._viewer.is_in(sheet.audience)
        return visible_sections(_whole_sheet(self._view, sheet), self._viewer) if may_read else []

    def knows_more_of(self, sheet: Sheet) -> bool:
        """Than the table does."""
        return self._viewer == HOST or self._viewer.seat in _confidants(self._view, sheet)

    def things(self, sheet: Sheet) -> list[Thing]:
        """For a sheet's JSON, which never has what is for the host alone."""
        things = self._view.game.things(self._view.table, sheet)
        return [t for t in things if not t.hidden and self._viewer.is_in(t.audience(sheet))]

    @property
    def whispers(self) -> list[tuple[Sheet, Whisper]]:
        """The last few of each seat, oldest first."""
        table = self._view.table
        own = (sheet for sheet in table.seats if self._viewer.is_in(sheet.in_private))
        return [(sheet, each) for sheet in own for each in table.whispers.get(sheet.id, ())]

    @property
    def follow_ups(self) -> list[CutIn]:
        view = self._view
        offered = () if view.open else view.game.follow_ups(view.table, self.last.call)
        return [each for each in offered if self._viewer.is_in(each.audience)]

    @property
    def board(self) -> list[Section]:
        return visible_sections(_whole_board(self._view), self._viewer)


# These are the same for every viewer, so a table of phones costs little more than one.


@lru_cache(MOST_SEATS)
def _whole_sheet(view: View, sheet: Sheet) -> list[Section]:
    return view.game.whole_sheet(view.table, sheet)


@lru_cache(MOST_SEATS)
def _confidants(view: View, sheet: Sheet) -> set[str]:
    lines = [line for section in _whole_sheet(view, sheet) for line in section.lines]
    things = (thing.audience(sheet) for thing in view.game.things(view.table, sheet))
    audiences = (sheet.audience, *(line.audience for line in lines), *things)
    with_forms = {line.own.args.get("who", "") for line in lines if line.own}
    return {id for audience in audiences for id in audience.seats} | with_forms


@lru_cache(2)
def _whole_board(view: View) -> Sequence[Section]:
    return view.game.whole_board(view.table)


@lru_cache(2)
def _asked(view: View) -> list[str]:
    return asked(view.open) if view.open else []


@lru_cache(2)
def _awaited(view: View) -> list[str]:
    return awaited(view.open) if view.open else []


@lru_cache(32)  # the panel asks ten times a second, and each seat has its own
def sight(view: View, viewer: Viewer) -> Sight:
    return Sight(view, viewer)
