"""Whatever is played, each display can show it."""

import random
from functools import partial

import pytest
from pydantic import TypeAdapter

from fatebox.page.shapes import Snapshot
from fatebox.page.snapshot import snapshot
from fatebox.panel.draw import draw
from fatebox.panel.keys import BUTTONS, Press, Turn
from fatebox_rules import game_ids
from tests.device.panel.conftest import KNOB_ONLY, PanelRig
from tests.rules.random_play import open_sample_table, random_step

AS_SENT = TypeAdapter(Snapshot)
STEPS = 120


def random_key(rng):
    if rng.random() < 0.4:
        return Turn(rng.choice([-2, -1, 1, 1, 3]))
    return Press(rng.choice(BUTTONS), held=rng.random() < 0.15)


def after(rig, job):
    rig.box.post(job)
    rig.clock.now += 0.5
    rig.box.step()


def screen_is_drawn(rig):
    picture = draw(rig.screen)
    assert picture.size == (128, 64) and picture.getbbox(), rig.screen
    return picture.tobytes()


def each_viewer_gets_a_snapshot(rig):
    seats = rig.view.table.seats
    for secrets, seen in ((True, seats), (False, [seat for seat in seats if not seat.npc])):
        sent = AS_SENT.dump_json(
            snapshot(0, rig.box.state, rig.box.tools, secrets=secrets), warnings="error"
        )
        shown = AS_SENT.validate_json(sent)
        assert [seat.name for seat in shown.seats] == [seat.name for seat in seen]
        assert (shown.host is not None) == secrets
        assert (shown.asking is None) == (rig.view.question is None)


@pytest.mark.parametrize("game", game_ids())
def test_random_play_draws_each_screen_and_each_viewers_snapshot(tmp_path, game):
    rng, pictures = random.Random(game), set()
    with PanelRig(tmp_path, KNOB_ONLY) as rig:
        rig.box.tools.clear()  # a stray press must not shut the box down
        after(rig, partial(open_sample_table, rig.box.referee, game, rng))
        for _ in range(STEPS):
            after(rig, partial(random_step, rig.box.referee, rng))
            pictures.add(screen_is_drawn(rig))
            each_viewer_gets_a_snapshot(rig)
            for _ in range(rng.choice([0, 0, 1, 4])):
                after(rig, partial(rig.panel.key, random_key(rng)))
                pictures.add(screen_is_drawn(rig))
    assert len(pictures) > STEPS / 2
