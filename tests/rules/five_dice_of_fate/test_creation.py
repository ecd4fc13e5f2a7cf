"""Making players and baddies, and levelling up."""

import pytest

TRAITS = ("nature", "skill", "gift", "resources", "allies")
CHOICES = "choose good; choose heal; choose mental; choose poor; choose snitch"


def traits(host, name):
    return [host[name][trait] for trait in TRAITS]


@pytest.fixture
def three(empty):
    return empty("; ".join(f"seat {name} life=4 armor=2" for name in ("Ann", "Bob", "Cy")))


def test_life_then_armor_with_ones_rolled_again(empty):
    empty("seat Ann; dice 1; dice 1; dice 5; dice 1; dice 2")
    assert [empty["Ann"][key] for key in ("life", "starting_life", "armor")] == [5, 5, 2]
    assert (empty["asking"], traits(empty, "Ann")) == (None, [None] * 5)


def test_traits_are_rolled_in_the_texts_order(three):
    three("roll-traits Ann; dice 1; dice 6; dice 3; dice 5; dice 2")
    assert traits(three, "Ann") == ["chaotic", "take", "spiritual", "rich", "merchant"]


def test_a_six_lets_the_left_hand_player_choose(three):
    assert three("away Bob; roll-traits Ann; dice 6")["asking.who"] == "Cy"
    three.refuses("choose evil")
    assert three("choose shady")["Ann.nature"] == "shady"


def test_evil_takes_the_six_where_the_table_wants_it(three):
    three("option evil; roll-traits Ann; dice 6; dice 1; dice 6")
    assert (three["Ann.nature"], three["asking.kind"]) == ("evil", "choice")


def test_the_lowest_die_creates_first_then_counter_clockwise(three):
    three("create; dice 2; dice 2; dice 5; dice 4; dice 3")
    order = []
    while three["asking"]:
        order.append(three["asking.who"])
        assert three["up"] == order[-1]
        three(CHOICES)
    assert (order, three["up"]) == (["Bob", "Ann", "Cy"], None)


def test_a_slow_chooser_goes_to_the_end_of_the_line_once(three):
    three(f"create; dice 1; dice 2; dice 3; choose later; {CHOICES}; choose later")
    assert three["asking.who"] == "Ann"
    three.refuses("choose later")


@pytest.mark.parametrize(
    ("lines", "asks"),
    [
        ("create vote; choose roll; choose roll; choose choice", "dice"),
        ("create vote; choose roll; choose choice; choose choice", "choice"),
        ("create undecided; dice 4", "dice"),
        ("create undecided; dice 3", "choice"),
    ],
)
def test_a_vote_or_a_die_settles_the_style(three, lines, asks):
    three(f"{lines}; dice 1; dice 2; dice 3")
    assert (three["asking.label"], three["asking.kind"]) == ("Nature", asks)


def test_a_tied_vote_goes_to_the_hosts_die(three):
    three("away Cy; create vote; choose roll; choose choice")
    assert (three["asking.kind"], three["asking.who"]) == ("dice", None)


def test_the_levelling_example_adds_deception(three):
    three("set Ann nature=shady; specialize Ann nature Sly")
    three("level-up Ann specialize=nature Deception")
    assert (three["Ann.level"], list(three["Ann.specializations"])) == (2, ["sly", "deception"])
    three.refuses("level-up Ann specialize=nature sly", "taken")


def test_a_raised_trait_gives_another_die(three):
    three("set Ann nature=shady").refuses("level-up Ann", "one thing")
    assert three("level-up Ann improve=nature; roll Ann using=nature")["asking.count"] == 3


def test_a_specialization_needs_no_keyboard_and_can_be_named_later(three):
    three("set Ann gift=mental; specialize Ann gift; level-up Ann improve=gift-1")
    three("specialize Ann gift Telepathy")
    assert (three["Ann.specializations"], three["Ann.raised"]) == (
        {"telepathy": "gift"}, {"telepathy": 1},
    )  # fmt: skip


def test_a_mini_boss_is_sized_to_the_party(three):
    three("set Ann level=3; seat Chief kind=mini-boss weapon=heavy; dice 4")
    assert (three["Chief.life"], three["Chief.armor"], three["Chief.npc"]) == (7, 5, True)
    assert three("damage Chief target=Ann")["asking.count"] == 3


def test_a_boss_is_sized_to_the_party_and_hits_with_one_die(three):
    three("seat Lich kind=boss weapon=heavy; dice 1 5 6; dice 2")
    assert (three["Lich.life"], three["Lich.armor"]) == (12, 5)
    assert three("damage Lich target=Ann")["asking.count"] == 1


def test_minions_come_in_a_limited_group_with_one_die_and_no_armor(three):
    assert three("minions Rat; dice 2; dice 3")["result.count"] == 5
    assert three("minions Rat most=2 life=1; dice 6")["Rat 7.life"] == 1
    assert three('roll "Rat 1" dice=4')["asking.count"] == 1
    assert three("cancel; seat Imp kind=minion life=2 armor=1")["Imp.protection"] == 0
    assert "never have armor" in three.told[-1]


def test_baddies_need_a_party(empty):
    empty.refuses("seat Lich kind=boss life=9", "players first").refuses("minions", "players first")


def test_creation_outlasts_players_leaving_in_the_middle(three):
    three("create undecided; away Ann; away Bob; away Cy; dice 2")
    assert three["asking.label"] == "Order"
