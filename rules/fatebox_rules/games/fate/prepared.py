"""The ready party and foes, making a character on a phone, and saving and bringing in one."""

import re
from typing import Any

from fatebox_rules import MakingStep, Malformed, Preparing, learning, made, slug
from fatebox_rules.games.fate import aspects, conflict, points, stunts
from fatebox_rules.games.fate.ladder import RUNGS
from fatebox_rules.games.fate.model import (
    ACTIVE,
    CONCEPT,
    FREE_STUNTS,
    LASTING,
    TROUBLE,
    Aspect,
    Character,
    Fate,
    FateTable,
)
from fatebox_rules.games.fate.skills import USUAL
from fatebox_rules.games.fate.stunts import STUNT

# Kinds of things, and how the table keeps them.
_ASPECTS = {"concept": CONCEPT, "trouble": TROUBLE, "aspect": LASTING}
_PYRAMID = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
# For a sheet as people write one.
_SAME = {"high_concept": "concept", "fate_points": "points", "stress_boxes": "boxes"}
_TEXTS = ("name", "concept", "trouble", "aspects")  # which may be any word, even "Great"
_RATED = re.compile(r"([a-z]+)\s*\(?\s*([+-]?\d{1,2})\s*\)?")


def _hero(concept: str, trouble: str, best_first: str) -> dict[str, object]:
    skills = dict(zip(best_first.split(), _PYRAMID, strict=True))
    return {"concept": concept, "trouble": trouble, "skills": skills}


def _stunts(named: dict[str, str]) -> dict[str, dict[str, object]]:
    """Each is its skill, its action and when it holds."""
    words = ("skill", "action", "text")
    return {name: dict(zip(words, s.split(", ", 2), strict=True)) for name, s in named.items()}


class Prepared(Preparing[FateTable, Character]):
    ready = (
        *made("Kestrel", _hero(
            "Duellist for hire", "Never refuses a dare",
            "fight athletics notice provoke physique will rapport stealth contacts drive",
        ), _stunts({
            "Riposte": "fight, attack, against someone who has just missed you",
            "Light feet": "athletics, defend, with room to move",
            "Cutting word": "provoke, advantage, before a crowd",
        })),
        *made("Moss", _hero(
            "Poacher turned scout", "Wanted in two counties",
            "shoot stealth survival notice athletics burglary fight crafts deceive will",
        ), _stunts({
            "Deadeye": "shoot, attack, when you have not moved",
            "Gone to ground": "stealth, advantage, out of doors",
            "Tracker": "survival, overcome, following a trail",
        })),
        *made("Ilse", _hero(
            "Scholar of banned books", "Must know how it ends",
            "lore investigate will notice crafts empathy shoot athletics resources rapport",
        ), _stunts({
            "Read about it": "lore, advantage, against anything old or strange",
            "Flash powder": "shoot, attack, in the same zone",
            "Unshaken": "will, defend, against fear",
        })),
        *made("Bram", _hero(
            "Innkeeper with a past", "Owes everyone a favour",
            "physique fight rapport contacts empathy will athletics notice provoke resources",
        ), _stunts({
            "Haymaker": "fight, attack, bare-handed",
            "Brick wall": "physique, defend, shielding a friend",
            "Old regulars": "contacts, overcome, in any town",
        })),
        *made("Thug", {"npc": True, "rating": 1, "boxes": 1, "concept": "Paid by the hour"}, {}),
        *made("Rabble", {"mob": 4, "rating": 1, "concept": "Brave in a crowd"}, {}),
        *made("Hound", {
            "npc": True, "boxes": 2, "concept": "Has your scent",
            "skills": {"fight": 2, "athletics": 2, "notice": 3},
        }, _stunts({"Pack bite": "fight, attack, beside another hound"})),
        *made("Captain", {
            "npc": True, "points": 1, "concept": "The law, at a price",
            "skills": {"fight": 3, "provoke": 3, "athletics": 2, "will": 2, "notice": 1},
        }, _stunts({"Hold the line": "fight, defend, beside his men"})),
        *made("Bog Witch", {
            "npc": True, "points": 2, "boxes": 4, "concept": "Older than the marsh",
            "trouble": "Bound by her word",
            "skills": {"lore": 5, "will": 4, "provoke": 4, "fight": 3, "athletics": 2},
        }, _stunts({
            "Evil eye": "provoke, attack, once she knows your name",
            "Marsh mist": "lore, advantage, near water",
        })),
    )  # fmt: skip

    making = (
        MakingStep(
            "Who you are", "The high concept sums you up in a phrase, and the trouble is what "
            "complicates your life.",
            ("who", "concept", "trouble"),
        ),
        MakingStep("More aspects", "Three is usual. They can also be added in play.", ("aspects",)),
        MakingStep(
            "Skills", "One at +4, two at +3, three at +2 and four at +1. The rest are +0.",
            ("skills",),
        ),
        learning("Stunts", "Three are free, and each other costs a refresh. They can wait.", STUNT),
    )  # fmt: skip

    def rest(self, sheet: Character) -> None:
        sheet.things = [thing for thing in sheet.things if thing.kind != "consequence"]
        sheet.stress, sheet.consequences, sheet.healing = [], [], False
        sheet.owed = sheet.boosts = sheet.suffered = sheet.fallen = 0
        stunts.renew(sheet, stunts.SESSION, stunts.SCENE)
        sheet.status, sheet.zone = ACTIVE, 1
        if not sheet.npc:
            sheet.points = sheet.refresh

    def reword(self, words: dict[str, Any]) -> None:
        for word, usual in _SAME.items():
            _rename(words, word, usual)
        if not isinstance(words.get("stress", []), list):  # a list is of the boxes that are checked
            _rename(words, "stress", "boxes")
        _gather_skills(words)
        _count_stunts(words)

    def join(self, play: Fate, sheet: Character) -> None:
        """Points come out of the bowl. An aspect that another has too gets a number."""
        conflict.join(play.table, sheet)
        starting, sheet.points = sheet.points, 0
        points.earn(play, sheet, starting, secret=sheet.npc)
        for thing in [each for each in sheet.things if each.kind in _ASPECTS]:
            sheet.things.remove(thing)
            aspects.check_place(play.table, _ASPECTS[thing.kind], sheet)
            aspect = Aspect(thing.name, _ASPECTS[thing.kind], sheet.id, thing.hidden)
            aspects.place(play.table, aspect)


def _rename(words: dict[str, Any], word: str, usual: str) -> None:
    if word in words and words.setdefault(usual, words[word]) != words.pop(word):
        raise Malformed(f"{word} and {usual} are the same thing. Give just one.")


def _gather_skills(words: dict[str, Any]) -> None:
    """`fight = "Great"` and `good = ["Shoot", "Will"]`, under `skills` or by themselves."""
    loose = [
        key
        for key, value in words.items()
        if key in USUAL or key in RUNGS or (key not in _TEXTS and _rung(value) in RUNGS)
    ]
    given = words.get("skills", {})
    if not isinstance(given, dict):
        if loose:
            raise Malformed(f"{loose[0]} stands outside skills. Put all the skills in one place.")
        return
    entries = []
    for key, value in [*given.items(), *((key, words.pop(key)) for key in loose)]:
        if slug(key) in RUNGS:
            skills = value if isinstance(value, list) else str(value).split(",")
            entries += [f"{skill}:{key}" for skill in skills]
        else:
            entries.append(f"{key}:{_rung(value)}")
    words["skills"] = entries


def _rung(value: object) -> str:
    """`Great (+4)` is `great`. A word and a number that disagree are left to be refused."""
    text = str(value).strip().lower()
    found = _RATED.fullmatch(text)
    return found[1] if found and RUNGS.get(found[1]) == int(found[2]) else text


def _count_stunts(words: dict[str, Any]) -> None:
    """Those with names count against refresh too, unless the sheet says what that is."""
    if isinstance(words.get("stunts"), list):
        words["things"] += [
            {"name": str(name), "kind": "stunt", "values": {}} for name in words.pop("stunts")
        ]
    named = sum(thing["kind"] == "stunt" for thing in words["things"])
    if "unnamed_stunts" not in words:
        count = words.setdefault("stunts", max(named, FREE_STUNTS))
        if isinstance(count, int) and 0 <= count < named:
            words["stunts"] = named
    elif "refresh" not in words and isinstance(words["unnamed_stunts"], int):
        words.setdefault("stunts", named + words["unnamed_stunts"])
