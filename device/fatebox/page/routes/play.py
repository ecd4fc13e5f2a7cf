"""Moves, answers and taking them back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import Response
from pydantic import Field as Limits
from pydantic import StrictBool, StrictInt

from fatebox.box.players import listed_move, make_or_ask
from fatebox.box.shapes import Asking, Chance
from fatebox.box.snapshot import asking, chance
from fatebox.games.slips import GameFailed, blamed
from fatebox.page.routing import (
    GIVES_STATE,
    HOST_ONLY,
    HOST_OR_SEAT,
    Anyone,
    Body,
    Id,
    Picked,
    Router,
    Served,
    Word,
)
from fatebox.referee.forms import Describe, Draft, fields_of, fill, offers_nothing
from fatebox.referee.own_moves import is_theirs, own_fields, with_subject
from fatebox.referee.replaying import Replayer
from fatebox.referee.sight import sight
from fatebox.referee.view import View, readers_of
from fatebox_rules import Field, Move, Refused
from fatebox_rules.replay import odds
from fatebox_rules.viewers import HOST, Viewer

SOURCE = "page"
_STATE = GIVES_STATE["responses"][200]
_MADE_OR_ASKED: dict[int | str, dict[str, Any]] = {
    200: _STATE,
    202: _STATE | {"description": "It is not the seat's own, and waits for the host as a request."},
}

Plain = StrictBool | StrictInt | str
Arg = Plain | list[Plain] | dict[str, Plain | None] | None
Args = dict[str, Arg]
Value = Annotated[list[StrictInt | Word], Limits(max_length=200)] | Word | None


class Given(Body):
    args: Args = Limits(default_factory=dict)


class Drafting(Given):
    """The last reply's `draft`, and each field's name and value as they were changed since."""

    own: dict[str, Args] = Limits(default_factory=dict)
    held: Args = Limits(default_factory=dict)
    shown: dict[str, Args] = Limits(default_factory=dict)
    names: dict[str, str] = Limits(default_factory=dict)
    changes: list[tuple[Word, Arg]] = Limits(default_factory=list, max_length=200)


class AsSeen(Body):
    """With `seq`, it is refused if the table has changed since that state."""

    seq: Id | None = None


class Made(Given, AsSeen):
    pass


class Answered(Body):
    """`value` is the faces, a card or an option; `auto` has the box throw, and null skips."""

    question: Id
    kind: Literal["dice", "card", "choice"]
    value: Value
    insist: bool = Limits(False, description="First put back a card that the ledger has as drawn.")


class Dropping(AsSeen):
    move: Word | None = Limits(None, description="Its `ref`; else the open move, or the last.")


class Corrected(AsSeen):
    move: Word = Limits(description="Its `ref`.")
    answer: Id = Limits(description="Its place in the move's `answers`, from 0.")
    value: Value


class Declined(Body):
    question: Id


@dataclass(frozen=True)
class Form:
    """`problem` says why the move would be refused as it stands."""

    fields: Sequence[Field]
    odds: Mapping[str, Chance]
    problem: str | None
    asks_host: bool  # from this seat it would be a request


@dataclass(frozen=True)
class Drafted(Form):
    draft: Draft
    entered: Mapping[str, Any]  # as it was typed
    args: Mapping[str, Any]  # to make the move with
    stranded: str | None  # a field whose pick is gone; the form waits for another
    label: str  # the move's
    help: str


@dataclass(frozen=True)
class GivenAnswer:
    """An answer that stands, with the question as it was asked."""

    title: str
    asking: Asking
    value: list[str] | str | None


def routes(served: Served) -> Router:
    router = Router(served, "play", HOST_OR_SEAT)
    box, referee = served.box, served.box.referee

    def check_unchanged(seen: AsSeen | None) -> None:
        if seen and seen.seq not in (None, referee.playing.seq):
            raise Refused("The table has changed since you looked. Look again.")

    @router.post("/moves/{name}", responses=_MADE_OR_ASKED)
    async def move(name: str, visitor: Anyone, made: Made | None = None) -> Response:
        """Make a move. It declines any offers that are still open."""
        args, status = made.args if made else {}, 200

        def job() -> None:
            nonlocal status
            check_unchanged(made)
            if (by := served.actor) == HOST:
                referee.move(name, args)
            elif not make_or_ask(box, by, name, args):
                status = 202
            elif not referee.playing.game.move(name).anytime:
                served.keys.end_making(visitor.key, referee.playing)

        reply = await served.act(job)
        reply.status_code = status
        return reply

    @router.post("/moves/{name}/form")
    def form(name: str, given: Given | None = None) -> Form:
        """A move's fields and odds, given its arguments so far. It changes nothing."""
        (view, by), args = served.looking, given.args if given else {}
        with blamed(view.game, name):
            move = _move_for(view, by, name)
            fields = (
                move.form(view.table, args) if by == HOST else _describe(view, by, move)(args, "")
            )
            args = {field.name: field.value for field in fields if field.required} | args
            return Form(fields, *_prospects(view, by, move, args))

    @router.post("/moves/{name}/draft")
    def draft(name: str, given: Drafting) -> Drafted:
        """A form as it is filled in, by the panel's own rules. It changes nothing."""
        view, by = served.looking
        return drafted(view, by, _move_for(view, by, name), given)

    @router.ask("/moves/{name}/last", "GET", dependencies=HOST_ONLY)
    def last_used(name: str, who: str = "") -> Mapping[str, Any]:
        """The arguments that this character last made the move with."""
        return referee.last_used(served.playing.game.move(name).name, who or None)

    @router.act("/amend", dependencies=HOST_ONLY)
    def amend(made: Made) -> None:
        """Give the open move other arguments, until its first answer."""
        check_unchanged(made)
        referee.amend(made.args)

    @router.act("/answer")
    def answer(given: Answered) -> None:
        """Answer the question named, which is refused once that is no longer open."""
        if (by := served.actor) != HOST and given.value is None:
            referee.pass_up(given.question, by=by)
        else:
            referee.answer(
                given.question, given.kind, given.value, SOURCE, insist=given.insist, by=by
            )

    @router.act("/decline")
    def decline(declined: Declined) -> None:
        """Skip an optional question and all that follow it; a seat passes up only its own."""
        by = served.actor
        (referee.decline if by == HOST else referee.pass_up)(declined.question, by=by)

    @router.act("/undo", dependencies=HOST_ONLY)
    def undo(seen: AsSeen | None = None) -> None:
        """Take back the last change. If it finished a move, its question is open again."""
        check_unchanged(seen)
        referee.undo()

    @router.act("/redo", dependencies=HOST_ONLY)
    def redo(seen: AsSeen | None = None) -> None:
        """Take back an undo."""
        check_unchanged(seen)
        referee.redo()

    @router.act("/cancel", dependencies=HOST_ONLY)
    def cancel(named: Dropping | None = None) -> None:
        """Take back a whole move. Notes, sheet edits and later moves stay."""
        check_unchanged(named)
        referee.cancel(named.move if named else None)

    @router.ask("/answers/{move}/{answer}", "GET", dependencies=HOST_ONLY)
    def given_answer(move: Word, answer: Id) -> GivenAnswer:
        """What was asked and answered, by the move's `ref` and the place in its `answers`."""
        asked = referee.answered(move, answer)
        return GivenAnswer(asked.before.title, asking(0, asked.question, None), asked.answer.value)

    @router.act("/correct", dependencies=HOST_ONLY)
    def correct(given: Corrected) -> None:
        """Replace one answer. All that was saved after it stays, where it still fits."""
        check_unchanged(given)
        referee.correct(given.move, given.answer, given.value, SOURCE)

    @router.act("/notice", dependencies=HOST_ONLY)
    def notice(picked: Picked) -> None:
        """Settle the notice with one of its options."""
        box.take_notice(picked.option)

    return router


def drafted(view: View, by: Viewer, move: Move, given: Drafting) -> Drafted:
    with blamed(view.game, move.name):
        so_far = Draft(given.args, given.own, given.held, given.shown, given.names)
        form = fill(_describe(view, by, move), so_far, given.changes)
        shown = [f for f in form.fields if f.required or f.value or not offers_nothing(f)]
        return Drafted(
            shown, *_prospects(view, by, move, form.args), form.draft, form.draft.entered,
            form.args, form.stranded, move.label, move.help,
        )  # fmt: skip


def _move_for(view: View, by: Viewer, name: str) -> Move:
    return view.game.move(name) if by == HOST else listed_move(view.game, name)


def _describe(view: View, by: Viewer, move: Move) -> Describe:
    table = sight(view, by).table
    return (
        partial(fields_of, move, table) if by == HOST else partial(own_fields, move, table, by.seat)
    )


def _prospects(
    view: View, by: Viewer, move: Move, args: Mapping[str, Any]
) -> tuple[dict[str, Chance], str | None, bool]:
    """The move's odds, or else why it would be refused; and whether it would be a request."""
    game, table = view.game, sight(view, by).table
    args = args if by == HOST else with_subject(move, args, by.seat)
    asks_host = by != HOST and not move.own
    try:
        call = move.call(table, args)
        asks_host = by != HOST and not is_theirs(game, table, call, by.seat)
        Replayer(game, table).play(call)
    except (Refused, GameFailed) as error:
        return {}, str(error), asks_host
    is_known = by.is_in(readers_of(move, table, call)) or not game.odds_tell_of_foes
    try:
        found = odds(game, table, move.name, args) if table.options["odds"] and is_known else None
    except Refused:  # the move has none
        found = None
    chances = {"success": found.success, **found.others} if found else {}
    return {label: chance(value) for label, value in chances.items()}, None, asks_host
