"""What must hold for any game, whatever its rules. `fatebox games check` runs these."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

from pydantic import TypeAdapter

from fatebox.app.random_play import answer_all, open_sample_table, random_step
from fatebox.app.rig import Rig
from fatebox.box.shapes import Snapshot
from fatebox.box.snapshot import snapshot
from fatebox.errors import FateboxError
from fatebox.games.slips import AnyGame
from fatebox.panel.draw import draw
from fatebox.panel.keys import BUTTONS, Key, Press, Turn
from fatebox.referee.referee import Referee
from fatebox.roster.file import as_toml, from_toml
from fatebox.roster.roster import Roster, bringing
from fatebox.settings.file import Settings
from fatebox.typed.as_json import as_json
from fatebox_rules.bringing import BRING
from fatebox_rules.viewers import HOST, TABLE

LONGEST_LABEL, LONGEST_ON_A_BUTTON = 18, 8
_ABSENT = {"part": "absent"}
_KNOB_ONLY = Settings().simulated().changed(camera=_ABSENT, bowls=_ABSENT, page={"enabled": False})
_AS_SENT = TypeAdapter(Snapshot)
_UNHURRIED_S = 0.5


class CheckFailed(FateboxError):
    pass


def check_declarations(game: AnyGame) -> None:
    _require("seat" in game.moves, "The game needs a move called seat.")
    _require(
        not hasattr(game, "renamed"),
        "`renamed` is no longer called. Hold each sheet's `id` on the table in place of its name, "
        "convert stored names with `as_id` in `upgrade`, let go of a character in the table's "
        "`unseat`, and delete `renamed`.",
    )
    for move in game.moves.values():
        for label in (move.label, *(param.label for param in move.params)):
            _require(len(label) <= LONGEST_LABEL, f'"{label}" is over {LONGEST_LABEL} characters.')
    _require(len(game.buttons) == 3, "The game needs three buttons.")
    for button in game.buttons:
        label, names = button.label, {param.name for param in game.move(button.move).params}
        _require(len(label) <= LONGEST_ON_A_BUTTON, f'"{label}" does not fit over a button.')
        _require({*button.args, *button.ask} <= names, f'"{label}" names what its move lacks.')


def check_taking_back(folder: Path, game: AnyGame, seed: int, steps: int) -> int:
    """Each random change is undone and redone, and some are followed by a restart.

    Returns how many of the steps changed anything.
    """
    rng, changes = Random(seed), 0
    with Referee(folder) as referee, _placed(referee, seed):
        open_sample_table(referee, game.id, rng)
        after = _standing(referee)
        for _ in range(steps):
            if not random_step(referee, rng):
                _require(_standing(referee) == after, "A refused move changed the table.")
                continue
            changes += 1
            before, after, view = after, _standing(referee), referee.playing
            for sheet in view.table.seats:
                for gauge in view.game.gauges(view.table, sheet):
                    below = gauge.most and isinstance(gauge.value, int) and gauge.value < 0
                    _require(not below, f"{sheet.name}'s {gauge.label} is below 0.")
            referee.undo()
            _require(_standing(referee) == before, "Undo did not bring the table back.")
            referee.redo()
            if rng.random() < 0.2:
                referee.reopen()
            _require(_standing(referee) == after, "Played again, the move came out differently.")
    return changes


def check_displays(folder: Path, game: AnyGame, seed: int, steps: int) -> int:
    """Random moves and presses, each followed by the OLED's picture and both viewers' snapshots.

    Returns how many different pictures were drawn.
    """
    rng, pictures = Random(seed), set()
    with Rig(folder, _KNOB_ONLY) as rig, _placed(referee := rig.box.referee, seed):
        rig.box.tools.clear()  # a stray press must not shut the box down
        open_sample_table(referee, game.id, rng)
        campaign = rig.view.campaign.id
        for _ in range(steps):
            random_step(referee, rng)
            pictures.add(_picture(rig))
            _check_snapshots(rig)
            for _ in range(rng.choice([0, 0, 1, 4])):
                rig.box.post(partial(rig.panel.key, _random_key(rng)))
                pictures.add(_picture(rig))
            if rig.view.campaign.id != campaign:
                referee.resume(campaign)
    return len(pictures)


def check_saving(folder: Path, game: AnyGame, seed: int, steps: int) -> int:
    """After random play, everyone is saved, passed through a file, and seated in a new campaign.

    Returns how many there were.
    """
    rng, roster = Random(seed), Roster(folder, game)
    with Referee(folder) as referee, _placed(referee, seed):
        open_sample_table(referee, game.id, rng)
        for _ in range(steps):
            random_step(referee, rng)
        table = referee.playing.settled
        played = [roster.copy_of(table, sheet.name, sheet.name) for sheet in table.seats]
        for characters in filter(None, (played, roster.everyone())):
            read = from_toml(as_toml(game, characters).encode())
            _require(read == characters, "A character changed on the way through a file.")
            referee.start(game.id)
            referee.move(BRING, bringing(read))
            answer_all(referee, rng)
            for _ in range(steps // 4):
                random_step(referee, rng)
    return len(played) + len(roster.everyone())


@contextmanager
def _placed(referee: Referee, seed: int) -> Iterator[None]:
    """Say where in the play it went wrong. A slip that the box went on past counts too."""
    try:
        yield
        _require(not referee.trouble, referee.trouble)
    except Exception as error:
        view = referee.view
        move = (view.open or view.last).call if view else None
        at = f", at {move.move} {json.dumps(move.args)[:200]}" if move else ""
        raise CheckFailed(f"With seed {seed}{at}: {error}") from error


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise CheckFailed(otherwise)


def _standing(referee: Referee) -> str:
    view = referee.playing
    shown = as_json(view)
    if shown["asking"]:
        del shown["asking"]["id"]
    return json.dumps([shown, view.game.dump(view.table)], sort_keys=True)


def _random_key(rng: Random) -> Key:
    if rng.random() < 0.4:
        return Turn(rng.choice([-2, -1, 1, 1, 3]))
    return Press(rng.choice(BUTTONS), held=rng.random() < 0.15)


def _picture(rig: Rig) -> bytes:
    rig.clock.now += _UNHURRIED_S
    rig.box.step()
    picture = draw(rig.screen)
    _require(picture.getbbox() is not None, f"The OLED is blank for {rig.screen}.")
    return picture.tobytes()


def _check_snapshots(rig: Rig) -> None:
    seats = rig.view.table.seats
    for viewer, seen in ((HOST, seats), (TABLE, [seat for seat in seats if not seat.npc])):
        made = snapshot(0, rig.box.state, viewer)
        shown = _AS_SENT.validate_json(_AS_SENT.dump_json(made, warnings="error"))
        right = [seat.name for seat in shown.seats] == [seat.name for seat in seen]
        _require(right and (shown.host is not None) == (viewer == HOST), "Wrong seats are shown.")
