"""The ready party and foes, and what becomes of a character who is saved and brought in."""

from fatebox_rules import Preparing
from fatebox_rules.games.fate_and_doom.table import Character, DoomTable

PREPARING: Preparing[DoomTable, Character] = Preparing()
