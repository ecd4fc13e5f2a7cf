"""Two phones and the panel play at random, and nothing but what was named ever changes."""

import random
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import pytest

from fatebox.app.random_play import random_answer, random_args
from fatebox.panel.keys import BACK, CHECKS, Press
from fatebox.panel.panel import Panel
from fatebox.telling.story import tell
from fatebox.typed.as_json import as_json
from fatebox_rules import Number
from fatebox_rules.codec import encode
from fatebox_rules.games import game_ids
from fatebox_rules.viewers import HOST
from tests.device.page.running import bare_box

STEPS, MOST_STEPS, RESTARTS = 80, 300, (40,)
NEEDED = {"play", "note", "correct", "drop", "undo"}


@dataclass(frozen=True)
class Standing:
    """The model: what has been saved and not taken back."""

    moves: dict  # each move but the asides, by ref: the answers given to it, without the skips
    notes: tuple
    edited: object  # a number on the sheet of someone who takes no part in play

    def without(self, ref):
        return replace(self, moves={key: given for key, given in self.moves.items() if key != ref})


class Evening:
    def __init__(self, folder, game, stack):
        self.folder, self.stack, self.rng = folder, stack, random.Random(game)
        self.now, self.numbers, self.sent, self.done = 0.0, count(), [], set()
        self.start()
        random.seed(game)  # the box rolls for the ready-made characters
        self.box.start(game)
        self.bystander = self.view.table.players[-1].name
        self.box.move("away", who=self.bystander)
        numbers = [p for p in self.view.game.correctable if type(p) is Number]
        self.field = numbers[0] if numbers else None
        self.standing = self.look()
        self.seated = set(self.standing.moves)
        self.undos, self.redos = [], []

    def start(self):
        self.stack.close()
        self.box = self.stack.enter_context(bare_box(self.folder, clock=lambda: self.now))
        self.panel = self.box.do(lambda: Panel(self.box.box, 1e9))
        self.phones = [self.box.client(), self.box.client()]

    @property
    def view(self):
        return self.box.box.state.view

    def look(self):
        story = self.box.get("story", limit=200)[::-1]
        shown = encode(tell(self.view.open or self.view.last, HOST))
        told = {move["ref"]: move for move in (*story, shown)}.values()
        moves = {
            move["ref"]: [answer["value"] for answer in move["answers"] if answer["value"]]
            for move in told
            if move["move"] not in ("note", "set", "away")
        }
        notes = tuple(e["text"] for move in story for e in move["events"] if e["kind"] == "note")
        sheet = self.view.table.sheet(self.bystander)
        return Standing(moves, notes, self.field and getattr(sheet, self.field.name))

    def send(self, path, **body):
        """From either phone. Returns whether it was accepted; a refusal changes nothing."""
        before, key = self.view, {"Idempotency-Key": str(next(self.numbers))}
        reply = self.rng.choice(self.phones).post(path, json=body, headers=key)
        assert reply.status_code in (200, 409, 422), reply.text
        if reply.status_code == 200:
            self.sent.append((path, body, key))
        else:
            assert self.view is before
        return reply.status_code == 200

    def press(self, button, held=False):
        self.now += 30
        before = self.view
        self.box.box.post(partial(self.panel.key, Press(button, held=held)))
        self.box.do(lambda: None)
        return self.view is not before

    def step(self, act):
        before, seq, whole = self.standing, self.view.seq, as_json(self.view)["characters"]
        expected = act(before)
        if self.view.rewriting:  # it needs more answers, or the host's word: leave it
            assert self.send("undo")
            self.redos, expected, seq = [], None, self.view.seq
        after = self.standing = self.look()
        assert after == (expected(after) if callable(expected) else expected or before), act
        if self.view.seq == seq:
            return
        self.done.add(act.__name__)
        if self.view.change.kind == "undo":
            was, sheets = self.undos.pop() if self.undos else (after, None)
            assert after == was and sheets in (None, as_json(self.view)["characters"])
            self.redos = [*(self.redos or []), (before, whole)]
        elif self.view.change.kind == "redo":
            assert (after, as_json(self.view)["characters"]) == self.redos.pop()
            self.undos.append((before, whole))
        elif self.view.change.kind != "amend":
            self.undos.append((before, whole))
            self.redos = []

    # Each act returns what should stand after it, or None where nothing should have changed.

    def play(self, before):
        view = self.view
        if view.question and not (view.question.optional and self.rng.random() < 0.3):
            value = random_answer(view.question, self.rng)
            self.send("answer", question=view.seq, kind=view.question.kind, value=value)
            return partial(_only, before, view.ref, len(before.moves[view.ref]))
        move = view.game.move(self.rng.choice(view.game.buttons).move)
        if move.unavailable(view.table):
            return None
        if self.send(f"moves/{move.name}", args=random_args(move, view.table, self.rng)):
            return replace(before, moves={self.view.ref: []} | before.moves)
        return None

    def check_button(self, before):
        if not self.view.unanswered and self.press(self.rng.choice(CHECKS)):
            return replace(before, moves={self.view.ref: []} | before.moves)
        return None

    def note(self, before):
        text = f"Note {next(self.numbers)}"
        assert self.send("moves/note", args={"text": text})
        return replace(before, notes=(*before.notes, text))

    def edit(self, before):
        if self.field:
            value = self.rng.choice([n for n in (1, 2, 3) if n != before.edited])
            if self.send("moves/set", args={"who": self.bystander, self.field.name: value}):
                return replace(before, edited=value)
        return None

    def correct(self, before):
        ref = self.recent(before)
        place = self.rng.randrange(2)
        if (reply := self.box.http.get(f"answers/{ref}/{place}")).status_code != 200:
            return None
        asked = self.box.do(lambda: self.box.box.referee.answered(ref, place))
        assert reply.json()["value"] == asked.answer.value
        value = random_answer(asked.question, self.rng)
        if self.send("correct", move=ref, answer=place, value=value) and not self.view.rewriting:
            now = self.box.get(f"answers/{ref}/{place}")["value"]
            assert now == asked.question.read(asked.question.kind, value).value
            return partial(
                _only, before, ref, sum(bool(getattr(s, "value", 0)) for s in asked.before.steps)
            )
        return None

    def drop(self, before):
        if self.send("cancel", move=(ref := self.recent(before))) and not self.view.rewriting:
            assert not self.send("cancel", move=ref)  # a double tap
            return before.without(ref)
        return None

    def back_button(self, before):
        ref = self.view.ref
        if before.moves.get(ref) and ref not in self.seated and self.press(BACK):
            return partial(_only, before, ref, len(before.moves[ref]) - 1)
        return None

    def hold_back_button(self, before):
        ref = self.view.ref
        if self.view.open and self.press(BACK, held=True):
            return before.without(ref)
        return None

    def undo(self, before):
        if self.undos and self.send("undo", seq=self.view.seq):
            return self.undos[-1][0]
        return None

    def redo(self, before):
        if self.redos and self.send("redo", seq=self.view.seq):
            return self.redos[-1][0]
        return None

    def repeat(self, before):
        if self.sent:
            (path, body, key), seq = self.rng.choice(self.sent), self.view.seq
            assert self.rng.choice(self.phones).post(path, json=body, headers=key).is_success
            assert self.view.seq == seq

    def stale(self, before):
        assert not self.send("undo", seq=self.view.seq - 1)
        assert not self.send("answer", question=self.view.seq - 1, kind="dice", value=[1, 1, 1])

    def restart(self, before):
        self.start()

    def recent(self, standing):
        refs = [ref for ref in standing.moves if ref not in self.seated]
        return self.rng.choice(refs[-3:] or ["none"])


def _only(before, ref, kept, after):
    """The answers of one move may have changed, after its first `kept`."""
    assert after.moves[ref][:kept] == before.moves[ref][:kept]
    return replace(before, moves=before.moves | {ref: after.moves[ref]})


@pytest.mark.parametrize("game", game_ids())
def test_nothing_but_what_was_named_ever_changes(tmp_path, game):
    with ExitStack() as stack:
        evening = Evening(tmp_path, game, stack)
        weights = {
            "play": 12, "check_button": 1, "note": 2, "edit": 2, "correct": 5, "drop": 2,
            "back_button": 2, "hold_back_button": 1, "undo": 3, "redo": 3, "repeat": 2, "stale": 1,
        }  # fmt: skip
        for number in range(MOST_STEPS):
            if number >= STEPS and evening.done >= NEEDED:
                break
            (act,) = evening.rng.choices(list(weights), list(weights.values()))
            evening.step(getattr(evening, "restart" if number in RESTARTS else act))
        assert evening.done >= NEEDED
