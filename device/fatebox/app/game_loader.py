"""Imports every game off the referee's thread, so that New campaign opens at once."""

from fatebox.box.loop import Box
from fatebox.games.catalogue import broken_games

_HEAD_START_S = 1.0  # for the OLED's first screen, which the imports would compete with
_NEVER_S = 1e6


class GameLoader:
    name = "games"
    slow = True

    def __init__(self, box: Box) -> None:
        self._report = box.reporter(self.name, "game.broken")
        self._stepped = False

    def step(self) -> float:
        if not self._stepped:
            self._stepped = True
            return _HEAD_START_S
        self._report(" ".join(map(str, broken_games().values())))
        return _NEVER_S

    def close(self) -> None:
        pass
