"""`fatebox play`."""

import io
import json
import sys

from fatebox.cli.common import DEFAULT_DATA, Data, Json, app
from fatebox.errors import FateboxError

_CHANGES_WORTH_A_WAIT = 200  # a script may start `play` for every line


@app.command()
def play(data: Data = DEFAULT_DATA, as_json: Json = False) -> None:
    """Play by typing, at a terminal or from standard input."""
    from fatebox.referee.referee import Referee
    from fatebox.typed.lines import read_lines
    from fatebox.typed.session import Reply, Session
    from fatebox.upkeep.backups import SessionBackups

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
        session, backups = Session(referee), SessionBackups(data, _CHANGES_WORTH_A_WAIT)
        for reply in filter(None, map(session.send, lines)):
            show(reply)
            try:
                backups.note(reply.view)
            except FateboxError as error:
                print(f"fatebox: no backup was made. {error}", file=sys.stderr)
            if reply.verb == "quit" and not reply.error:
                break
