"""Rolling your fate: the pool, successes and flubs, teamwork and the rebuttal. And their odds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fatebox_rules import (
    NONE,
    Args,
    Choice,
    Foe,
    ListOf,
    Number,
    Odds,
    Refused,
    Result,
    Steps,
    Who,
    between_sessions,
    chance_that,
    chances,
    counted,
    move,
    player_move,
    slug,
)
from fatebox_rules.games.five_dice_of_fate import gear, life, traits, turns
from fatebox_rules.games.five_dice_of_fate.model import (
    ITEM,
    MINION,
    SPELL,
    WEAPON,
    Attack,
    Character,
    Effort,
    FiveDice,
    FiveDiceTable,
    beyond_reach,
    cannot_act,
    not_a_player,
)

MOST_DICE = 5
FREE_SUCCESSES = 3
_LEVELS = (
    ("Failure", ""),
    ("Barely", "A real consequence"),
    ("Narrowly", "A minor consequence"),
    ("Got it", ""),
    ("Nailed it", "Foes: minor consequence"),
    ("Heroic", "Foes: real consequence"),
)


class Tally(NamedTuple):
    successes: int
    flubs: int
    legendary: bool

    def __str__(self) -> str:
        flubs = f", {counted(self.flubs, 'flub')}" if self.flubs else ""
        return counted(self.successes, "success", "successes") + flubs


def tally(
    table: FiveDiceTable, who: Character | None, faces: Sequence[int], free: int = 0
) -> Tally:
    sixes = faces.count(6)
    flubs = max(0, faces.count(1) - sixes)
    successes = free + sum(face >= 4 for face in faces) - flubs
    is_a_players = who is not None and not who.npc
    legendary = is_a_players and sixes == len(faces) >= table.options["legendary_dice"]
    return Tally(min(max(0, successes), len(_LEVELS) - 1), flubs, legendary)


def _odds(table: FiveDiceTable, effort: Effort, count: int) -> Odds:
    """With `count` dice still to join those thrown."""
    who = table.sheet(effort.who)
    tallies = chances(count, lambda faces: tally(table, who, [*effort.faces, *faces], effort.free))
    others = {
        "three-or-more": chance_that(tallies, lambda each: each.successes >= 3),
        "legendary": chance_that(tallies, lambda each: each.legendary),
    }
    return Odds(chance_that(tallies, lambda each: each.successes), others)


def _pool(who: Character, dice: int, using: Sequence[str], **carried: Any) -> int:
    applying = who.aspects.keys() & using
    earned = dice + sum(1 + who.aspects[each]["extra"] for each in applying)
    named = [t for t in who.having(WEAPON, SPELL, ITEM) if slug(t.name) in set(using) - applying]
    return min(earned + gear.gear_dice(who, named, **carried), _most_dice(who))


def _what_can_apply(table: FiveDiceTable, args: Args) -> dict[str, str]:
    options = traits.labels(table, args)
    for thing in args["who"].having(WEAPON, SPELL, ITEM):
        if thing["level"]:
            options.setdefault(slug(thing.name), thing.name)
    return options


def _most_dice(who: Character) -> int:
    return 1 if who.kind == MINION else MOST_DICE


def roll_odds(table: FiveDiceTable, who: Character, helpers: list[Character], **pool: Any) -> Odds:
    del pool["target"], pool["react"]
    return _odds(table, Effort(who.id, [], who.free_successes), _pool(who, **pool) + len(helpers))


def _usual_foe(table: FiveDiceTable, args: Args) -> str | None:
    """Where the buttons start for whoever has the turn."""
    return _TARGET.first(table, args) if args["who"] in turns.ready(table) else None


# Typed with no target, a roll is no attack.
_TARGET = Foe(
    label="Attack on", required=False, unless=beyond_reach, aimed=lambda table, args: False,
    nobody="Not an attack", in_odds=False,
)  # fmt: skip


def _attack(
    who: Character, dice: int, using: list[str], spell: str | None, items: list[str], **arms: Any
) -> Attack:
    def ids(*words: str | None) -> list[str]:
        return [thing.id for thing in who.things if slug(thing.name) in words]

    return Attack(dice, ids(*using, spell), ids(*items), **arms)


def usual_attack(table: FiveDiceTable, who: Character) -> dict[str, Any]:
    """The words of `roll` for their last attack; before that, To Hurt and their best weapon."""
    if not (attack := table.attacks.get(who.id)):
        applying = [who.aspects["skill"]] if who.skill == "hurt" else []
        ids = [thing.id for thing in (*applying, *gear.arms(who)[:1])]
        attack = Attack(1, ids, [], NONE, False)
    usable = _what_can_apply(table, {"who": who})
    words = {thing.id: word for thing in who.things if (word := slug(thing.name)) in usable}
    using = [words[id] for id in attack.using if id in words]
    items = [words[id] for id in attack.items if id in words]
    target = _TARGET.first(table, {"who": who})
    return vars(attack) | {"using": using, "items": items, "target": target}


def _cannot_help(table: FiveDiceTable, who: Character) -> str | None:
    if who.owes_turn and not who.spare_turn:
        return f"{who.name} has given up their next turn already. Pick another helper."
    return not_a_player(table, who) or cannot_act(table, who)


@player_move(
    "roll",
    "Roll your fate",
    Who(unless=cannot_act),
    Number("dice", "Dice", 1, 20, default=1),
    ListOf("helpers", "Helpers", Who(unless=_cannot_help), remembered=False, own=False),
    ListOf(
        "using",
        "Add what applies",
        Choice("using", "Trait or gear", _what_can_apply, ids=gear.word_ids),
        remembered=False,
        rolls=True,
    ),
    gear.ARMED,
    gear.ONE_HAND,
    gear.CAST,
    gear.ITEMS,
    replace(_TARGET, suggested=_usual_foe),
    turns.REACT,
    odds=roll_odds,
)
def roll(
    play: FiveDice, who: Character, target: Character | None, react: bool, **pool: Any
) -> Steps[Result]:
    """Roll up to five dice, as the host grants them. With a target, a success deals damage."""
    helpers = pool.pop("helpers")
    table, count = play.table, _pool(who, **pool)
    turns.spend(play, who, fights=True, react=react)
    effort = Effort(who.id, [], who.free_successes)
    if target:
        play.title, effort.target = f"{who.name} attacks {target.name}", target.id
        table.attacks[who.id] = _attack(who, **pool)
    _enlist(play, effort, count, helpers)
    hint = gear.hint(who, table.attacks[who.id].using) if target else ""
    hint = f"+{effort.free} free successes" if effort.free else hint
    odds = _odds(table, effort, count + len(helpers)).success
    effort.faces = yield from play.dice(who, count, 6, "Fate", hint, odds=odds)
    result = yield from _finish(play, effort, helpers)
    if result.outcome == "failure" and not react:  # after a success, damage may follow
        turns.carry_on(play)
    return result


def _enlist(play: FiveDice, effort: Effort, thrown: int, helpers: Sequence[Character]) -> None:
    table = play.table
    most = _most_dice(table.sheet(effort.who))
    if thrown + len(helpers) > most:
        room = most - thrown
        raise Refused(
            f"Helpers count toward the cap of {counted(most, 'die', 'dice')}. "
            + (f"Name at most {counted(room, 'helper')}." if room else "Nobody can help with this.")
        )
    for helper in helpers:
        if helper.id == effort.who:
            raise Refused(f"{helper.name} cannot be their own helper. Pick another.")
        turns.need_free_mind(helper)
        effort.helpers.append(helper.id)
        if helper.spare_turn:
            helper.spare_turn = False
        elif table.order:
            helper.owes_turn = True
            play.say("order", f"{helper.name} gives up a turn", helper)
            if turns.up(table) == helper.id and not helper.acted:
                helper.owes_turn = False  # this untouched turn is the one that they give
                turns.end_turn(play)


def _finish(play: FiveDice, effort: Effort, helpers: Sequence[Character]) -> Steps[Result]:
    table = play.table
    who = table.sheet(effort.who)
    for done, helper in enumerate(helpers):
        odds = _odds(table, effort, len(helpers) - done).success
        effort.faces += yield from play.dice(helper, 1, 6, "Help", f"For {who.name}", odds=odds)
    table.effort = effort
    successes, flubs, legendary = made = tally(table, who, effort.faces, effort.free)
    effort.succeeded = successes > 0
    effort.hit = effort.succeeded and not effort.dealt
    word, consequence = _LEVELS[successes]
    # Help may come late, when attacker or target is out of it.
    aimed_at = table.seated(effort.target) if effort.hit and who.standing else None
    if target := (aimed_at if aimed_at and not beyond_reach(table, aimed_at) else None):
        play.say("hit", f"{word}: {made}", who)
    if effort.free:
        play.say("step", f"{effort.free} free successes", who)
    if consequence:
        play.say("consequence", consequence, who)
    if flubs:
        play.say("consequence", f"Consequence of {counted(flubs, 'flub')}", who, weight=flubs)
    who.free_successes = FREE_SUCCESSES if legendary else 0
    if legendary:
        play.say("legendary", f"{who.name} tells the tale", who, word="Legendary")
        play.say("legendary", f"Next roll: +{FREE_SUCCESSES} successes", who)
    outcome = "success" if successes else "failure"
    result = Result(outcome, "Legendary" if legendary else word, str(made), made._asdict())
    if not target:
        return result
    play.provisional, effort.hit, effort.dealt = result, False, True
    dealt = yield from life.strike(play, who, target)
    headline = result.headline if legendary else dealt.headline
    return Result(outcome, headline, dealt.detail, {**result.facts, **dealt.facts})


def _nothing_to_assist(table: FiveDiceTable) -> str | None:
    return between_sessions(table) if table.effort else "There is no roll to help with. Roll first."


def _cannot_assist(table: FiveDiceTable, who: Character) -> str | None:
    if table.effort and who.id in (table.effort.who, *table.effort.helpers):
        return f"{who.name} is part of this roll already. Pick another helper."
    return _cannot_help(table, who)


def assist_odds(table: FiveDiceTable, who: Character) -> Odds:
    assert table.effort
    return _odds(table, table.effort, 1)


@move(
    "assist",
    "Help the last roll",
    Who(unless=_cannot_assist),
    unless=_nothing_to_assist,
    odds=assist_odds,
    own=True,
)
def assist(play: FiveDice, who: Character) -> Steps[Result]:
    """Give up a turn to add one die to the roll just made."""
    effort = play.table.effort
    assert effort
    play.title = f"{who.name} helps {play.table.name_of(effort.who)}"
    _enlist(play, effort, len(effort.faces), [who])
    return (yield from _finish(play, effort, [who]))


_REBUTTALS = (("failure", "No", "And a consequence"), ("success", "Yes, but", "At a cost"),
              ("success", "Yes", "With style"))  # fmt: skip


def rebuttal_odds(table: FiveDiceTable) -> Odds:
    counts = chances(2, lambda faces: tally(table, None, faces).successes)
    return Odds(1 - counts[0], {"with-style": counts[2]})


@move("rebuttal", "Rebuttal", unless=between_sessions, odds=rebuttal_odds)
def rebuttal(play: FiveDice) -> Steps[Result]:
    """Let the host's two dice settle a player's one rebuttal."""
    made = tally(play.table, None, (yield from play.dice(None, 2, 6, "Rebuttal")))
    return Result(*_REBUTTALS[made.successes], {"successes": made.successes, "flubs": made.flubs})
