"""What the host does to tokens, the pools and the deck."""

from dataclasses import replace

from fatebox_rules import Card, Companions, Number, Refused, Steps, Who, move, tarot
from fatebox_rules.games.dread_fate import tokens
from fatebox_rules.games.dread_fate.checks import wear_down
from fatebox_rules.games.dread_fate.model import (
    CAPS,
    DEAD,
    FATE,
    SANITY,
    Character,
    Dread,
    DreadTable,
)

MOST_DEDICATION = 99
MOST_IN_POOL = 99

_AMOUNTS = [Number(token, token.title(), 0, MOST_IN_POOL, default=0) for token in CAPS]


def not_playing(table: DreadTable, who: Character) -> str | None:
    if who.npc:
        return f"{who.name} is an NPC and holds no tokens. Pick a player."
    return _dead(table, who)


def _dead(table: DreadTable, who: Character) -> str | None:
    return f"{who.name} is dead. Pick someone else." if who.status == DEAD else None


def _each(
    play: Dread, who: Character | str, also: list[Character], *amounts: int
) -> list[Character]:
    if not any(amounts):
        raise Refused("Say how many tokens.", typed="Add fate=N or sanity=N.")
    play.table.begun = True
    return play.table.meant(who, also)


@move(
    "lose",
    "Lose tokens",
    Who(unless=_dead, everyone=True),
    *_AMOUNTS,
    Number("dedication", "Dedication", 0, MOST_DEDICATION, default=0),
    Companions("also", "Along with", Who(unless=_dead)),
)
def lose(
    play: Dread, who: Character | str, dedication: int, also: list[Character], **lost: int
) -> Steps[None]:
    """Take tokens, with any death or psychosis that follows; or take an NPC's Dedication."""
    for loser in _each(play, who, also, dedication, *lost.values()):
        if any(lost.values()) if loser.npc else dedication:
            raise Refused("Players lose fate and sanity; NPCs lose Dedication.")
        wear_down(play, loser, dedication)
        for token, amount in lost.items():
            yield from tokens.lose(play, loser, token, amount)


@move(
    "gain",
    "Gain tokens",
    Who(unless=not_playing, everyone=True),
    *_AMOUNTS,
    Companions("also", "Along with", Who(unless=not_playing)),
)
def gain(play: Dread, who: Character | str, fate: int, sanity: int, also: list[Character]) -> None:
    """Give tokens from the pools, as far as the pools and the caps allow."""
    for winner in _each(play, who, also, fate, sanity):
        tokens.gain(play, winner, FATE, fate)
        tokens.gain(play, winner, SANITY, sanity)


def _pool(amount: Number) -> Number:
    return replace(amount, default=lambda table, args: table.pools[amount.name], relative=True)


@move("pools", "Set the pools", *map(_pool, _AMOUNTS), anytime=True)
def pools(play: Dread, fate: int, sanity: int) -> None:
    """Say how many tokens each bowl holds."""
    tokens.set_pool(play, FATE, fate)
    tokens.set_pool(play, SANITY, sanity)


@move("remove", "Remove from play", Who(unless=not_playing))
def remove(play: Dread, who: Character) -> None:
    """Give a character, such as one of the walking dead, their final fate."""
    play.table.begun = True
    tokens.die(play, who)


_CARD = Card("card", "Card", required=True, bare=True)


@move("put-back", "Put a card back", _CARD, group="Correct", anytime=True)
def put_back(play: Dread, card: str) -> None:
    """Say that a card which the box has as drawn is in the deck."""
    if card in play.table.deck.possible:
        raise Refused(f"{tarot.title(card)} is in the deck already.")
    play.table.deck.put_back(card)
    play.say("correction", f"Corrected: {tarot.title(card)} is in the deck")


@move("discard", "Discard a card", _CARD, group="Correct", anytime=True)
def discard(play: Dread, card: str) -> None:
    """Take a lost or exposed card out of the deck; this triggers nothing."""
    deck = play.table.deck
    if card not in deck.possible:
        raise Refused(f"{tarot.title(card)} is not in the deck.")
    if deck.left == 1:
        raise Refused("That is the last card, and the deck cannot be empty.")
    deck.draw(card)
    play.say("correction", f"Corrected: {tarot.title(card)} is discarded (triggers nothing)")
