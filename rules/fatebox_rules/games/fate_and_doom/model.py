"""Fate & Doom's sheet, and the Table of Fate."""

from dataclasses import dataclass, field, replace
from typing import Self

from fatebox_rules import OrderedTable, Play, Sheet, Thing, absent

HUMAN, DEMONIC, IMMORTAL = "human", "demonic", "immortal"
ALIVE, DEAD = "alive", "dead"
MOST_DICE = 99
MOST_HP = 999
MOST_XP = 999_999
PLACES, USUAL_SCORE = range(1, 6), 10  # of the five attributes

# The highest attribute average of each row, and its Fate dice. Past the last row, one die.
_TABLE_OF_FATE = {4: 8, 6: 7, 9: 6, 11: 5, 14: 4, 16: 3, 17: 2}


@dataclass(eq=False)
class Character(Sheet):
    soul: str = HUMAN
    unnamed_scores: list[int] = field(default_factory=list)  # the named ones are things
    fate_dice: int = 0
    doom_dice: int = 0
    hp: int = 10
    max_hp: int = 10
    xp: int = 0
    status: str = ALIVE
    doom_struck: bool = False  # the host has had this session's roll against them

    @property
    def named_scores(self) -> dict[int, Thing]:
        """By their places among the five."""
        placed = (t for t in self.having("attribute") if t["place"] and t["score"] is not None)
        return {thing["place"]: thing for thing in placed}

    @property
    def attributes(self) -> list[int]:
        """Shorthand for all five scores, with names and without."""
        named, rest = self.named_scores, iter(self.unnamed_scores)
        return [named[n]["score"] if n in named else next(rest, USUAL_SCORE) for n in PLACES]

    @attributes.setter
    def attributes(self, scores: list[int]) -> None:
        named = self.named_scores
        self.unnamed_scores = [scores[n - 1] for n in PLACES if n not in named]
        for place, thing in named.items():
            thing.values["score"] = scores[place - 1]

    def as_known(self) -> Self:
        return replace(super().as_known(), status=self.status, hp=10 if self.hp > 0 else 0)

    @property
    def pool(self) -> int:
        average = round(sum(self.attributes) / len(self.attributes))  # of five, so never a half
        return next((dice for top, dice in _TABLE_OF_FATE.items() if average <= top), 1)

    @property
    def doomed(self) -> bool:
        return self.doom_dice >= self.pool

    @property
    def sides(self) -> int:
        """Of their Fate dice."""
        return 8 if self.soul == IMMORTAL else 6


@dataclass(eq=False)
class DoomTable(OrderedTable[Character]):
    blow: list[str] = field(default_factory=list)  # who hit whom, while the damage dice wait

    def acts(self, who: Character) -> bool:
        return super().acts(who) and who.status == ALIVE and who.hp > 0

    def opponents(self, sheet: Character) -> list[Character]:
        """At 0 HP a character is down, though not yet dead."""
        return list(filter(self.acts, super().opponents(sheet)))


Doom = Play[DoomTable]


def dead(table: DoomTable, who: Character) -> str | None:
    return f"{who.name} is dead. Pick someone else." if who.status == DEAD else None


def cannot_act(table: DoomTable, who: Character) -> str | None:
    return dead(table, who) or absent(table, who)


def settle(play: Doom, who: Character) -> None:
    """Death comes at -10 HP, or at 0 for the Doomed."""
    if who.hp <= (0 if who.doomed else -10):
        who.status = DEAD
        play.say("death", f"{who.name} is dead", who, word="Dead")
