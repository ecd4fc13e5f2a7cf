"""What a player's phone offers: their moves, what they can roll, and making their character."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fastapi import Depends, HTTPException

from fatebox.box.players import take_step
from fatebox.games.slips import blamed
from fatebox.page.guard import Visitor
from fatebox.page.routes.play import Drafted, Drafting, Given, drafted
from fatebox.page.routing import Anyone, Id, Router, Served
from fatebox.referee.own_moves import Rollable, Way, can_make, rolls, shortcuts, subject
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox.store.pairings import SeatKey
from fatebox_rules import MakingStep, Move, Refused, Sheet, Table
from fatebox_rules.errors import Forbidden
from fatebox_rules.preparing import SEAT


@dataclass(frozen=True)
class PlayersMove:
    """One that this character could make now, or ask for."""

    name: str
    label: str
    help: str
    group: str
    own: bool
    about: bool  # it can be about them
    advances: bool  # it spends what they have earned
    hosts: Sequence[str]  # the fields that make a request of it


@dataclass(frozen=True)
class Step:
    """Those whose `move` is `seat` come first, and are sent together."""

    title: str
    help: str
    move: str
    fields: Sequence[str]
    usable: bool  # else there is nothing left for it to do


@dataclass(frozen=True)
class Player:
    """`making` has the game's steps until this key's character is finished."""

    making: Sequence[Step]
    buttons: Sequence[Way] = ()
    rolls: Sequence[Rollable] = ()
    moves: Sequence[PlayersMove] = ()


def routes(served: Served) -> Router:
    box, keys = served.box, served.keys

    def seat_of(visitor: Visitor, view: View | None) -> SeatKey:
        if not (seat := keys.seat_of(visitor.key, view)):
            raise HTTPException(403, "That is for a seat's key. Ask the host for one.")
        return seat

    def is_a_player(visitor: Anyone) -> None:
        seat_of(visitor, box.state.view)

    router = Router(served, "player", [Depends(is_a_player)], "/player")

    def step_of(visitor: Visitor, view: View, place: int) -> tuple[MakingStep, set[str]]:
        """With the fields that may be given; `seat` takes those of all its steps."""
        seat, steps = seat_of(visitor, view), view.game.making_steps
        if not seat.making:
            raise Forbidden("Your character is finished. Ask the host for any change.")
        if place >= len(steps):
            raise Refused(f"There are {len(steps)} steps, counted from 0. Pick one of those.")
        step = steps[place]
        if (step.move == SEAT) == bool(view.table.seated(seat.who)):
            raise Refused("That is not the step that you are at. Look at your page again.")
        alike = [each for each in steps if each.move == SEAT] if step.move == SEAT else [step]
        return step, {name for each in alike for name in each.fields}

    @router.get("")
    def player(visitor: Anyone) -> Player:
        """Read it again whenever `seq` changes."""
        seat = seat_of(visitor, box.state.view)
        view, by = served.looking
        game, known = view.game, sight(view, by).table
        sheet, steps = known.seated(by.seat), game.making_steps if seat.making else ()
        making = [_step(step, game.move(step.move), known, sheet) for step in steps]
        if not sheet:
            return Player(making)
        with blamed(game, "listing a player's moves"):
            usable = [move for move in game.moves.values() if not move.unavailable(known)]
            moves = filter(None, (_offered(view, known, move, sheet) for move in usable))
            buttons = shortcuts(game, known, sheet)
            return Player(making, buttons, rolls(game, known, buttons), list(moves))

    @router.post("/making/{step}/draft")
    def draft_step(step: Id, given: Drafting, visitor: Anyone) -> Drafted:
        """As a move's `draft`, for one of `making`, counted from 0."""
        view, by = served.looking
        found, fields = step_of(visitor, view, step)
        given.args |= found.args
        form = drafted(view, by, view.game.move(found.move), given)
        shown = [field for field in form.fields if field.name in fields]
        args = {name: value for name, value in form.args.items() if name in fields}
        return replace(form, fields=shown, args=args, asks_host=False)

    @router.act("/making/{step}")
    def make_step(step: Id, given: Given, visitor: Anyone) -> None:
        """Make that step's move. The first seats the character, and gives this key the seat."""
        seat = seat_of(visitor, box.referee.view)
        before = box.referee.playing
        found, fields = step_of(visitor, before, step)
        take_step(box, served.actor, found, fields, given.args)
        if found.move == SEAT:
            view = box.referee.playing
            new = next(s for s in view.table.seats if not before.table.seated(s.id))
            keys.change_seat(seat, replace(seat, who=new.id, seq=view.seq))

    @router.ask("/making", "DELETE")
    def end_making(visitor: Anyone) -> None:
        """Say that the character is finished. Their first move says so too."""
        keys.end_making(visitor.key, box.referee.playing)

    return router


def _step(step: MakingStep, move: Move, known: Table[Sheet], sheet: Sheet | None) -> Step:
    who = subject(move)
    is_done = sheet and (move.unless(known) or (who and who.unless(known, sheet)))
    return Step(step.title, step.help, step.move, step.fields, not is_done)


def _offered(view: View, known: Table[Sheet], move: Move, sheet: Sheet) -> PlayersMove | None:
    """None where it would be their own, but not just now."""
    own, who = can_make(view.game, known, move, sheet), subject(move)
    if move.own is True and not own:
        return None
    about = bool(who and not who.unless(known, sheet))
    hosts = [param.name for param in move.params if not param.own]
    advances = move.name in view.game.advancing
    return PlayersMove(move.name, move.label, move.help, move.group, own, about, advances, hosts)
