"""What holds for each game, whatever its rules."""

import json
import random
import subprocess
import sys

import pytest

from fatebox_rules import game_ids, load_game
from tests.rules.random_play import open_sample_table, random_step

games = pytest.mark.parametrize("game", game_ids())


def standing(referee):
    view = referee.playing
    shown = view.to_json()
    if shown["asking"]:
        del shown["asking"]["id"]
    return json.dumps([shown, view.game.dump(view.table)], sort_keys=True)


@games
@pytest.mark.parametrize("seed", range(4))
def test_random_play_can_be_undone_redone_and_reopened(host, game, seed):
    rng = random.Random(seed)
    open_sample_table(host.referee, game, rng)
    changes = 0
    for _ in range(150):
        before = standing(host.referee)
        if not random_step(host.referee, rng):
            continue
        changes += 1
        after, view = standing(host.referee), host.referee.playing
        for sheet in view.table.seats:
            counted = [g for g in view.game.gauges(view.table, sheet) if g.most is not None]
            assert all(gauge.value >= 0 for gauge in counted)
        host.referee.undo()
        assert standing(host.referee) == before
        host.referee.redo()
        if rng.random() < 0.2:
            host.restart()
        assert standing(host.referee) == after
    assert changes > 30


@games
def test_declarations_fit_the_panel(game):
    game = load_game(game)
    assert "seat" in game.moves
    for move in game.moves.values():
        assert len(move.label) <= 18, move.label
        for param in move.params:
            assert len(param.label) <= 18, param.label
    for button in game.buttons:
        assert len(button.label) <= 8
        assert {*button.args, *button.ask} <= {
            param.name for param in game.move(button.move).params
        }


@games
def test_reference_scenarios_hold(shared, game):
    files = [*(shared / "scenarios").iterdir(), shared / "cases/any-dice.txt"]
    files = [path for path in files if f"game {game}\n" in path.read_text()]
    runner = [sys.executable, shared / "tools/run_scenarios.py", f"{sys.executable} -m fatebox"]
    done = subprocess.run([*runner, *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
