"""Teaching a deck at the panel: the box names a card, and captures it once it lies still."""

import base64
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from fatebox.box.guide import DONE, Prompt, Script, Steps, Taken, Wanted, ask, tell, wait_for
from fatebox.box.loop import EXPECTED
from fatebox.camera.guides.steps import CANCEL, STOP, fetch, lesson_at
from fatebox.camera.lesson import Lesson, Rest
from fatebox.camera.watch import Watch
from fatebox.taught.decks import UNTAUGHT, name_of
from fatebox.taught.in_use import FIRST_DECK, unused
from fatebox.taught.shelf import Shelf
from fatebox_vision.cards import BACK, Deck, faces, floors
from fatebox_vision.cards.faces import Shown
from fatebox_vision.pictures import Picture, as_jpeg
from fatebox_vision.tray.laid_cards import longest_card

TITLE, NEW = "Teach a deck", "A new deck"
PAUSE, RESUME, SKIP, ANYWAY = "Pause", "Resume", "Skip", "Use it"
REDO_LAST, REDO_ONE = "Redo last", "Redo a card"
_ORDER = (BACK, *UNTAUGHT.cards)  # the back first, so that it is noticed from then on
_SHOWN_LENGTH = 200
NO_CARD = "That is not a card. If it is, set up the camera."

Submit = Callable[[Callable[[], Any]], "Future[Any]"]


@dataclass(frozen=True)
class _Sight:
    """What lies in the tray. With a card and no objection, it is taught."""

    card: Shown | None = None
    objection: str = ""


def teach_deck(watch: Watch) -> Script:
    shelf = watch.in_use.deck_shelf
    with lesson_at(watch) as lesson:
        names = yield from fetch(watch, partial(_names, shelf), TITLE)
        choice = (yield from tell(TITLE, "Which deck?", *names)) if len(names) > 1 else NEW
        teaching = DeckLesson(shelf, names[choice], lesson, watch.errands.submit)
        try:
            yield from teaching.run()
        finally:
            if teaching.changed:
                watch.errands.send(partial(watch.in_use.store, deck=names[choice]))


def _names(shelf: Shelf[Deck]) -> dict[str, str]:
    """By the option that picks each."""
    return {f"Go on with {name}": name for name in shelf.names()} | {NEW: unused(shelf, FIRST_DECK)}


class DeckLesson:
    """Starts a deck, or carries on with one that is partly taught."""

    def __init__(self, shelf: Shelf[Deck], name: str, lesson: Lesson, submit: Submit) -> None:
        self.changed = False
        self._shelf, self._name, self._lesson, self._submit = shelf, name, lesson, submit
        self._deck = UNTAUGHT
        self._wanted: list[str] = []  # the first is being asked for
        self._last: str | None = None
        self._taken: Taken | None = None
        self._sight = _Sight()
        self._examined: Rest | None = None

    def run(self) -> Script:
        try:
            opening = self._prompt(text="Waiting for the camera.")
            self._deck = yield from wait_for(self._submit(self._load), opening)
        except EXPECTED as error:
            yield from ask(self._prompt(text=str(error), options=(STOP,)))
            return
        self._wanted = [card for card in _ORDER if card not in self._deck.faces]
        while (choice := (yield from self._next_choice())) not in (DONE, STOP):
            sight, self._sight = self._sight, _Sight()
            if choice == ANYWAY and sight.card:
                yield from self._teach(sight.card)
            elif choice == SKIP:
                del self._wanted[0]
            elif choice == REDO_LAST and self._last:
                self._redo(self._last)
            elif choice == REDO_ONE:
                yield from self._pick_one_to_redo()

    def _next_choice(self) -> Steps[str]:
        """Cards are taught as they are laid, until the host chooses something."""
        examining = None
        while self._wanted:
            rest = self._lesson.rest
            if rest and rest is not self._examined and not examining:
                self._examined = rest
                examining = self._submit(partial(_examine, rest, self._deck, self._wanted[0]))
            elif examining and examining.done():
                self._sight, examining = examining.result(), None
                if self._sight.card and not self._sight.objection:
                    yield from self._teach(self._sight.card)
            elif choice := (yield self._asking()):
                return (yield from self._pause()) if choice == PAUSE else choice
        left = len(self._deck.missing)
        text = f"{left} left to learn in play." if left else "Every card is known."
        return (yield from ask(self._prompt("Taught", text, (DONE, *self._redo_option()))))

    def _pause(self) -> Steps[str]:
        options = (RESUME, *self._redo_option(), STOP)
        choice = yield from ask(self._prompt("Paused", "What is taught is kept.", options))
        self._examined = self._lesson.rest  # what was laid meanwhile was not meant for the box
        return choice

    def _pick_one_to_redo(self) -> Script:
        cards = {name_of(card): card for card in _ORDER if card in self._deck.faces}
        choice = yield from ask(self._prompt(text="Teach which again?", options=(CANCEL, *cards)))
        if choice != CANCEL:
            self._redo(cards[choice])

    def _redo(self, card: str) -> None:
        self._wanted = [card, *(other for other in self._wanted if other != card)]
        self._last = None

    def _teach(self, shown: Shown) -> Script:
        asked = self._wanted[0]
        # If the host insists that this is the card, it was taught before under a wrong name.
        misnamed = [shown.twin] if shown.exact and shown.twin and shown.twin != asked else []

        def store() -> tuple[Deck, Taken]:
            deck = self._deck.without(misnamed).with_card(asked, shown.face)
            self._shelf.save(self._name, deck)
            jpeg = base64.b64encode(as_jpeg(shown.face, _SHOWN_LENGTH)).decode()
            return deck, Taken(name_of(asked), f"data:image/jpeg;base64,{jpeg}")

        self.changed = True
        try:
            saving = self._prompt(name_of(asked), "Saving.")
            self._deck, self._taken = yield from wait_for(self._submit(store), saving)
        except EXPECTED as error:
            self._sight = _Sight(shown, str(error))
        else:
            self._wanted[:1], self._last, self._sight = misnamed, asked, _Sight()

    def _load(self) -> Deck:
        """What was once taught with the floor for its face is asked for again."""
        deck = self._shelf.load(self._name) if self._shelf.has(self._name) else UNTAUGHT
        return deck.without(floors.floors_in(deck))

    def _asking(self) -> Prompt:
        asked, options = self._wanted[0], [PAUSE]
        if self._sight.card:
            options.append(ANYWAY)
        if self._last:
            options.append(REDO_LAST)
        how = "Lay a card face down." if asked == BACK else "Lay it in the tray."
        prompt = self._prompt(name_of(asked), self._sight.objection or how, (*options, SKIP))
        return replace(prompt, wants=Wanted("card", asked))

    def _redo_option(self) -> tuple[str, ...]:
        return (REDO_ONE,) if self._deck.faces else ()

    def _prompt(self, headline: str = "", text: str = "", options: tuple[str, ...] = ()) -> Prompt:
        whole = len(UNTAUGHT.cards)
        progress = whole - len(self._deck.missing), whole
        return Prompt(f"Teach {self._name}", headline, text, options, progress, taken=self._taken)


def _examine(rest: Rest, deck: Deck, asked: str) -> _Sight:
    shown = faces.shown_cards(rest.picture, deck, longest_card(rest.floor))
    # With the tray's size unknown, a floor with dice on it has a card's outline.
    if not rest.floor and any(card.twin is None and floors.is_mat(card.face) for card in shown):
        return _Sight(objection=NO_CARD)
    fresh = [card for card in shown if card.twin in (None, asked)]
    if len(fresh) > 1:
        return _Sight(objection="One new card at a time.")
    if fresh:
        return _Sight(fresh[0], _flaw(fresh[0].face))
    if len(shown) == 1:
        twin = str(shown[0].twin)
        seen = "That is the back." if twin == BACK else f"That was {name_of(twin)}."
        return _Sight(shown[0], seen)
    return _Sight(objection="Those are taught." if shown else "")


def _flaw(face: Picture) -> str:
    if faces.has_glare(face):
        return "Glare. Move it a little."
    return "Blurred. Lay it again." if faces.is_blurred(face) else ""
