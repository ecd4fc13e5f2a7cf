"""Teaching a die at the panel: throw, confirm the face, repeat."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from fatebox.box.guide import Prompt
from fatebox.camera.faces import lesson_name, sign
from fatebox.camera.guides.marked import marked_dice
from fatebox.camera.guides.steps import Action, Actions, Stepwise
from fatebox.taught.dice import UNFIT
from fatebox_rules import FUDGE_FACES, Question
from fatebox_vision.dice import FACES, Die, Doubt, TaughtDie
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Came, Landing

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

TITLE = "Teach a die"
SKIP, STOP, UNDO = "Skip this die", "Stop", "Undo the last"


def examples_wanted(faces: int) -> int:
    """Of each face, so that no die takes over 40 throws."""
    return 6 if faces == 1 else 3 if faces <= 12 else 2


class TeachDie(Stepwise):
    def __init__(self, camera_part: "CameraPart") -> None:
        super().__init__(camera_part)
        self._name = ""
        self._faces: dict[str, str] = {}  # as shown, to the name that it is taught under
        self._versions: list[TaughtDie] = []  # the last is the die as it stands
        self._listening = False
        dice = marked_dice() | {f"Other {kind}": _unmarked(kind) for kind in FACES}
        actions = {name: partial(self._picked, name, die) for name, die in dice.items()}
        self.show(Prompt(TITLE, text="Plain dice need no teaching. Which is it?"), actions)

    def landed(self, landing: Landing, picture: Picture) -> None:
        dice = [each.die for each in landing.dice if each.came > Came.LAY and not each.held]
        if dice := [die for die in dice if die.kind == self.kind]:
            self.camera_part.box.post(partial(self._thrown, dice, picture))

    def _picked(self, name: str, question: Question) -> None:
        self._name, self._question, self.kind = name, question, question.die
        numbers = map(str, question.faces or range(1, question.sides + 1))
        self._faces = {_shown(question, face): lesson_name(question, face) for face in numbers}
        fresh = partial(self._begin, TaughtDie(self.kind))
        known = self.camera_part.in_use.all_dice.get(name)
        if known and known.kind == self.kind:
            actions = {"Add to it": partial(self._begin, known), "Start afresh": fresh}
            self.show(Prompt(name, text="This die has been taught before."), actions)
        else:
            fresh()

    def _begin(self, die: TaughtDie) -> None:
        self._versions = [die]
        self._ask()

    def _ask(self, remark: str = "") -> None:
        self._listening = True
        undo: Actions = {UNDO: self._undo} if len(self._versions) > 1 else {}
        done, wanted = self._progress()
        if done == wanted:
            text = remark or "It is in use. More throws teach it better."
            self.show(
                Prompt(self._name, "Taught", text, (), (done, wanted)), {"Done": self.close, **undo}
            )
            return
        how = (
            "Set dice down with this up."
            if len(self._faces) == 1
            else "Throw it, or set it down with this up."
        )
        prompt = Prompt(self._name, self._rarest(), remark or how, progress=(done, wanted))
        self.show(prompt, {STOP: self.close, **undo})

    def _thrown(self, dice: list[Die], picture: Picture) -> None:
        if self.closed or not self._listening:
            return
        fit = [die for die in dice if die.doubt not in (*UNFIT, Doubt.COCKED)]
        if len(fit) < len(dice):
            why = next(die.doubt for die in dice if die not in fit)
            self._ask(f"{str(why).capitalize()}. Throw again.")
        else:
            self._confirm(dice, 0, picture)

    def _confirm(self, dice: list[Die], place: int, picture: Picture) -> None:
        if place == len(dice):
            self._ask()
            return
        self._listening = True  # another throw takes the place of this one
        die, onwards = dice[place], partial(self._confirm, dice, place + 1, picture)
        read = _shown(self._question, die.face) if not die.doubt else ""
        first = read if read in self._faces else self._rarest()
        actions: Actions = {
            shown: partial(self._learn, self._faces[shown], die, picture, onwards)
            for shown in (first, *self._faces)
        }
        which = f"Die {place + 1} of {len(dice)}, counting from the left." if dice[1:] else ""
        prompt = Prompt(self._name, "Which face?", which, progress=self._progress())
        self.show(prompt, actions | {SKIP: onwards})

    def _learn(self, face: str, die: Die, picture: Picture, onwards: Action) -> None:
        taught = self._versions[-1].with_example(face, picture, die.box)
        self._store([*self._versions, taught], onwards)

    def _undo(self) -> None:
        self._store(self._versions[:-1], self._ask)

    def _store(self, versions: list[TaughtDie], onwards: Action) -> None:
        def stored() -> None:
            self._versions = versions
            onwards()

        self._listening = False
        self.work(partial(self.camera_part.in_use.save_die, self._name, versions[-1]), stored)

    def _counts(self) -> dict[str, int]:
        counts = self._versions[-1].faces
        return {shown: counts.get(face, 0) for shown, face in self._faces.items()}

    def _rarest(self) -> str:
        counts = self._counts()
        return min(counts, key=counts.__getitem__)

    def _progress(self) -> tuple[int, int]:
        each = examples_wanted(len(self._faces))
        return sum(min(each, count) for count in self._counts().values()), each * len(self._faces)


def _unmarked(kind: str) -> Question:
    plain = Question("dice", None, "", count=1, sides=len(FACES[kind]))
    return replace(plain, sides=6, fudge=True, faces=FUDGE_FACES) if kind == "fudge" else plain


def _shown(question: Question, face: str) -> str:
    name = sign(question, face) or ""
    return name[:1].upper() + name[1:]
