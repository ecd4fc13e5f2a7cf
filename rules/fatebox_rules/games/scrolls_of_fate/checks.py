"""The check against a difficulty, and its odds."""

from typing import Any

from fatebox_rules import Choice, Number, Odds, Result, Steps, Using, Who, chance_that, player_move
from fatebox_rules.games.scrolls_of_fate import rounds, spirit, talents
from fatebox_rules.games.scrolls_of_fate.model import Character, Scrolls, ScrollsTable, cannot_act
from fatebox_rules.games.scrolls_of_fate.rolls import (
    ACTIVE,
    CRITICAL,
    FUMBLE,
    KINDS,
    PLAIN,
    USUAL_DICE,
    Hand,
    Pool,
    Score,
    pool_for,
)
from fatebox_rules.games.scrolls_of_fate.things import TALENT, unaffordable

DIFFICULTY = Number("difficulty", "Difficulty", 0, 99, default=8)
DICE = Number("dice", "Dice", 0, 20, default=USUAL_DICE)
MODIFIER = Number("modifier", "Modifier", -50, 50, default=0)


def _passes(table: ScrollsTable, score: Score, difficulty: int) -> bool:
    return score.standing(table) >= (PLAIN, difficulty)


def odds_against(table: ScrollsTable, pool: Pool, difficulty: int) -> Odds:
    scores = pool.scores()
    return Odds(
        chance_that(scores, lambda score: _passes(table, score, difficulty)),
        {
            "critical": chance_that(scores, lambda score: score.grade == CRITICAL),
            "fumble": chance_that(scores, lambda score: score.grade == FUMBLE),
        },
    )


def roll_against(
    play: Scrolls, who: Character, pool: Pool, label: str, difficulty: int
) -> Steps[Result]:
    def wins(score: Score) -> bool:
        return _passes(play.table, score, difficulty)

    hand = Hand(who, pool, label)

    def verdict() -> Result:
        score = hand.roll.score
        won = wins(score)
        # A critical that fails is no cause for a large "Critical".
        word = {(CRITICAL, True): "Critical", (FUMBLE, False): "Fumble"}.get((score.grade, won), "")
        return Result(
            "success" if won else "failure", word, f"{score.total} vs {difficulty}", score.facts
        )

    odds = odds_against(play.table, pool, difficulty).success
    yield from hand.throw(play, f"vs {difficulty}", odds)
    yield from hand.swap(play, verdict, wins)
    return verdict()


_USING = Using("using", "Talent", (TALENT,), unless=unaffordable, several=True, remembered=False)


def check_odds(table: ScrollsTable, difficulty: int, using: str | None, **roll: Any) -> Odds:
    pool = pool_for(table, **roll).with_talents(_USING.things(table, roll["who"], using))
    return odds_against(table, pool, difficulty)


@player_move(
    "check",
    "Check",
    Who(unless=cannot_act),
    DIFFICULTY,
    DICE,
    MODIFIER,
    Choice("kind", "Kind", KINDS, default=ACTIVE),
    _USING,
    odds=check_odds,
)
def check(
    play: Scrolls, who: Character, difficulty: int, using: str | None, **roll: Any
) -> Steps[Result]:
    """Roll against a difficulty, then swap spirit dice in."""
    used, aimed = _USING.things(play.table, who, using), []
    pool = pool_for(play.table, who, **roll).with_talents(used)
    for talent in used:
        aimed.append((talent, (yield from talents.aim(play, who, talent))))
        yield from spirit.pay(play, who, spirit.cost_of(talent), talent.name)
    result = yield from roll_against(play, who, pool, "Check", difficulty)
    if aimed and result.outcome == "success":
        for talent, target in aimed:
            talents.work_on(play, who, talent, target)
        rounds.carry_on(play)
    return result
