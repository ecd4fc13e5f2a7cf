import json

import cv2
import numpy as np
import pytest

from fatebox.render import Die, Flat, Scene, render
from fatebox.render.deck import Laid, drawn_deck, empty_tray, lay_cards
from fatebox.render.deck.scenes import DARK_MAT, MATS
from fatebox.taught.decks import UNTAUGHT
from fatebox_vision.cards import BACK, CardReader, Deck
from fatebox_vision.cards.faces import cut_face
from fatebox_vision.pictures import load_picture
from tests.benchmarks.cards_scenes import CARDS, scene
from tests.vision.cards.table import face, named, reader, tray


@pytest.mark.parametrize(("dark", "mats"), [(False, MATS), (True, [DARK_MAT])])
def test_scenes_with_slant_glare_and_sleeves_are_read_left_to_right(dark, mats):
    class Faces(dict):
        def __missing__(self, card):
            return face(card, dark)

    for number in range(0, 78, 10):
        cards, picture = scene(Faces(), mats, number)
        reading = reader(dark).read(picture)
        assert (named(reading), reading.sure) == (cards, True)


@pytest.mark.parametrize("turn", [0, 90, 180, 217])
def test_corners_start_at_the_cards_own_top_left(turn):
    (card,) = reader().read(tray(("the-tower", 150, 100, turn))).cards
    corner = 600 + 400j + 4 * (-35 - 60j) * np.exp(1j * np.radians(turn))
    assert abs(complex(*card.corners[0]) - corner) < 5


def test_ten_cards_in_one_picture():
    cards = CARDS[3::8]
    rows = [
        tray(*((card, 50 + 100 * i, 100, 4 * i) for i, card in enumerate(cards[at : at + 3])))
        for at in range(0, 12, 3)
    ]
    reading = reader().read(cv2.pyrDown(np.vstack([np.hstack(rows[:2]), np.hstack(rows[2:])])))
    assert (sorted(named(reading)), reading.sure) == (sorted(cards), True)


def test_a_fan_names_every_card_and_knows_which_is_on_top():
    fan = ("death", 100, 100, -8), ("six-of-cups", 142, 96, 3), ("the-sun", 184, 102, 14)
    reading = reader().read(tray(*fan))
    seen = [(card.card, card.covered) for card in reading.cards]
    assert seen == [("death", True), ("six-of-cups", True), ("the-sun", False)]
    assert reading.sure


def test_a_corner_under_another_card_does_not_make_it_covered():
    reading = reader().read(tray(("death", 110, 75, 0), ("the-sun", 172, 135, 0)))
    assert named(reading) == ["death", "the-sun"]


def test_only_the_top_of_a_discard_pile_counts():
    pile = [(card, 144 + 3 * i, 100 - 2 * i, 9 * i) for i, card in enumerate(CARDS[10:15])]
    reading = reader().read(tray(*pile))
    assert (named(reading), reading.sure) == ([CARDS[14]], True)


def test_dice_beside_a_card_are_ignored():
    dice = [Die("d6", "4", 40 + 25 * i, 20 * i - 30, 20 * i) for i in range(3)]
    reading = reader().read(
        render(Scene(dice=dice, flats=[Flat(face("the-moon"), -60, 0, 25, 70)]))
    )
    assert (named(reading), reading.sure) == (["the-moon"], True)


def test_a_back_is_never_named_and_troubles_no_other_card():
    alone = reader().read(tray(BACK))
    assert (alone.cards, alone.sure, alone.why) == ((), False, "Card is face down")
    beside = reader().read(tray((BACK, 70), ("death", 200)))
    assert (named(beside), len(beside.backs), beside.sure) == (["death"], 1, True)


def test_an_untaught_back_is_unknown():
    reading = CardReader(drawn_deck().without([BACK])).read(tray(BACK))
    assert (reading.cards, len(reading.unknown), reading.sure) == ((), 1, False)


def test_a_card_of_another_deck_is_not_named_and_makes_the_reading_unsure():
    blots = np.random.default_rng(1).integers(0, 256, (12, 7, 3), np.uint8)
    foreign = face("death").copy()
    foreign[34:-94, 34:-34] = cv2.resize(blots, (352, 592), interpolation=cv2.INTER_NEAREST)
    reading = reader().read(lay_cards([Laid(foreign, 70), Laid(face("the-star"), 200)]))
    assert (named(reading), len(reading.unknown), reading.sure) == (["the-star"], 1, False)


def with_one_more_pip(card):
    twin = face(card).copy()
    twin[130:230, 170:250] = face("nine-of-cups")[130:230, 170:250]
    return twin


def test_twins_are_told_apart_by_their_one_difference_unless_it_is_hidden():
    twin = with_one_more_pip("six-of-cups")
    twins = CardReader(drawn_deck().with_card("seven-of-cups", twin))
    picture = lay_cards([Laid(twin)])
    reading = twins.read(picture)
    assert (named(reading), reading.sure) == (["seven-of-cups"], True)
    for glare_or_die in (255, np.random.default_rng(0).integers(0, 200, (84, 68, 1))):
        picture[238:322, 566:634] = glare_or_die
        assert not twins.read(picture).sure


def test_an_untaught_look_alike_is_unsure_while_the_deck_is_incomplete():
    partial = CardReader(drawn_deck().without(["seven-of-cups"]))
    assert partial.read(tray("six-of-cups")).sure
    reading = partial.read(lay_cards([Laid(with_one_more_pip("six-of-cups"))]))
    assert (named(reading), reading.why) == (["six-of-cups"], "May be an untaught card")


def test_an_untaught_card_that_half_fits_two_others_is_not_overlooked():
    _, picture = scene({card: face(card) for card in ("eight-of-cups", "strength")}, MATS, 277)
    assert not CardReader(drawn_deck().without(CARDS[1::6])).read(picture).sure


def test_an_unknown_card_is_learnt_in_play():
    picture = tray(("the-devil", 120, 95, 160))
    (corners,) = CardReader(UNTAUGHT).read(picture).unknown
    deck = UNTAUGHT.with_card("the-devil", cut_face(picture, corners))
    reading = CardReader(deck).read(tray(("the-devil", 190, 105, 40)))
    assert (named(reading), reading.sure) == (["the-devil"], True)


def test_one_card_twice_means_two_decks():
    assert reader().read(tray(("death", 70), ("death", 200))).why == "The same card twice"


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 2), (60, 100), (200, 340)])
def test_any_picture_without_a_card_is_unsure(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for picture in (noise, np.zeros_like(noise)):
        reading = reader().read(picture)
        assert (reading.cards, reading.sure) == ((), False)


def test_an_empty_tray_holds_nothing():
    reading = reader().read(empty_tray())
    assert (reading.cards, reading.unknown, reading.why) == ((), (), "No card in view")


def test_real_photographs_are_read_from_scans_of_another_printing(shared):
    deck = Deck(CARDS)
    for card in CARDS:
        deck = deck.with_card(card, load_picture(shared / f"decks/rws-1909-pam-a/{card}.jpg"))
    scans = CardReader(deck)
    for line in (shared / "photos/cards/labels.jsonl").read_text().splitlines()[::3]:
        label = json.loads(line)
        reading = scans.read(load_picture(shared / "photos/cards" / label["file"]))
        assert set(named(reading)) == set(label["cards"]) - set(label.get("covered", ()))
