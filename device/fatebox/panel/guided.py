"""Showing a guide's prompts."""

from fatebox.box.guide import Prompt
from fatebox.panel.draw import BESIDE_A_CODE, visible_rows
from fatebox.panel.lettering import width
from fatebox.panel.mode import Mode, Stack, prose
from fatebox.panel.screens import Banner, Code, Footer, Listing, Row, Screen

_TURN = "Scan, or turn the knob to read it"


class GuideMode(Mode):
    """The knob scrolls through any long text, and then on through the options."""

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._step: tuple[str, str, tuple[str, ...]] | None = None
        self._place = 0
        self._in_words = False  # in place of a QR code

    def screen(self) -> Screen:
        prompt = self._prompt()
        if prompt.qr and not self._in_words:
            text = prompt.text if _fits_beside(prompt) else _TURN
            return Code(prompt.qr, "\n".join(filter(None, [prompt.headline, text])))
        header = Row(prompt.title, "{}/{}".format(*prompt.progress) if prompt.progress else "")
        rows, spare, option = *_text(prompt), self._option(prompt)
        arrows = len(prompt.options) > 1
        footer = Footer((f"‹ {option} ›" if arrows else option,), lit=True) if option else None
        if prompt.headline and not spare and len(rows) <= 2:
            return Banner(
                header, prompt.headline, lines=rows, footer=footer, progress=prompt.progress
            )
        return Listing(header, rows, top=self._place, footer=footer)

    def turn(self, steps: int) -> None:
        prompt = self._prompt()
        spare, options = _text(prompt)[1], max(1, len(prompt.options))
        if not _fits_beside(prompt) and not (self._in_words and (spare or options > 1)):
            self._in_words = not self._in_words
            return
        place = self._place + steps
        self._place = max(0, min(place, spare + options - 1)) if spare else place % options

    def press(self) -> None:
        if option := self._option(self._prompt()):
            self.box.choose_in_guide(option)

    def back(self) -> None:
        self.box.close_guide()

    def button(self, place: int) -> bool:
        return True

    def _prompt(self) -> Prompt:
        prompt = self.box.state.prompt
        assert prompt
        step = (prompt.title, prompt.headline, prompt.options)
        if step != self._step:
            self._step, self._place, self._in_words = step, 0, False
        return prompt

    def _option(self, prompt: Prompt) -> str:
        place = min(max(0, self._place - _text(prompt)[1]), len(prompt.options) - 1)
        return prompt.options[place] if prompt.options else ""


def _fits_beside(prompt: Prompt) -> bool:
    """An address that is broken over two lines gets mistyped."""
    return not prompt.qr or all(width(word) <= BESIDE_A_CODE for word in prompt.text.split())


def _text(prompt: Prompt) -> tuple[tuple[Row, ...], int]:
    """The rows, and how many do not fit. A headline over long text becomes its first row."""
    rows = prose(prompt.text)
    if len(rows) > 2:
        rows = prose(prompt.headline.upper(), prompt.text)
    return rows, max(0, len(rows) - visible_rows(bool(prompt.options)))
