"""Choosing among the taught dice and decks; forgetting them, or what was learnt in play."""

from functools import partial
from typing import Any

from fatebox.box.guide import DONE, Prompt, Script, tell
from fatebox.box.loop import Job
from fatebox.camera.guides.steps import fetch, lesson_at, save
from fatebox.camera.watch import Watch
from fatebox.taught.in_use import InUse
from fatebox.taught.shelf import Shelf
from fatebox_rules import counted

TITLE, TABLE = "Dice and decks", "This table"
USE, ASIDE, FORGET, KEEP, BACK = "Use it", "Use plain dice", "Forget it", "Keep it", "Back"

_Entry = tuple[str, str, dict[str, Job]]  # a name, a few words, and the job of each option


def choose_taught(watch: Watch) -> Script:
    in_use, table = watch.in_use, watch.surveyor.table
    with lesson_at(watch):
        while True:
            entries = yield from fetch(watch, partial(_entries, in_use), TITLE)
            if table.memory or table.unreadable:
                seen = f"{counted(len(table.memory), 'die', 'dice')} seen in play"
                entries[TABLE] = TABLE, f"{seen}, which make the box surer.", {FORGET: table.forget}
            used = ", ".join(filter(None, [in_use.deck_name, *in_use.die_names.values()]))
            text = f"In use: {used or 'plain dice'}." if entries else "Nothing is taught yet."
            if (choice := (yield from tell(TITLE, text, *entries, DONE))) == DONE:
                return
            name, about, jobs = entries[choice]
            others = (option for option in jobs if option != FORGET)
            if (choice := (yield from tell(name, about, *others, BACK, FORGET))) == FORGET:
                choice = yield from tell(name, "Forget it for good?", KEEP, FORGET)
            if choice in jobs and not (yield from save(watch, jobs[choice], Prompt(name))):
                return


def _entries(in_use: InUse) -> dict[str, _Entry]:
    entries = {}
    for shelf, about in ((in_use.deck_shelf, _deck), (in_use.dice_shelf, _die)):
        for name in shelf.names():
            text, jobs = about(in_use, name)
            jobs[FORGET] = partial(_forget, in_use, shelf, name)
            entries[f"{shelf.noun.title()}: {name}"] = name, text, jobs
    return entries


def _deck(in_use: InUse, name: str) -> tuple[str, dict[str, Job]]:
    if name != in_use.deck_name:
        return "Not in use.", {USE: partial(in_use.store, deck=name)}
    return f"In use. {len(in_use.deck.cards) - len(in_use.deck.missing)} cards are known.", {}


def _die(in_use: InUse, name: str) -> tuple[str, dict[str, Job]]:
    if not (die := in_use.all_dice.get(name)):
        return "Its file cannot be read.", {}
    if in_use.die_names.get(die.kind) == name:
        return f"The {die.kind} in use.", {ASIDE: partial(in_use.use_die, die.kind, "")}
    return f"A {die.kind}, not in use.", {USE: partial(in_use.use_die, die.kind, name)}


def _forget(in_use: InUse, shelf: Shelf[Any], name: str) -> None:
    shelf.forget(name)
    in_use.refresh()
