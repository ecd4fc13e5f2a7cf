"""`fatebox read cards`, `fatebox teach deck` and `fatebox decks`."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import cv2
import typer
from rich.console import Console
from rich.progress import track

from fatebox.cli.common import DEFAULT_DATA, Data, Json, Yes, agree, decks, read, say, teach
from fatebox.cli.reading import Annotate, Files, read_files
from fatebox.cli.shelves import Name, add_shelf_commands, store_if_agreed
from fatebox.errors import FateboxError
from fatebox.files import write_whole
from fatebox.taught.decks import deck_shelf
from fatebox.taught.decks.importer import learn_deck
from fatebox.taught.decks.naming import parse_hints
from fatebox.taught.decks.sheet import contact_sheet
from fatebox.taught.shelf import Shelf
from fatebox_vision.cards import CardReader, CardsReading, Deck
from fatebox_vision.tray.video import read_cards_in_video

add_shelf_commands(
    decks, "deck", deck_shelf, "Teach one at the panel, or with `fatebox teach deck`."
)


def _only_deck(shelf: Shelf[Deck]) -> str:
    if not (names := shelf.names()):
        raise FateboxError("No deck is taught yet. Teach one with `fatebox teach deck`.")
    if len(names) > 1:
        raise FateboxError(f"Say which deck with --deck: {', '.join(names)}.")
    return names[0]


def _told(reading: CardsReading) -> tuple[str, dict[str, Any]]:
    cards = ", ".join(f"{c.card} (covered)" if c.covered else c.card for c in reading.cards)
    doubt = "" if reading.sure else f" (unsure: {reading.why})"
    return (cards or "no card") + doubt, asdict(reading)


@read.command("cards")
def read_cards(
    files: Files,
    deck: Annotated[
        str | None, typer.Option(metavar="NAME", help="A taught deck; by default the only one.")
    ] = None,
    annotate: Annotate = None,
    as_json: Json = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Name the cards in each picture, and say whether the box would accept that without asking."""
    shelf = deck_shelf(data)
    reader = CardReader(shelf.load(_only_deck(shelf) if deck is None else deck))
    in_video = partial(read_cards_in_video, reader=reader)
    read_files(files, reader.read, in_video, _told, annotate, as_json)


def _with_progress(cards: Sequence[str]) -> Iterable[str]:
    console = Console(stderr=True)
    return track(
        cards, "Learning", console=console, transient=True, disable=not sys.stderr.isatty()
    )


@teach.command("deck")
def teach_deck(
    name: Name,
    source: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder or zip with a picture of each card.")
    ],
    swap: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Exchange two cards, ranks or suits. May be repeated."),
    ] = None,
    suits: Annotated[
        str | None, typer.Option(metavar="A,B,C,D", help="The suits' order in numbered files.")
    ] = None,
    fool: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=78, help="The number of the Fool's file.")
    ] = None,
    yes: Yes = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Learn a deck from scans or photographs, and write a contact sheet to check it by."""

    cv2.setNumThreads(1)
    shelf = deck_shelf(data)
    sheet = shelf.sheet(name)
    learnt = learn_deck(source, parse_hints(suits, fool, swap or ()), _with_progress)
    for note in learnt.notes:
        say(note, err=True)
    write_whole(sheet, contact_sheet(learnt))
    say(f"Learnt {shelf.describe(learnt.deck)}. Check each name on the contact sheet: {sheet}")
    store_if_agreed(shelf, name, learnt.deck, yes)


@decks.command("print")
def print_deck(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The PDF to write.")],
    dark: Annotated[bool, typer.Option("--dark", help="The dim, black-bordered printing.")] = False,
    teach_as: Annotated[
        str | None, typer.Option("--teach", metavar="NAME", help="Also store it as a taught deck.")
    ] = None,
    yes: Yes = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Write Fatebox's own tarot deck as a PDF, to print at 100% and cut out."""
    from fatebox.render.deck import drawn_deck
    from fatebox.render.deck.printing import printable_pdf

    shelf = deck_shelf(data)
    if file.exists():
        agree(f"Replace {file}?", yes)
    if teach_as is not None and shelf.has(teach_as):
        agree(f'Replace "{teach_as}"?', yes)
    write_whole(file, printable_pdf(dark=dark))
    say(f"Wrote {file}. Print it at 100% on A4 or Letter; the last page holds backs.")
    if teach_as is not None:
        shelf.save(teach_as, drawn_deck(dark))
        say(f'Stored "{teach_as}".')
