"""What an undo, a drop or a correction took back or brought back, in words for the whole table."""

from collections.abc import Sequence

from fatebox.games.slips import AnyGame
from fatebox.referee.change import Change
from fatebox.store.records import AnyMove
from fatebox.store.rewriting import Effect
from fatebox_rules import Answer, counted, tarot


def said(game: AnyGame, change: Change, before: Sequence[AnyMove], after: Sequence[AnyMove]) -> str:
    """`before` and `after` are the moves that differ, oldest first."""
    title = [*before, *after][0].title if before or after else "the move"
    gone, come = _only(game, before, after), _only(game, after, before)
    if change.kind == "drop":
        return f"Dropped {title}"
    if (gone or come) and change.kind in ("undo", "redo"):
        return f"Took back {gone}" if gone else f"Brought back {come}"
    old = _shown(change.withdrawn_answers)
    new = _shown(change.answers)
    if old and new:
        return f"Changed {old} to {new} ({title})"
    if old or new:
        return f"Took back {old} ({title})" if old else f"Brought back {new} ({title})"
    if change.kind == "correct":
        return f"No answer changed ({title})"
    if change.withdrawn or change.events:
        verb = "Took back" if change.withdrawn else "Brought back"
        event = (change.withdrawn or change.events)[0]
        return f"{verb} {'a secret' if event.secret else f'“{event.text}”'}"
    return f"{'Brought' if change.kind == 'redo' else 'Took'} back a step of {title}"


def with_lapsed(words: str, lapsed: Sequence[Effect]) -> str:
    """Words that begin with a full stop follow those of `said`."""
    labels = dict.fromkeys("a secret" if each.secret else each.text for each in lapsed)
    return f"{words}. With it went: {', '.join(labels)}" if labels else words


def waiting_words(moves: int) -> str:
    return counted(moves, "later move waits", "later moves wait") if moves else ""


def _only(game: AnyGame, these: Sequence[AnyMove], others: Sequence[AnyMove]) -> str:
    """The title of a move that is among these alone. An aside goes by what it said instead."""
    refs = {move.ref for move in others}
    for move in these:
        declared = game.moves.get(move.call.move)
        if move.ref not in refs and not (declared and declared.anytime):
            return move.title
    return ""


def _shown(answers: Sequence[Answer]) -> str:
    if not (answer := next((each for each in answers if each.value is not None), None)):
        return ""
    if answer.kind == "choice":
        return "a choice"  # its id is no word for the table, and may name a hidden thing
    if answer.secret:
        return "a secret throw"
    return " ".join(map(tarot.title, answer.values) if answer.kind == "card" else answer.values)
