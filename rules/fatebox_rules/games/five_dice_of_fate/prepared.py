"""The ready party and foes, and what becomes of a character who is saved and brought in."""

from fatebox_rules import Preparing
from fatebox_rules.games.five_dice_of_fate.table import Character, FiveDiceTable

PREPARING: Preparing[FiveDiceTable, Character] = Preparing()
