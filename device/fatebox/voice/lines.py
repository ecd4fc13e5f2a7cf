"""What the voice says of each change. It is one of the table's viewers, and is told no secret."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from fatebox.box.state import Proposal, Sound
from fatebox.referee.saying import waiting_words
from fatebox.referee.sight import Sight, sight
from fatebox.referee.view import View
from fatebox.telling.verdict import Announcement, announce, dice_counted
from fatebox.voice import ear
from fatebox_rules import Event, Refused, Result, counted, listed, parse_dice, tarot
from fatebox_rules.questions import DONE, Question
from fatebox_rules.viewers import TABLE

_MOST_FACES, _MOST_NEWS, _MOST_OPTIONS = 12, 2, 3  # more would only hold up the next sentence


@dataclass(frozen=True)
class Utterance:
    """A sound, and then words; either may be missing."""

    sound: Sound = ""
    sentences: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # of those seated

    @property
    def words(self) -> str:
        return " ".join(self.sentences)


def of_change(view: View, phones: Collection[str] = ()) -> Utterance | None:
    """Only play that goes on, or is corrected, is told: never an undo, a redo or a restart.

    None leaves what is being said alone, as a note from a phone should. `phones` are the
    seats that have one, which cannot wake its player for an offer.
    """
    seen = sight(view, TABLE)
    change, move = seen.change, seen.move
    if change.is_old or change.kind in ("aside", "rename"):
        return None
    if view.proposed and seen.question and change.kind == "move":
        return _utterance(view, "doubt", [seen.question.label, seen.question.hint])
    if change.kind == "correct" and not any(answer in move.steps for answer in change.answers):
        return _utterance(view, "", [change.said])  # the move shown came after the corrected one
    if change.kind not in ("move", "amend", "answer", "correct"):
        return Utterance()
    whole = announce(view.game, move)
    latest = announce(view.game, replace(move, events=change.events))
    is_new = change.began or change.new_result
    up = view.game.up(view.table) if view.change.new_turn else None
    texts = [
        *latest.grave,
        *map(_retold, change.events),
        *(_verdict(whole, move.result, dice_counted(view.game, move)) if is_new else []),
        *(f"{own.who}: {own.word}" for own in latest.each),
        *_costs(latest, whole),
        *latest.news[:_MOST_NEWS],
        waiting_words(len(view.shown_waiting)) if change.kind == "correct" else "",
        _asking(seen, view.box_is_due) or _offering(view, phones) or (f"{up} is up" if up else ""),
    ]
    taken: Sound = "taken" if any(answer.kind != "choice" for answer in change.answers) else ""
    return _utterance(view, latest.moment or (whole.look if is_new else "") or taken, texts)


def of_doubt(view: View, proposal: Proposal) -> Utterance:
    question, asked = sight(view, TABLE).question, ""
    if question and not question.secret and proposal.complete:
        guess = list(filter(None, proposal.values))
        is_card = question.kind == "card"
        asked = f"Is it {tarot.title(guess[0]) if is_card else ear.faces(guess, question.dice)}?"
    return _utterance(view, "doubt", [proposal.why, asked])


def _utterance(view: View, sound: Sound, texts: Sequence[str]) -> Utterance:
    names = tuple(sheet.name for sheet in view.table.seats)
    return Utterance(sound, tuple(filter(None, map(ear.sentence, texts))), names)


def _retold(event: Event) -> str:
    """For whoever cannot see the tray."""
    if card := event.turned:
        return card.title
    shown = event.data.get("faces", ()) if event.kind == "dice" else ()
    if not 0 < len(shown) <= _MOST_FACES:
        return ""
    if len(shown) == 1 and any(event.data.get("names", ())):  # a sign, which has its own event
        return ""
    faces = ear.faces(shown, event.data.get("dice") or [""] * len(shown))
    return f"{event.who} rolls {faces}" if event.who else faces


def _verdict(whole: Announcement, result: Result | None, count: str) -> list[str]:
    """A free throw's detail is its working, which the faces have told already."""
    if not result or not result.facts.keys() >= {"total", "faces"}:
        return [whole.result, whole.detail]
    total = str(result.facts["total"])
    more = [count, *map(str, result.facts.get("also", ()))]
    if whole.result == total:
        return [f"Total {total}", *more]
    has_total = total in whole.result.split()
    return [whole.result, *([] if has_total else [f"Total {total}"]), *more]


def _costs(latest: Announcement, whole: Announcement) -> Iterator[str]:
    """Each step's as it comes, and at the end of a chain what they come to."""
    if not (whole.final and whole.net) or whole.net == latest.net or whole.each:
        yield from (_net(net.who, net.changes) for net in latest.net)
        return
    first, *others = (_net(net.who, net.changes) for net in whole.net)
    yield from (f"In all, {first}", *others)


def _net(who: str, changes: Mapping[str, int]) -> str:
    lost = [f"{-change} {noun}" for noun, change in changes.items() if change < 0]
    gained = [f"{change} {noun}" for noun, change in changes.items() if change > 0]
    ways = {"loses": lost, "gains": gained}
    told = [f"{verb} {listed(amounts, 'and')}" for verb, amounts in ways.items() if amounts]
    return f"{who} {', and '.join(told)}"


def _asking(seen: Sight, by_the_box: bool) -> str:
    if not (question := seen.question):
        return ""
    who = question.who or "Host"
    if by_the_box:
        return f"{who}: {question.label}"
    if question.kind == "dice":
        throw = f"{who}, throw {_dice(question)}"
        return throw if _is_notation(question.label) else f"{question.label}. {throw}"
    if question.kind == "card":
        again = any(event.turned and event.who == question.who for event in seen.move.events)
        return f"{who}, turn {'another' if again else 'a'} card"
    if question.optional:  # an offer never holds up play, but a job for the host's hands does
        return question.hint if list(question.options) == [DONE] else ""
    few = 0 < len(question.options) <= _MOST_OPTIONS
    return f"{who}, choose: {listed(question.options.values(), 'or') if few else question.label}"


def _offering(view: View, phones: Collection[str]) -> str:
    names = [name for name in sight(view, TABLE).awaited(()) if view.table.id_of(name) in phones]
    return f"{listed(names, 'and')}, your choice" if names else ""


def _is_notation(label: str) -> bool:
    """Such a label only says again what is to be thrown."""
    try:
        parse_dice(label)
    except Refused:
        return False
    return True


def _dice(question: Question) -> str:
    kinds = Counter(question.dice)
    nouns = {"fudge": ("Fudge die", "Fudge dice")}
    if len(kinds) == 1:
        nouns["d6"] = ("die", "dice")
    return listed([counted(n, *nouns.get(kind, (kind, kind))) for kind, n in kinds.items()], "and")
