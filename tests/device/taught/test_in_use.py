"""Which deck is in use, whatever the clock and the card do."""

import os
import shutil

import numpy as np
import pytest

from fatebox.errors import FateboxError
from fatebox.taught.camera_file import change_camera_file
from fatebox.taught.decks import UNTAUGHT, deck_shelf
from fatebox.taught.in_use import InUse, rename_taught

FACE = np.random.default_rng(0).integers(0, 255, (120, 72, 3), np.uint8)


def in_use(folder):
    said = []
    found = InUse(folder, said.append)
    found.refresh()
    found.said = said
    return found


@pytest.fixture
def shelf(tmp_path):
    shelf = deck_shelf(tmp_path)
    for name in ("Old", "New"):
        shelf.save(name, UNTAUGHT)
    return shelf


def test_a_clock_that_went_back_does_not_change_the_deck(shelf, tmp_path):
    os.utime(shelf.path("New"), (0, 0))
    assert in_use(tmp_path).deck_name == "New"


def test_decks_from_before_the_order_was_written_keep_theirs(shelf, tmp_path):
    (tmp_path / "decks-order.json").unlink()
    os.utime(shelf.path("New"), (5, 5))
    assert in_use(tmp_path).deck_name == "Old"
    os.utime(shelf.path("Old"), (0, 0))
    assert in_use(tmp_path).deck_name == "Old"


def test_with_the_chosen_deck_damaged_cards_are_learnt_into_one_new_deck(shelf, tmp_path):
    change_camera_file(tmp_path, deck="Old")
    shelf.path("Old").write_bytes(b"junk")
    table = in_use(tmp_path)
    for card in ("the-tower", "death"):
        table.save_deck(table.deck.with_card(card, FACE))
    assert shelf.names() == ["My deck", "New", "Old"]
    assert set(in_use(tmp_path).deck.faces) == {"the-tower", "death"}
    assert "Old: " in table.said[-1]


@pytest.mark.parametrize("chosen", ["", "Old"])
def test_a_new_name_changes_nothing_else(shelf, tmp_path, chosen):
    change_camera_file(tmp_path, deck=chosen)
    with pytest.raises(FateboxError, match="already called"):
        rename_taught(tmp_path, shelf, "old", "NEW")
    rename_taught(tmp_path, shelf, "old", "Zoë's")
    assert in_use(tmp_path).deck_name == ("Zoë's" if chosen else "New")


def test_a_long_name_of_emoji_is_stored_and_an_escaped_one_is_still_found(shelf):
    shelf.save(name := "🃏" * 37 + "👩‍👧", UNTAUGHT)
    shutil.copy(shelf.path("Old"), shelf.folder / "%F0%9F%8E%B2.deck")
    assert shelf.load(name) == shelf.load("🎲") == UNTAUGHT
