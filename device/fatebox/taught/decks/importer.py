"""Teaching a deck from a folder or zip of scans or photographs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.taught.decks import UNTAUGHT, name_of
from fatebox.taught.decks.naming import Hints, name_files
from fatebox.taught.decks.sources import File, files_in
from fatebox_rules.words import counted, listed
from fatebox_vision.cards import BACK, Deck, faces
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import SUFFIXES, decode_picture

_OTHER_PICTURES = (".heic", ".heif", ".avif", ".svg", ".tif", ".tiff", ".gif", ".bmp", ".jfif")
_LONGEST = 1400
_MOST_TRIES = 4  # files for one card
_MOST_NAMED = 8
_NO_EDGE = "No card's edge shows in it. Crop it, or use a plainer background."


@dataclass
class LearntDeck:
    """A deck not yet stored, with everything that its owner should check."""

    deck: Deck = UNTAUGHT
    sources: dict[str, str] = field(default_factory=dict)  # each card's file
    notes: list[str] = field(default_factory=list)
    doubtful: set[str] = field(default_factory=set)


def learn_deck(
    source: Path,
    hints: Hints,
    progress: Callable[[Sequence[str]], Iterable[str]] = iter,
) -> LearntDeck:
    """`progress` is given the cards to learn, and hands them back one by one."""
    learnt = LearntDeck()
    with files_in(source) as found:
        files = {f.path: f for f in found if f.path.lower().endswith(SUFFIXES + _OTHER_PICTURES)}
        naming = name_files(list(files), hints)
        if not naming.files:
            cause = "no picture is named as a card" if files else "there are no pictures"
            raise FateboxError(
                f"In {source}, {cause}. Name them like the-tower.jpg and 3-of-cups.jpg."
            )
        for card in progress([card for card in (*UNTAUGHT.cards, BACK) if card in naming.files]):
            _learn(learnt, card, [files[path] for path in naming.files[card]])
    if not learnt.deck.faces.keys() - {BACK}:
        raise FateboxError(" ".join([f"No card could be learnt from {source}.", *learnt.notes[:1]]))
    for guess, cards in naming.guesses.items():
        learnt.notes.append(f"Guessed: {guess}")
        learnt.doubtful |= cards
    if naming.strays:
        learnt.notes.append(f"Not named as a card, so left out: {_some(naming.strays)}.")
    if missing := [name_of(card) for card in learnt.deck.missing]:
        learnt.notes.append(f"Missing {counted(len(missing), 'card')}: {_some(missing)}.")
    return learnt


def _learn(learnt: LearntDeck, card: str, files: list[File]) -> None:
    for file in sorted(files, key=lambda file: -file.size)[:_MOST_TRIES]:
        try:
            if (face := faces.lone_face(decode_picture(file.read(), _LONGEST))) is None:
                raise FateboxError(_NO_EDGE)
            taught = learnt.deck.with_card(card, face)
        except (FateboxError, VisionError) as error:
            learnt.notes.append(f"Left out {file.path}: {error}")
            continue
        if twin := faces.twin_in(learnt.deck, face):
            # One of the two is misnamed, and keeping the wrong one would misread a card for good.
            learnt.notes.append(
                f"Left out {learnt.sources.pop(twin)} and {file.path}: they show the same card, "
                f"so one is not {name_of(twin)} or the other not {name_of(card)}."
            )
            learnt.deck = learnt.deck.without([twin])
            return
        learnt.deck, learnt.sources[card] = taught, file.path
        if len(files) > 1:
            others = _some([other.path for other in files if other is not file])
            learnt.notes.append(f"Doubled: {name_of(card)} is {file.path}, rather than {others}.")
        if blurred := faces.is_blurred(face):
            learnt.notes.append(f"Blurred: {file.path}. A sharper picture would read better.")
        if blurred or len(files) > 1:
            learnt.doubtful.add(card)
        return


def _some(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return listed([*names[:_MOST_NAMED], *more])
