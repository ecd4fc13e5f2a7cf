"""The five traits and their specializations: creating them, and levelling up."""

from functools import partial
from itertools import count

from fatebox_rules import (
    NONE,
    Args,
    Choice,
    Number,
    Refused,
    Result,
    Steps,
    Text,
    Thing,
    Who,
    move,
    slug,
)
from fatebox_rules.games.five_dice_of_fate.gear import of_sheet, word_ids
from fatebox_rules.games.five_dice_of_fate.model import (
    SPECIALIZATION,
    TRAITS,
    Character,
    FiveDice,
    FiveDiceTable,
    beyond_reach,
    not_a_player,
    spoken,
)
from fatebox_rules.games.five_dice_of_fate.turns import roll_off

CHOICE, ROLL = "choice", "roll"
LATER = "later"
LEVEL = Number("level", "Level", 1, 99, default=1)
_WORD = Text("word", "Specialization", bare=True, longest=30)


def entries(trait: str, table: FiveDiceTable, args: Args | None = None) -> tuple[str, ...]:
    """In the order of a die's faces. With `args`, it can be the options of a Choice."""
    return TRAITS[trait] + (("evil",) if trait == "nature" and table.options["evil"] else ())


TRAIT_CHOICES = tuple(Choice(trait, spoken(trait), partial(entries, trait)) for trait in TRAITS)


def _blanks(who: Character) -> list[str]:
    return [trait for trait in TRAITS if not getattr(who, trait)]


def _give(play: FiveDice, who: Character, trait: str, entry: str) -> None:
    setattr(who, trait, entry)
    play.write("trait", f"{who.name}'s {trait}: {spoken(entry)}", who)


def _choose_blanks(play: FiveDice, who: Character, may_wait: bool) -> Steps[bool]:
    """Returns False where the player goes to the end of the line."""
    for trait in _blanks(who):
        options = entries(trait, play.table)
        entry = yield from play.choose(
            who, spoken(trait), (*options, LATER) if may_wait else options
        )
        if entry == LATER:
            play.say("trait", f"{who.name} goes last", who)
            return False
        _give(play, who, trait, entry)
    return True


def _style(play: FiveDice, style: str, players: list[Character]) -> Steps[str]:
    if style in (CHOICE, ROLL):
        return style
    lead = 0
    for who in players if style == "vote" else ():
        lead += 1 if (yield from play.choose(who, "Vote", (CHOICE, ROLL))) == ROLL else -1
    if not lead:
        (face,) = yield from play.dice(None, 1, 6, "Creation", "Even: roll. Odd: choose")
        lead = -1 if face % 2 else 1
    return ROLL if lead > 0 else CHOICE


def _nobody_to_create(table: FiveDiceTable) -> str | None:
    return None if any(map(_blanks, table.party)) else "No player lacks a trait. Seat one first."


@move(
    "create",
    "Create characters",
    Choice("style", "Style", (CHOICE, ROLL, "vote", "undecided"), default=CHOICE, bare=True),
    group="Seats",
    unless=_nobody_to_create,
)
def create(play: FiveDice, style: str) -> Steps[Result]:
    """Fill in every player's missing traits: the lowest die first, then counter-clockwise."""
    table = play.table
    line = [who for who in table.party if _blanks(who)]
    style = yield from _style(play, style, table.party)
    play.say("step", f"Traits by {style}")
    first = line.index((yield from roll_off(play, line, 1, "Order", min)))
    line = [line[first - step] for step in range(len(line))]
    waited = []
    while line:
        who = line.pop(0)
        if style == ROLL:
            yield from roll_traits.run(play, who)
            continue
        table.choosing = who.id
        if not (yield from _choose_blanks(play, who, bool(line) and who not in waited)):
            line.append(who)
            waited.append(who)
    table.choosing = None
    return Result(headline="Created", detail="Now add specializations")


def _complete(table: FiveDiceTable, who: Character) -> str | None:
    return beyond_reach(table, who) if _blanks(who) else f"{who.name} has all five traits."


@move("roll-traits", "Roll traits", Who(unless=_complete), group="Seats", own=True)
def roll_traits(play: FiveDice, who: Character) -> Steps[None]:
    """Roll one character's missing traits."""
    for trait in _blanks(who):
        (face,) = yield from play.dice(who, 1, 6, spoken(trait), secret=who.npc)
        if face <= len(options := entries(trait, play.table)):
            entry = options[face - 1]
        else:
            left = next((other for other in play.table.leftward(who) if not other.dead), None)
            entry = yield from play.choose(left, spoken(trait), options, f"Pick for {who.name}")
        _give(play, who, trait, entry)


def labels(table: FiveDiceTable, args: Args) -> dict[str, str]:
    """The words for someone's traits and specializations. A trait is shown as its entry."""
    aspects = of_sheet("aspects", {})(table, args)
    return {word: spoken(thing["entry"] or thing.name) for word, thing in aspects.items()}


def _traits(table: FiveDiceTable, args: Args) -> list[str]:
    return [each for each in of_sheet("aspects")(table, args) if each in TRAITS]


def _traitless(table: FiveDiceTable, who: Character) -> str | None:
    if len(_blanks(who)) == len(TRAITS):
        return f"{who.name} has no traits. Create or roll them first."
    return beyond_reach(table, who)


def check_word(who: Character, word: str, old: Thing | None) -> None:
    others = (each for each, thing in who.aspects.items() if thing is not old)
    if slug(word) in (*TRAITS, *others, NONE) or set(word) & set(",:="):
        raise Refused(f"{spoken(word)} is taken, or holds , : or =. Pick another word.")


def _specialize(play: FiveDice, who: Character, trait: str, word: str) -> Thing:
    """With no keyboard, the word is a stand-in such as `skill-1`."""
    stand_ins = (f"{trait}-{number}" for number in count(1))
    name = spoken(slug(word) or next(each for each in stand_ins if each not in who.aspects))
    check_word(who, name, None)
    who.things.append(thing := Thing(name, SPECIALIZATION, {"trait": trait, "extra": 0}))
    play.write("trait", f"{who.name}'s {trait}: {name}", who)
    return thing


@move(
    "specialize",
    "Specialize",
    Who(unless=_traitless),
    Choice("trait", "Trait", _traits, required=True, bare=True),
    _WORD,
    group="Seats",
)
def specialize(play: FiveDice, who: Character, trait: str, word: str) -> None:
    """Give a trait its one-word specialization, in place of the first that it has."""
    if old := next((each for each in who.having(SPECIALIZATION) if each["trait"] == trait), None):
        who.things.remove(old)
    new = _specialize(play, who, trait, word)
    if old:
        new.id, new.values["extra"] = play.ids.kept(old.id), old["extra"]


@move(
    "level-up",
    "Level up",
    Who(unless=lambda table, who: not_a_player(table, who) or _traitless(table, who)),
    Choice("improve", "+1 die for", labels, ids=word_ids),
    Choice("specialize", "Or specialize", _traits),
    _WORD,
    group="Table",
)
def level_up(
    play: FiveDice, who: Character, improve: str | None, specialize: str | None, word: str
) -> Result:
    """Gain a level, and either one more die for something or a new specialization."""
    if who.level >= LEVEL.high:
        raise Refused(f"{who.name} is at the top level, {LEVEL.high}.")
    if improve and not specialize and not word:
        who.raised |= {improve: who.raised.get(improve, 0) + 1}
        label = labels(play.table, {"who": who})[improve]
        play.say("trait", f"{label} gives {1 + who.raised[improve]} dice", who)
    elif specialize and not improve:
        _specialize(play, who, specialize, word)
    else:
        raise Refused(
            "A level brings one thing: another die, or a specialization. Pick one.",
            typed="Give improve=TRAIT, or specialize=TRAIT WORD.",
        )
    who.level += 1
    return Result(headline=f"Level {who.level}", detail=who.name)
