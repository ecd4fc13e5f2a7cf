"""The gravest thing first, and nothing cut where its end is its point."""

import random
from functools import cache, partial
from unittest.mock import patch

import pytest

from fatebox.app.random_play import open_sample_table, random_step
from fatebox.panel import draw
from fatebox.panel.keys import KNOB, MIDDLE, Turn
from fatebox.panel.lettering import WIDTH, shortened, width
from fatebox.panel.names import Names, names_at
from fatebox.panel.screens import Banner, Row
from fatebox.panel.verdicts import flashes
from fatebox.telling.verdict import announce
from fatebox.telling.visible import visible
from fatebox_rules.games import game_ids
from fatebox_rules.viewers import TABLE
from tests.device.panel.conftest import KNOB_ONLY, PanelRig

LONG_NAMES = (
    "Alexandra Montgomery-Smythe", "Alexandra Winterbottom", "Bartholomew Wolfeschlegelstein",
    "Wilhelmina Maximiliana von Oberhausen", "Wickersham-Mumblewump", "Cultist of the Deep 12",
)  # fmt: skip
STEPS = 150


def lines(rig):
    return [row.left for row in rig.screen.lines]


def answers(rig, line):
    """The screen at once, before anything that it shows for a moment has gone."""
    rig.box.post(lambda: rig._send(line))
    rig.wait(0.2)


def test_a_death_outranks_the_success(rig):
    rig.type("set Ann fate=1; check Ann cthulhu; dice 6; choose dead")
    assert (rig.screen.word, rig.screen.header.right) == ("DEAD", "Success")
    assert lines(rig)[:2] == ["Ann is dead", "Ann −1 fate"]


def test_a_psychosis_is_large_and_whole(rig):
    rig.type("set Ann sanity=1; check Ann sanity; dice 1 2 3; dice 1")
    assert rig.screen.word == "HOMICIDAL"
    assert " ".join(" ".join(lines(rig)).split()).startswith(
        "Ann is homicidal: attacks anyone they meet Ann −1 sanity"
    )


def test_a_chain_shows_what_is_owed_as_it_goes_and_its_net_at_the_end(tmp_path):
    with PanelRig(tmp_path, KNOB_ONLY.changed(bowls={"part": "sim"})) as rig:
        rig.type("game dread-fate; seat Ann fate=5 sanity=5; seat Bob").wait(2)
        rig.type("check Ann turn=1 death; card the-hermit; dice 1 1 4")
        assert lines(rig)[0].startswith("Ann −2 fate")
        assert rig.screen.footer.texts == ("☐ Ann: 2 fate to the bowl",)
        rig.type("dice 2; dice 1 5 6")
        assert lines(rig)[0] == "Ann −3 fate, −1 sanity"


def test_one_click_after_a_long_verdict_picks_the_next_player(rig):
    rig.type("check Ann turn=1; card the-hermit; dice 1 2 3; dice 2")
    assert rig.screen.more
    rig.turn(1)
    rig.press(MIDDLE)
    assert rig.view.question.who == "Bob"


def test_the_menu_has_the_whole_of_a_long_verdict(rig):
    rig.type("check Ann turn=1; card the-hermit; dice 1 2 3; dice 2")
    rig.press(KNOB, KNOB)
    assert [row.left for row in rig.screen.rows] == [event.text for event in rig.view.events]


def test_in_a_group_check_each_sees_their_own_odds_and_outcome(rig):
    rig.type("check everyone death")
    assert rig.screen.header.right == "58%"
    answers(rig, "dice 1 2 3")
    assert (rig.screen.header.left, rig.screen.word) == ("Ann", "FAILURE")
    assert lines(rig) == ["Ann −1 fate"]
    rig.type("dice 1 1 3")
    answers(rig, "dice 4 5 6")
    assert (rig.screen.header.left, rig.screen.word) == ("Zoë", "SUCCESS")
    rig.wait(3)
    assert rig.screen.word == "1 OF 3"
    assert lines(rig) == ["Ann −1 fate", "Bob −2 fate", "Ann ✗  Bob ✗  Zoë ✓"]


def test_the_last_rollers_safe_card_is_not_shown_as_the_groups_failure(rig):
    rig.type("away Zoë; check everyone turn=1; card the-fool")
    answers(rig, "card 2 of cups")
    assert (rig.screen.word, rig.screen.header.right) == ("Two of Cups", "SUCCESS")


def test_eight_players_changes_fit_the_first_screen(bare):
    names = [*LONG_NAMES[:5], "Ann", "Christopher", "Christabel"]
    bare.type("game dread-fate;" + ";".join(f'seat "{name}" fate=6 sanity=5' for name in names))
    throws = ["1 1 1", "1 1 2", "1 2 3", "2 3 4"]
    dice = (f"dice {throws[n % 4]}; dice {throws[n // 2 % 3]}" for n in range(len(names)))
    bare.type("check everyone death sanity;" + ";".join(dice))
    everyone_is_named(bare)
    assert not cut_short(bare.screen)


def cut_short(screen):
    """The texts that its picture does not show whole."""
    cut = []

    def text(page, text, x, y, room=WIDTH, lit=True):
        cut.extend([text] * (width(text) > room))

    with patch.object(draw._Page, "text", text):
        draw.draw.__wrapped__(screen)
    return cut


def test_what_does_not_fit_is_seen_to_be_cut():
    assert cut_short(Banner(Row("Short"), lines=(Row("Long " * 9),))) == ["Long " * 9]


def test_short_names_stay_apart():
    names = Names([*LONG_NAMES, "Cultist of the Deep 2", "Christopher", "Christabel", "Chr"])
    text = "|".join([*LONG_NAMES, "Cultist of the Deep 2", "Christopher", "Christabel", "Chr"])
    for form in names.forms(text):
        assert len(set(form.split("|"))) == len(text.split("|"))
    assert names.brief("Cultist of the Deep 12 hits Alexandra Winterbottom") == (
        "Cultist 12 hits Alexandra W"
    )


def test_what_must_be_shortened_keeps_its_end():
    assert shortened("1 for 5 makes 7, and that is a success", 90).endswith("a success")


def everyone_is_named(rig):
    view, shown = rig.view, " ".join(lines(rig))
    told = announce(view.game, view.last, table=view.table)
    for net in told.net:
        assert any(form in shown for form in names_at(view).forms(net.who)), (net, rig.screen)
        assert all(str(abs(change)) in shown for change in net.changes.values()), rig.screen
    word = names_at(view).brief(told.word).upper()
    if view.recap:
        word = "PREVIOUSLY" if view.table.in_session else f"END OF SESSION {view.table.session}"
    assert rig.screen.word == word


@cache
def only_its_title_is_shortened(screen):
    """Of a title the middle gives way. Every other text is whole."""
    assert set(cut_short(screen)) <= {screen.header.left}, screen


def after(rig, job, seconds=0.5):
    rig.box.post(job)
    rig.box.step()
    only_its_title_is_shortened(rig.screen)
    rig.clock.now += seconds
    rig.box.step()
    only_its_title_is_shortened(rig.screen)


def let_the_move_play_out(rig):
    """The box throws for those set to it; then each card and own outcome has its moment."""
    for _ in range(STEPS):
        if not rig.view.box_is_due:
            break
        after(rig, lambda: None, 3)
    assert not rig.view.box_is_due
    for _ in range(max(2, len(flashes(rig.view)))):
        after(rig, lambda: None, 3)


def seat_long_names(referee, game, rng):
    open_sample_table(referee, game, rng)
    for sheet, name in zip(referee.playing.table.seats, LONG_NAMES, strict=False):
        referee.move("rename", {"who": sheet.name, "name": name})


@pytest.mark.parametrize("game", game_ids())
def test_random_play_with_long_names_cuts_nothing(tmp_path, game):
    rng, verdicts = random.Random(game), 0
    with PanelRig(tmp_path, KNOB_ONLY.changed(oled={"part": "absent"})) as rig:
        rig.box.referee.luck = random.Random(game)
        after(rig, partial(seat_long_names, rig.box.referee, game, rng))
        for _ in range(STEPS):
            seq = rig.view.seq
            after(rig, partial(random_step, rig.box.referee, rng, ("rename", "unseat")), 3)
            let_the_move_play_out(rig)
            question = rig.view.question
            for _ in question.options if question and question.kind == "choice" else ():
                after(rig, partial(rig.panel.key, Turn(1)))
            is_public = visible(rig.view.last, TABLE)
            if not question and rig.view.seq != seq and is_public:
                assert isinstance(rig.screen, Banner)
                everyone_is_named(rig)
                verdicts += 1
                after(rig, partial(rig.panel.key, Turn(1)))
    assert verdicts > STEPS / 10
