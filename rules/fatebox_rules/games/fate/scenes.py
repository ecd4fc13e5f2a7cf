"""The ends of scenes, sessions and scenarios, and what clears at each."""

from fatebox_rules import between_sessions, move
from fatebox_rules.games.fate import conflict, contest, points, stunts
from fatebox_rules.games.fate.model import (
    ACTIVE,
    MILD,
    MODERATE,
    SEVERE,
    SITUATION,
    Character,
    Fate,
)


def _clear(play: Fate, who: Character, kind: str) -> None:
    if kind in who.consequences:
        who.consequences.remove(kind)
        who.things = [thing for thing in who.things if thing["severity"] != kind]  # if backstage
        play.table.aspects = play.table.standing
        play.say("consequence", f"{who.name}'s {kind} clears", who)


def _close_scene(play: Fate) -> None:
    table = play.table
    for each in (conflict.end_conflict, contest.end_contest, contest.end_challenge):
        each.run(play)
    for who in [who for who in table.seats if who.nameless and who.status != ACTIVE]:
        table.unseat(who)
        play.say("seat", f"{who.name} leaves the story", who)
    table.aspects = [aspect for aspect in table.standing if aspect.kind != SITUATION]
    table.host_spent = 0
    for who in table.everyone:
        stunts.renew(who, stunts.SCENE)
        if who.stress:
            play.write("stress", f"{who.name}'s stress clears", who)
        if who.status != ACTIVE:
            play.say("status", f"{who.name} can act again", who)
        _clear(play, who, MILD)
        points.earn(play, who, who.owed)
        who.stress, who.boosts, who.owed, who.status = [], 0, 0, ACTIVE


@move("end-scene", "End the scene", group="Scene", unless=between_sessions)
def end_scene(play: Fate) -> None:
    """Clear stress, mild consequences, boosts and the scene's aspects, and pay what is owed."""
    play.say("scene", "The scene ends")
    _close_scene(play)


@move("end-scenario", "End the scenario", group="Scene")
def end_scenario(play: Fate) -> None:
    """End the scene, and clear severe consequences."""
    play.say("scene", "The scenario ends")
    _close_scene(play)
    for who in play.table.everyone:
        _clear(play, who, SEVERE)


@move("end-session", "End the session", group="Table", unless=between_sessions)
def end_session(play: Fate) -> None:
    """End the scene and the session; moderate consequences from the last session clear."""
    _close_scene(play)
    for who in play.table.everyone:
        stunts.renew(who, stunts.SESSION)
        if who.healing:
            _clear(play, who, MODERATE)
        who.healing = MODERATE in who.consequences
    play.end_session()


@move("start-session", "Next session", group="Table")
def start_session(play: Fate) -> None:
    """Start the next session; players below their refresh are brought up to it."""
    if play.table.in_session:
        end_session.run(play)
    play.start_session()
    for who in play.table.seats:
        if not who.npc:
            points.earn(play, who, who.refresh - who.points)
