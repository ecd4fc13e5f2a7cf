import cv2
import pytest

from fatebox.render.deck import drawn_deck
from fatebox.taught.decks import UNTAUGHT, deck_shelf
from fatebox_vision.cards import BACK, CardReader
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
