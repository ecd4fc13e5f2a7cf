"""Fate, by Evil Hat Productions: four dice on a ladder, aspects and fate points."""

from collections.abc import Sequence
from typing import Any

from fatebox_rules import (
    Bowl,
    Choice,
    Flag,
    Game,
    Gauge,
    Gravity,
    ListOf,
    Number,
    Shortcut,
    hold_ids,
)
from fatebox_rules.games.fate import (
    actions,
    aspects,
    conflict,
    contest,
    harm,
    milestones,
    points,
    scenes,
    seats,
    sheets,
    skills,
    stunts,
    zones,
)
from fatebox_rules.games.fate.model import (
    ACTIVE,
    CONCEDED,
    CONSEQUENCES,
    MOST,
    MOST_BOXES,
    MOST_IN_A_MOB,
    TAKEN_OUT,
    Character,
    FateTable,
)
from fatebox_rules.games.fate.prepared import Prepared
from fatebox_rules.games.fate.topics import TOPICS


class _SetOf(ListOf):
    """A box is checked, or a slot filled, only once."""

    def bind(self, value: Any, table: Any) -> Any:
        return sorted(set(value))


class FateGame(Game[FateTable, Character]):
    id = "fate"
    title = "Fate"
    rank = 2
    table_type = FateTable
    sheet_type = Character
    table_version = 2
    topics = TOPICS
    preparing = Prepared()
    advancing = (
        "swap-skills", "rename-aspect", "change-stunt", "raise-skill", "rename-concept",
        "buy-stunt",
    )  # fmt: skip
    own_moves = (
        actions.overcome, actions.advantage, actions.attack, actions.defend, contest.exchange,
        points.compel, points.detail, stunts.use_stunt, points.host_points,
        scenes.end_scene, contest.start_contest, contest.end_contest,
        contest.start_challenge, contest.end_challenge, scenes.end_scenario,
        conflict.next_turn, conflict.move_zone, conflict.concede, harm.hit,
        conflict.start_conflict, conflict.name_zones, conflict.end_conflict,
        aspects.new_aspect, aspects.set_aspect, aspects.drop_aspect, aspects.prepare_names,
        seats.seat, seats.mooks,
        milestones.milestone, milestones.swap_skills, milestones.rename_aspect,
        milestones.change_stunt, milestones.raise_skill, milestones.rename_concept,
        milestones.buy_stunt,
        scenes.end_session, scenes.start_session,
    )  # fmt: skip
    seating = ("seat", "mooks")
    correctable = (
        Number("points", "Fate points", 0, MOST),
        _SetOf("stress", "Checked boxes", Number("stress", "Box", 1, MOST_BOXES), high=MOST_BOXES),
        _SetOf("consequences", "Consequences", Choice("consequences", "Kind", list(CONSEQUENCES))),
        Choice("status", "Status", (ACTIVE, TAKEN_OUT, CONCEDED)),
        Number("boosts", "Boosts", 0, MOST),
        Number("owed", "Points owed", 0, MOST),
        zones.Zone(),
        skills.SKILLS,
        seats.RATING,
        seats.UNAVAILABLE,
        Number("stunts", "Stunts", 0, MOST),
        Number("refresh", "Refresh", 1, MOST),
        seats.BOXES,
        seats.MOB,
        Number("fallen", "Fallen of the mob", 0, MOST_IN_A_MOB),
        Number("suffered", "Hurts in conflict", 0, MOST),
        Flag("healing", "Moderate is old"),
        Number("changes", "Changes due", 0, MOST),
        Number("raises", "Raises due", 0, MOST),
        Number("concepts", "Concepts due", 0, MOST),
    )
    own_options = (
        Choice("dice", "Dice", {"d6": "Four d6", "fudge": "Fudge dice"}, default="d6"),
        Flag("host_pool", "Host's fate points", default=True),
    )
    kinds = sheets.KINDS
    gravities = {
        "owed": Gravity.BOOKKEEPING,
        "aspect": Gravity.NEWS,
        "consequence": Gravity.NEWS,
        "cost": Gravity.NEWS,
        "status": Gravity.NEWS,
        "stunt": Gravity.NEWS,
        "twist": Gravity.NEWS,
    }
    buttons = (
        Shortcut(
            "Overcome", "overcome", ask=("skill", "using", "against", "stunt"),
            hold=Shortcut("Exchange", "exchange"),
        ),
        Shortcut(
            "Create", "advantage", ask=("name", "using", "skill", "against", "stunt"),
            hold=Shortcut("Compel", "compel"),
        ),
        Shortcut(
            "Attack", "attack",
            ask=("target", "using", "defence_using", "skill", "defence", "stunt"),
            hold=Shortcut("Defend", "defend", ask=("skill", "using", "against", "attack")),
        ),
    )  # fmt: skip
    fight_group = "Conflict"
    bowls = (Bowl(points.BOWL, "Fate points"),)
    show_table = staticmethod(sheets.in_names)
    sections = staticmethod(sheets.sections)
    board = staticmethod(sheets.board)

    def gauges(self, table: FateTable, sheet: Character) -> Sequence[Gauge]:
        boxes = range(1, sheet.boxes + 1)
        stress = "".join("[x]" if box in sheet.stress else f"[{box}]" for box in boxes)
        zone = zones.name_of(table, sheet.zone) if zones.names(table) else sheet.zone
        return (
            Gauge("Standing", sheet.mob - min(sheet.fallen, sheet.mob), sheet.mob)
            if sheet.mob
            else Gauge("Points", sheet.points),
            Gauge("Stress", stress or "-"),
            Gauge("Boosts", sheet.boosts),
            *([] if sheet.npc else [Gauge("Refresh", sheet.refresh)]),
            *([Gauge("Zone", zone)] if table.conflict else []),
        )

    def condition(self, table: FateTable, sheet: Character) -> str:
        if sheet.status != ACTIVE:
            return sheet.status.replace("-", " ")
        return ", ".join(sheet.consequences)

    def summary(self, table: FateTable) -> Sequence[str]:
        lines = []
        if fight := table.conflict:
            lines.append(f"{fight.kind.capitalize()}, exchange {fight.exchange}")
            held: dict[int, list[str]] = {}
            for who in conflict.fighters(table):
                held.setdefault(who.zone, []).append(who.name)
            for zone, names in sorted(held.items()):
                lines.append(f"In {zones.name_of(table, zone)}: {', '.join(names)}")
        if table.contest:
            lines.append(f"Contest: {contest.score(table, table.contest)}")
        return [*lines, *map(contest.describe_task, table.challenge)]

    def warnings(self, table: FateTable) -> Sequence[str]:
        return [
            f"{who.name}'s skills are no pyramid"
            for who in table.seats
            if not (who.npc or who.advanced or skills.is_pyramid(who))
        ]

    def up(self, table: FateTable) -> str | None:
        return who.name if (who := conflict.up(table)) else None

    def upgrade(self, stored: dict[str, Any], version: int) -> None:
        """Version 1 held names, and counted the named stunts a second time, in `stunts`."""
        for sheet in stored.get("seats", ()):
            named = sum(thing["kind"] in ("stunt", None) for thing in sheet.get("things", ()))
            sheet["unnamed_stunts"] = max(0, int(sheet.pop("stunts", 3)) - named)
        for aspect in stored.get("aspects", ()):
            hold_ids(aspect, "on", "free")
        hold_ids(stored.get("conflict"), "sides", "acted", "moved")
        hold_ids(stored.get("contest"), "skills", "victories")


GAME = FateGame()
