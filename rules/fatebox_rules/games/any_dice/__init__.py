"""Any dice: the tray reads whatever is thrown, as some other game would or as a plain sum."""

from dataclasses import replace
from typing import Any

from fatebox_rules import NONE, ORDER_MOVES, Flag, Game, Play, Sheet, seat_move
from fatebox_rules.games.any_dice import fight, handfuls, rolls
from fatebox_rules.games.any_dice.model import DiceTable, is_down
from fatebox_rules.games.any_dice.prepared import Prepared
from fatebox_rules.games.any_dice.saved import BANDS, ROLL, SYSTEM, set_button, shortcuts

_SYSTEM = replace(SYSTEM, default=NONE)


@seat_move(Flag("npc", "NPC"))
def seat(play: Play[DiceTable], who: str, npc: bool) -> None:
    """Add someone who has saved rolls, and whose throws the story names."""
    play.seat(Sheet(who, npc=npc))


class AnyDice(Game[DiceTable, Sheet]):
    id = "any-dice"
    title = "Any dice"
    rank = 6
    table_type = DiceTable
    sheet_type = Sheet
    preparing = Prepared()
    own_moves = (
        rolls.throw, rolls.reroll, fight.take, set_button, fight.initiative, *ORDER_MOVES, seat,
    )  # fmt: skip
    own_options = (_SYSTEM, BANDS)
    opening = _SYSTEM
    unlisted_moves = (handfuls.handful,)
    unasked = handfuls.handful.name
    kinds = (ROLL,)
    buttons = shortcuts(DiceTable())
    buttons_at = staticmethod(shortcuts)
    follow_ups = staticmethod(fight.follow_ups)
    board = staticmethod(fight.turn_order)

    def condition(self, table: DiceTable, sheet: Sheet) -> str:
        return "down" if is_down(sheet) else ""

    def up(self, table: DiceTable) -> str | None:
        return table.up.name if table.up else None

    def show_table(self, table: DiceTable) -> dict[str, Any]:
        return {"buttons": [roll.words for roll in table.buttons]}


GAME = AnyDice()
