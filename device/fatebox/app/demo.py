"""A box that plays by itself: pins are pressed, dice are rendered, and pixels are saved."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from fatebox.app import fingers
from fatebox.app.rig import Rig
from fatebox.errors import FateboxError
from fatebox.files import write_whole
from fatebox.panel.answers import faces_of, on_the_knob
from fatebox.panel.keys import BACK, CHECKS, KNOB
from fatebox.panel.screens import Listing
from fatebox.roster.roster import sample_calls
from fatebox_rules import Answer, Game
from fatebox_rules.questions import Question

SURE, ASKED, UNSEEN = "sure", "asked", "unseen"
_COCKED = 0.02  # of throws, to show what the box does in doubt
_UNASKED = 0.6  # of checks, in a game that takes any handful
_HANDFULS = ("d6", "d6", "d8", "d10", "d12", "d20")
_PATIENCE_S = 8.0
_READING_S = 3.0  # how long the players look at a card or a verdict
_MOST_REFUSALS = 8  # in a row, before the table is taken to be dead


@dataclass(frozen=True)
class Comparison:
    thrown: tuple[str, ...]
    read: tuple[str, ...]  # the box's answer where it was sure, and else its best guess
    how: str

    @property
    def right(self) -> bool:
        return sorted(self.thrown) == sorted(self.read)


@dataclass
class Check:
    title: str = ""
    verdict: str = ""
    throws: list[Comparison] = field(default_factory=list)


class Demo:
    def __init__(self, rig: Rig, game: Game[Any, Any], seed: int, screens: Path | None) -> None:
        self._rig, self._game, self._rng, self._folder = rig, game, Random(seed), screens
        self._last_picture = b""
        self.screens = 0
        rig.hardware.oled.on_frame = self._save_screen
        self._check = Check()

    def open_campaign(self) -> None:
        rig, referee = self._rig, self._rig.box.referee
        rig.wait(5)  # the bowls' board boots
        rig.hold(KNOB)
        if referee.view:
            fingers.pick(rig, "Campaigns")
        fingers.pick(rig, "New campaign", self._game.title)
        if opening := self._game.opening:
            options = opening.describe(self._game.new_table(), {}).options
            fingers.pick(rig, options[opening.default])
        for call in sample_calls(self._game):
            rig.box.post(partial(referee.move, call.move, call.args))
            rig.wait(1)
            self._answer_all()
        self._pay()

    def play_check(self) -> Check:
        """Someone makes one of the three buttons' moves, and it is played to its verdict."""
        rig = self._rig
        for _ in range(2):
            for _ in range(_MOST_REFUSALS):
                before = rig.view.last.id
                self._press_check()
                if rig.view.open or rig.view.last.id != before:
                    self._answer_all()
                    rig.wait(_READING_S)
                    self._pay()
                    check, self._check = self._check, Check()
                    check.title, check.verdict = rig.view.last.title, rig.view.last.result.word
                    return check
            self.open_campaign()
        raise FateboxError(f"Nobody at {self._game.title}'s sample table can make a check.")

    def _press_check(self) -> None:
        rig, place = self._rig, self._rng.randrange(len(CHECKS))
        rig.turn(self._rng.randrange(4) if self._game.unasked else -1 - self._rng.randrange(2))
        if self._game.unasked and self._rng.random() < _UNASKED:
            self._throw_unasked()
            return
        shortcut, said = rig.box.buttons.shortcut(place), rig.box.state.message
        rig.press(*[CHECKS[place]] * (2 if shortcut.ask else 1))
        if rig.box.state.message != said:  # refused: read it, and leave the form
            rig.wait(4 * _READING_S)
            if isinstance(rig.screen, Listing) and rig.screen.footer:
                rig.press(BACK)
        elif rig.view.unanswered and not shortcut.ask and self._rng.random() < 0.2:
            rig.press(self._rng.choice(CHECKS))

    def _throw_unasked(self) -> None:
        """Where the box takes the dice for other kinds, the host drops them and throws again."""
        rig, tray, before = self._rig, self._rig.hardware.tray, self._rig.view.seq
        kinds = self._rng.choices(_HANDFULS, k=self._rng.randint(1, 4))
        tray.throw(kinds)
        rig.wait(_PATIENCE_S, until=lambda: not tray.busy)
        rig.wait(_READING_S, until=lambda: rig.view.seq != before)
        rig.wait(1)
        view, proposal = rig.view, rig.box.state.proposal
        read: list[str] = []
        if view.open and view.question:
            read, how = _named(view.question.dice, proposal.values if proposal else ()), ASKED
        elif view.seq != before:
            facts = view.last.result.facts
            read, how = _named(facts["kinds"], facts["faces"]), SURE
        else:
            how = UNSEEN
        made = Comparison(tuple(_named(kinds, tray.truth[-1])), tuple(read), how)
        self._check.throws.append(made)
        if view.open and made.right:
            rig.press(KNOB)
        elif view.open:
            rig.hold(BACK)

    def _answer_all(self) -> None:
        rig = self._rig
        while question := rig.view.question:
            asked = rig.view.seq
            if question.kind == "choice":
                rig.turn(self._rng.randrange(len(question.options) + 1))
                rig.press(KNOB)
            else:
                self._throw(question)
            rig.wait(_READING_S if question.kind == "card" else 0.5)
            if rig.view.seq == asked and question.kind != "choice":
                raise FateboxError(f"The demo is stuck at {question.label}. Report its seed.")

    def _throw(self, question: Question) -> None:
        """The host looks at the tray only where the box asks."""
        rig, tray, asked = self._rig, self._rig.hardware.tray, self._rig.view.seq
        throws = len(tray.truth)
        tray.play(question, cocked=self._rng.random() < _COCKED)
        if len(tray.truth) == throws:  # a die that no camera reads
            rig.press(KNOB)
            dice = map(question.one, range(question.count))
            fingers.set_dice(rig, [self._rng.choice(faces_of(die)) for die in dice])
            return
        rig.wait(_PATIENCE_S, until=lambda: not tray.busy)
        rig.wait(_READING_S, until=lambda: rig.view.seq != asked)
        thrown, proposal = tray.truth[-1], rig.box.state.proposal
        if rig.view.seq != asked:
            answer = (rig.view.open or rig.view.last).steps[-1]
            assert isinstance(answer, Answer)
            self._compare(question, thrown, [*answer.values], SURE)
            return
        guess = list(proposal.values) if proposal else []
        right = self._compare(question, thrown, guess, ASKED if proposal else UNSEEN)
        if not right:
            rig.box.post(lambda: setattr(rig.box, "proposal", None))
        rig.press(KNOB)
        if not right and question.kind == "card":
            fingers.pick_card(rig, thrown[0])
        elif not right:
            fingers.set_dice(rig, thrown)

    def _compare(
        self, question: Question, thrown: tuple[str, ...], read: list[str | None], how: str
    ) -> bool:
        faces = read
        if question.die:
            faces = [on_the_knob(question.one(place), face) for place, face in enumerate(read)]
        self._check.throws.append(made := Comparison(thrown, tuple(f or "?" for f in faces), how))
        return made.right

    def _pay(self) -> None:
        if seconds := self._rig.hardware.pay(self._rig.view):
            self._rig.wait(seconds + _READING_S)

    def _save_screen(self) -> None:
        picture = self._rig.hardware.oled.picture()
        if picture.tobytes() != self._last_picture and picture.getbbox():
            self._last_picture = picture.tobytes()
            self.screens += 1
            if self._folder:
                picture.save(png := io.BytesIO(), "PNG")
                write_whole(self._folder / f"{self.screens:04}.png", png.getvalue())


def _named(kinds: Sequence[str], faces: Sequence[str | None]) -> list[str]:
    """`d20:7`, since a die that nobody asked for can be mistaken for another kind."""
    return [f"{kind}:{face or '?'}" for kind, face in zip(kinds, faces, strict=False)]
