"""Making characters, sessions and advancement."""

from typing import Any

from fatebox_rules import (
    HOST_ONLY,
    Choice,
    Flag,
    Number,
    Ratings,
    Refused,
    Result,
    Steps,
    Who,
    between_sessions,
    move,
    seat_move,
)
from fatebox_rules.games.dread_fate import tokens
from fatebox_rules.games.dread_fate.deck import Deck
from fatebox_rules.games.dread_fate.host import MOST_DEDICATION
from fatebox_rules.games.dread_fate.model import (
    ALIVE,
    CAPS,
    FATE,
    SANITY,
    TOKENS_OF_A_COLOUR,
    WALKING_DEAD,
    Character,
    Dread,
    DreadTable,
)
from fatebox_rules.games.dread_fate.rolls import CTHULHU, ELDER_SIGN, EYE, read_sign

MOST_SURVIVAL = 9999
_MOST_LISTED = 20  # Dedications to pick from; a higher one can be typed
_PRICES = {FATE: 10, SANITY: 5}  # survival points for each point of the score


@seat_move(
    Number("rolls", "Creation rolls", 0, 3, default=0),
    Number(FATE, "Fate", 1, TOKENS_OF_A_COLOUR, default=3),
    Number(SANITY, "Sanity", 0, TOKENS_OF_A_COLOUR, default=3),
    Number("survival", "Survival points", 0, MOST_SURVIVAL, default=0),
    Flag("npc", "NPC"),
    Number("dedication", "NPC Dedication", 0, MOST_DEDICATION, default=0),
)
def seat(
    play: Dread, who: str, rolls: int, npc: bool, dedication: int, **scores: Any
) -> Steps[None]:
    """Add a player, with up to three creation rolls, or an NPC with some Dedication."""
    if npc or dedication:
        if rolls:
            raise Refused("NPCs make no creation rolls. Set those to 0.")
        sheet = Character(who, npc=True, fate=0, sanity=0, fate_total=0, dedication=dedication or 1)
    else:
        sheet = Character(who, fate_total=scores[FATE], **scores)
    play.seat(sheet)
    for number in range(1, rolls + 1):
        if sheet.rolls_cthulhu:
            yield from _creation_roll(play, sheet, f"Creation roll {number} of {rolls}")


def _creation_roll(play: Dread, who: Character, hint: str) -> Steps[None]:
    """These tokens come from no pool and go to none."""
    sign = yield from read_sign(play, who, hint)
    if sign == CTHULHU:
        token = yield from play.choose(who, "Cthulhu", (FATE, SANITY), "Give up one…")
        change = -1 if who.has(token) else 0
    elif sign in (ELDER_SIGN, EYE):
        token = FATE if sign == ELDER_SIGN else SANITY
        change = min(1, who.room(token))
    else:
        return
    if change:
        who.add(token, change)
        who.fate_total = who.fate
        text = f"{who.name} starts with {who.has(token)} {token}"
        play.say("creation", text, who, net={who.name: {token: change}})
        yield from tokens.settle(play, who, token)


def _cannot_advance(table: DreadTable, who: Character) -> str | None:
    if who.npc or who.status != ALIVE:
        return f"{who.name} is not a living player, and only they advance."
    return None


@move(
    "end-session",
    "End the session",
    Number("survival", "Survival points", 0, 99, default=0),
    Ratings("each", "Or for each", Who(unless=_cannot_advance), 0, 99),
    group="Table",
    unless=between_sessions,
)
def end_session(play: Dread, survival: int, each: dict[Character, int]) -> None:
    """End the session, and award survival points (usually 3 to 5) to those who lived."""
    _wind_up(play)
    play.end_session()
    awards = {who: survival for who in play.table.players if who.status == ALIVE} | each
    for who, points in awards.items():
        if points := min(points, MOST_SURVIVAL - who.survival):
            who.survival += points
            net = {who.name: {"survival": points}}
            play.say("survival", f"{who.name} has {who.survival} survival", who, net=net)


def _wind_up(play: Dread) -> None:
    play.table.order = []
    for who in play.table.seats:
        if who.status == WALKING_DEAD:
            tokens.die(play, who)


@move(
    "start-session",
    "Next session",
    Number(FATE, "Fate pool", 0, 3, default=1),
    Number(SANITY, "Sanity pool", 0, 3, default=1),
    group="Table",
)
def start_session(play: Dread, fate: int, sanity: int) -> Steps[Result | None]:
    """Start the next session or, where nothing has been played in this one, set its pools."""
    table = play.table
    if is_next := table.begun or not table.in_session:
        _wind_up(play)
        play.start_session()
        for who in (each for each in table.seats if each.status == ALIVE and not each.npc):
            who.fate, who.psychosis = who.fate_total, None
            if table.options["sanity_returns"]:
                who.sanity = max(who.sanity, 1)
            play.say("session", f"{who.name}: {who.fate} fate, {who.sanity} sanity", who)
    tokens.set_pool(play, FATE, fate)
    tokens.set_pool(play, SANITY, sanity)
    if not is_next:
        return Result(headline=f"Session {table.session}", detail="is still to be played")
    table.deck, table.begun, table.suspects = Deck(), False, {}
    yield from _bring_back_the_gone(play)
    yield from play.confirm("Deck", "Shuffle all 78 cards together")
    return None


def _bring_back_the_gone(play: Dread) -> Steps[None]:
    """Who returns, and with how much, is for the host alone."""
    amounts = [str(amount) for amount in range(1, MOST_DEDICATION + 1)]
    while gone := {who.name: who for who in play.table.everyone if who.npc and not who.dedication}:
        name = yield from play.offer(
            None, "Who returns?", {name: name for name in gone}, secret=True,
            meanings={name: who.id for name, who in gone.items()},
            audiences=dict.fromkeys(gone, HOST_ONLY),
        )  # fmt: skip
        if not name:
            return
        listed, unlisted = amounts[:_MOST_LISTED], amounts[_MOST_LISTED:]
        amount = yield from play.choose(
            None, "Dedication", listed, unlisted=unlisted, secret=True,
            audiences=dict.fromkeys(listed, HOST_ONLY),
        )  # fmt: skip
        who = gone[name]
        who.dedication = int(amount)
        play.write("dedication", f"{who.name} returns with {amount} Dedication", who)


@move(
    "raise",
    "Raise a score",
    Who(unless=_cannot_advance),
    Choice("score", "Score", (FATE, SANITY), required=True, bare=True),
    group="Table",
    own=True,
)
def raise_score(play: Dread, who: Character, score: str) -> None:
    """Spend survival points on the fate total or on sanity."""
    now = who.fate_total if score == FATE else who.sanity
    price = _PRICES[score] * max(now, 1)
    if now >= CAPS[score]:
        raise Refused(f"{who.name}'s {score} is at its cap of {CAPS[score]}.")
    if who.survival < price:
        raise Refused(f"That costs {price} survival points, and {who.name} has {who.survival}.")
    who.survival -= price
    if score == FATE:
        who.fate_total += 1
    else:
        who.sanity += 1
    play.say("advance", f"{who.name} raises {score} to {now + 1} for {price} points", who)
