"""Choosing among the taught dice and decks; forgetting them, or what was learnt in play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from fatebox.box.guide import DONE, Prompt, Script, tell
from fatebox.box.loop import Job
from fatebox.camera.guides.steps import fetch, lesson_at, save
from fatebox.camera.table_file import TableFile
from fatebox.camera.watch import Watch
from fatebox.taught.in_use import InUse
from fatebox.taught.shelf import Shelf
from fatebox_rules import counted

TITLE, TABLE = "Dice and decks", "This table"
USE, ASIDE, FORGET, KEEP, BACK = "Use it", "Use plain dice", "Forget it", "Keep it", "Back"


@dataclass(frozen=True)
class _Entry:
    name: str
    about: str
    forget: Job
    jobs: Mapping[str, Job] = field(default_factory=dict)  # by option


def choose_taught(watch: Watch) -> Script:
    in_use = watch.in_use
    with lesson_at(watch):
        while True:
            entries = yield from fetch(watch, partial(_entries, in_use), TITLE)
            entries |= _table(watch.surveyor.table)
            used = ", ".join(filter(None, [in_use.deck_name, *in_use.die_names.values()]))
            text = f"In use: {used or 'plain dice'}." if entries else "Nothing is taught yet."
            if (choice := (yield from tell(TITLE, text, *entries, DONE))) == DONE:
                return
            entry = entries[choice]
            choice = yield from tell(entry.name, entry.about, *entry.jobs, BACK, FORGET)
            if choice == FORGET:
                choice = yield from tell(entry.name, "Forget it for good?", KEEP, FORGET)
            job = entry.forget if choice == FORGET else entry.jobs.get(choice)
            if job and not (yield from save(watch, job, Prompt(entry.name))):
                return


def _entries(in_use: InUse) -> dict[str, _Entry]:
    return {
        **{f"Deck: {name}": _deck(in_use, name) for name in in_use.deck_shelf.names()},
        **{f"Die: {name}": _die(in_use, name) for name in in_use.dice_shelf.names()},
    }


def _table(table: TableFile) -> dict[str, _Entry]:
    if not (table.memory or table.unreadable):
        return {}
    about = f"{counted(len(table.memory), 'die', 'dice')} seen in play, which make the box surer."
    return {TABLE: _Entry(TABLE, about, table.forget)}


def _deck(in_use: InUse, name: str) -> _Entry:
    forget = partial(_forget, in_use, in_use.deck_shelf, name)
    if name != in_use.deck_name:
        return _Entry(name, "Not in use.", forget, {USE: partial(in_use.store, deck=name)})
    known = len(in_use.deck.cards) - len(in_use.deck.missing)
    return _Entry(name, f"In use. {known} cards are known.", forget)


def _die(in_use: InUse, name: str) -> _Entry:
    forget = partial(_forget, in_use, in_use.dice_shelf, name)
    if not (die := in_use.all_dice.get(name)):
        return _Entry(name, "Its file cannot be read.", forget)
    use = partial(in_use.use_die, die.kind)
    if in_use.die_names.get(die.kind) == name:
        return _Entry(name, f"The {die.kind} in use.", forget, {ASIDE: partial(use, "")})
    return _Entry(name, f"A {die.kind}, not in use.", forget, {USE: partial(use, name)})


def _forget(in_use: InUse, shelf: Shelf[Any], name: str) -> None:
    shelf.forget(name)
    in_use.refresh()
