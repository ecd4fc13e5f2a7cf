"""Picks the deck to teach, and puts it in use once a card is taught."""

from functools import partial
from typing import TYPE_CHECKING

from fatebox.box.guide import Prompt
from fatebox.box.scripted import Script, ask
from fatebox.camera.guides.deck_lesson import DeckLesson
from fatebox.camera.guides.steps import fetch, lesson_at
from fatebox.taught.in_use import FIRST_DECK, unused
from fatebox.taught.shelf import Shelf
from fatebox_vision.cards import Deck

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

TITLE = "Teach a deck"
NEW = "A new deck"


def teach_deck(camera: "CameraPart") -> Script:
    shelf = camera.in_use.deck_shelf
    with lesson_at(camera) as lesson:
        names = yield from fetch(camera, partial(_names, shelf), TITLE)
        choice = NEW
        if len(names) > 1:
            choice = yield from ask(Prompt(TITLE, text="Which deck?", options=tuple(names)))
        teaching = DeckLesson(shelf, names[choice], lesson, camera.submit)
        try:
            yield from teaching.run()
        finally:
            if teaching.changed:
                camera.send(partial(camera.in_use.store, deck=names[choice]))


def _names(shelf: Shelf[Deck]) -> dict[str, str]:
    """By the option that picks each."""
    return {f"Go on with {name}": name for name in shelf.names()} | {NEW: unused(shelf, FIRST_DECK)}
