"""`fatebox play`."""

import io
import json
import sys
import time
from contextlib import suppress
from pathlib import Path

from fatebox.cli.common import DEFAULT_DATA, Data, Json, app, warn
from fatebox.errors import FateboxError
from fatebox.referee.referee import Referee
from fatebox.store.progress import clear_losses, losses

_CHANGES_WORTH_A_WAIT = 200  # a script may start `play` for every line


@app.command()
def play(data: Data = DEFAULT_DATA, as_json: Json = False) -> None:
    """Play by typing, at a terminal or from standard input."""
    from fatebox.typed.lines import read_lines
    from fatebox.typed.session import Reply, Session
    from fatebox.upkeep.backups import StoreKeeper

    def print_json(reply: Reply) -> None:
        print(json.dumps(reply.to_json()), flush=True)

    with Referee(data, command="fatebox play") as referee:
        assert isinstance(sys.stdin.buffer, io.BufferedReader)
        lines, show = read_lines(sys.stdin.buffer), print_json
        if not as_json:
            from fatebox.typed.terminal import Printer, prompted_lines

            printer = Printer()
            show = printer.reply
            if sys.stdin.isatty():
                printer.greet(referee.view)
                lines = prompted_lines(referee)
        session, keeper = Session(referee), StoreKeeper(data, _CHANGES_WORTH_A_WAIT)

        def look_after_the_store() -> None:
            try:
                keeper.note(referee.view, time.monotonic())
            except FateboxError as error:
                warn(f"no backup was made. {error}")
            _say_losses(data)

        _say_losses(data)
        if referee.waiting:
            warn(referee.waiting)
        for reply in filter(None, map(session.send, lines)):
            show(reply)
            look_after_the_store()
            if reply.verb == "quit" and not reply.error:
                break
        look_after_the_store()


def _say_losses(data: Path) -> None:
    if texts := losses(data):
        warn(" ".join(texts))
        with suppress(FateboxError):
            clear_losses(data)
