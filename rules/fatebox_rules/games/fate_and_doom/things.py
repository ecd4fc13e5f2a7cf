"""Named attributes, skills with their target numbers, and weapons."""

from dataclasses import dataclass
from typing import Any

from fatebox_rules import NOTE, Dice, Kind, Number, Refused, Thing
from fatebox_rules.games.fate_and_doom.model import PLACES, Character, Doom, DoomTable

TN = Number("tn", "TN", -20, 99, default=10)
_SCORE, _PLACE = Number("score", "Score", 0, 99), Number("place", "Which of five", 1, 5)
DAMAGE_DICE = ("d4", "d6", "d8", "d10", "d12", "2d4", "2d6", "2d8", "2d10", "3d6", "4d6")


class _Attributes(Kind):
    """Every sheet has five scores. A new name goes to one that has none, an equal one first."""

    def held(self, table: DoomTable, who: Character) -> list[Thing]:
        return [thing for _, thing in sorted(who.named_scores.items())]

    def put(self, play: Doom, who: Character, thing: Thing, old: Thing | None) -> None:
        scores, pool = who.attributes, who.pool
        free = [n for n in PLACES if who.named_scores.get(n, old) is old]
        if not free:
            raise Refused(f"{who.name}'s five attributes have names. Change one of those.")
        place = thing["place"] or min(free, key=lambda n: scores[n - 1] != thing["score"])
        if place not in free:
            raise Refused(f"That score is {who.named_scores[place].name}. Pick another place.")
        if old:  # one that changes its place takes its score along
            here, there = old["place"] - 1, place - 1
            scores[here], scores[there] = scores[there], scores[here]
        if thing["score"] not in (None, was := scores[place - 1]):
            scores[place - 1] = thing["score"]
            play.write("sheet", f"{thing.name} was {was}", who)
        thing.values |= {"score": scores[place - 1], "place": place}
        super().put(play, who, thing, old)
        who.attributes = scores
        gained = max(who.pool, who.doom_dice) - max(pool, who.doom_dice)  # Doom keeps its places
        who.fate_dice = max(0, who.fate_dice + gained)

    def drop(self, play: Doom, who: Character, thing: Thing) -> None:
        scores = who.attributes
        super().drop(play, who, thing)
        who.attributes = scores

    def describe(self, who: Any, thing: Thing) -> str:
        return "" if thing["score"] is None else str(thing["score"])


@dataclass(frozen=True)
class _WithNote(Kind):
    """One number, which is never left unsaid, and perhaps a note."""

    shown: str = "{}"

    def describe(self, who: Any, thing: Thing) -> str:
        number = self.shown.format(thing[self.params[0].name])
        return "; ".join(filter(None, [number, thing["text"]]))


SKILL = _WithNote("skill", "Skill", (TN, NOTE), shown="TN {}")
ATTRIBUTE = _Attributes("attribute", "Attribute", (_SCORE, _PLACE))
WEAPON = _WithNote("weapon", "Weapon", (Dice("damage", "Damage", DAMAGE_DICE, default="d6"), NOTE))
KINDS = (SKILL, ATTRIBUTE, WEAPON)
