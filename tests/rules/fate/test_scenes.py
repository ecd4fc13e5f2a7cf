import pytest

from tests.rules.fate.throws import throw

PASS = f"{throw(-4)}; skip"


@pytest.mark.parametrize(
    ("kind", "order"), [("physical", ["Bob", "Ann", "Orc"]), ("mental", ["Orc", "Ann", "Bob"])]
)
def test_turn_order(table, kind, order):
    table(f"start-conflict {kind}")
    for name in order * 2:
        assert table["up"] == name
        table("next")
    assert table["conflict.exchange"] == 3


def test_one_action_a_turn(table):
    table("start-conflict").refuses("overcome Ann", "Bob is up")
    table(f"overcome Ann react; {PASS}; defend Ann; {PASS}; overcome Bob; {PASS}")
    assert table["up"] == "Ann"


def test_a_helper_gives_up_their_action(table):
    table(f"start-conflict; overcome Bob helpers=Ann; {PASS}")
    assert table["up"] == "Orc"
    table.refuses("attack Orc target=Bob defence_helpers=Ann", "has acted")
    table("next; next").refuses("overcome Ann helpers=Bob", "has acted")


def test_zones(table):
    table("start-conflict at=Orc:3 zones=Hall,Stair,Roof").refuses("attack Bob", "Roof")
    table("attack Bob skill=shoot; cancel; attack Bob ranged; cancel")
    table.refuses("move Ann zone=2", "Bob is up")
    assert table("move Bob zone=2")["up"] == "Bob"
    assert table("move Bob zone=3")["up"] == "Ann"
    assert table("move Ann zone=3")["up"] == "Orc"
    assert table("move Orc zone=2 obstacle")["up"] == "Bob"
    assert table(f"overcome Bob zone=2 against=2; {PASS}")["Bob.zone"] == 3
    assert table(f"overcome Ann zone=2; {PASS}")["Ann.zone"] == 2


def test_range_binds_only_in_a_conflict(table):
    assert table("set Orc zone=4; attack Ann")["asking.kind"] == "dice"


def test_the_conflict_ends_when_one_side_is_left(table):
    table("start-conflict; mooks; concede Orc")
    assert list(table["conflict.sides"]) == ["Bob", "Ann", "Orc", "Mook1"]
    table(f"attack Bob; {throw(2)}; {throw(0)}; skip")
    assert table["conflict"] is None
    assert "Still standing: Bob and Ann" in table.told


def test_players_alone_are_each_their_own_side(table):
    table.refuses("start-conflict among=Ann", "two sides")
    table("seat Cy; start-conflict among=Ann,Bob,Cy; concede Bob")
    assert table["up"] == "Ann"
    assert table("concede Cy")["conflict"] is None


def test_names_are_followed_everywhere(table):
    table("aspect Fog on=Bob by=Bob; start-contest; start-conflict; next; rename Bob Rob")
    assert "Bob" not in str({key: table[key] for key in ("aspects", "contest", "conflict")})
    assert table["conflict.acted"] == ["Rob"]
    table("unseat Rob; away Ann")
    assert (table["aspects"], table["up"]) == ({}, "Orc")


def exchange(*dice):
    return "; ".join(["exchange", *map(throw, dice), "skip"])


def test_a_contest_runs_to_three_victories(table):
    table(f"start-contest Ann,Bob,Orc skills=drive; {exchange(2, 2, 0)}")
    assert (table["result.outcome"], table["result.word"]) == ("tie", "Twist")
    table(exchange(3, 1, -4))
    table(exchange(0, 3, 0))
    assert table["contest.victories"] == {"Ann": 1, "Bob": 2, "Orc": 0}
    table(f"exchange; {throw(1)}; {throw(0)}; {throw(0)}; choose Bob:plus-two; skip")
    assert (table["result.outcome"], table["result.winner"]) == ("won", "Bob")
    table.refuses("exchange", "No contest")


def test_each_rival_can_use_their_own_skill(table):
    table.refuses("start-contest skills=lore,will", "one each")
    table(f"start-contest Ann,Bob; {exchange(0, 0)}")
    assert table["result.totals"] == {"Ann": 4, "Bob": 3}
    table(f"exchange skills=will,athletics bonus=Bob:1; {throw(0)}; {throw(0)}; skip")
    assert table["result.totals"] == {"Ann": 1, "Bob": 3}


def test_a_challenge_lists_each_tasks_outcome(table):
    table("start-challenge names=Door,Crowd tasks=3")
    table(f"overcome Ann task=2; {throw(0)}; advantage Bob; {PASS}; overcome Ann task=none; {PASS}")
    table(f"overcome Bob; {PASS}")
    assert [task["outcome"] for task in table["challenge"]] == [
        "failure",
        "success-with-style",
        None,
    ]
    table(f"overcome Ann; {PASS}")
    assert table.told[-3:] == ["Door: failure", "Crowd: success with style", "Task 3: tie"]
    assert table["challenge"] == []
