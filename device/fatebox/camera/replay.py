"""Playing a report's clips again, and scoring today's reading against the host's answers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import cv2

from fatebox.camera.asked import Asked
from fatebox.camera.faces import dice_needed
from fatebox.camera.roles import with_colours
from fatebox.camera.surveyor import Surveyor
from fatebox.camera.table_file import TableFile
from fatebox.camera.thrown import ThrownDice
from fatebox.camera.witness import signs
from fatebox.errors import FateboxError
from fatebox.kept.clip import About, Rest, Wanted, frame_names, read_clip
from fatebox.kept.report import CLIPS, TAUGHT, Report, open_report
from fatebox.taught.in_use import InUse
from fatebox.taught.shelf import Shelf
from fatebox_rules.dice_kinds import paired
from fatebox_rules.questions import Question
from fatebox_vision.cards import CardFollower, CardsReading
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture, decode_picture
from fatebox_vision.tray import CardArt, DiceWatcher, Still
from fatebox_vision.tray.laid_cards import read_in_tray
from fatebox_vision.tray.motion import shrink

Score = Literal["sure and right", "asked, right", "asked, wrong", "sure and wrong", "no answer"]
_Outcome = tuple[tuple[str | None, ...], str, bool]  # the values, the doubt, and whether right
_LONGEST_SIDE = 4096
_MOST_TAUGHT = 16


@dataclass(frozen=True)
class Replayed:
    clip: str
    then: About
    values: tuple[str | None, ...]  # as they are read now
    why: str
    score: Score


@dataclass(frozen=True)
class Unplayable:
    clip: str
    error: str


def replay_report(path: Path) -> Iterator[Replayed | Unplayable]:
    """With the dice and deck that it holds, and none of what that box had learnt in play."""
    with open_report(path) as report, TemporaryDirectory() as scratch:
        in_use = _taught_in(report, Path(scratch))
        surveyor = Surveyor(in_use, TableFile(Path(scratch), lambda fault: None))
        surveyor.at_the_table = False
        for name in (name for name in report if name.startswith(CLIPS)):
            try:
                about, frames = read_clip(report[name]())
                values, why, right = _Player(about, frames, in_use, surveyor).play()
            except (FateboxError, VisionError) as error:
                yield Unplayable(name, str(error))
            else:
                yield Replayed(name, about, values, why, _score(about, why, right))


def _taught_in(report: Report, folder: Path) -> InUse:
    in_use = InUse(folder, lambda fault: None)
    for number, name in enumerate([n for n in report if n.startswith(TAUGHT)][:_MOST_TAUGHT]):
        shelf: Shelf[Any] = in_use.deck_shelf if name.endswith(".deck") else in_use.dice_shelf
        if name.endswith(f".{shelf.noun}"):
            shelf.save(str(number), shelf.parse(report[name]()))
    in_use.refresh()
    return in_use


def _score(about: About, why: str, right: bool) -> Score:
    if about.answer is None:
        return "no answer"
    if why:
        return "asked, right" if right else "asked, wrong"
    return "sure and right" if right else "sure and wrong"


class _Player:
    def __init__(
        self, about: About, frames: Mapping[str, bytes], in_use: InUse, surveyor: Surveyor
    ) -> None:
        self._about, self._frames, self._in_use, self._surveyor = about, frames, in_use, surveyor
        surveyor.card_art = CardArt()

    def play(self) -> _Outcome:
        wanted, answer = self._about.wanted, self._about.answer
        size = len(wanted.dice) if wanted.kind == "dice" else 1
        if not (self._about.rests and size and len(answer or [None] * size) == size):
            raise FateboxError("This clip is damaged: it lacks its frames or its question.")
        return self._card() if wanted.kind == "card" else self._dice()

    def _card(self) -> _Outcome:
        before, still = self._stills(len(self._about.rests), self._about.rests[-1])
        follower = CardFollower(self._cards_in(before) if before else None)
        if not (new := follower.see(self._cards_in(still))):
            return (None,), "no card is laid", False
        # Of several that were laid together, each has a clip; this one's is the card then read.
        card = next((each for each in new if [each.card] == self._about.guess), new[0])
        why = "" if card.sure else card.why or "not sure"
        return (card.card,), why, [card.card] == self._about.answer

    def _dice(self) -> _Outcome:
        wanted, surveyor = self._about.wanted, self._surveyor
        question = asked = _question(wanted)
        needed = dice_needed(question) if wanted.counted else Counter()
        surveyor.expected = tuple(needed)
        watcher, thrown = DiceWatcher(surveyor.survey), ThrownDice(lambda: 0, lambda _: None)
        for number, rest in enumerate(self._about.rests, 1):
            before, still = self._stills(number, rest)
            if before:
                self._cards_in(before)
                watcher.start_from(before)
            self._cards_in(still)
            watcher.see(still)
            if landing := watcher.see(replace(still, number=2), needed.total()):
                thrown.add(with_colours(landing, still.picture), still.picture, unseen=False)
                handful = thrown.start_handful if number == 1 else thrown.complete_handful
                if not wanted.counted and (kinds := handful(landing)):
                    asked = question.asking_for(paired(kinds))
        if not (guess := thrown.guess(Asked(0, asked, 0, 0, None))):
            return (None,) * asked.count, "no throw is seen", False
        values, answer = guess.proposal.values, self._about.answer or []
        right = None not in values and signs(asked, values) == signs(question, answer)
        return values, guess.proposal.why, right

    def _cards_in(self, still: Still) -> CardsReading:
        reading = read_in_tray(self._in_use.card_reader(), still.picture, self._surveyor.floor)
        known = reading if self._surveyor.overhead else replace(reading, unknown=())
        self._surveyor.card_art.read(known, still)
        return reading

    def _stills(self, number: int, rest: Rest) -> tuple[Still | None, Still]:
        """The rest before, and this one with the motion that led to it."""
        self._surveyor.floor, self._surveyor.overhead = rest.floor, rest.overhead
        before_name, motion_names, name = frame_names(number, rest)
        picture = self._picture(name)
        small = shrink(picture)
        trail = (cv2.resize(self._picture(each), small.shape[1::-1]) for each in motion_names)
        still = Still(1, picture, small, number, tuple(trail))
        if not rest.before:
            return None, still
        before = self._picture(before_name)
        return Still(2, before, shrink(before), number - 0.5, ()), still

    def _picture(self, name: str) -> Picture:
        if name not in self._frames:
            raise FateboxError(f"This clip is damaged: it lacks {name}.")
        return decode_picture(self._frames[name], _LONGEST_SIDE)


def _question(wanted: Wanted) -> Question:
    question = Question("dice", None, "").asking_for(wanted.dice)
    return replace(question, faces=wanted.faces or question.faces)
