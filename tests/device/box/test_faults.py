"""A fault is said and logged once, listed until it is mended, and then logged once more."""

import logging

from fatebox.box.loop import Box
from fatebox.errors import Fault


def test_a_repeated_fault_is_said_and_logged_once_with_its_cause(host, caplog):
    caplog.set_level(logging.INFO)
    box = Box(host.referee)
    for attempt in range(3):
        box.report(
            Fault("camera.start", "camera", "The camera does not start.", f"EBUSY {attempt}")
        )
        box.step()
    assert box.state.message.number == 1
    assert box.state.faults == {"camera": "The camera does not start."}
    for _ in range(3):
        box.mended("camera")
        box.step()
    assert box.state.fault_list == ()
    assert caplog.messages == [
        "The camera does not start. [camera.start] EBUSY 0",
        "Mended: camera [camera.start]",
    ]
