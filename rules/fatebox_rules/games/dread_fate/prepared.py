"""The ready party and foes, and what becomes of a character who is saved and brought in."""

from fatebox_rules import Preparing
from fatebox_rules.games.dread_fate.table import Character, DreadTable

PREPARING: Preparing[DreadTable, Character] = Preparing()
