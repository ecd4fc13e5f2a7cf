"""A character apart from any campaign: saving one, and checking one that comes from a file."""

import copy
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from fatebox_rules import codec
from fatebox_rules.bringing import Saved
from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.game import Game
from fatebox_rules.params import Flag, NewName, Text
from fatebox_rules.replay import replay
from fatebox_rules.table import MOST_THINGS, Sheet, Table, Thing
from fatebox_rules.things import PARAGRAPHS
from fatebox_rules.words import fold, pick

_NAME = NewName("name", "Name")
_ANY_TEXT = Text("text", "A text", longest=PARAGRAPHS.longest)


def save(game: Game[Any, Any], table: Table[Any], who: Sheet, name: str = "") -> Saved:
    """Rested, and with whatever the table holds of theirs. `Ghoul 2` is saved as `Ghoul`."""
    sheet, alone = copy.deepcopy(who), game.new_table()
    alone.seats.append(sheet)
    on_sheet = game.things(alone, sheet) + sheet.things
    sheet.things += [thing for thing in game.things(table, who) if thing not in on_sheet]
    sheet.away = False
    sheet.drop_ids()
    game.preparing.rest(sheet)
    usual = re.sub(r" \d\d?$", "", who.name) if who.npc else who.name
    sheet.name = _NAME.read(name or usual, game.new_table(), {})
    return Saved(game.id, game.table_version, codec.encode(sheet))


def checked(game: Game[Any, Any], written: Saved) -> Saved:
    """A sheet that a person wrote: as `seat` makes it, with what `learn` and `set` then take."""
    (words,) = game.upgraded({"seats": [written.sheet], "table_version": written.version})["seats"]
    table = _lenient_table(game)
    words["name"] = _NAME.read(words.get("name", ""), table, {})
    table.seats.append(game.sheet_type(words["name"]))
    words["things"] = codec.encode(_learnt_all(game, table, words.get("things", [])))
    as_learnt = copy.deepcopy(words["things"])
    game.preparing.reword(words)
    if (things := words.pop("things")) == as_learnt:
        learnt = codec.decode(list[Thing], things)
    else:
        learnt = _learnt_all(game, table, things)
    own = {f.name for f in fields(game.sheet_type)} | {p.name for p in game.correctable}
    known = sorted(own | game.move("seat").names.keys() - {"who", "hidden", "secret"})
    words = {pick(key, known, "on this game's sheets"): value for key, value in words.items()}
    for text in _texts(words):
        _ANY_TEXT.read(text, table, {})
    taken = {key: words[key] for key in words if key not in own or _seat_takes(game, key, words)}
    sheet = game.sheet_of(newly_seated(game, words["name"], taken))
    sheet.things = [each for each in sheet.things if _key(each) not in map(_key, learnt)] + learnt
    _correct(game, sheet, {key: words[key] for key in words if key in own}, taken)
    # Shorthand such as `items` stands for all of a kind, but takes off nothing that is written out.
    sheet.things += [each for each in learnt if _key(each) not in map(_key, sheet.things)]
    return Saved(game.id, game.table_version, codec.encode(sheet))


def newly_seated(game: Game[Any, Any], name: str, words: Mapping[str, Any]) -> Saved:
    """As `seat` leaves them before its first throw. The game's `join` asks for the dice."""
    table = _lenient_table(game)
    table = replay(game, table, game.move("seat").call(table, {**words, "who": name})).table
    if not table.seats:  # it throws first
        table.seats.append(game.sheet_type(name))
    return save(game, table, table.seats[0], name)


def _lenient_table(game: Game[Any, Any]) -> Table[Any]:
    """Whatever some table could allow is allowed."""
    table: Table[Any] = game.new_table()
    table.options |= {option.name: True for option in game.options if isinstance(option, Flag)}
    return table


def _seat_takes(game: Game[Any, Any], key: str, words: Mapping[str, Any]) -> bool:
    """Play can leave a number where no new sheet has it, such as HP below 0."""
    seat = game.move("seat")
    if key not in seat.names:
        return False
    try:
        seat.call(_lenient_table(game), {"who": words["name"], key: words[key]})
    except Refused:
        return False
    return True


def _correct(
    game: Game[Any, Any], sheet: Sheet, words: Mapping[str, Any], taken: Container[str]
) -> None:
    """What `set` can change is read as `set` reads it, so that "14" will do for 14."""
    kind, settable = game.sheet_type, {param.name: param for param in game.correctable}
    fitting = {k: v for k, v in words.items() if not any(codec.misfits(kind, {k: v}, kind, k))}
    for key in words:
        if not (key in fitting or key in settable or key in taken):
            raise Malformed(f"{key} is not of the right form. Write it as an export does.")
    table, decoded, blank = _lenient_table(game), codec.decode(kind, fitting), kind(sheet.name)
    table.seats.append(sheet)
    sheet.update({key: getattr(decoded, key) for key in fitting})
    sheet.drop_ids()
    for name, param in settable.items():
        is_blank = name in fitting and words[name] == codec.encode(getattr(blank, name))
        if words.get(name) is not None and not is_blank:
            value = param.read(words[name], table, {"who": sheet})
            setattr(sheet, name, param.bind(value, table))


def _key(thing: Thing) -> tuple[str, str]:
    return thing.kind, fold(thing.name)


def _learnt_all(game: Game[Any, Any], table: Table[Any], things: Sequence[Any]) -> list[Thing]:
    if len(things) > MOST_THINGS:
        raise Malformed(f"A sheet holds {MOST_THINGS} things. Take some off.")
    learnt = [_learnt(game, table, thing) for thing in things]
    if len(set(map(_key, learnt))) < len(things):
        raise Malformed("Two things have the same name. Rename one.")
    return learnt


def _learnt(game: Game[Any, Any], table: Table[Any], thing: Mapping[str, Any]) -> Thing:
    if not thing.get("name"):
        raise Malformed("Each thing needs a name. Give it one.")
    learn = game.move("learn")
    words = {**thing["values"], "who": table.seats[0].name, "name": thing["name"]}
    args = learn.bind(table, learn.call(table, words | {"kind": thing.get("kind")}))
    kind = next(kind for kind in game.all_kinds if kind.id == args["kind"])
    return Thing(args["name"], kind.id, kind.values(args))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
