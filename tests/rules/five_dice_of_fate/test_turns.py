"""First Blow, actions and the order of play."""


def seconds(host):
    view = host.referee.view
    return view.game.turn_seconds(view.table)


def test_only_those_tied_for_first_blow_roll_again(party):
    party("start-fight; dice 1 1; dice 4 4; dice 5 3")
    assert party["asking.who"] is None
    assert party("dice 2 3")["asking.who"] == "Bob"
    party("dice 1 2; dice 3 3")
    assert [party["up"], *(party("next")["up"] for _ in range(4))] == [
        "Cy", "Orc", "Ann", "Bob", "Cy",
    ]  # fmt: skip


def test_the_baddies_can_go_first_and_share_a_turn(party):
    party("seat Rat npc life=2; start-fight; dice 1 1; dice 1 1; dice 1 1; dice 6 6")
    party("act Rat look; act Orc talk; act Orc talk").refuses("act Orc talk", "no action left")
    assert party["up"] == "Rat"
    assert party("act Rat use")["up"] == "Ann"


def test_baddies_without_sheets_wait_for_the_host(fight):
    fight("unseat Orc; next; next; next").refuses("roll Ann", "The baddies are up")
    assert fight("next")["up"] == "Ann"


def test_a_turn_is_two_actions(fight):
    fight.refuses("roll Bob", "Ann is up")
    fight("move Ann; dice 4")
    assert (fight["result.spaces"], fight["up"]) == (4, "Ann")
    assert fight("roll Ann; dice 2")["up"] == "Bob"


def test_damage_after_a_success_is_the_same_action(fight):
    fight("roll Ann; dice 4; damage Ann target=Orc; dice 3; roll Ann; dice 4")
    assert fight["up"] == "Ann"
    assert fight("damage Ann target=Orc; dice 3")["up"] == "Bob"


def test_the_next_player_need_not_wait_for_damage(fight):
    fight("roll Ann; dice 4; roll Ann; dice 4").refuses("roll Ann", "Bob is up")
    assert fight("act Bob look")["up"] == "Bob"


def test_a_roll_out_of_turn_costs_nothing(fight):
    fight("roll Cy react; dice 2")
    assert (fight["up"], fight["Cy.acted"]) == ("Ann", 0)


def test_a_helper_gives_up_one_turn_and_cannot_give_it_twice(fight):
    fight("roll Ann helpers=Bob; dice 2; dice 2").refuses("roll Ann helpers=Bob", "already")
    assert fight("next")["up"] == "Cy"
    assert fight("next; next; next")["up"] == "Bob"


def test_helping_at_the_start_of_your_turn_gives_up_that_turn(fight):
    fight("act Ann look; roll Ann; dice 2; assist Bob; dice 5")
    assert (fight["result.outcome"], fight["up"], fight["Bob.owes_turn"]) == (
        "success",
        "Cy",
        False,
    )


def test_a_turn_lost_to_the_timer_can_still_help(fight):
    assert seconds(fight) == 120
    fight("forfeit; roll Bob helpers=Ann; dice 2; dice 2")
    assert fight("next; next; next")["up"] == "Ann"


def test_only_deciding_players_are_timed(fight):
    assert seconds(fight("next; next; next")) is None
    fight.refuses("forfeit", "No player")
    assert seconds(fight("next; option turn-seconds=0")) is None


def test_the_fallen_roll_on_their_turn_until_the_fight_ends(fight):
    fight("hurt Bob 20").refuses("death-roll Bob", "Ann is up")
    assert fight("next; death-roll Bob; dice 2 3")["up"] == "Cy"
    assert fight("end-fight")["Bob.status"] == "stable"
    fight.refuses("death-roll Bob", "stable")
    assert fight("hurt Bob 3")["Bob.status"] == "fallen"


def test_the_absent_and_the_dead_are_passed_over(fight):
    assert fight("away Bob; set Cy dead; next")["up"] == "Orc"


def test_the_order_follows_late_seats_and_new_names(fight):
    fight("seat Dee life=3 armor=3; rename Bob Rob; unseat Cy")
    assert [fight("next")["up"] for _ in range(3)] == ["Rob", "Dee", "Orc"]
