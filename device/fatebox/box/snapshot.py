"""From the box's state to the API's, for one viewer."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from fatebox.box import shapes
from fatebox.box.staging import staging
from fatebox.box.state import Proposal, Request, State
from fatebox.games.slips import GameFailed, blamed
from fatebox.referee.buttons import aim_of
from fatebox.referee.change import Change
from fatebox.referee.own_moves import subject
from fatebox.referee.sight import Sight, sight
from fatebox.referee.view import View
from fatebox.telling.story import told, told_events
from fatebox.wording import percent
from fatebox_rules import MOST_SEATS, Call, CutIn, Line, Move, Section, Sheet
from fatebox_rules.auto import setting
from fatebox_rules.codec import encode
from fatebox_rules.moves import WHY
from fatebox_rules.questions import Question
from fatebox_rules.viewers import HOST, TABLE, Viewer
from fatebox_rules.words import listed


def snapshot(revision: int, state: State, viewer: Viewer) -> shapes.Snapshot:
    host = _hosts_part(state) if viewer == HOST else None
    if not state.view:
        return shapes.Snapshot(revision, host=host)
    return replace(
        of_the_table(state.view, viewer), revision=revision, host=host,
        seconds_left=state.seconds_left, chores=state.chores, speech=state.speech,
        player=_players_part(state, state.view, viewer), joining=state.joining,
        awaited=sight(state.view, viewer).awaited(state.passed),
    )  # fmt: skip


def of_the_table(view: View, viewer: Viewer) -> shapes.Snapshot:
    """The part that needs no running box."""
    seen = sight(view, viewer)
    return replace(
        _for_everyone(view),
        asking=asking(view.seq, seen.question, seen.odds) if seen.question else None,
        move=told(seen.move, with_answers=viewer == HOST),
        verdict=seen.verdict,
        seats=[_seat_for(view, seen, sheet) for sheet in seen.seats],
        warnings=(seen if viewer == HOST else sight(view, TABLE)).warnings,
        change=_change(seen.change),
        board=_sections(seen.board),
        recap=seen.recap,
        waiting=seen.waiting,
        box_is_due=view.box_is_due and bool(seen.question),
        waits_in_secret=seen.waits_in_secret,
        whispers=[shapes.Whisper(who.name, **vars(each)) for who, each in seen.whispers],
    )


@lru_cache(2)
def _for_everyone(view: View) -> shapes.Snapshot:
    game, table = view.game, view.table
    chances = game.chances(table) if table.options["odds"] else {}
    return shapes.Snapshot(
        revision=0,
        seq=view.seq,
        campaign=view.campaign,
        game=game.title,
        session=table.session,
        in_session=table.in_session,
        options=encode(table.options),
        up=game.up(table),
        bowls=[shapes.Pool(b.id, b.label, b.holds(table) if b.holds else None) for b in game.bowls],
        summary=game.summary(table),
        chances={name: chance(value) for name, value in chances.items()},
        table=encode(game.show_table(table)),
        scene=table.scene,
        any_handful=bool(game.unasked),
    )


def _seat_for(view: View, seen: Sight, sheet: Sheet) -> shapes.Seat:
    """The very same object for all who see no more of it than the table, so it is encoded once."""
    if seen.knows_more_of(sheet):
        return _seat(view, seen, sheet)
    public = _public_seat(view, sheet)
    own = seen.id_of(sheet)
    return replace(public, id=own) if own else public


@lru_cache(MOST_SEATS)
def _public_seat(view: View, sheet: Sheet) -> shapes.Seat:
    return _seat(view, sight(view, TABLE), sheet)


def chance(value: Fraction) -> shapes.Chance:
    return shapes.Chance(encode(value), percent(value))


def labelled(options: Mapping[str, str]) -> list[shapes.Labelled]:
    """A list, because JavaScript sorts an object's keys where they look like numbers."""
    return [shapes.Labelled(id, label) for id, label in options.items()]


def asking(id: int, question: Question, odds: Fraction | None) -> shapes.Asking:
    wanted = question.wanted
    if question.kind == "choice":
        wanted = listed(question.options.values(), "or") if question.options else ""
    return shapes.Asking(
        id, question.kind, question.who, question.label, question.hint, wanted,
        question.optional, question.count, question.sides, question.die, question.faces,
        labelled(question.options), None if odds is None else chance(odds),
        question.dice, question.notes, question.shared, question.open, question.roles,
    )  # fmt: skip


def _change(change: Change) -> shapes.Changed:
    events = told_events(change.events)
    return shapes.Changed(change.kind, events, change.finished, change.said, change.way_back)


def _sections(sections: Iterable[Section]) -> list[shapes.Section]:
    return [shapes.Section(s.title, list(map(_line, s.lines)), _form(s.add)) for s in sections]


def _line(line: Line) -> shapes.Line:
    change, remove, tick = map(_form, (line.change, line.remove, line.tick))
    return shapes.Line(
        line.label, line.value, change, remove, line.secret, bool(line.seats), line.clock, tick
    )


def _form(call: Call | None) -> shapes.Call | None:
    return shapes.Call(call.move, call.args) if call else None


def _cut_in(offer: CutIn) -> shapes.CutIn:
    return shapes.CutIn(offer.label, shapes.Call(offer.call.move, offer.call.args), offer.usable)


def _seat(view: View, seen: Sight, sheet: Sheet) -> shapes.Seat:
    game, table = view.game, view.table
    fields = game.show_sheet(table, sheet) | {"things": [each.words for each in seen.things(sheet)]}
    return shapes.Seat(
        sheet.name, sheet.away, sheet.npc, game.all_conditions(table, sheet),
        game.all_gauges(table, sheet), encode(fields),
        _sections(seen.sheet(sheet)), seen.id_of(sheet), setting(table, sheet),
        seen.warnings_of(sheet),
    )  # fmt: skip


def backstage(view: View) -> list[shapes.Seat]:
    return [_seat(view, sight(view, HOST), sheet) for sheet in view.table.backstage]


def _hosts_part(state: State) -> shapes.HostsPart:
    view, notice = state.view, state.notice
    aim = aim_of(view) if view else None
    follow_ups = sight(view, HOST).follow_ups if view else ()
    cut_ins = view.open.further_cut_ins if view and view.open else ()
    return shapes.HostsPart(
        can_undo=bool(view and view.can_undo),
        can_redo=bool(view and view.can_redo),
        can_amend=bool(view and view.unanswered),
        moves=[_verb(view, move) for move in view.game.moves.values()] if view else (),
        buttons=view.game.buttons_at(view.table) if view else (),
        picked=state.picked,
        plus=state.plus,
        aim=shapes.Aiming(aim.target, labelled(aim.options)) if aim else None,
        reading=_reading(state.proposal) if state.proposal else None,
        notice=shapes.Offering(notice.text, notice.options)
        if notice and not notice.for_the_knob
        else None,
        faults=state.faults,
        fault_list=state.fault_list,
        message=state.message,
        tools=labelled(state.tools),
        tool=state.tool,
        prompt=state.prompt,
        last_answer=view.last_answer if view else None,
        answerers=view.question.answerers if view and view.question else (),
        would_change=[e.text for e in view.proposed.effects] if view and view.proposed else (),
        backstage=backstage(view) if view else (),
        scenario=staging(view) if view else None,
        fight_group=view.game.fight_group if view else "",
        follow_ups=[replace(_cut_in(each), usable=True) for each in follow_ups],
        cut_ins=list(map(_cut_in, cut_ins)),
        requests=[_request(each) for each in state.requests if each.status == "waiting"],
        phones=state.phones,
    )


def _players_part(state: State, view: View, viewer: Viewer) -> shapes.PlayersPart | None:
    if not (sheet := view.table.seated(viewer.seat)):
        return None
    seen = sight(view, viewer)
    offered = seen.open.cut_ins if seen.open else ()
    cut_ins = [_cut_in(each) for each in offered if each.call.args.get("who") == sheet.name]
    requests = [_request(each) for each in state.requests if each.seat == sheet.id]
    passed = sheet.id in state.passed
    return shapes.PlayersPart(sheet.id, sheet.name, seen.is_asked, passed, cut_ins, requests)


def _request(request: Request) -> shapes.Request:
    joining = not request.seat
    return shapes.Request(request.id, request.title, request.detail, request.status, joining)


def _reading(seen: Proposal) -> shapes.Reading:
    return shapes.Reading(seen.values, sorted(seen.doubts), seen.why, seen.insist)


def _verb(view: View, move: Move) -> shapes.Verb:
    about = subject(move)
    try:
        with blamed(view.game, move.name):
            who = list(about.describe(view.table, {}).options) if about else None
            unavailable = move.unavailable(view.table)
    except GameFailed as slip:
        who, unavailable = None, str(slip)
    return shapes.Verb(
        move.name, move.label, move.help, move.group, unavailable, who, WHY in move.params
    )
