"""Scrolls of Fate: d6 checks, bent by a pool of spirit dice that also pays for talents."""

from collections.abc import Sequence
from typing import Any

from fatebox_rules import (
    Choice,
    Event,
    Flag,
    Game,
    Gauge,
    Gravity,
    Line,
    ListOf,
    Number,
    Ratings,
    Section,
    Shortcut,
    hold_ids,
)
from fatebox_rules.games.scrolls_of_fate import (
    actions,
    attacks,
    campaign,
    checks,
    conditions,
    rounds,
    talents,
    things,
    upgrades,
)
from fatebox_rules.games.scrolls_of_fate.model import (
    ACTION,
    CONDITIONS,
    DEAD,
    MOST_HP,
    POISONED,
    PREP,
    SPIRIT_DICE,
    START,
    Character,
    ScrollsTable,
    numbers,
    spoken,
)
from fatebox_rules.games.scrolls_of_fate.prepared import Prepared
from fatebox_rules.games.scrolls_of_fate.topics import TOPICS


class ScrollsOfFate(Game[ScrollsTable, Character]):
    id = "scrolls-of-fate"
    title = "Scrolls of Fate"
    rank = 5
    table_type = ScrollsTable
    sheet_type = Character
    table_version = 2
    topics = TOPICS
    preparing = Prepared()
    own_moves = (
        checks.check, attacks.attack, talents.talent, talents.gather, rounds.end_scene,
        conditions.give, conditions.clear, conditions.recover, conditions.hurt, conditions.heal,
        talents.refresh,
        rounds.next_turn, rounds.start_fight, actions.make_move, actions.engage,
        actions.take_cover, actions.use, actions.equip, actions.store, actions.coup_de_grace,
        actions.manoeuvre, actions.standby, actions.pass_turn, rounds.end_fight,
        campaign.seat, campaign.start_session,
    )  # fmt: skip
    correctable = (
        Number("hp", "HP", 0, MOST_HP),
        campaign.SPIRIT,
        Number("exhausted", "Exhausted dice", 0, SPIRIT_DICE),
        ListOf("conditions", "Conditions", Choice("conditions", "Condition", CONDITIONS)),
        Number("poison", "Poison rating", 0, MOST_HP),
        Number("max_hp", "Most HP", 1, MOST_HP),
        *campaign.NUMBERS,
        Ratings("timings", "Timings left", Choice("timing", "Timing", (START, PREP, ACTION)), 0, 5),
        Flag("withdrawn", "Has withdrawn"),
    )
    own_options = (
        Flag("criticals_decide", "Criticals decide", default=True),
        Flag("judge_after_swaps", "Crit after swaps"),
    )
    kinds = things.KINDS
    gravities = {
        "hp": Gravity.BOOKKEEPING,
        "swap": Gravity.BOOKKEEPING,
        "talent": Gravity.NEWS,
        "condition": Gravity.NEWS,
    }
    buttons = (
        Shortcut(
            "Check", "check", ask=("difficulty", "using", "dice", "modifier"),
            hold=Shortcut("Next", "next"),
        ),
        Shortcut(
            "Attack", "attack", ask=("target", "talent", "using", "dice", "modifier", "magic"),
            hold=Shortcut("Move", "move", ask=("pace",)),
        ),
        Shortcut(
            "Talent", "talent", ask=("name", "cost"),
            hold=Shortcut("Gather", "gather", ask=("die", "to")),
        ),
    )  # fmt: skip
    upgrade_call = staticmethod(upgrades.talent_by_name)

    def gauges(self, table: ScrollsTable, sheet: Character) -> Sequence[Gauge]:
        hp = Gauge("HP", sheet.hp, sheet.max_hp)
        armor = (Gauge("Guard", sheet.guard), Gauge("Ward", sheet.ward))
        if sheet.npc and not sheet.spirit:
            return (hp, *armor)
        return (Gauge("Spirit", sheet.pool), hp, Gauge("Exhausted", sheet.exhausted), *armor)

    def condition(self, table: ScrollsTable, sheet: Character) -> str:
        if sheet.out:
            return spoken(sheet.out)
        words = [f"{c} {sheet.poison}" if c == POISONED else c for c in sheet.conditions]
        if table.engaged_with(sheet):
            words.append("engaged")
        if sheet.withdrawn:
            words.append("withdrawn")
        return ", ".join(words)

    def gravity(self, event: Event) -> Gravity:
        dies = event.word and event.data.get("condition") == DEAD
        return Gravity.FATAL if dies else super().gravity(event)

    def sections(self, table: ScrollsTable, sheet: Character) -> Sequence[Section]:
        shown = {
            "Initiative": sheet.initiative,
            "Physical damage": sheet.pd,
            "Magic damage": sheet.md,
            "Accuracy": sheet.accuracy,
            "Evasion": sheet.evasion,
            "Actions a turn": sheet.actions,
        }
        lines = [Line(label, str(number)) for label, number in shown.items() if number]
        secret = bool(sheet.wielded and sheet.wielded.hidden)
        in_hand = Line("In hand", sheet.in_hand or "nothing", secret=secret)
        return [Section("Numbers", [*lines, in_hand])]

    def show_sheet(self, table: ScrollsTable, sheet: Character) -> dict[str, Any]:
        return super().show_sheet(table, sheet) | {
            "critical_rank": numbers(sheet.wielded).critical_rank,
            "weapon": "" if sheet.wielded and sheet.wielded.hidden else sheet.in_hand,
            "engaged": [other.name for other in table.engaged_with(sheet)],
            "moves": {pace: actions.reach(sheet, pace) for pace in actions.PACES},
        }

    def show_table(self, table: ScrollsTable) -> dict[str, Any]:
        return {"round": table.round}

    def summary(self, table: ScrollsTable) -> Sequence[str]:
        engaged = [" engages ".join(map(table.name_of, pair)) for pair in table.engagements]
        if not table.round:
            return engaged
        state = f"{table.up_name} is up" if table.up else "go to Next"
        return (f"Round {table.round}: {state}", *engaged)

    def warnings(self, table: ScrollsTable) -> Sequence[str]:
        return [
            f"{who.name} has more than {SPIRIT_DICE} spirit dice"
            for who in table.seats
            if not who.npc and len(who.spirit) + who.exhausted > SPIRIT_DICE
        ]

    def up(self, table: ScrollsTable) -> str | None:
        return table.up_name

    def upgrade(self, stored: dict[str, Any], version: int) -> None:
        for sheet in stored.get("seats", ()):
            upgrades.gather_weapons(sheet)
        hold_ids(stored, "up", "waiting", "engagements")


GAME = ScrollsOfFate()
