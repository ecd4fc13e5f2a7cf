"""Fate & Doom, the Fate dice and Doom dice of Demons of Light."""

from collections.abc import Sequence
from typing import Any

from fatebox_rules import (
    ORDER_MOVES,
    Choice,
    Dice,
    Flag,
    Game,
    Gauge,
    Gravity,
    Line,
    Number,
    Section,
    Shortcut,
)
from fatebox_rules.games.fate_and_doom import campaign, checks, damage, doom, things
from fatebox_rules.games.fate_and_doom.checks import ATTRIBUTE, SKILL
from fatebox_rules.games.fate_and_doom.model import (
    ALIVE,
    DEAD,
    MOST_DICE,
    MOST_HP,
    Character,
    DoomTable,
)
from fatebox_rules.games.fate_and_doom.prepared import Prepared
from fatebox_rules.games.fate_and_doom.topics import TOPICS

_CHECK_DICE = ("2d10", "d20", "3d6", "2d6", "2d8", "2d12")


def _check(label: str, kind: str, *attack: str) -> Shortcut:
    """Holding the button shows everything that can move the TN."""
    usual = (*attack, "using", "tn")
    everything = (*usual, "modifier", "luck", "bless", "curse", "doom", "danger", "doomed")
    held = Shortcut(f"{label}…", "check", {"kind": kind}, ask=everything)
    return Shortcut(label, "check", {"kind": kind}, ask=(*usual, "luck"), hold=held)


_SKILL_IN_A_FIGHT = _check("Skill", SKILL, "target", "weapon")
_LUCK = Shortcut("Luck", "luck")


class FateAndDoom(Game[DoomTable, Character]):
    id = "fate-and-doom"
    title = "Fate & Doom"
    rank = 3
    table_type = DoomTable
    sheet_type = Character
    table_version = 2
    topics = TOPICS
    preparing = Prepared()
    own_moves = (
        checks.check, damage.damage, damage.luck, damage.hurt, damage.heal, *ORDER_MOVES,
        doom.doom, doom.ill_fate, doom.suffer, doom.purify,
        campaign.seat, campaign.end_session, campaign.start_session,
    )  # fmt: skip
    correctable = (
        Number("fate_dice", "Fate dice", 0, MOST_DICE),
        Number("doom_dice", "Doom dice", 0, doom.MOST_DOOM),
        Number("hp", "HP", -MOST_HP, MOST_HP),
        campaign.MAX_HP,
        campaign.XP,
        campaign.ATTRIBUTES,
        campaign.SOUL,
        Choice("status", "Status", (ALIVE, DEAD)),
        Flag("doom_struck", "Doom has struck"),
    )
    own_options = (
        Dice("attribute_dice", "Attribute dice", _CHECK_DICE, default="2d10"),
        Dice("skill_dice", "Skill dice", _CHECK_DICE, default="2d10"),
    )
    kinds = things.KINDS
    gravities = {"hp": Gravity.BOOKKEEPING, "ill-fate": Gravity.NEWS}
    buttons = (
        _check("Attrib", ATTRIBUTE),
        _check("Skill", SKILL),
        Shortcut(
            "Damage", "damage", ask=("target", "using", "dice", "bonus", "luck"),
            hold=Shortcut("Hurt", "hurt", ask=("dice", "bonus", "luck")),
        ),
    )  # fmt: skip

    def buttons_at(self, table: DoomTable) -> tuple[Shortcut, Shortcut, Shortcut]:
        left, middle, right = self.buttons
        return left, _SKILL_IN_A_FIGHT if table.order else middle, _LUCK if table.blow else right

    def gauges(self, table: DoomTable, sheet: Character) -> Sequence[Gauge]:
        return (
            Gauge("HP", sheet.hp, sheet.max_hp if 0 <= sheet.hp <= sheet.max_hp else None),
            Gauge("Fate", sheet.fate_dice, max(sheet.pool, sheet.fate_dice)),
            Gauge("Doom", sheet.doom_dice),
            Gauge("XP", sheet.xp),
        )

    def condition(self, table: DoomTable, sheet: Character) -> str:
        if sheet.status == DEAD:
            return DEAD
        return "doomed" if sheet.doomed else f"{sheet.hp} HP" if sheet.hp <= 0 else ""

    def show_sheet(self, table: DoomTable, sheet: Character) -> dict[str, Any]:
        return super().show_sheet(table, sheet) | {"pool": sheet.pool, "doomed": sheet.doomed}

    def sections(self, table: DoomTable, sheet: Character) -> Sequence[Section]:
        lines = [Line("Soul", sheet.soul)]
        named = sheet.named_scores
        if scores := [str(score) for n, score in enumerate(sheet.attributes, 1) if n not in named]:
            lines.append(Line("Unnamed attributes", ", ".join(scores)))
        return [Section("Basics", lines)]

    def summary(self, table: DoomTable) -> Sequence[str]:
        waiting = campaign.awaiting_doom(table) if table.in_session else []
        return [f"Doom has yet to strike {who.name}" for who in waiting]

    def up(self, table: DoomTable) -> str | None:
        return who.name if (who := table.up) else None

    def upgrade(self, stored: dict[str, Any], version: int) -> None:
        """Version 1 kept the five scores in one list, and the names beside it."""
        for sheet in stored.get("seats", ()):
            scores = dict(enumerate(sheet.pop("attributes", [10] * 5)))
            for name, index in sheet.pop("attribute_names", {}).items():
                values = {"score": scores.pop(index), "place": index + 1}
                named = {"name": name, "kind": ATTRIBUTE, "values": values}
                sheet.setdefault("things", []).append(named)
            sheet["unnamed_scores"] = list(scores.values())


GAME = FateAndDoom()
