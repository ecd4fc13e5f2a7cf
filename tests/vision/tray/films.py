"""Films of the simulated tray."""

import cv2

from fatebox.box.parts import SimulatedClock
from fatebox.sim.tray import SimulatedTray
from fatebox_rules.tarot import CARDS


def film_throws(*throws, **options):
    """Frames at 30 a second: a moment's rest, then each throw of d6, or card, and its rest."""
    clock = SimulatedClock()
    tray = SimulatedTray(clock, **options)
    for faces in (None, *throws):
        if faces in CARDS:
            tray.turn(faces)
        elif faces:
            tray.throw(["d6"] * len(faces), faces)
        resting = 0
        while resting < 10:
            clock.now += 1 / 30
            resting += not tray.busy
            yield tray.capture().picture


def save_video(path, frames):
    frames = list(frames)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
