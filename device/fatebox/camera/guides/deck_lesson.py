"""Teaching a deck at the panel: the box names a card, and captures it once it lies still."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from fatebox.box.guide import Prompt
from fatebox.errors import FateboxError
from fatebox.taught.decks import UNTAUGHT, name_of
from fatebox.taught.shelf import Shelf
from fatebox_vision.cards import BACK, Deck, faces
from fatebox_vision.cards.faces import Shown
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture

PAUSE, RESUME, STOP, DONE = "Pause", "Resume", "Stop", "Done"
SKIP, REDO_LAST, REDO_ONE, ANYWAY, CANCEL = "Skip", "Redo last", "Redo a card", "Use it", "Cancel"
_ORDER = (BACK, *UNTAUGHT.cards)  # the back first, so that it is noticed from then on
_BY_NAME = {name_of(card): card for card in _ORDER}


@dataclass(frozen=True)
class _State:
    wanted: tuple[str, ...] = ()  # the first is being asked for
    taught: frozenset[str] = frozenset()
    last: str | None = None
    note: str = ""
    refused: Shown | None = None  # what the note is about, should the host overrule it
    overruled: bool = False
    mode: str = "opening"  # then "asking", "paused", "picking", "broken" or "over"


class DeckGuide:
    """A `Guide` that starts a deck, or carries on with one that is partly taught.

    `see` belongs to the camera's thread, and does everything slow. It should be called with each
    still frame, and with the latest one again whenever `wants_look` is true.
    """

    def __init__(
        self, shelf: Shelf[Deck], name: str, on_taught: Callable[[Deck], None] = lambda deck: None
    ) -> None:
        self._shelf, self._name, self._on_taught = shelf, name, on_taught
        self._deck = UNTAUGHT
        self._state = _State()
        self._lock = threading.Lock()  # held only to replace the state

    @property
    def wants_look(self) -> bool:
        """There is work to do that no movement in the tray will prompt."""
        state = self._state
        return state.mode == "opening" or (state.mode == "asking" and state.overruled)

    def prompt(self) -> Prompt | None:
        state = self._state
        progress = (len(state.taught - {BACK}), len(UNTAUGHT.cards))
        redo = (REDO_ONE,) if state.taught else ()
        show = Prompt(f"Teach {self._name}", progress=progress)
        match state.mode:
            case "over":
                return None
            case "opening":
                return replace(show, text="Waiting for the camera.", options=(STOP,))
            case "broken":
                return replace(show, text=state.note, options=(STOP,))
            case "paused":
                text = "What is taught is kept."
                return replace(show, headline="Paused", text=text, options=(RESUME, *redo, STOP))
            case "picking":
                names = (name_of(card) for card in _ORDER if card in state.taught)
                return replace(show, text="Teach which again?", options=(CANCEL, *names))
        if not state.wanted:
            left = progress[1] - progress[0]
            text = f"{left} left to learn in play." if left else "Every card is known."
            return replace(show, headline="Taught", text=text, options=(DONE, *redo))
        options = (PAUSE, *[ANYWAY] * bool(state.refused), *[REDO_LAST] * bool(state.last), SKIP)
        asked = state.wanted[0]
        text = state.note or ("Lay a card face down." if asked == BACK else "Lay it in the tray.")
        return replace(show, headline=name_of(asked), text=text, options=options)

    def choose(self, option: str) -> None:
        with self._lock:
            prompt = self.prompt()
            if prompt is not None and option in prompt.options:
                self._state = _chosen(self._state, option)

    def close(self) -> None:
        with self._lock:
            self._state = replace(self._state, mode="over")

    def see(self, picture: Picture) -> None:
        state = self._state
        if state.mode == "opening":
            self._advance(state, self._opened())
        elif state.mode == "asking" and state.wanted:
            if state.overruled and state.refused:
                self._take(state, state.refused)
            else:
                self._look(state, picture)

    def _opened(self) -> _State:
        try:
            if self._shelf.has(self._name):
                self._deck = self._shelf.load(self._name)
        except (FateboxError, VisionError) as error:
            return _State(mode="broken", note=str(error))
        taught = frozenset(self._deck.faces)
        return _State(tuple(card for card in _ORDER if card not in taught), taught, mode="asking")

    def _look(self, state: _State, picture: Picture) -> None:
        asked = state.wanted[0]
        shown = faces.shown_cards(picture, self._deck)
        fresh = [card for card in shown if card.twin in (None, asked)]
        if len(fresh) > 1:
            note, refused = "One new card at a time.", None
        elif fresh and faces.has_glare(fresh[0].face):
            note, refused = "Glare. Move it a little.", fresh[0]
        elif fresh and faces.is_blurred(fresh[0].face):
            note, refused = "Blurred. Lay it again.", fresh[0]
        elif fresh:
            self._take(state, fresh[0])
            return
        elif len(shown) == 1:
            twin = str(shown[0].twin)
            note = "That is the back." if twin == BACK else f"That was {name_of(twin)}."
            refused = shown[0]
        else:
            note, refused = "Those are taught." if shown else "", None
        self._advance(state, replace(state, note=note, refused=refused))

    def _take(self, state: _State, shown: Shown) -> None:
        asked = state.wanted[0]
        # If the host insists that this is the card, it was taught before under a wrong name.
        mistaken = [shown.twin] if shown.exact and shown.twin and shown.twin != asked else []
        try:
            deck = self._deck.without(mistaken).with_card(asked, shown.face)
            if self._state is not state:
                return  # the host chose something while the frame was being read
            self._shelf.save(self._name, deck)
        except (FateboxError, VisionError) as error:
            self._advance(state, replace(state, note=str(error), refused=shown, overruled=False))
            return
        self._deck = deck
        with self._lock:
            wanted = (*mistaken, *(card for card in self._state.wanted if card != asked))
            self._state = _State(wanted, frozenset(deck.faces), asked, mode=self._state.mode)
        self._on_taught(deck)

    def _advance(self, before: _State, after: _State) -> None:
        with self._lock:
            if self._state is before:
                self._state = after


def _chosen(state: _State, option: str) -> _State:
    if option == ANYWAY:
        return replace(state, overruled=True)
    state = replace(state, note="", refused=None, overruled=False)
    if option == SKIP:
        return replace(state, wanted=state.wanted[1:])
    if again := (state.last if option == REDO_LAST else _BY_NAME.get(option)):
        wanted = (again, *(card for card in state.wanted if card != again))
        return replace(state, wanted=wanted, last=None, mode="asking")
    modes = {PAUSE: "paused", REDO_ONE: "picking", RESUME: "asking", CANCEL: "asking"}
    return replace(state, mode=modes.get(option, "over"))
