from fractions import Fraction

import pytest

SAFE = "dice 2 3 4"


@pytest.fixture
def fight(host):
    return host(
        "game dread-fate; seat Ann; seat Bob; seat Wolf npc dedication=3; seat Rat npc; start-fight"
    )


@pytest.mark.parametrize(
    ("check", "left"),
    [
        (f"death; {SAFE}", 2),
        ("cthulhu; dice 7", 2),
        ("death; dice 1 3 4", 3),
        (f"death target=none; {SAFE}", 3),
        (f"sanity; {SAFE}", 3),
        (f"sanity target=Wolf; {SAFE}", 3),
        ("turn=1; card two of cups", 3),
        ("turn=1 target=Wolf; card two of cups", 2),
    ],
)
def test_in_a_fight_death_and_cthulhu_are_attacks(fight, check, left):
    assert fight(f"check Ann {check}")["Wolf.dedication"] == left


def test_out_of_a_fight_a_check_hurts_nobody_unless_it_is_aimed(fight):
    assert fight(f"end-fight; check Ann death; {SAFE}")["Wolf.dedication"] == 3


def test_one_next_can_pass_all_the_npcs(fight):
    assert [fight("next npcs")["up"] for _ in range(3)] == ["Bob", "Wolf", "Ann"]


def test_each_roller_of_a_group_has_their_own_odds_and_outcome(fight):
    fight("end-fight; check everyone death cthulhu")
    own = Fraction(125, 216) * Fraction(7, 12)
    assert fight.referee.view.odds == own
    fight("dice 1 3 4; dice 7")
    assert (fight["asking.who"], fight.referee.view.odds) == ("Bob", own)
    events = fight(f"{SAFE}; dice 7").referee.view.events
    outcomes = [(e.who, e.data["outcome"]) for e in events if e.kind == "outcome"]
    assert outcomes == [("Ann", "failure"), ("Bob", "success")]
    assert (fight["result.outcome"], fight["result.word"]) == ("failure", "1 of 2")


def test_an_insight_is_owed_until_it_is_told(fight):
    fight("end-fight; check Ann cthulhu; dice 1; check Ann cthulhu; dice 1")
    view = fight.referee.view
    assert [(line.label, line.value) for line in view.game.board(view.table)[0].lines] == [
        ("Ann", "2")
    ]
    assert fight("insight Ann The well is a door").told[-1] == "The well is a door"
    assert fight("insight Ann")["Ann.things"] == []
    fight.refuses("insight Ann", "owed no insight")
