"""Characters who are made before play or on a phone, or carried between campaigns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from fatebox_rules.moves import Move, Run, move
from fatebox_rules.params import NewName, Param
from fatebox_rules.play import Play, Steps
from fatebox_rules.records import Call
from fatebox_rules.table import S, T
from fatebox_rules.things import Kind

SEAT = "seat"


@dataclass(frozen=True)
class MakingStep:
    """One screen. Those of `seat` come first, and are sent as one move after the last of them.

    Any other move can be made for the new character as often as the player likes, or not at all.
    """

    title: str
    help: str
    fields: Sequence[str] = ()  # the parameters that the player may give
    move: str = SEAT
    args: Mapping[str, Any] = field(default_factory=dict)  # those that are fixed


class Preparing(Generic[T, S]):
    """Subclass this, and name an instance as the game's `preparing`."""

    ready: Sequence[Call] = ()  # seats a party and some foes at an empty table, asking nothing
    making: Sequence[MakingStep] = ()  # how a player makes a character; else `seat` is one step

    def rest(self, sheet: S) -> None:
        """Make a copy fit to be saved: healed, and with no trace of a fight."""

    def reword(self, words: dict[str, Any]) -> None:
        """Turn what a person may write in a character's file into the words of `seat` and `set`."""

    def join(self, play: Play[T], sheet: S) -> Steps[None] | None:
        """A saved character has just been seated: give them their tokens and their turn."""
        return None

    def enter(self, play: Play[T], sheet: S) -> Steps[None] | None:
        """They have come from backstage. Override it where `join` would undo what play did."""
        return self.join(play, sheet)


def made(who: str, seat: Mapping[str, Any], things: Mapping[str, Mapping[str, Any]]) -> list[Call]:
    """The calls for one ready character: the words of `seat`, and of `learn` for each name."""
    learnt = ({"who": who, "name": name, **words} for name, words in things.items())
    # With no stamp, they would be read as format 1 meant them.
    return [Call("seat", {"who": who, **seat}), *(Call("learn", a, stamp="0") for a in learnt)]


def seat_move(*params: Param) -> Callable[[Run], Move]:
    """Declare a game's `seat`, whose `who` is the newcomer's name."""
    return move(SEAT, "Seat a character", NewName("who", "Name"), *params, group="Seats")


def learning(title: str, help: str, kind: Kind) -> MakingStep:
    """The step that puts things of one kind on the new sheet."""
    fields = ("name", *(param.name for param in kind.params if param.name != "hidden"))
    return MakingStep(title, help, fields, "learn", {"kind": kind.id})


def usual_steps(seat: Move, kinds: Sequence[Kind]) -> list[MakingStep]:
    """For a game that declares none: all that a player may give `seat`, and then each kind."""
    fields = [param.name for param in seat.params if param.own and param.name != "npc"]
    things = (learning(kind.heading or f"{kind.label}s", "Add any.", kind) for kind in kinds)
    return [MakingStep("Your character", "The rest can be changed later.", fields), *things]
