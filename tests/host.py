"""Tests that read like a moment at the table."""

import re
from dataclasses import replace

from fatebox.referee.referee import Referee
from fatebox.telling.story import reading
from fatebox.typed.as_json import as_json
from fatebox.typed.session import Session


class Host:
    def __init__(self, folder):
        self.folder = folder
        self._open()

    def _open(self):
        self.referee = Referee(self.folder)
        self.session = Session(self.referee)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.referee.close()

    def restart(self):
        self.referee.close()
        self._open()

    def __call__(self, script):
        """Play lines split by newlines or semicolons; each must be accepted."""
        for line in re.split(r"[;\n]", script):
            if reply := self.session.send(line):
                assert not reply.error, f"{line.strip()}: {reply.error}"
                self.reply = reply.to_json()
        return self

    def refuses(self, line, because=""):
        before = self.referee.view and self.state
        reply = self.session.send(line)
        assert reply.error, f"{line} was accepted"
        assert because in reply.error
        assert (self.referee.view and self.state) == before
        return self

    @property
    def state(self):
        return as_json(self.referee.view)

    @property
    def told(self):
        """The texts of the open or last move's events."""
        return [event.text for event in self.referee.view.events]

    def __getitem__(self, path):
        """host["Ann.fate"], host["result.outcome"], host["asking.who"]."""
        state, keys = self.state, path.split(".")
        value = state["characters"] if keys[0] in state["characters"] else state
        for key in keys:
            value = value[key]
        return value

    def odds(self, line):
        return self.session.send(f"odds {line}").odds


def read_story(folder, campaign, session, viewer):
    with reading(folder, campaign, session) as read:
        story = read.story(viewer)
        return replace(story, moves=tuple(story.moves))
