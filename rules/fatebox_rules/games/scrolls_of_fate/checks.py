"""The check against a difficulty, and its odds."""

from fatebox_rules import (
    Choice,
    Number,
    Odds,
    Result,
    Steps,
    Who,
    between_sessions,
    chance_that,
    move,
)
from fatebox_rules.games.scrolls_of_fate.rolls import (
    ACTIVE,
    CRITICAL,
    FUMBLE,
    KINDS,
    PLAIN,
    USUAL_DICE,
    Pool,
    Roll,
    Score,
    pool_for,
    roll,
)
from fatebox_rules.games.scrolls_of_fate.table import Character, Scrolls, ScrollsTable, cannot_act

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


def facts(score: Score) -> dict[str, int | bool]:
    return {
        "total": score.total,
        "critical": score.grade == CRITICAL,
        "fumble": score.grade == FUMBLE,
    }


def roll_against(
    play: Scrolls, who: Character, pool: Pool, label: str, difficulty: int
) -> Steps[Result]:
    def wins(score: Score) -> bool:
        return _passes(play.table, score, difficulty)

    def verdict(thrown: Roll) -> Result:
        score = thrown.score
        won = wins(score)
        # A critical that fails is no cause for a large "Critical".
        word = {(CRITICAL, True): "Critical", (FUMBLE, False): "Fumble"}.get((score.grade, won), "")
        return Result(
            "success" if won else "failure", word, f"{score.total} vs {difficulty}", facts(score)
        )

    odds = odds_against(play.table, pool, difficulty).success
    thrown = yield from roll(
        play, who, pool, label, f"vs {difficulty}", verdict=verdict, wins=wins, odds=odds
    )
    return verdict(thrown)


def check_odds(
    table: ScrollsTable, who: Character, difficulty: int, dice: int, modifier: int, kind: str
) -> Odds:
    return odds_against(table, pool_for(table, who, kind, dice, modifier), difficulty)


@move(
    "check",
    "Check",
    Who(unless=cannot_act),
    DIFFICULTY,
    DICE,
    MODIFIER,
    Choice("kind", "Kind", KINDS, default=ACTIVE),
    unless=between_sessions,
    odds=check_odds,
)
def check(
    play: Scrolls, who: Character, difficulty: int, dice: int, modifier: int, kind: str
) -> Steps[Result]:
    """Roll against a difficulty, then swap spirit dice in."""
    pool = pool_for(play.table, who, kind, dice, modifier)
    return (yield from roll_against(play, who, pool, "Check", difficulty))
