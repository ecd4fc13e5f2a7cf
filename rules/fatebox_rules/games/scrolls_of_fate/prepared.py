"""The ready party and foes, and what becomes of a character who is saved and brought in."""

from fatebox_rules import Preparing
from fatebox_rules.games.scrolls_of_fate.table import Character, ScrollsTable

PREPARING: Preparing[ScrollsTable, Character] = Preparing()
