"""Teaching a die at the panel: throw, confirm the face, repeat."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from fatebox.box.guide import DONE, Prompt, Script, Steps, Wanted, ask, tell, wait_until
from fatebox.camera.faces import lesson_name, sign
from fatebox.camera.guides.steps import STOP, fetch, lesson_at, save
from fatebox.camera.lesson import Lesson
from fatebox.camera.watch import Watch
from fatebox.games.catalogue import all_games
from fatebox.taught.dice import UNFIT
from fatebox_rules.questions import Question
from fatebox_vision.dice import FACES, Die, Doubt, TaughtDie
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Came

TITLE = "Teach a die"
SKIP, UNDO, ADD, AFRESH = "Skip this die", "Undo the last", "Add to it", "Start afresh"
ANYWAY = "Teach it anyway"
_PLAIN_ONLY = ("d4", "percentile")
_one_die = partial(Question, "dice", None, count=1)


def teach_die(watch: Watch) -> Script:
    with lesson_at(watch) as lesson:
        dice = yield from fetch(watch, marked_dice, TITLE)
        others = (kind for kind in FACES if kind not in _PLAIN_ONLY)
        dice |= {f"Other {kind}": _one_die("").asking_for([kind]) for kind in others}
        name = yield from tell(TITLE, "Plain dice need no teaching. Which is it?", *dice)
        lesson.kind = dice[name].die
        known = {n: die for n, die in watch.in_use.all_dice.items() if n == name or n not in dice}
        called, die = yield from _starting_point(name, dice[name], known)
        yield from _DieLesson(watch, lesson, called, dice[name], die).run()


def _starting_point(
    name: str, question: Question, known: Mapping[str, TaughtDie]
) -> Steps[tuple[str, TaughtDie]]:
    """A die that was renamed or imported is known by its faces."""
    faces = {lesson_name(question, str(face)) for face in range(1, question.sides + 1)}
    alike = {
        ADD if called == name else f"Add to {called}": (called, die)
        for called, die in known.items()
        if die.kind == question.die and (called == name or die.faces.keys() <= faces)
    }
    before = tell(name, "This die has been taught before.", *alike, AFRESH)
    choice = (yield from before) if alike else AFRESH
    return alike.get(choice, (name, TaughtDie(question.die)))


class _DieLesson:
    def __init__(
        self, watch: Watch, lesson: Lesson, name: str, question: Question, die: TaughtDie
    ) -> None:
        self._watch, self._lesson, self._name, self._question = watch, lesson, name, question
        numbers = list(map(str, question.faces or range(1, question.sides + 1)))
        self._numbers = {_shown(question, number): number for number in reversed(numbers)}
        # From each face as it is shown, to the name that it is taught under.
        self._faces = {_shown(question, face): lesson_name(question, face) for face in numbers}
        self._versions = [die]  # the last is the die as it stands
        self._handled = lesson.shot
        self._going = True

    def run(self) -> Script:
        remark = ""
        while self._going:
            choice = yield from wait_until(self._thrown, self._asking(remark))
            remark = ""
            if choice == UNDO:
                yield from self._store(self._versions[:-1])
            elif choice:
                return
            else:
                remark = yield from self._take_throw()

    def _thrown(self) -> list[Die]:
        """The dice that have been put down since the last were dealt with."""
        shot = self._lesson.shot
        if shot is None or shot is self._handled:
            return []
        moved = (each for each in shot.landing.dice if each.came > Came.LAY and not each.held)
        return [each.die for each in moved if each.die.kind == self._lesson.kind]

    def _take_throw(self) -> Steps[str]:
        """Returns why nothing could be learnt from it, if so."""
        dice, self._handled = self._thrown(), self._lesson.shot
        assert self._handled
        for die in dice:
            if die.doubt in (*UNFIT, Doubt.COCKED):
                return f"{str(die.doubt).capitalize()}. Throw again."
        for place, die in enumerate(dice, 1):
            which = f"Die {place} of {len(dice)}, counting from the left." if dice[1:] else ""
            shown = yield from wait_until(self._thrown, self._which_face(die, which))
            if shown and shown != SKIP:
                yield from self._learn(shown, die, self._handled.picture)
            if not (shown and self._going):  # another throw takes the place of this one
                break
        return ""

    def _learn(self, shown: str, die: Die, picture: Picture) -> Script:
        taught, face = self._versions[-1], self._faces[shown]
        check = partial(self._watch.surveyor.other_face, picture, die, taught, face)
        if other := (yield from fetch(self._watch, check, self._name)):
            seen = _shown(self._question, other) or other
            text = f"Taught as {shown}, every {seen} would be read wrongly."
            query = Prompt(self._name, f"It shows {seen}", text, (SKIP, ANYWAY), self._progress())
            if (yield from ask(query)) == SKIP:
                return
        yield from self._store([*self._versions, taught.with_example(face, picture, die.box)])

    def _store(self, versions: list[TaughtDie]) -> Script:
        store = partial(self._watch.in_use.save_die, self._name, versions[-1])
        self._going = yield from save(self._watch, store, self._asking())
        if self._going:
            self._versions = versions

    def _asking(self, remark: str = "") -> Prompt:
        undo = (UNDO,) if len(self._versions) > 1 else ()
        done, wanted = progress = self._progress()
        if done == wanted:
            text = remark or "It is in use. More throws teach it better."
            return Prompt(self._name, "Taught", text, (DONE, *undo), progress)
        question, shown = self._question, self._rarest()
        how = "Throw it, or set it down with this up."
        wants = Wanted(question.die, self._numbers[shown], bool(question.faces))
        if question.fudge:
            wants = Wanted(question.die, shown)
        elif len(self._faces) == 1:
            how, wants = "Set dice down with this up.", replace(wants, count=3)
        return Prompt(self._name, shown, remark or how, (STOP, *undo), progress, wants=wants)

    def _which_face(self, die: Die, which: str) -> Prompt:
        read = "" if die.doubt else _shown(self._question, die.face)
        first = read if read in self._faces else self._rarest()
        options = dict.fromkeys((first, *self._faces, SKIP))
        return Prompt(self._name, "Which face?", which, tuple(options), self._progress())

    def _counts(self) -> dict[str, int]:
        counts = self._versions[-1].faces
        return {shown: counts.get(face, 0) for shown, face in self._faces.items()}

    def _rarest(self) -> str:
        counts = self._counts()
        return min(counts, key=counts.__getitem__)

    def _progress(self) -> tuple[int, int]:
        faces = len(self._faces)
        each = 6 if faces == 1 else 3 if faces <= 12 else 2  # so that no die takes over 40 throws
        return sum(min(each, count) for count in self._counts().values()), each * faces


def marked_dice() -> dict[str, Question]:
    """A question for one such die, by its name in the menu: "Skull d6"."""
    dice = (die for game in all_games() for die in game.symbol_dice)
    return {f"{d.name} d{d.sides}": _one_die(d.name, sides=d.sides, faces=d.faces) for d in dice}


def _shown(question: Question, face: str) -> str:
    name = sign(question, face) or ""
    return name[:1].upper() + name[1:]
