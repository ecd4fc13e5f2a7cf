"""Help and completion, made from the moves' declarations."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from fatebox.games.catalogue import game_ids
from fatebox.referee.view import View
from fatebox.typed.lines import arguments
from fatebox_rules import Field, Move, Refused
from fatebox_rules.questions import Question
from fatebox_rules.words import find, listed, slug

VERBS = {
    "game": "game ID [name=…] opens a new campaign; earlier ones stay stored.",
    "campaigns": "Lists the stored campaigns.",
    "resume": "resume NUMBER returns to a stored campaign.",
    "dice": "dice 1 4 5 answers a question for dice; dice auto has the box roll.",
    "card": "card the-tower (or Tower, XVI, 3 of cups, auto) answers a question for a card.",
    "choose": "choose Bob answers a choice.",
    "skip": "Declines an optional question.",
    "undo": "Takes back the last line that changed something.",
    "redo": "Brings back what undo took.",
    "cancel": "Takes back the whole open move, or else the last one.",
    "correct": "correct 1 5 4 (or a card, or a choice) replaces the last answer.",
    "odds": "odds MOVE … gives the exact chance that a move succeeds.",
    "lookup": "lookup Tower explains a card, sign, condition or outcome; alone, it lists them.",
    "save": "save Ann [name=…] keeps a rested copy of a character or foe, for any campaign.",
    "saved": "Lists the saved and the ready characters of this game.",
    "bring": "bring Ghoul [number=3] [name=…] [hidden] seats a saved one; or bring party.",
    "scenario": "scenario TITLE, or FILE.toml, loads one; alone, it shows the scene; none ends it.",
    "scenarios": "Lists the scenarios of this game.",
    "call": "call 2 Ann begins the scene's second check, for Ann.",
    "show": "Shows the table and every sheet; show Ann, one sheet.",
    "recap": "Shows the last ten moves.",
    "help": "help VERB explains one verb.",
    "quit": "Leaves; everything is stored already.",
}


def page(view: View | None, words: Sequence[str]) -> str:
    if words and (verb := find(words[0], VERBS)):
        return VERBS[verb]
    if words and view:
        return _about(view.game.move(words[0]), view)
    moves = view.game.moves.values() if view else ()
    rows = [(move.name, move.help) for move in moves] + list(VERBS.items())
    width = max(len(name) for name, _ in rows)
    lines = [f"{name:<{width}}  {text}" for name, text in rows]
    return "\n".join([*lines, f"Games: {listed(game_ids())}."])


def how_to_answer(question: Question) -> str:
    if question.kind == "dice":
        return " ".join(["dice", *("+" if kind == "fudge" else "N" for kind in question.dice)])
    if question.kind == "card":
        return "card NAME"
    options = [*question.options, *["ANY WORDS"] * question.open]
    return f"choose {' | '.join(options)}" + (", or skip" if question.optional else "")


def as_typed(move: Move, args: Mapping[str, Any]) -> str:
    """The line that makes this move."""
    bare = {param.name for param in move.params if param.bare}
    words = (str(value) if name in bare else f"{name}={value}" for name, value in args.items())
    return " ".join([move.name, *(f'"{word}"' if " " in word else word for word in words)])


def completions(view: View | None, words: Sequence[str], started: str) -> list[str]:
    """What could follow these whole words; `started` is the word being typed."""
    moves = view.game.moves if view else {}
    verb = find(words[0], [*VERBS, *moves]) if words else None
    if not words or verb == "help":
        return [*moves, *VERBS]
    if verb == "game":
        return game_ids()
    if not view:
        return []
    if verb == "show":
        return [sheet.name for sheet in view.table.seats]
    if verb == "lookup":
        return [slug(topic.title) for topic in view.game.all_topics]
    if verb == "odds":
        having = [name for name, move in moves.items() if move.odds]
        return completions(view, words[1:], started) if words[1:] else having
    if view.question and (verb, view.question.kind) in (("choose", "choice"), ("card", "card")):
        return list(view.question.options)
    if verb and verb in moves:
        with suppress(Refused):
            return _arguments(moves[verb], view, words[1:], started)
    return []


def _arguments(move: Move, view: View, words: Sequence[str], started: str) -> list[str]:
    given = arguments(move, words)
    fields = [field for field in move.form(view.table, given) if field.name not in given]
    bare = {param.name for param in move.params if param.bare}
    if first := next((field for field in fields if field.name in bare and field.required), None):
        return list(first.options)
    for field in fields:
        if started.startswith(f"{field.name}="):
            return [f"{field.name}={option}" for option in (field.item or field).options]
    return [field.name + ("" if field.kind == "flag" else "=") for field in fields]


def _about(move: Move, view: View) -> str:
    lines = [move.usage, move.help]
    if reason := move.unavailable(view.table):
        return "\n".join([*lines, reason])
    # Some fields apply only after others: those of `learn` go by its kind.
    first = move.form(view.table, {})
    choices = ({f.name: option} for f in first if f.resets for option in f.options)
    forms = [first, *(move.form(view.table, given) for given in choices)]
    fields = list({field.name: field for form in reversed(forms) for field in form}.values())
    fields.sort(key=lambda field: [param.name for param in move.params].index(field.name))
    width = max((len(field.name) for field in fields), default=0)
    return "\n".join([*lines, *(f"  {f.name:<{width}}  {f.label}: {_takes(f)}" for f in fields)])


def _takes(field: Field) -> str:
    if field.item:
        each = _takes(field.item)
        rated = f", each with :{field.low} to :{field.high}" if field.kind == "ratings" else ""
        return f"a list with commas ({each}){rated}"
    if field.kind == "number":
        return f"{field.low} to {field.high}"
    if field.kind in ("choice", "who"):
        return listed([*field.options, *(["any word"] if field.open else [])], "or") or "nobody yet"
    return {"flag": "a flag", "card": "a card"}.get(field.kind, "text")
