"""The moves that run a story in any game: scenes, revealing, and a scenario with its cast."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from fatebox_rules import codec, cues
from fatebox_rules.bringing import Saved, Stage
from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.moves import Move, move
from fatebox_rules.params import EVERYONE, Args, Choice, Param, Text, Who
from fatebox_rules.play import Play, Steps
from fatebox_rules.records import Result
from fatebox_rules.scenario import (
    Cue,
    Role,
    Scenario,
    cues_at,
    from_text,
    next_scene,
    scenario_at,
    scene_at,
)
from fatebox_rules.table import Sheet, Table, between_sessions, has_no_player
from fatebox_rules.words import find, fold, nearest, quoted

SCENARIO, SCENE, REVEAL, CAST, QUESTIONS = "scenario", "scene", "reveal", "cast", "hand-out"
GROUP = "Story"
LONGEST_TITLE = 60
_ASKED = "/questions"  # in a table's `shown`: those who have been handed theirs


class _Whole(Param):
    """It travels in the move, so that a campaign never depends on a file."""

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        with suppress(TypeError, ValueError):
            if raw == "":
                return ""
            if not any(codec.misfits(Scenario, json.loads(raw), Sheet, self.name)):
                return from_text(raw).text
        raise Malformed("That is no scenario. Load one by its name or its file.")


@move(SCENARIO, "Scenario", _Whole("text", "Scenario", default=""))
def load_scenario(play: Play[Any], text: str) -> Result | None:
    """Take up a scenario, or with none put it away. An edited one goes on where it was."""
    table, before = play.table, scenario_at(play.table)
    table.scenario = text
    if not (now := scenario_at(table)):
        table.shown = {}
        play.say("note", "The scenario is put away", secret=True)
        return None
    if before and fold(before.title) == fold(now.title):
        play.say("note", f"{now.title} is brought up to date", secret=True)
        return None
    table.shown = {}
    play.say("reading", now.about or now.title)
    return Result(headline=now.title)


def _titles(table: Table[Any], args: Args) -> list[str]:
    scenario = scenario_at(table)
    return [scene.title for scene in scenario.scenes] if scenario else []


class _SceneName(Text):
    """One of the scenario's, by its title or its number; or any other words."""

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        text, titles = super().read(str(raw), table, args), _titles(table, args)
        if found := find(text, titles):
            return found
        if titles and text.isdecimal():
            if not 1 <= int(text) <= len(titles):
                raise Refused(f"The scenario has scenes 1 to {len(titles)}. Pick one of those.")
            return titles[int(text) - 1]
        if close := nearest(text, titles):
            raise Refused(f"{quoted(text)} is no scene of the scenario. Did you mean {close}?")
        return text


_TITLE = _SceneName(
    "title", "Title", longest=LONGEST_TITLE, bare=True, options=_titles,
    default=lambda table, args: scene.title if (scene := next_scene(table)) else "",
)  # fmt: skip


def _backstage(table: Table[Any], args: Args) -> dict[str, str]:
    """A foe of the scene goes by the scene's word for them."""
    return {s.name: s.id for s in table.backstage if not find(s.name, cues_at(table))}


def _waiting(table: Table[Any], args: Args) -> dict[str, str]:
    return {name: name for name in (*cues_at(table), *_backstage(table, args))}


def _nothing_waits(table: Table[Any]) -> str | None:
    return None if _waiting(table, {}) else "Nobody is backstage, and no scene has anything."


def uncast(table: Table[Any]) -> dict[str, Role]:
    """The scenario's ready characters who have no seat yet."""
    scenario, taken = scenario_at(table), {fold(sheet.name) for sheet in table.everyone}
    roles = {role.character.name: role for role in scenario.roles} if scenario else {}
    return {name: role for name, role in roles.items() if fold(name) not in taken}


def unasked(table: Table[Any]) -> dict[Sheet, tuple[str, ...]]:
    """A ready character's own questions come before those that are for everyone."""
    if not (scenario := scenario_at(table)):
        return {}
    own = {fold(role.character.name): role.questions for role in scenario.roles}
    waiting = (sheet for sheet in table.players if sheet.id not in table.shown.get(_ASKED, ()))
    asked = {sheet: (*own.get(fold(sheet.name), ()), *scenario.questions) for sheet in waiting}
    return {sheet: questions for sheet, questions in asked.items() if questions}


def _all_asked(table: Table[Any]) -> str | None:
    return None if unasked(table) else "No scenario has questions for anyone here."


_ROLE = Choice(
    "role", "Who", lambda table, args: {n: n for n in uncast(table)} | {EVERYONE: "Everyone"},
    default=EVERYONE, bare=True,
)  # fmt: skip


class Telling:
    """A game's own `end-scene` or `end-fight`, `aspect` and `ask` are made on the way."""

    def __init__(self, stage: Stage, own: Mapping[str, Move]) -> None:
        self._stage, self._own = stage, own

    @property
    def moves(self) -> list[Move]:
        what = Choice("what", "What", _waiting, ids=_backstage, required=True, bare=True)
        to = Who("to", "Only to", required=False, unless=has_no_player)
        nobody = "No ready character of a scenario waits for a seat."
        return [
            move(SCENE, "Next scene", _TITLE, group=GROUP, unless=between_sessions)(self._scene),
            move(REVEAL, "Reveal", what, to, group=GROUP, unless=_nothing_waits)(self._reveal),
            move(
                CAST, "Seat the cast", _ROLE, group=GROUP,
                unless=lambda table: None if uncast(table) else nobody,
            )(self._cast),
            move(QUESTIONS, "Hand out questions", group=GROUP, unless=_all_asked)(self._hand_out),
        ]  # fmt: skip

    def _scene(self, play: Play[Any], title: str) -> Steps[Result]:
        """Begin a scene: the scenario's next, any by title or number, or one of your own."""
        table = play.table
        if not title and table.scenario:
            raise Refused("That was the last scene. Name another, or end the session.")
        if title and title == table.scene:
            raise Refused(f"{title} is on already. Pick another scene.")
        ending = self._own.get("end-scene") or self._own.get("end-fight")
        if table.scene and ending and not ending.unavailable(table):
            yield from _make(play, ending)
        table.scene = title or "A new scene"
        if scene := scene_at(table):
            table.shown[fold(scene.title)] = []
            for cue in (cue for cue in scene.cues if cue.kind in ("aspect", "foe")):
                table.shown.pop(scene.key(cue), None)
            self._clear_the_stage(play, scene.cues)
        play.title = "A new scene"
        play.say("heading", table.scene)
        return Result(headline=table.scene)

    def _clear_the_stage(self, play: Play[Any], coming: Sequence[Cue]) -> None:
        """The scenario's foes stay only if this scene has them too, and its extras never do."""
        scenario, table = scenario_at(play.table), play.table
        foes = {foe.name for foe in scenario.foes} if scenario else set()
        staying = {cue.name: cue for cue in coming if cue.kind == "foe" and not cue.number}
        for sheet in [each for each in table.seats if each.npc]:
            if sheet.name in staying:
                cues.mark_shown(table, staying[sheet.name], None)
            elif sheet.name in foes:
                self._stage.leave(play, sheet)
            elif re.sub(r" \d+$", "", sheet.name) in foes:
                table.unseat(sheet)
                play.say("seat", f"{sheet.name} leaves the story", sheet)

    def _reveal(self, play: Play[Any], what: str, to: Sheet | None) -> Steps[Result | None]:
        """Bring someone on from backstage, or tell a thing of the scene to all or to one."""
        cue = cues_at(play.table).get(what)
        if cue and cue.kind != "foe":
            play.title = play.table.scene if cue.kind == "read" else cue.kind.capitalize()
            if cue.kind == "aspect" and not to and "aspect" in self._own:
                cues.mark_shown(play.table, cue, None)
                yield from _make(play, self._own["aspect"], name=cue.name)
            else:
                cues.tell(play, cue, to)
            return None if to or cue.kind == "read" else Result(headline=cue.name)
        if to:
            raise Refused(f"{what} comes on for the whole table. Leave out who it is for.")
        if cue:
            cues.mark_shown(play.table, cue, None)
        return (yield from self._bring_on(play, what, cue.number if cue else 0))

    def _bring_on(self, play: Play[Any], name: str, extras: int) -> Steps[Result]:
        table = play.table
        known = (each for each in table.everyone if each.npc and fold(each.name) == fold(name))
        if extras or not (sheet := next(known, None)):
            scenario = scenario_at(table)
            assert scenario
            return (yield from self._seat(play, [scenario.foe(name)], extras or 1))
        if sheet in table.seats:
            raise Refused(f"{sheet.name} is in the scene already.")
        play.title = f"Enter {sheet.name}"
        yield from self._stage.enter(play, sheet)
        return Result(headline=sheet.name)

    def _cast(self, play: Play[Any], role: str) -> Steps[Result]:
        """Seat one of the scenario's ready characters, or all, and hand out their questions."""
        waiting = uncast(play.table)
        roles = list(waiting.values()) if role == EVERYONE else [waiting[role]]
        result = yield from self._seat(play, [each.character for each in roles])
        yield from self._hand_out(play)
        return result

    def _hand_out(self, play: Play[Any]) -> Steps[None]:
        """Give the scenario's questions, in private, to each player who has not had them."""
        for sheet, questions in unasked(play.table).items():
            play.table.shown.setdefault(_ASKED, []).append(sheet.id)
            if "ask" not in self._own:
                play.whisper(sheet, "\n".join(questions))
                continue
            for question in questions:
                yield from _make(play, self._own["ask"], who=sheet.id, question=question)

    def _seat(self, play: Play[Any], saved: Sequence[Saved], number: int = 1) -> Steps[Result]:
        return _make(play, self._stage.bring, characters=codec.encode(saved), number=number)


def _make(play: Play[Any], other: Move, **given: Any) -> Steps[Any]:
    """Another move, as a part of this one."""
    return other.steps(play, other.bind(play.table, other.call(play.table, given)))
