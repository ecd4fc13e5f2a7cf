from dataclasses import replace

import cv2
import pytest

from fatebox.doctor.system import examine_decks
from fatebox.render import BUILT, Die, Flat, render
from fatebox.render.deck import drawn_deck
from fatebox.taught.decks import UNTAUGHT, deck_shelf
from fatebox_vision.cards import BACK, CardReader, faces
from fatebox_vision.cards.faces import cut_face
from fatebox_vision.cards.floors import floors_in
from fatebox_vision.tray import find_tray
from tests.device.camera.deck_teacher import DeckTeacher
from tests.vision.cards.table import face, named, tray


@pytest.fixture
def shelf(tmp_path):
    return deck_shelf(tmp_path)


def opened(shelf):
    return DeckTeacher(shelf, "Ours")


@pytest.fixture
def guide(shelf):
    """Asking for the Magician."""
    shelf.save("Ours", UNTAUGHT.with_card(BACK, face(BACK)).with_card("the-fool", face("the-fool")))
    return opened(shelf)


def shown(guide, *cards):
    guide.see(tray(*cards))
    return guide.prompt().headline, guide.prompt().text


def reads(shelf, card):
    return named(CardReader(shelf.load("Ours")).read(tray((card, 100, 100, 70))))


def test_cards_are_captured_without_a_press_and_stored_at_once(shelf):
    guide = opened(shelf)
    assert guide.prompt().headline == "The back"
    assert shown(guide, BACK)[0] == "The Fool"
    assert shown(guide) == ("The Fool", "Lay it in the tray.")
    assert shown(guide, ("the-fool", 80, 100, 30))[0] == "The Magician"
    assert shown(guide, ("the-fool", 80, 100, 30), ("the-magician", 220))[0] == "The High Priestess"
    assert (guide.prompt().progress, len(shelf.load("Ours").faces)) == ((2, 78), 3)
    assert reads(shelf, "the-magician") == ["the-magician"]


def test_a_card_may_be_laid_on_the_last_one(guide, shelf):
    shown(guide, "the-fool", ("the-magician", 156, 104, 12))
    assert reads(shelf, "the-magician") == ["the-magician"]


def test_what_should_not_be_captured_is_not(guide):
    assert shown(guide, ("the-fool", 90, 100, 200)) == ("The Magician", "That was The Fool.")
    assert shown(guide, BACK) == ("The Magician", "That is the back.")
    assert shown(guide, ("death", 70), ("the-sun", 220))[1] == "One new card at a time."
    for spoilt, note in (
        (cv2.GaussianBlur(tray("the-magician"), (0, 0), 4), "Blurred"),
        (cv2.blur(tray("the-magician"), (13, 1)), "Blurred"),
        (cv2.circle(tray("the-magician"), (600, 400), 70, (255, 255, 255), -1), "Glare"),
    ):
        guide.see(spoilt)
        assert guide.prompt().text.startswith(note)
    assert guide.prompt().progress == (1, 78)


def test_insisting_on_a_card_seen_before_asks_again_for_the_misnamed_one(guide, shelf):
    shown(guide, "the-fool")
    guide.choose("Use it")
    assert guide.prompt().headline == "The Fool"
    assert set(shelf.load("Ours").faces) == {BACK, "the-magician"}


def test_nothing_is_captured_while_paused(guide):
    guide.choose("Pause")
    assert shown(guide, "the-magician")[0] == "Paused"
    guide.choose("Resume")
    assert guide.prompt().headline == "The Magician"


def test_the_last_card_is_redone(guide, shelf):
    shown(guide, "death")
    guide.choose("Redo last")
    assert guide.prompt().headline == "The Magician"
    assert shown(guide, "the-magician")[0] == "The High Priestess"
    assert (reads(shelf, "the-magician"), reads(shelf, "death")) == (["the-magician"], [])


def test_a_skipped_card_is_asked_for_next_time(guide, shelf):
    guide.choose("Skip")
    assert shown(guide, "the-high-priestess")[0] == "The Empress"
    guide.close()
    assert guide.prompt() is None
    assert opened(shelf).prompt().headline == "The Magician"


def test_any_card_of_a_complete_deck_is_redone(shelf):
    shelf.save("Ours", drawn_deck())
    guide = opened(shelf)
    guide.choose("Redo a card")
    guide.choose("Death")
    assert shown(guide, "death") == ("Taught", "Every card is known.")
    assert shelf.load("Ours").faces["death"].jpeg != drawn_deck().faces["death"].jpeg
    guide.choose("Done")
    assert guide.prompt() is None


def test_a_card_that_cannot_be_stored_is_not_claimed(tmp_path):
    guide = opened(deck_shelf(tmp_path))
    (tmp_path / "decks").write_text("in the way")
    headline, text = shown(guide, BACK)
    assert (headline, text[:12]) == ("The back", "Cannot write")


def test_a_damaged_deck_is_not_overwritten(shelf):
    shelf.folder.mkdir()
    shelf.path("Ours").write_text("damaged")
    assert "damaged" in shown(opened(shelf), BACK)[1]
    assert shelf.path("Ours").read_text() == "damaged"


def in_the_whole_tray(*cards, **more):
    """As a camera that has not been set up sees it, walls and all."""
    flats = [Flat(face(card), 90 * n - 40, 8, 6) for n, card in enumerate(cards)]
    return render(replace(BUILT, flats=tuple(flats), **more))


def floor_of(picture):
    height, width = picture.shape[:2]
    corners = [(x * width, y * height) for x, y in find_tray(picture).corners]
    return cut_face(picture, corners)


def test_the_card_is_taken_and_not_the_floor_that_it_lies_on(guide, shelf):
    guide.see(in_the_whole_tray("the-magician"))
    assert (guide.prompt().headline, guide.prompt().taken.name) == (
        "The High Priestess",
        "The Magician",
    )
    assert reads(shelf, "the-magician") == ["the-magician"]
    guide.see(in_the_whole_tray("the-magician", "the-high-priestess"))
    assert reads(shelf, "the-high-priestess") == ["the-high-priestess"]
    imported = faces.lone_face(in_the_whole_tray("the-fool"))
    assert faces.twin_in(shelf.load("Ours"), imported) == "the-fool"


def test_a_floor_with_dice_on_it_is_no_card(guide):
    dice = tuple(Die("d6", "5", x, y, 20) for x in (-80, -25, 30, 85) for y in (-40, 40))
    guide.see(in_the_whole_tray(dice=dice))
    assert guide.prompt().progress == (1, 78)
    assert "Use it" not in guide.prompt().options


def test_a_deck_of_floors_is_named_never_sure_and_taught_again(shelf, tmp_path):
    picture = in_the_whole_tray("the-fool")
    shelf.save("Ours", drawn_deck().with_card("the-fool", floor_of(picture)))
    (finding,) = examine_decks(tmp_path)
    assert finding.text.startswith("Ours has the tray's floor for 1 card")
    reader = CardReader(shelf.load("Ours"))
    assert [reader.read(each).sure for each in (picture, tray("death"))] == [False, False]
    guide = opened(shelf)
    assert guide.prompt().headline == "The Fool"
    guide.see(picture)
    assert list(examine_decks(tmp_path)) == floors_in(drawn_deck(dark=True)) == []


def test_a_lesson_says_that_the_camera_is_unplugged(table):
    table.start("teach-deck")
    table.tray.plug(False)
    table.run(0.3)
    assert table.prompt.text == table.faults["camera"]
    table.tray.plug(True)
    table.run(1.5)
    assert table.prompt.text == "Lay a card face down."
