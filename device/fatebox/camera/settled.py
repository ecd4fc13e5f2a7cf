"""What an answer says about the dice that lay in the tray, which is what the box learns from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fatebox.camera.faces import sign
from fatebox.camera.proposing import Throws, face_read, placed
from fatebox_rules.questions import Question
from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Landing


@dataclass(frozen=True, eq=False)
class Correction:
    question: Question  # about one such die
    face: str  # that all of these really showed
    misread: Sequence[Die]


@dataclass(frozen=True, eq=False)
class Settled:
    picture: Picture
    right: Sequence[Die]
    corrections: Sequence[Correction]
    by_host: bool  # and not by the camera's own word


def settled(
    question: Question,
    said: Sequence[str],
    throws: Throws,
    pictured: Sequence[tuple[Landing, Picture]],
    by_host: bool,
) -> Settled | None:
    """Only where the whole throw was seen, and only those dice of which there is no doubt which."""
    if any(throw.missing or throw.spare for throw in throws.values()):
        return None
    ids = {each.id for throw in throws.values() for each in throw.dice}
    for landing, picture in pictured:
        in_picture = {each.id: each.die for each in landing.dice if not each.held}
        if ids <= in_picture.keys():
            right, corrections = _compared(question, said, throws, in_picture)
            return Settled(picture, right, corrections, by_host or len(right) < len(ids))
    return None


def _compared(
    question: Question, said: Sequence[str], throws: Throws, in_picture: Mapping[int, Die]
) -> tuple[list[Die], list[Correction]]:
    """The dice that were read rightly; and for each kind, the one face that the rest all showed."""
    places, by_kind = placed(question, throws), defaultdict(list)
    for place, kind in enumerate(question.dice):
        if places[place]:
            by_kind[kind].append(place)
    right, wrong = [], []
    for alike in by_kind.values():
        asking, unmatched = question.one(alike[0]), [said[place] for place in alike]
        misread = []
        for dice in (places[place] for place in alike):
            read = face_read(asking, dice)
            same = [face for face in unmatched if read and sign(asking, face) == sign(asking, read)]
            if same:
                unmatched.remove(same[0])
                right += [in_picture[each.id] for each in dice]
            else:
                misread += [in_picture[each.id] for each in dice]
        one_face = len({sign(asking, face) for face in unmatched}) == 1
        if one_face and len(misread) == len(unmatched):  # of a d100, either die may be the one
            wrong.append(Correction(asking, unmatched[0], misread))
    return right, wrong
