"""A scenario: an evening that was prepared, scene by scene. The host alone sees it.

A table holds its own copy as one text, which costs nothing to copy and is stored only once.
"""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from fatebox_rules import codec
from fatebox_rules.bringing import Saved
from fatebox_rules.table import Table
from fatebox_rules.words import fold

READ_ALOUD = "Read aloud"

CueKind = Literal["read", "aspect", "clue", "foe"]


@dataclass(frozen=True)
class Cue:
    """Something in a scene that waits to be revealed. Its name is its own in that scene."""

    kind: CueKind
    name: str
    text: str = ""
    number: int = 0  # of a foe: so many extras; with none, it is that one person each time


@dataclass(frozen=True)
class Check:
    """A roll that is ready to call, with what the host tells after it."""

    why: str
    move: str
    args: dict[str, Any] = field(default_factory=dict)
    success: str = ""
    failure: str = ""

    @property
    def roll(self) -> str:
        """As it would be typed."""
        words = (name if value is True else f"{name}={value}" for name, value in self.args.items())
        return " ".join([self.move, *words])

    def given(self, who: str | None) -> dict[str, Any]:
        """Its move's arguments. It may say whose it is, whoever has been picked."""
        return {**({"who": who} if who else {}), **self.args, "why": self.why}


@dataclass(frozen=True)
class Scene:
    title: str
    notes: str = ""
    cues: tuple[Cue, ...] = ()
    checks: tuple[Check, ...] = ()

    def key(self, cue: Cue) -> str:
        """Its place in a table's `shown`, which so outlasts an edit of the scenario."""
        return f"{fold(self.title)}/{fold(cue.name)}"


@dataclass(frozen=True)
class Role:
    """A ready character, and what their player is asked."""

    character: Saved
    questions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scenario:
    game: str
    title: str
    about: str = ""  # for everyone
    notes: str = ""
    questions: tuple[str, ...] = ()  # for every player
    roles: tuple[Role, ...] = ()
    foes: tuple[Saved, ...] = ()
    scenes: tuple[Scene, ...] = ()

    @property
    def text(self) -> str:
        return json.dumps(codec.encode(self), ensure_ascii=False, separators=(",", ":"))

    def scene(self, title: str) -> Scene | None:
        return next((scene for scene in self.scenes if fold(scene.title) == fold(title)), None)

    def foe(self, name: str) -> Saved:
        return next(foe for foe in self.foes if foe.name == name)


@lru_cache(4)
def from_text(text: str) -> Scenario:
    scenario: Scenario = codec.decode(Scenario, json.loads(text))
    return scenario


def scenario_at(table: Table[Any]) -> Scenario | None:
    return from_text(table.scenario) if table.scenario else None


def scene_at(table: Table[Any]) -> Scene | None:
    """The one that is being played, where it is the scenario's."""
    scenario = scenario_at(table)
    return scenario.scene(table.scene) if scenario else None


def cues_at(table: Table[Any], *kinds: str) -> dict[str, Cue]:
    """By name, those of the scene that is on. With no kinds given, all of them."""
    cues = scene.cues if (scene := scene_at(table)) else ()
    return {cue.name: cue for cue in cues if not kinds or cue.kind in kinds}


def next_scene(table: Table[Any]) -> Scene | None:
    """The one after this; after one that the host made up, the first that is still to play."""
    scenario, now = scenario_at(table), scene_at(table)
    scenes = scenario.scenes if scenario else ()
    if now:
        return next(iter(scenes[scenes.index(now) + 1 :]), None)
    return next((scene for scene in scenes if fold(scene.title) not in table.shown), None)
