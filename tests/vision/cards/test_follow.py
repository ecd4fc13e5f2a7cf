from fatebox_vision.cards import Card, CardFollower, CardsReading
from tests.vision.cards.table import reader, tray


def at(x, y=0):
    return ((x, y), (x + 70, y), (x + 70, y + 120), (x, y + 120))


def card(name, x, covered=False, why=""):
    return Card(name, covered, 0.9, at(x), not why, why)


def frame(*cards, unknown=(), backs=()):
    return CardsReading(cards, True, "", tuple(map(at, unknown)), tuple(map(at, backs)))


def follow(*frames, follower=None):
    """What is new in each frame, with a question mark on what is unsure."""
    follower = follower or CardFollower()
    return [
        " ".join(f"{new.card}{'' if new.sure else '?'}" for new in follower.see(each))
        for each in frames
    ]


def test_cards_come_as_they_appear_and_together_from_left_to_right():
    sun = card("sun", 200)
    together = frame(card("moon", 100), sun, card("star", 0))
    assert follow(frame(sun), together, together) == ["sun", "star moon", ""]


def test_a_card_left_lying_or_slid_aside_is_not_new():
    follower = CardFollower(frame(card("sun", 0)))
    frames = frame(card("sun", 0)), frame(card("sun", 200), card("moon", 100))
    assert follow(*frames, follower=follower) == ["", "moon"]


def test_a_card_uncovered_by_lifting_another_is_not_new():
    sun, moon, star = (frame(card(name, 3 * i)) for i, name in enumerate(["sun", "moon", "star"]))
    assert follow(sun, moon, star, moon, sun) == ["sun", "moon", "star", "", ""]


def test_death_taken_away_and_drawn_again_is_new():
    assert follow(frame(card("death", 0)), frame(), frame(card("death", 2)))[-1] == "death"


def test_death_lifted_off_the_pile_and_drawn_again_is_new():
    sun = frame(card("sun", 0))
    assert follow(sun, frame(card("death", 4)), sun, frame(card("death", 6)))[-1] == "death"


def test_a_card_that_reappears_exactly_where_it_was_may_never_have_left():
    death = frame(card("death", 0))
    assert follow(death, frame(), death)[-1] == "death?"


def test_a_card_out_of_the_pile_is_surely_new_only_if_it_was_shuffled_back():
    sun = card("sun", 3)
    for shuffled, expected in (([], "death?"), (["death"], "death")):
        follower = CardFollower()
        follow(frame(card("death", 0)), frame(sun), follower=follower)
        follower.shuffled_back(shuffled)
        assert follow(frame(sun, card("death", 150)), follower=follower) == [expected]


def test_a_card_shuffled_back_is_not_new_until_it_moves():
    follower = CardFollower(frame(card("death", 0)))
    follower.shuffled_back(["death"])
    frames = frame(card("death", 0)), frame(card("death", 90))
    assert follow(*frames, follower=follower) == ["", "death?"]


def test_cards_gathered_into_a_pile_are_remembered_under_it():
    apart = frame(card("sun", 0), card("moon", 100))
    assert follow(apart, frame(card("moon", 220)), frame(card("sun", 221)))[1:] == ["", ""]


def test_what_lies_under_a_pile_from_before_the_start_is_in_doubt():
    follower = CardFollower(frame(card("sun", 0)))
    assert follow(frame(card("moon", 5)), follower=follower) == ["moon?"]


def test_a_fan_is_new_all_through_but_a_card_noticed_under_an_old_one_is_not():
    moon = card("moon", 40)
    assert follow(frame(card("sun", 0, covered=True), moon)) == ["sun moon"]
    assert follow(frame(moon), frame(card("sun", 0, covered=True), moon)) == ["moon", ""]


def test_a_card_under_a_back_is_still_there():
    sun = frame(card("sun", 0))
    assert follow(sun, frame(backs=[5]), sun) == ["sun", "", ""]


def test_an_unknown_card_arrives_once_and_keeps_the_name_it_is_given():
    follower = CardFollower()
    (arrival,) = follower.see(frame(unknown=[0]))
    assert (arrival.card, arrival.sure) == (None, False)
    follower.settle(arrival, "sun")
    assert follow(frame(unknown=[0]), frame(card("sun", 150)), follower=follower) == ["", ""]


def test_a_doubtful_card_read_otherwise_in_the_same_place_is_one_card():
    doubtful = frame(card("six", 0, why="Looks like two cards"))
    assert follow(doubtful, frame(card("seven", 1))) == ["six?", ""]


def test_an_evening_on_the_discard_pile_in_pixels():
    pile = [("the-fool", 150, 100, 0), ("death", 156, 97, 12), ("two-of-cups", 147, 104, 185)]
    again = [pile[0], ("death", 153, 101, -9)]
    pictures = [tray(*pile[:count]) for count in (1, 2, 3, 2, 1)] + [tray(*again)]
    seen = follow(*map(reader().read, pictures))
    assert seen == ["the-fool", "death", "two-of-cups", "", "", "death"]
