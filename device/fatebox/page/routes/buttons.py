"""The check buttons, as the panel has them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Path
from pydantic import Field, StrictBool

from fatebox.page.routing import HOST_ONLY, HOST_OR_SEAT, Anyone, Body, Id, Router, Served, Word
from fatebox.referee.buttons import ShortForm
from fatebox.referee.sight import sight
from fatebox.store.pairings import digest
from fatebox_rules.viewers import HOST


class Whose(Body):
    who: Word | None = Field(description="Null is anyone, for dice that are thrown unasked.")


class Entering(Body):
    question: Id
    begun: StrictBool = Field(True, description="False gives the entry up.")


class Target(Body):
    target: Word


class Press(Body):
    held: StrictBool = Field(False, description="Make the button's `hold` move, where it has one.")
    who: Word | None = Field(None, description="Pick this character first.")
    args: dict[Word, Word | StrictBool] = Field({}, description="More for its move, as a target.")


@dataclass(frozen=True)
class Pressed:
    """With a `form` the move has not begun: show it, then make the move."""

    form: ShortForm | None


def routes(served: Served) -> Router:
    router = Router(served, "play", HOST_OR_SEAT)
    buttons = served.box.buttons

    @router.act("/pick", dependencies=HOST_ONLY)
    def pick(whose: Whose) -> None:
        """Say whose check is next, as the knob does. An unanswered check goes to them too."""
        buttons.pick(whose.who)

    @router.act("/entering")
    def entering(entry: Entering, visitor: Anyone) -> None:
        """Say that this question's answer is being entered, so that no pick takes its move."""
        view, by = served.box.referee.playing, served.actor
        if entry.question == view.seq and (by == HOST or sight(view, by).is_asked):
            buttons.entering(digest(visitor.key), begun=entry.begun)

    @router.act("/aim", dependencies=HOST_ONLY)
    def aim(at: Target) -> None:
        """Give the attack that waits for its throw another of `host.aim`'s targets."""
        buttons.aim(at.target)

    @router.ask("/buttons/{place}", dependencies=HOST_ONLY)
    def press_check_button(
        place: Annotated[int, Path(ge=0, le=2)], how: Press | None = None
    ) -> Pressed:
        """Press a check button; 0 is the left one. It declines any offers that are still open."""
        how = how or Press(held=False, who=None, args={})
        if how.who:
            buttons.pick(how.who)
        return Pressed(buttons.press(place, held=how.held, more=how.args))

    return router
