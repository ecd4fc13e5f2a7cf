"""The queue, and parts that misbehave."""

import threading

import pytest

from fatebox.box import parts
from fatebox.box.loop import Box
from fatebox.box.parts import Threads
from fatebox_rules import Refused


def test_inputs_are_taken_in_order_and_a_refusal_goes_to_its_caller(host):
    box = Box(host.referee)
    box.post(lambda: host.referee.start("dread-fate"))
    seated = [box.call(lambda: host.referee.move("seat", {"who": "Ann"})) for _ in range(2)]
    box.step()
    assert seated[0].result(0) is None
    with pytest.raises(Refused, match="already"):
        seated[1].result(0)
    assert box.state.message is None
    assert len(box.state.view.table.seats) == 1


class Part:
    def __init__(self, name, step):
        self.name, self.step = name, step

    def close(self):
        pass


def test_a_hung_or_crashed_part_is_named_play_goes_on_and_it_returns(host, monkeypatch):
    monkeypatch.setattr(parts, "_STARTING_S", 0.2)
    monkeypatch.setattr(parts, "_RETRY_S", 0.01)
    box, mended, changed = Box(host.referee), threading.Event(), threading.Condition()

    def hang():
        mended.wait(60)
        return 0.01

    def announce(state):
        with changed:
            changed.notify_all()

    box.watch(announce)
    threads = Threads(box, [Part("camera", hang), Part("bowls", lambda: 0.01 / mended.is_set())])
    (running := threading.Thread(target=threads.run)).start()
    try:
        with changed:
            assert changed.wait_for(lambda: len(box.state.faults) == 2, 30)
        assert "The camera has stopped responding." in box.state.faults.values()
        box.post(lambda: 1 / 0)
        box.call(lambda: host.referee.start("dread-fate")).result(30)
        mended.set()
        with changed:
            assert changed.wait_for(lambda: not box.state.faults, 30)
    finally:
        mended.set()
        threads.stopping.set()
        running.join()
