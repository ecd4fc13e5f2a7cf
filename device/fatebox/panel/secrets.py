"""For a host with no phone: a question, a result or a whisper that the table may not see."""

from functools import partial

from fatebox.panel.answers import DiceEditor, answer_with_a_card
from fatebox.panel.mode import FOR_THE_HOST, Item, Stack, prose
from fatebox.panel.offers import HostsChoice
from fatebox.panel.screens import Banner, Footer, Row
from fatebox.panel.verdicts import recap
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox_rules.viewers import HOST

WAITING = Banner(
    Row("The box is waiting"),
    "In secret",
    lines=prose("Answer on a phone, or"),
    footer=Footer((f"Press: {FOR_THE_HOST}",), lit=True),
)


def answer(stack: Stack, view: View) -> None:
    assert view.question
    if view.question.kind == "choice":
        stack.push(HostsChoice(stack, view))
    elif view.question.kind == "card":
        answer_with_a_card(stack, view)
    else:
        stack.push(DiceEditor(stack, view, then=partial(_show_result, stack)))


def menu_items(stack: Stack, view: View) -> list[Item]:
    items = []
    if view.last.result.secret:
        items.append(Item("The secret throw", partial(_show_result, stack)))
    if lines := [
        f"{'From' if each.to_host else 'To'} {who.name}: {each.text}"
        for who, each in sight(view, HOST).whispers
    ]:
        items.append(stack.reader("Whispers", partial(prose, *lines)))
    return list(map(stack.host_only, items))


def _show_result(stack: Stack) -> None:
    stack.clear()
    if not (view := stack.box.referee.playing).open:
        result = view.last.result
        stack.read(Row(view.last.title, result.word), prose(result.detail) + recap(view.last))
