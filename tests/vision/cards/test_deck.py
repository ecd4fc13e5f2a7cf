from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fatebox_vision.bundle import pack, unpack
from fatebox_vision.cards import BACK, CardReader, Deck
from fatebox_vision.errors import VisionError
from tests.vision.cards.table import face, named, tray


@pytest.fixture(scope="module")
def deck():
    return Deck(("death", "the-sun")).with_card("death", face("death"))


def test_a_deck_is_complete_once_every_card_is_taught_back_or_no_back(deck):
    assert deck.with_card(BACK, face(BACK)).missing == ("the-sun",)
    assert deck.with_card("the-sun", face("the-sun")).complete
    assert not deck.complete


def test_a_stored_deck_reads_as_the_taught_one(deck):
    loaded = Deck.from_bytes(deck.to_bytes())
    assert loaded.to_bytes() == deck.to_bytes()
    assert CardReader(loaded).read(tray("death")) == CardReader(deck).read(tray("death"))


def test_the_first_stored_format_still_opens():
    deck = Deck.from_bytes(Path(__file__).with_name("format-1.deck").read_bytes())
    fan = tray(("death", 130, 100, 10), ("the-sun", 175, 100, -5))  # needs the stored features
    reading = CardReader(deck).read(fan)
    assert ([card.card for card in reading.cards], named(reading)) == (
        ["death", "the-sun"],
        ["the-sun"],
    )


@pytest.mark.parametrize(
    "change",
    [
        {"about": {"cards": "death"}},
        {"about": {"cards": [1]}},
        {"about": {"cards": ["death"] * 201}},
        {"blobs": {"death.jpg": b"text"}},
        {"blobs": {"death.features": b"short"}},
        {"blobs": {"death.features": b"\xff" * 144}},
        {"blobs": {"death.features": b"\0" * 144}},
    ],
)
def test_a_damaged_deck_is_refused(deck, change):
    bundle = unpack(deck.to_bytes(), "deck", 1)
    blobs = {**bundle.blobs, **change.get("blobs", {})}
    with pytest.raises(VisionError, match="damaged"):
        Deck.from_bytes(pack(replace(bundle, about=change.get("about", bundle.about), blobs=blobs)))


def test_a_deck_from_a_newer_version_is_refused(deck):
    with pytest.raises(VisionError, match="newer"):
        Deck.from_bytes(pack(replace(unpack(deck.to_bytes(), "deck", 1), version=2)))


def test_what_cannot_be_a_card_of_the_deck_is_refused(deck):
    with pytest.raises(VisionError, match="no card called"):
        deck.with_card("joker", face("death"))
    with pytest.raises(VisionError, match="too small"):
        deck.with_card("the-sun", np.zeros((30, 20, 3), np.uint8))
