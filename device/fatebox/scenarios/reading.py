"""From a scenario's TOML file to a scenario that is known to play."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fatebox.games.catalogue import find_game
from fatebox.games.slips import AnyGame, blamed
from fatebox.roster.file import read_character
from fatebox.roster.roster import bringing, ready_made
from fatebox.roster.written import (
    at,
    keyed,
    line,
    number,
    paragraphs,
    read_written,
    refuse_twins,
    several,
)
from fatebox_rules import Call, Malformed, Move, Table, replay
from fatebox_rules.bringing import BRING, Saved
from fatebox_rules.moves import WHY
from fatebox_rules.scenario import READ_ALOUD, Check, Cue, Role, Scenario, Scene
from fatebox_rules.scene_moves import LONGEST_TITLE
from fatebox_rules.words import pick

FORMAT = 1
MOST_BYTES = 2**20
_LONGEST_NAME, _LONGEST_QUESTION, _LONGEST_CLUE, _MOST_EXTRAS = 60, 200, 1000, 12

_KEYS = (
    "title", "game", "format", "version", "about", "notes", "questions", "characters", "foes",
    "scenes",
)  # fmt: skip
_SCENE_KEYS = ("title", "read", "notes", "aspects", "clues", "insights", "foes", "checks")


def headings(data: bytes) -> dict[str, Any]:
    """The file's own keys, with all that is under them still unchecked."""
    top = keyed(read_written(data, "scenario", MOST_BYTES, FORMAT), _KEYS)
    return top | {
        "title": line(top.get("title", ""), "title", LONGEST_TITLE, needed=True),
        "game": find_game(line(top.get("game", ""), "game", LONGEST_TITLE, needed=True)).id,
        "about": line(top.get("about", ""), "about", _LONGEST_CLUE),
    }


def from_toml(data: bytes) -> Scenario:
    """All of it, or a refusal that names the place and the cause."""
    top = headings(data)
    game = find_game(top["game"])
    number(top, "format", FORMAT, FORMAT)
    version = number(top, "version", game.table_version)
    roles, foes = [], []
    for place, written in enumerate(several(top, "characters"), 1):
        with at("Character", place):
            sheet = keyed(written, ("name", "questions"), is_open=True)
            questions, _ = _questions(sheet), sheet.pop("questions", None)
        roles.append(Role(read_character(game, version, sheet, place), questions))
    for place, written in enumerate(several(top, "foes"), 1):
        with at("Foe", place):
            sheet = {"npc": True} | keyed(written, ("name",), is_open=True)
            foes.append(read_character(game, version, sheet, place))
    refuse_twins([each.name for each in (*(r.character for r in roles), *foes)], "in the file")
    if not (written_scenes := several(top, "scenes")):
        raise Malformed("The scenario has no scene. Add one under [[scene]], with a title.")
    party, scenes = [role.character for role in roles], []
    for place, written in enumerate(written_scenes, 1):
        with at("Scene", place, written.get("title") if isinstance(written, dict) else ""):
            scenes.append(_scene(game, keyed(written, _SCENE_KEYS), party, foes))
    refuse_twins((scene.title for scene in scenes), "a scene's title")
    return Scenario(
        game.id, top["title"], top["about"], paragraphs(top.get("notes", ""), "notes"),
        _questions(top), tuple(roles), tuple(foes), tuple(scenes),
    )  # fmt: skip


def rolls(game: AnyGame) -> dict[str, Move]:
    """The moves that a check can be. The usual one, that of the first button, comes first."""
    moves = {name: move for name, move in game.moves.items() if WHY in move.params}
    return dict(sorted(moves.items(), key=lambda pair: pair[0] != game.buttons[0].move))


def rehearsal(game: AnyGame, party: Sequence[Saved] = (), foes: Sequence[Saved] = ()) -> Table[Any]:
    """A table to try checks at. The game's own party stands in for players who bring theirs."""
    table: Table[Any] = game.new_table()
    party = party or [each for each in ready_made(game.id) if not each.npc]
    if not party:
        table.seats.append(game.sheet_type("Anyone", id="id:anyone"))
    if party or foes:
        table = replay(game, table, Call(BRING, bringing([*party, *foes]))).table
    return table


def _scene(
    game: AnyGame, written: Mapping[str, Any], party: Sequence[Saved], foes: list[Saved]
) -> Scene:
    """A ready foe of the game's whom it names is added to `foes`."""
    title = line(written.get("title", ""), "title", LONGEST_TITLE, needed=True)
    read = paragraphs(written.get("read", ""), "read")
    cues = [Cue("read", READ_ALOUD, read)] if read else []
    for place, name in enumerate(several(written, "aspects"), 1):
        with at("aspect", place):
            cues.append(Cue("aspect", line(name, "An aspect", _LONGEST_NAME, needed=True)))
    for place, clue in enumerate(several(written, "clues") + several(written, "insights"), 1):
        with at("clue", place):
            cues.append(_clue(clue, place))
    for place, foe in enumerate(several(written, "foes"), 1):
        with at("foe", place):
            cues.append(_entrance(game, foe, foes))
    refuse_twins((cue.name for cue in cues), "in this scene")
    here = [foe for foe in foes for cue in cues if cue.kind == "foe" and cue.name == foe.name]
    checks, table = [], None
    for place, check in enumerate(several(written, "checks"), 1):
        with at("check", place), blamed(game, "trying a scenario's check"):
            table = table or rehearsal(game, party, here)
            checks.append(_check(game, table, check))
    return Scene(title, paragraphs(written.get("notes", ""), "notes"), tuple(cues), tuple(checks))


def _clue(written: object, place: int) -> Cue:
    clue = keyed({"text": written} if isinstance(written, str) else written, ("name", "text"))
    name = line(clue.get("name", ""), "name", _LONGEST_NAME) or f"Clue {place}"
    return Cue("clue", name, line(clue.get("text", ""), "text", _LONGEST_CLUE, needed=True))


def _entrance(game: AnyGame, written: object, foes: list[Saved]) -> Cue:
    entry = keyed({"name": written} if isinstance(written, str) else written, ("name", "number"))
    known = {foe.name: foe for foe in (*ready_made(game.id), *foes) if foe.npc}
    wanted = line(entry.get("name", ""), "name", _LONGEST_NAME, needed=True)
    foe = known[pick(wanted, list(known), f"a [[foe]] of this file or of {game.title}")]
    if foe not in foes:
        foes.append(foe)
    extras = number(entry, "number", 1, _MOST_EXTRAS) if "number" in entry else 0
    return Cue("foe", foe.name, number=extras)


def _check(game: AnyGame, table: Table[Any], written: object) -> Check:
    """Its other keys are the move's own, and are tried."""
    words = keyed(written, ("why", "move", "success", "failure"), is_open=True)
    why = line(words.pop("why", ""), "why", WHY.longest, needed=True)
    after = [line(words.pop(key, ""), key, _LONGEST_CLUE) for key in ("success", "failure")]
    moves = rolls(game)
    name = line(words.pop("move", next(iter(moves))), "move", _LONGEST_NAME)
    move = moves[pick(name, list(moves), f"a roll of {game.title}")]
    check = Check(why, move.name, move.named(words), *after)
    who = table.seats[0].name if "who" in move.names else None
    call = replace(move, unless=lambda table: None).call(table, check.given(who))
    if not move.unless(table):  # else it is for a fight, or the like
        replay(game, table, call)
    return replace(check, args={name: call.args[name] for name in check.args})


def _questions(table: Mapping[str, Any]) -> tuple[str, ...]:
    asked = several(table, "questions")
    return tuple(line(each, "A question", _LONGEST_QUESTION, needed=True) for each in asked)
