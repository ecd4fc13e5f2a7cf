"""Play twice, differing only in what a viewer may not see. Nothing that they get may differ."""

import re
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from fatebox.app.random_play import open_sample_table, random_answer, random_args
from fatebox.app.rig import Rig
from fatebox.page.feed import Feed
from fatebox.referee.sight import sight
from fatebox.telling.at_hand import at_hand
from fatebox.telling.formats import Format, as_bytes
from fatebox.typed.session import Session
from fatebox.voice.lines import of_change
from fatebox_rules import Refused
from fatebox_rules.games import game_ids
from fatebox_rules.viewers import HOST, TABLE, Viewer
from tests.device.panel.conftest import KNOB_ONLY
from tests.host import read_story

STEPS = 60
COUNTERS = re.compile(
    r'"(revision|seq|id|number)": ?\d+|"(ref|at)": ?"[^"]*"|^\d+,\d*,"[^"]*"', re.M
)
# These lie open on the board, say who is in the fight, or decide whether a roll can be made.
IN_THE_OPEN = {
    "boosts",
    "consequences",
    "status",
    "zone",
    "conditions",
    "acted",
    "dead",
    "unavailable",
}
# What these do depends on the secrets that are there already.
IN_PRIVATE = ("whisper", "ask", "questionnaire", "answer", "share", "auto")
SEATING = ("hide", "reveal", "seat", "unseat", "rename", "away", "mooks", "minions", "end-session")
READY = {"five-dice-of-fate": {"life": 5}}  # so that seating a foe asks for no dice


class World:
    def __init__(self, rig, folder):
        self.rig, self.folder, self.referee = rig, folder, rig.box.referee
        self._feed, self._spoken = Feed(rig.box), []
        rig.box.on_change(self._hear)

    def _hear(self, view):
        if (utterance := of_change(view)) is not None:
            self._spoken.append(utterance)

    def type(self, script):
        for line in script.split(";"):
            reply = Session(self.referee).send(line)
            assert not reply.error, f"{line}: {reply.error}"
            self.rig.box.step()

    def tries(self, name, args):
        try:
            self.referee.move(name, args)
        except Refused:
            return False
        self.rig.box.step()
        return True

    def undo(self):
        """Back past the secret moves, to before the last that the table saw."""
        self.referee.undo()
        while sight(self.rig.view, TABLE).change.is_old:
            self.referee.undo()

    def shown(self, viewers):
        """The state as the stream sends it, the OLED now and when it has settled, and the voice."""
        self.rig.box.step()
        first, view = self.rig.screen, self.rig.view
        self.rig.clock.now += 3
        self.rig.box.step()
        states = [self._feed.state(viewer).decode() for viewer in viewers]
        for viewer, state in zip(viewers, states, strict=True):
            assert set(re.findall(r'"(id:[^"]*)"', state)) <= {viewer.seat}
            assert not re.search(r'"(who_id|meant|stamp)"', state)
        seen = sight(view, TABLE)
        topics = at_hand(view.game, view.table, seen.move, seen.seats)
        states = [COUNTERS.sub("", state).split(',"') for state in states]
        return [*states, first, self.rig.screen, self._spoken[-2:], topics]

    def exported(self, viewer):
        story = read_story(self.folder, "", None, viewer)
        return [COUNTERS.sub("", b"".join(as_bytes(story, each)).decode()) for each in Format]


@pytest.fixture
def worlds(tmp_path):
    with Rig(tmp_path / "a", KNOB_ONLY) as one, Rig(tmp_path / "b", KNOB_ONLY) as other:
        yield World(one, tmp_path / "a"), World(other, tmp_path / "b")


def alike(worlds, viewers):
    for one, other in zip(*(world.shown(viewers) for world in worlds), strict=True):
        assert one == other


def make_a_secret_move(world, rng, marks, confidant):
    """One that leaves what is played with alone. Returns whether it was made."""
    game, table = world.rig.view.game, world.rig.view.table
    text, foe = f"Secret {next(marks)}", next(sheet for sheet in table.seats if sheet.npc)
    ways = [("note", {"text": text, "secret": True}), ("whisper", {"who": confidant, "text": text})]
    for kind in game.kinds:
        if kind.id != "concept" and any(param.name == "hidden" for param in kind.params):
            args = {"name": text, "kind": kind.id}
            ways += [("learn", args | {"who": foe.name})]
            ways += [("learn", args | {"who": table.players[0].name, "hidden": True})]
    if game.id == "dread-fate":
        ways += [("learn", {"who": confidant, "name": text, "text": text})]
        ways += [("ask", {"who": confidant, "question": text})]
        ways += [("learn", {"who": foe.name, "name": text})]
    if not world.rig.view.open and len(table.backstage) < 2:
        ways.append(("seat", {"who": text, "npc": True, "hidden": True, **READY.get(game.id, {})}))
    ways += [("learn", {"who": each.name, "name": text}) for each in table.backstage]
    if game.id == "fate" and not world.rig.view.open:
        ways.append(("aspect", {"name": text, "hidden": True}))
    return world.tries(*rng.choice(ways))


def size_up_a_foe(worlds, rng, viewers):
    """Begin a move with a foe whose numbers differ, and look before any die has revealed them."""
    plain, other = worlds
    game, table = plain.rig.view.game, plain.rig.view.table
    foe, player = next(sheet.name for sheet in table.seats if sheet.npc), table.players[0].name
    numbers = random_args(game.move("set"), table, rng)
    numbers = {name: n for name, n in numbers.items() if name not in IN_THE_OPEN and n != 0}
    if not other.tries("set", numbers | {"who": foe}):
        return
    alike(worlds, viewers)
    aimed = [m for m in game.moves.values() if m.odds and "target" in {p.name for p in m.params}]
    for each in aimed:
        args = {"who": player, "target": foe}
        if plain.tries(each.name, args):
            assert other.tries(each.name, args)
            alike(worlds, viewers)
            for world in worlds:
                world.referee.undo()
    other.referee.undo()


def take_back(worlds, rng):
    """Correct the last answer, or drop the last move that the table saw."""
    referee, value = worlds[0].referee, None
    if (named := referee.playing.last_answer) and rng.random() < 0.6:
        value = random_answer(referee.answered(named.move, named.place).question, rng)
    for world in worlds:
        view = world.rig.view
        with suppress(Refused):
            if value:
                world.referee.correct(view.last_answer.move, view.last_answer.place, value)
            else:
                world.referee.cancel(sight(view, TABLE).move.ref)


def play_in_the_open(worlds, rng):
    view = worlds[0].rig.view
    if question := view.question:
        answer = random_answer(question, rng)
        for world in worlds:
            world.referee.answer(world.rig.view.seq, question.kind, answer)
        return
    buttons = {button.move for button in view.game.buttons}
    moves = [m for m in view.game.moves.values() if m.name not in (*SEATING, *IN_PRIVATE)]
    (chosen,) = rng.choices(moves, [12 if m.name in buttons else 1 for m in moves])
    if not chosen.unavailable(view.table):
        args = random_args(chosen, view.table, rng)
        if worlds[0].tries(chosen.name, args):
            assert worlds[1].tries(chosen.name, args)


@pytest.mark.parametrize("game", game_ids())
def test_nothing_that_a_viewer_gets_depends_on_what_they_may_not_see(worlds, game):
    rng, marks, made = Random(game), count(), 0
    plain, other = worlds
    for world in worlds:
        open_sample_table(world.referee, game, Random(0))
        if len(world.rig.view.table.players) < 2:
            world.type("seat Una; seat Dos")
        if not any(sheet.npc for sheet in world.rig.view.table.seats):
            world.type("seat Foe npc")
    me, confidant = plain.rig.view.table.players[:2]
    viewers, start = (TABLE, Viewer("seat", me.id)), plain.rig.view.last.id
    for _ in range(STEPS):
        luck, view = rng.random(), plain.rig.view
        if luck < 0.25 and make_a_secret_move(other, rng, marks, confidant.name):
            made += 1
            alike(worlds, viewers)
            if rng.random() < 0.4:
                other.referee.undo()
        elif luck < 0.3:
            for world in worlds:
                world.tries("whisper", {"who": me.name, "text": "For your ears"})
        elif luck < 0.37 and sight(view, TABLE).last.id > start and not view.change.others:
            for world in worlds:
                world.undo()
        elif luck < 0.44 and sight(view, TABLE).last.id > start:
            take_back(worlds, rng)
        elif luck < 0.54 and not view.open:
            size_up_a_foe(worlds, rng, viewers)
        else:
            play_in_the_open(worlds, rng)
        alike(worlds, viewers)
    for viewer in viewers:
        assert plain.exported(viewer) == other.exported(viewer)
    assert made > 5
    assert plain.exported(HOST) != other.exported(HOST)


FIGHTS = {
    "dread-fate": (
        "seat Ann; seat Boss dedication={}", (3, 7),
        "check Ann death target=Boss; dice 4 5 6; lose Boss dedication=9",
    ),
    "fate": (
        "seat Ann skills=fight:4; seat Boss npc {}",
        ("skills=fight:2", "skills=fight:2,lore:5 points=4 aspects=Vain; set Boss stress=1"),
        "attack Ann target=Boss; dice 6 6 3 3; dice 6 6 3 3; skip; choose moderate; "
        "attack Boss target=Ann; dice 3 3 3 3; dice 3 3 3 3; choose Ann:plus-two; skip; end-scene",
    ),
    "fate-and-doom": (
        "seat Ann; seat Boss npc hp={}", (20, 50),
        "damage Ann target=Boss dice=d6; dice 4; heal Boss hp=9",
    ),
    "five-dice-of-fate": (
        "seat Ann life=5 armor=1; seat Boss npc {}", ("life=9 armor=7", "life=30 armor=9"),
        "damage Ann target=Boss; dice 3; hurt Boss 2 pierce; heal Ann target=Boss; dice 5",
    ),
    "scrolls-of-fate": (
        "seat Ann spirit=1,2,3,4,5; seat Boss npc {}",
        ("hp=40", "hp=90; learn Boss Parry kind=talent reaction guard=3 cost=none"),
        "attack Ann target=Boss; dice 5 4",
    ),
}  # fmt: skip


@pytest.mark.parametrize("game", FIGHTS)
def test_a_fight_does_not_tell_what_a_foe_has_left(worlds, game):
    seating, foes, fight = FIGHTS[game]
    for world, foe in zip(worlds, foes, strict=True):
        world.type(f"game {game}; {seating.format(foe)}")
    viewers = (TABLE, Viewer("seat", worlds[0].rig.view.table.sheet("Ann").id))
    for line in fight.split(";"):
        for world in worlds:
            world.type(line)
        alike(worlds, viewers)
    for viewer in viewers:
        assert worlds[0].exported(viewer) == worlds[1].exported(viewer)
