import pytest

from fatebox.app.rig import Rig
from fatebox.settings.file import Settings
from fatebox.typed.session import Session

ABSENT = {"part": "absent"}
KNOB_ONLY = Settings().simulated().changed(camera=ABSENT, bowls=ABSENT, page={"enabled": False})


class PanelRig(Rig):
    def type(self, script):
        """Set the scene quickly, as the page might."""
        for line in script.split(";"):
            self.box.post(lambda line=line: self._send(line))
            self.wait(0.11)
        self.wait(3)
        return self

    def _send(self, line):
        reply = Session(self.box.referee).send(line)
        assert not reply.error, f"{line}: {reply.error}"

    def __getitem__(self, name):
        return self.view.table.sheet(name)


@pytest.fixture
def bare(tmp_path):
    """A box with buttons and an OLED, and nothing stored."""
    with PanelRig(tmp_path / "data", KNOB_ONLY) as rig:
        yield rig


@pytest.fixture
def rig(bare):
    """Ann, Bob and Zoë at a table of Dread Fate, with Ann picked."""
    bare.type("game dread-fate; seat Ann; seat Bob; seat Zoë")
    bare.turn(4)
    return bare
