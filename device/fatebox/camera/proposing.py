"""From the dice that were thrown for a question to a proposal, which is sure if it has no `why`."""

from collections.abc import Mapping, Sequence

from fatebox.box.state import Proposal
from fatebox.camera.asked import Asked, Caution
from fatebox.camera.faces import accepted, dice_for, face_from
from fatebox.camera.roles import Cast
from fatebox_rules.dice_kinds import PERCENTILE
from fatebox_rules.questions import Question
from fatebox_vision.dice.reading import MAY_HAVE_MISSED
from fatebox_vision.tray import Followed, Throw
from fatebox_vision.tray.landings import LOST
from fatebox_vision.tray.throws import doubt_of

Throws = Mapping[str, Throw]  # by kind of die

_CAUTIONS = {
    Caution.TAKEN_BACK: "taken back",
    Caution.UNSEEN: "the throw was not seen",
    Caution.JOINED: "all one throw?",
    Caution.LOST: LOST,
    Caution.UNCOUNTED: MAY_HAVE_MISSED,
    Caution.EARLY: "thrown before it was asked",
}


def placed(question: Question, throws: Throws) -> list[list[Followed]]:
    """The dice behind each face of the answer; none where one of them has yet to be thrown."""
    unplaced = {kind: list(throw.dice) for kind, throw in throws.items()}
    places = []
    for kinds in map(dice_for, question.dice):
        complete = all(unplaced[kind] for kind in kinds)
        places.append([unplaced[kind].pop(0) for kind in kinds] if complete else [])
    return places


def propose(asked: Asked, throws: Throws, cautions: set[Caution], cast: Cast | None) -> Proposal:
    unsure = cast.throw.dice if cast and not cast.sure else ()
    question, places = asked.question, placed(asked.question, throws)
    faces = [face_read(question.one(place), dice) for place, dice in enumerate(places)]
    doubts = (
        place
        for place, dice in enumerate(places)
        if dice and (faces[place] is None or _in_doubt(dice, throws) or dice[-1] in unsure)
    )
    why, taken_back = _why(question, throws, faces, cautions), Caution.TAKEN_BACK in cautions
    if cast and unsure and why in ("", _CAUTIONS[Caution.EARLY]):
        why = cast.doubt
    return Proposal(asked.id, tuple(faces), frozenset(doubts), why, taken_back=taken_back)


def face_read(question: Question, dice: Sequence[Followed]) -> str | None:
    """What the dice of one place say together, as the question spells it."""
    shown = [each.die.face for each in dice]
    if not shown or (len(shown) > 1 and not all(map(str.isdecimal, shown))):
        return None
    return accepted(question, face_from(shown))


def _in_doubt(dice: Sequence[Followed], throws: Throws) -> bool:
    return any(doubt_of(each) or throws[each.die.kind].spare for each in dice)


def _why(
    question: Question, throws: Throws, faces: Sequence[str | None], cautions: set[Caution]
) -> str:
    if Caution.TAKEN_BACK in cautions:
        return _CAUTIONS[Caution.TAKEN_BACK]
    if why := _amiss(throws):
        return why
    if unreadable := [kind for kind in question.dice if not dice_for(kind)]:
        return f"enter the {unreadable[0]}"
    if None in faces:
        return "not a face of this roll"
    return next((words for caution, words in _CAUTIONS.items() if caution in cautions), "")


def _amiss(throws: Throws) -> str:
    """Of several kinds of dice, the one that is short or over is named."""
    if len(throws) == 1:
        return next(iter(throws.values())).why
    for kind, throw in throws.items():
        if throw.spare:
            return f"{throw.count + throw.spare} {kind}, not {throw.count}"
    if doubt := next(filter(None, (throw.doubt for throw in throws.values())), ""):
        return doubt
    for kind, throw in throws.items():
        if throw.missing:
            return "throw the other die" if kind == PERCENTILE else f"throw {throw.missing} {kind}"
    return ""
