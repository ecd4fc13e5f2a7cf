"""Moving tokens, and the deaths and psychoses that follow."""

from collections.abc import Iterator
from fractions import Fraction

from fatebox_rules import Call, Line, Refused, Steps, Who, move
from fatebox_rules.games.dread_fate.model import (
    CATATONIC,
    DEAD,
    FATE,
    HOMICIDAL,
    PARANOID,
    SANITY,
    SKULL_DIE,
    WALKING_DEAD,
    Character,
    Dread,
    DreadTable,
)

_PSYCHOSES = {1: HOMICIDAL, 2: PARANOID, 3: CATATONIC, 4: CATATONIC, 5: CATATONIC}
STAYS_ABLE = 1 - Fraction(list(_PSYCHOSES.values()).count(CATATONIC), 6)
_SYMPTOMS = {
    HOMICIDAL: "attacks anyone they meet",
    PARANOID: "secretly picks a friend to kill",
    CATATONIC: "takes no more checks",
}


def gain(play: Dread, who: Character, token: str, amount: int) -> None:
    if not amount or not who.holds(token):
        return
    taken = min(amount, who.room(token), play.table.pools[token])
    if taken:
        who.add(token, taken)
        _to_pool(play, who, token, -taken, f"{who.name} gains {taken} {token}")
    else:
        why = "pool empty" if who.room(token) else "at the cap"
        play.say("no-gain", f"{who.name} gains no {token}: {why}", who)


def lose(play: Dread, who: Character, token: str, amount: int) -> Steps[None]:
    lost = min(amount, who.has(token)) if who.holds(token) else 0
    if lost > 0:
        who.add(token, -lost)
        _to_pool(play, who, token, lost, f"{who.name} loses {lost} {token}")
        yield from settle(play, who, token)


def lose_all_but_one(play: Dread, who: Character, token: str) -> Steps[None]:
    return lose(play, who, token, who.has(token) - 1)


def take_fate(play: Dread, taker: Character, giver: Character) -> Steps[None]:
    """Hand to hand; a token that the taker cannot hold goes to the pool."""
    if not taker.room(FATE):
        yield from lose(play, giver, FATE, 1)
    elif giver.fate and giver.holds(FATE):
        giver.fate -= 1
        taker.fate += 1
        text = f"{giver.name} hands {taker.name} 1 fate"
        net = {giver.name: {FATE: -1}, taker.name: {FATE: 1}}
        play.say("handover", text, giver, to=taker.name, net=net)
        yield from settle(play, giver, FATE)


def settle(play: Dread, who: Character, token: str) -> Steps[None]:
    """What follows at once where a loss has left someone with none."""
    if who.has(token):
        return
    if token == FATE:
        ending = yield from play.choose(
            who, "No fate left", (DEAD, WALKING_DEAD), "The host decides:"
        )
        if ending == DEAD:
            die(play, who)
        else:
            who.status = WALKING_DEAD
            play.say("death", f"{who.name} is walking dead", who, word="Walking dead")
    elif who.psychosis is None:
        yield from _roll_psychosis(play, who)


def die(play: Dread, who: Character) -> None:
    """Whatever tokens they held leave the game."""
    who.status, who.psychosis, who.fate, who.sanity = DEAD, None, 0, 0
    play.say("death", f"{who.name} is dead", who, word="Dead")
    for token, held in play.table.pools.items():
        set_pool(play, token, min(held, 1))


def set_pool(play: Dread, token: str, count: int) -> None:
    if change := count - play.table.pools[token]:
        way = "rises" if change > 0 else "drops"
        _to_pool(play, None, token, change, f"{token.capitalize()} pool {way} to {count}")


def _to_pool(play: Dread, who: Character | None, token: str, change: int, text: str) -> None:
    play.table.pools[token] += change
    net = {who.name: {token: -change}} if who else {}
    play.say("tokens", text, who, bowl=token, change=change, net=net)


def _roll_psychosis(play: Dread, who: Character) -> Steps[None]:
    (face,) = yield from play.dice(
        who, 1, 6, "Psychosis", "Only a 6 is safe", faces=SKULL_DIE.faces
    )
    who.psychosis = _PSYCHOSES.get(face)
    if who.psychosis:
        text = f"{who.name} is {who.psychosis}: {_SYMPTOMS[who.psychosis]}"
        play.say("psychosis", text, who, word=who.psychosis.capitalize())
    else:
        play.say("psychosis", f"{who.name} holds on", who)
        gain(play, who, SANITY, 1)


def _is_not_paranoid(table: DreadTable, who: Character) -> str | None:
    return None if who.psychosis == PARANOID else f"{who.name} is not paranoid."


def _is_no_companion(table: DreadTable, who: Character) -> str | None:
    if who.npc or who.status == DEAD:
        return f"{who.name} is no living companion. Pick another player's character."
    return None


@move(
    "suspect",
    "Paranoid's target",
    Who(unless=_is_not_paranoid),
    Who("target", "Target", unless=_is_no_companion, bare=True),
    anytime=True,
    own=True,
)
def suspect(play: Dread, who: Character, target: Character) -> None:
    """Name, in private, the companion whom the paranoid must kill first."""
    if target is who:
        raise Refused(f"{who.name} cannot be their own target. Pick another.")
    play.table.suspects[who.id] = target.id
    play.whisper(who, f"{who.name}'s target is {target.name}")


def paranoids_targets(table: DreadTable) -> Iterator[Line]:
    """For the board, where only they and the host see it. Play never waits for a target."""
    for who in table.players:
        if who.psychosis == PARANOID:
            target = table.seated(table.suspects.get(who.id))
            name, form = target.name if target else "not chosen yet", {"who": who.name}
            label = f"{who.name}'s target"
            own = None if target else Call("suspect", {"who": who.id})
            yield Line(label, name, Call("suspect", form), secret=True, seats=(who.id,), own=own)
