"""5 Dice of Fate: argue for up to five d6, and count successes against flubs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fatebox_rules import (
    Choice,
    Flag,
    Game,
    Gauge,
    Gravity,
    Line,
    Number,
    Ratings,
    Section,
    Shortcut,
    counted,
    hold_ids,
    slug,
)
from fatebox_rules.games.five_dice_of_fate import (
    gear,
    life,
    rolls,
    seats,
    things,
    traits,
    turns,
    upgrades,
)
from fatebox_rules.games.five_dice_of_fate.model import (
    ACTIONS,
    KINDS,
    MINION,
    MOST_ARMOR,
    MOST_LIFE,
    MOST_LOAD,
    SPECIALIZATION,
    Character,
    FiveDiceTable,
)
from fatebox_rules.games.five_dice_of_fate.prepared import Prepared
from fatebox_rules.games.five_dice_of_fate.topics import TOPICS

TURN_SECONDS = 120
_RAISED = Choice("raised", "For", traits.labels, ids=gear.word_ids)
_HELP, _NEXT = Shortcut("Help", "assist", ask=("who",)), Shortcut("Next", "next")
# In a fight. Attack is one press, and rolls as this character's last attack did.
_AIMED_ROLL = Shortcut(
    "Roll", "roll", ask=("dice", "spell", "using", "target"), hold=_HELP, aim="target"
)
_ATTACK = Shortcut("Attack", "roll", hold=_NEXT, aim="target")
_DEATH_ROLL = Shortcut("Death", "death-roll", hold=_NEXT)


class FiveDiceOfFate(Game[FiveDiceTable, Character]):
    id = "five-dice-of-fate"
    title = "5 Dice of Fate"
    rank = 4
    table_type = FiveDiceTable
    sheet_type = Character
    table_version = 2
    topics = TOPICS
    preparing = Prepared()
    advancing = ("level-up",)
    own_moves = (
        rolls.roll, life.damage, life.heal, rolls.assist, life.hurt, rolls.rebuttal,
        gear.concentrate, gear.release, gear.equip,
        turns.next_turn, turns.start_fight, turns.make_move, turns.act, life.death_roll,
        turns.forfeit, turns.end_fight,
        seats.seat, seats.minions, traits.create, traits.roll_traits, traits.specialize,
        traits.level_up,
    )  # fmt: skip
    seating = ("seat", "minions")
    correctable = (
        Number("life", "Life", 0, MOST_LIFE),
        Number("starting_life", "Starting life", 1, MOST_LIFE),
        Number("armor", "Natural armor", 0, MOST_ARMOR),
        Number("salves", "Salves", 0, 99),
        Number("free_successes", "Free successes", 0, rolls.FREE_SUCCESSES),
        traits.LEVEL,
        *traits.TRAIT_CHOICES,
        Ratings("raised", "Extra dice", _RAISED, 0, 99),
        *gear.CARRIED,
        Choice("kind", "Baddie", KINDS),
        Number("acted", "Actions used", 0, ACTIONS),
        Flag("owes_turn", "Gave up a turn"),
        Flag("concentrating", "Concentrating"),
        Flag("stable", "Stable at 0"),
        Flag("dead", "Dead"),
    )
    own_options = (
        Number("legendary_dice", "Legendary from", 1, rolls.MOST_DICE, default=1),
        Flag("evil", "Nature 6 is Evil"),
        Number("turn_seconds", "Turn timer (0 off)", 0, 600, default=TURN_SECONDS),
    )
    kinds = things.KINDS
    gravities = {"consequence": Gravity.NEWS, "concentration": Gravity.NEWS}
    buttons = (
        Shortcut("Roll", "roll", ask=("dice", "using"), hold=_HELP),
        Shortcut("Damage", "damage", ask=("target", "using", "weapon"), hold=_NEXT),
        Shortcut(
            "Heal", "heal", ask=("target", "using"),
            hold=Shortcut("Death", "death-roll", ask=("who",)),
        ),
    )  # fmt: skip

    def buttons_at(self, table: FiveDiceTable) -> tuple[Shortcut, Shortcut, Shortcut]:
        if not table.order:
            return self.buttons
        is_dying = any(not who.standing for who in turns.ready(table))
        return _AIMED_ROLL, _DEATH_ROLL if is_dying else _ATTACK, self.buttons[2]

    def button_args(
        self, table: FiveDiceTable, shortcut: Shortcut, who: str | None, last: Mapping[str, Any]
    ) -> dict[str, Any]:
        if shortcut is not _ATTACK or not who:
            return super().button_args(table, shortcut, who, last)
        return {"who": who, **rolls.usual_attack(table, table.sheet(who))}

    def gauges(self, table: FiveDiceTable, sheet: Character) -> Sequence[Gauge]:
        shown = [Gauge("Life", sheet.life, sheet.starting_life), Gauge("Armor", sheet.protection)]
        if not sheet.npc:
            shown += [
                Gauge("Salves", sheet.salves),
                Gauge("Level", sheet.level),
                Gauge("Load", sheet.carried, MOST_LOAD),
            ]
        return shown

    def condition(self, table: FiveDiceTable, sheet: Character) -> str:
        if not sheet.standing:
            return sheet.status
        states = {
            "concentrating": sheet.concentrating,
            f"+{sheet.free_successes} successes": sheet.free_successes,
            "skips a turn": sheet.owes_turn,
        }
        return ", ".join(state for state, holds in states.items() if holds)

    def show_sheet(self, table: FiveDiceTable, sheet: Character) -> dict[str, Any]:
        # Most of its words are shorthand for things.
        sheet = replace(sheet, things=[thing for thing in sheet.things if not thing.hidden])
        return super().show_sheet(table, sheet) | {
            "status": sheet.status,
            "protection": sheet.protection,
            "load": sum([*sheet.spells.values(), *sheet.items.values()]),
            "carried": sheet.carried,
            "specializations": {slug(t.name): t["trait"] for t in sheet.having(SPECIALIZATION)},
        }

    def sections(self, table: FiveDiceTable, sheet: Character) -> Sequence[Section]:
        baddie = [Line("Baddie", sheet.kind)] if sheet.kind else []
        armor = [] if sheet.kind == MINION else [Line("Natural armor", str(sheet.armor))]
        return [Section("Basics", [*baddie, *armor])]

    def summary(self, table: FiveDiceTable) -> Sequence[str]:
        if not table.order:
            return ()
        left = [f"{counted(ACTIONS - who.acted, 'action')} left" for who in turns.ready(table)]
        return (f"{turns.place_name(table)} up", [*left, "Damage, or Next turn"][0])

    def warnings(self, table: FiveDiceTable) -> Sequence[str]:
        return [text for who in table.seats if not who.npc for text in gear.limits_broken(who)]

    def up(self, table: FiveDiceTable) -> str | None:
        id = table.choosing or turns.up(table)
        return id and table.name_of(id)

    def turn_seconds(self, table: FiveDiceTable) -> int | None:
        deciding = any(who.standing and not who.npc for who in turns.ready(table))
        return table.options["turn_seconds"] or None if deciding or table.choosing else None

    def upgrade(self, stored: dict[str, Any], version: int) -> None:
        """Version 1 held names. It was never stored while someone was `choosing`."""
        for sheet in stored.get("seats", ()):
            upgrades.gather_things(sheet)
        hold_ids(stored, "order")
        if effort := stored.get("effort"):
            hold_ids(effort, "who", "helpers")
            effort["succeeded"] = effort.get("hit", False)


GAME = FiveDiceOfFate()
