import random

import pytest

from fatebox.app.random_play import open_sample_table, random_step


@pytest.mark.parametrize("seed", range(3))
def test_fate_and_doom_never_overfill_a_pool(host, seed):
    rng = random.Random(seed)
    open_sample_table(host.referee, "fate-and-doom", rng)
    for _ in range(400):
        random_step(host.referee, rng, leave_out=("set", "end-session"))
        for who in host.referee.view.table.seats:
            assert who.doom_dice >= 0
            assert 0 <= who.fate_dice <= max(0, who.pool - who.doom_dice)
            assert who.hp <= who.max_hp and who.xp >= 0
            assert (who.status == "dead") == (who.hp <= (0 if who.doomed else -10))
