"""The Turn, and what each of the Major Arcana does."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fatebox_rules import Steps, tarot
from fatebox_rules.games.dread_fate.deck import DEATH, REDEALT, STRENGTH
from fatebox_rules.games.dread_fate.model import DEAD, FATE, SANITY, SKULL_DIE, Character, Dread
from fatebox_rules.games.dread_fate.rolls import count_skulls, lapse, roll_cthulhu, roll_death
from fatebox_rules.games.dread_fate.things import gain_insight
from fatebox_rules.games.dread_fate.tokens import gain, lose, lose_all_but_one, take_fate

PRIZE = 3  # tokens for a roll with no skull, on the cards that give any

Effect = Callable[[Dread, Character], Steps[object] | None]


def turn(play: Dread, who: Character, count: int = 1) -> Steps[bool | None]:
    """Reveal the cards, then apply the Majors in order. None where the Turn lapses."""
    deck = play.table.deck
    if not who.rolls_death or not deck.left:
        lapse(play, who, "Turn")
        return None
    count = min(count, deck.left)
    cards: list[str] = []
    while len(cards) < count and deck.left:
        wanted = count - len(cards)
        card = yield from play.card(
            who,
            "Turn" if count == 1 else f"Turn {count}",
            "" if count == 1 else f"Card {len(cards) + 1} of {count}",
            deck=lambda: deck.weights,
            count=wanted,
            odds=sum(deck.safe_turn(wanted)) or None if _passes(cards) else None,
        )
        deck.draw(card)
        cards.append(card)
        play.show_card(who, card, ARCANA[card].gist if card in ARCANA else "No harm")
    for card in filter(ARCANA.__contains__, cards):
        yield from _apply(play, who, card)
    return _passes(cards)


def _passes(cards: list[str]) -> bool:
    return all(card == STRENGTH or card not in ARCANA for card in cards)


def _apply(play: Dread, who: Character, card: str) -> Steps[None]:
    if who.status == DEAD:
        lapse(play, who, tarot.title(card).removeprefix("The "))
    else:
        for effect in ARCANA[card].effects:
            if steps := effect(play, who):
                yield from steps
    if card == DEATH:
        yield from _return_death(play)


def _return_death(play: Dread) -> Steps[None]:
    if play.table.deck.return_death():
        job = f"Shuffle Death with {REDEALT} random cards"
    else:
        job = "Discards out; shuffle Death back in"
    play.say("deck", job)
    yield from play.confirm("Deck", job)


def _magician(play: Dread, who: Character) -> Steps[None]:
    others = play.table.neighbours(who)
    for giver in dict.fromkeys(others[-1:] + others[:1]):
        yield from take_fate(play, who, giver)


def _priestess(play: Dread, who: Character) -> Steps[None]:
    for token in (FATE, SANITY):
        holders = [player for player in play.table.players if player.holds(token)]
        if not holders:
            continue
        fewest = min(player.has(token) for player in holders)
        tied = [player for player in holders if player.has(token) == fewest]
        if len(tied) > 1 and not (play.table.pools[token] and tied[0].room(token)):
            play.say("no-gain", f"Nobody gains {token}")
            continue
        while len(tied) > 1:
            rolls = {}
            for player in tied:
                (rolls[player],) = yield from play.dice(
                    player, 1, 6, "Roll-off", f"Highest gains {token}", faces=SKULL_DIE.faces
                )
            tied = [player for player in tied if rolls[player] == max(rolls.values())]
        gain(play, tied[0], token, 1)


def _pick(
    play: Dread, who: Character, label: str, hint: str, among: list[Character]
) -> Steps[Character | None]:
    picked = yield from play.pick(who, label, among, hint)
    play.say("step", f"{who.name} picks {picked.name}" if picked else "Nobody to pick", who)
    return picked


def _empress(play: Dread, who: Character) -> Steps[None]:
    able = [p for p in play.table.players if p is not who and p.rolls_death]
    if other := (yield from _pick(play, who, "Empress", "Who rolls Death?", able)):
        yield from roll_death(play, other)


def _emperor(play: Dread, who: Character) -> Steps[None]:
    able = [p for p in play.table.players if p is not who and p.rolls_cthulhu]
    if other := (yield from _pick(play, who, "Emperor", "Who rolls Cthulhu?", able)):
        yield from roll_cthulhu(play, other)


def _lovers(play: Dread, who: Character) -> Steps[None]:
    able = [p for p in play.table.players if p is not who and p.status != DEAD]
    if other := (yield from _pick(play, who, "Lovers", "Who gains?", able)):
        token = yield from play.choose(who, "Lovers", (FATE, SANITY), f"{other.name} gains…")
        gain(play, other, token, 1)


def _chariot(play: Dread, who: Character) -> Steps[None]:
    yield from turn(play, who)
    if who.status != DEAD and (others := play.table.neighbours(who)):
        yield from turn(play, others[-1])


def _justice(play: Dread, who: Character) -> Steps[None]:
    able = [p for p in play.table.players if p.rolls_death]
    if other := (yield from _pick(play, who, "Justice", "Who rolls Death?", able)):
        yield from roll_death(play, other, FATE, PRIZE)


def _death(play: Dread, who: Character) -> Steps[None]:
    yield from lose(play, who, FATE, 5)
    yield from lose_all_but_one(play, who, SANITY)


def _devil(play: Dread, who: Character) -> Steps[None]:
    skulls = yield from count_skulls(play, who, "Death", "Left neighbour pays")
    if skulls == 0:
        gain(play, who, FATE, PRIZE)
    elif skulls and (others := play.table.neighbours(who)):
        yield from lose(play, others[0], FATE, skulls)


def _world(play: Dread, who: Character) -> Steps[None]:
    line = [*play.table.leftward(who), who]
    while passer := (yield from _who_passes(play, line)):
        play.say("step", f"{passer.name} passes", passer)
        line.remove(passer)
    for player in line:
        gain(play, player, FATE, 1)
        if not play.table.pools[FATE]:
            break


def _who_passes(play: Dread, line: list[Character]) -> Steps[Character | None]:
    """Passing is worth a question only where it leaves a token for someone further round."""
    wanting, pool = [player for player in line if player.room(FATE)], play.table.pools[FATE]
    if not 0 < pool < len(wanting):
        return None
    served = {player.name: player for player in wanting[:pool]}
    ids = {name: player.id for name, player in served.items()}
    options = {name: f"{name} passes" for name in served}
    hint = f"None is left for {wanting[pool].name}"
    name = yield from play.offer(
        None, "World", options, hint, meanings=ids, owners=ids, shared=True
    )
    return served[name] if name else None


class Arcanum(NamedTuple):
    gist: str  # for the OLED, under the card's name
    effects: tuple[Effect, ...]


_gain_fate = partial(gain, token=FATE, amount=1)
_gain_sanity = partial(gain, token=SANITY, amount=1)
_lose_sanity = partial(lose, token=SANITY, amount=1)
_hierophant = partial(gain_insight, source="The Hierophant")
_wheel = partial(roll_death, token=FATE, prize=PRIZE)
_temperance = partial(roll_death, token=SANITY, prize=PRIZE)

ARCANA = {
    "the-fool": Arcanum("-1 sanity", (_lose_sanity,)),
    "the-magician": Arcanum("Take fate from both sides; -1 sanity", (_magician, _lose_sanity)),
    "the-high-priestess": Arcanum("The poorest gain fate and sanity", (_priestess,)),
    "the-empress": Arcanum("Another rolls Death", (_empress,)),
    "the-emperor": Arcanum("Another rolls Cthulhu", (_emperor,)),
    "the-hierophant": Arcanum("An insight; +1 sanity", (_hierophant, _gain_sanity)),
    "the-lovers": Arcanum("Another gains fate or sanity", (_lovers,)),
    "the-chariot": Arcanum("Turn; so does your right", (_chariot,)),
    "strength": Arcanum("No failure; -1 sanity, +1 fate", (_lose_sanity, _gain_fate)),
    "the-hermit": Arcanum("Death, then Cthulhu", (roll_death, roll_cthulhu)),
    "wheel-of-fortune": Arcanum("Death for 3 fate; Cthulhu", (_wheel, roll_cthulhu)),
    "justice": Arcanum("One rolls Death for 3 fate; +1 sanity", (_justice, _gain_sanity)),
    "the-hanged-man": Arcanum("Death; -1 sanity", (roll_death, _lose_sanity)),
    "death": Arcanum("-5 fate; sanity falls to 1", (_death,)),
    "temperance": Arcanum("Sanity roll for 3 sanity", (_temperance,)),
    "the-devil": Arcanum("Death, your left pays; Cthulhu", (_devil, _lose_sanity, roll_cthulhu)),
    "the-tower": Arcanum("Turn, Death, Cthulhu", (turn, roll_death, roll_cthulhu)),
    "the-star": Arcanum("+1 sanity", (_gain_sanity,)),
    "the-moon": Arcanum("+1 fate", (_gain_fate,)),
    "the-sun": Arcanum("+1 sanity, +1 fate", (_gain_sanity, _gain_fate)),
    "judgement": Arcanum("Roll Cthulhu", (roll_cthulhu,)),
    "the-world": Arcanum("All may gain fate; Cthulhu", (_world, roll_cthulhu)),
}
