"""The offer after a roll, conceding, naming aspects and the board."""

from tests.rules.fate.throws import hit, throw


def test_an_offer_leads_with_who_and_which_aspect_and_says_what_it_changes(table):
    table(f"learn Ann Duellist kind=concept; overcome Ann against=6; {throw(0)}")
    question = table.referee.view.question
    first = next(iter(question.options))
    assert question.options[first] == "Ann: Duellist, +2 (1 point)"
    assert question.notes[first] == "makes it a tie"
    assert table(f"choose {first}")["provisional.outcome"] == "tie"
    assert first not in table["asking.options"]


def test_a_full_table_gets_a_short_list_with_the_losing_side_first(table):
    for name in ("Cy", "Dee", "Eve", "Fay"):
        table(f"seat {name} concept={name}ish")
    table("set Orc points=2; learn Bob Nimble kind=aspect; learn Ann Fierce kind=concept")
    table(f"attack Ann target=Bob; {throw(0)}; {throw(0)}")
    question = table.referee.view.question
    assert len(question.options) <= 8
    assert next(iter(question.options.values())).startswith("Bob: Nimble")
    assert (question.tokens["Ann"], question.tokens["Bob"]) == ("plus-two", "Bob:plus-two")
    assert question.shared


def test_an_attackers_choice_is_not_under_the_defenders_name(table):
    table(f"set Ann points=0; attack Ann target=Bob; {throw(2)}; {throw(0)}")
    assert (table["asking.who"], table["asking.labels.trade"][:4]) == ("Ann", "Ann:")
    assert table("choose plus-two")["Bob.points"] == 2


def test_a_target_may_concede_until_the_attackers_dice_fall(table):
    table("start-conflict; next; next; attack Orc target=Bob")
    assert [cut_in.label for cut_in in table.referee.view.open.cut_ins] == ["Bob concedes"]
    table.refuses("concede Ann")("concede Bob").restart()
    assert (table["asking"], table["Bob.points"], table["Bob.status"]) == (None, 4, "conceded")
    assert table["up"] == "Ann"
    table(f"undo; {throw(0)}").refuses("concede Bob")


def test_names_are_offered_prepared_first_and_can_be_given_later(table):
    def offered():
        view = table.referee.view
        form = view.game.move("advantage").form(view.table, {})
        return next(list(field.options) for field in form if field.name == "name")

    table(
        f"prepare-names Oil,Smoke; advantage Ann; {throw(0)}; skip; set-aspect fight-edge name=Fog"
    )
    assert offered()[:2] == ["Oil", "Smoke"] and "Fog" not in offered()
    assert table("aspect Oil; end-scene") and offered()[:3] == ["Smoke", "Oil", "Fog"]


def test_the_board_has_aspects_boosts_and_free_invocations_with_their_owners(table):
    table("learn Ann Brave kind=aspect; aspect Trap hidden; aspect Fog by=Ann; set Bob boosts=2")
    view = table(f"{hit(2)}; choose mild; learn Bob Winded severity=mild").referee.view
    board = [
        (line.label, line.value) for part in view.game.board(view.table) for line in part.lines
    ]
    assert board == [("Fog", "free: Ann 1"), ("Winded", "on Bob; free: Orc 1"), ("Bob", "2")]


def test_a_form_does_not_give_an_npcs_defence_away(table):
    view = table.referee.view
    form = view.game.move("attack").form(view.table, {"who": "Ann"})
    assert next(f.options[f.value] for f in form if f.name == "defence") == "Athletics"
