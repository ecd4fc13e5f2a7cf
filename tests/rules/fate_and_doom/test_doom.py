import pytest


def dice(table, name):
    return table[f"{name}.fate_dice"], table[f"{name}.doom_dice"]


def test_a_doom_die_replaces_an_unspent_fate_die_first(table):
    assert dice(table("check Ann skill luck=3; dice 1 1; doom Ann"), "Ann") == (1, 1)
    assert dice(table("doom Ann dice=3"), "Ann") == (0, 4)
    assert not table["Ann.doomed"]
    assert dice(table("start-session"), "Ann") == (1, 4)


@pytest.mark.parametrize(("used", "xp"), [(1, 0), (2, 20), (4, 60)])
def test_using_doom_dice(table, used, xp):
    table(f"doom Imm dice=4; check Imm skill tn=12 doom={used} danger")
    assert table["asking.sides"] == 6
    table(f"dice {'2 ' * used}; dice 1 1")
    assert (table["result.tn"], table["Imm.xp"]) == (12 - 2 * used, xp)
    assert dice(table, "Imm") == (1, 4 - used)
    assert dice(table("start-session"), "Imm") == (1 + used, 4 - used)


def test_doom_dice_need_danger_and_must_be_there(table):
    table("doom Ann").refuses("check Ann doom=1", "danger")
    table.refuses("check Ann doom=2 danger", "has 1 Doom die")


def test_the_host_strikes_the_doomed_once_a_session(table):
    table.refuses("check Bob doomed", "not Doomed")
    table("doom Bob dice=3").refuses("check Bob doom=1 danger", "Doomed")
    assert table("check Bob tn=10 doomed; dice 4; dice 3 4")["result.tn"] == 6
    assert dice(table, "Bob") == (0, 3)
    table.refuses("check Bob doomed", "already")
    assert "Doom never struck Bob" not in table("end-session").told
    assert "Doom never struck Bob" in table("start-session; end-session").told


@pytest.mark.parametrize(("doom", "fatal"), [(2, 20), (3, 10)])
def test_death_at_minus_ten_or_at_zero_when_doomed(table, doom, fatal):
    table(f"doom Bob dice={doom}; hurt Bob dice=none bonus={fatal - 1}")
    assert table["Bob.status"] == "alive"
    assert table("hurt Bob dice=none bonus=1")["result.outcome"] == "dead"
    table.refuses("check Bob", "dead").refuses("heal Bob", "dead")


def test_becoming_doomed_at_zero_hp_kills(table):
    assert table("set Bob hp=0; doom Bob dice=3")["Bob.status"] == "dead"


def test_purification(table):
    assert table("doom Bob dice=5; purify Bob dice=2")["result.cost"] == 1000
    assert table["Bob.doomed"]
    assert table("purify Bob price=800")["result.cost"] == 800
    assert "Bob is no longer Doomed" in table.told
    table.refuses("purify Bob dice=3", "has 2")
    assert table("purify Bob dice=2")["result.cost"] == 100
    assert dice(table, "Bob") == (0, 0)
    assert dice(table("start-session"), "Bob") == (3, 0)


def test_ill_fate_costs_a_doom_die_only_if_it_harms(table):
    table("doom Ann dice=3; doom Dem; ill-fate; skip")
    assert (table["result.victim"], table["Ann.doom_dice"]) == ("Ann", 3)
    assert dice(table("ill-fate; choose suffers"), "Ann") == (2, 2)
    assert dice(table("suffer Ann"), "Ann") == (2, 1)
    assert table("ill-fate")["asking.hint"] == "1-3 Ann, 4-6 Dem"


@pytest.mark.parametrize("by", ["doom", "random"])
def test_ill_fate_always_finds_the_doomed_and_takes_no_die(table, by):
    table(f"doom Ann dice=4; doom Bob dice=3; ill-fate {by}")
    assert (table["asking"], table["result.victim"]) == (None, "Bob")
    assert table("suffer Bob")["Bob.doom_dice"] == 3


def test_a_random_victim_is_a_fair_roll_among_the_players_here(table):
    table("seat Orc npc doom=9; seat Cy doom=9; away Cy")
    victims = [table(f"ill-fate random; dice 6; dice {face}")["result.victim"] for face in "1234"]
    assert victims == ["Ann", "Bob", "Dem", "Imm"]
