"""The manual's example game works as printed, as one new folder."""

import random
import re
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from fatebox.app.rig import Rig
from fatebox.panel.keys import LEFT
from fatebox_rules import game_ids, games
from tests.device.panel.conftest import KNOB_ONLY
from tests.rules.every_throw import share_of_throws
from tests.rules.random_play import open_sample_table, random_step

PAGE = Path(__file__).parents[2] / "docs/adding-a-game.md"


def printed(language):
    return re.search(f"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1]


@pytest.fixture(autouse=True)
def lantern(tmp_path, monkeypatch):
    folder = tmp_path / "games/lantern"
    folder.mkdir(parents=True)
    (folder / "__init__.py").write_text(printed("python"), encoding="utf-8")
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(folder.parent)])
    yield
    sys.modules.pop(f"{games.__name__}.lantern", None)
    vars(games).pop("lantern", None)


def test_the_printed_lines_play_it(host):
    assert "lantern" in game_ids()
    host(printed("text"))
    assert (host["result.outcome"], host["Ann.oil"]) == ("success", 2)
    host.restart()
    assert host("undo; skip")["result.outcome"] == "failure"
    assert host("set Ann oil=0; rest Ann")["Ann.oil"] == 3
    line = "venture Ann dark=5"
    assert host.odds(line).success == share_of_throws(host, line) == Fraction(1, 3)


def test_it_stands_random_play(host):
    rng = random.Random(0)
    open_sample_table(host.referee, "lantern", rng)
    assert sum(random_step(host.referee, rng) for _ in range(100)) > 50
    assert all(0 <= who.oil <= 3 for who in host.referee.playing.table.seats)


def test_its_buttons_work_at_the_panel(host):
    host("game lantern; seat Ann").referee.close()
    with Rig(host.folder, KNOB_ONLY) as rig:
        rig.press(LEFT)
        assert (rig.view.question.label, rig.view.question.who) == ("Venture", "Ann")
