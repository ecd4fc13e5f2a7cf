"""The health of each part that has more to tell than its fault."""

from collections.abc import Iterator

from fatebox.bowls.part import Bowls
from fatebox.bowls.sensor import Sensor
from fatebox.doctor.findings import Finding, diagnose
from fatebox.voice import espeak
from fatebox.voice.part import Voice
from fatebox.voice.speaker import AlsaSpeaker
from fatebox.wifi.part import Wifi

_SPEAKER = "speaker"
MOST_LOST = 0.02
MOST_RESTARTS = 3


def examine_bowls(bowls: Bowls) -> Iterator[Finding]:
    driver = bowls.driver
    if driver.fault:
        yield diagnose(driver.fault)
        return
    lost = driver.decoder.lost / (driver.decoder.lost + driver.decoder.good)
    advice = "Try a shorter USB cable, plugged straight into the Pi."
    if driver.restarts >= MOST_RESTARTS:
        text = f"The board has restarted {driver.restarts} times since the box did."
        yield Finding("bowls", "warning", text, advice)
    elif lost > MOST_LOST:
        yield Finding("bowls", "warning", f"{lost:.0%} of the board's lines are damaged.", advice)
    else:
        yield Finding("bowls", "ok", f"Firmware {driver.version} answers on {driver.path}.")
    yield from map(_cell, bowls.sensors)


def _cell(sensor: Sensor) -> Finding:
    name, counter, wobble = sensor.name, sensor.counter, sensor.wobble
    if fault := sensor.fault if counter else sensor.wiring_fault:
        return diagnose(fault)
    if wobble is None:
        return Finding(name, "warning", "It has only just started.", "Ask again in a moment.")
    if not sensor.steady:
        advice = "If no hand is near, check the cell's four wires: a loose one makes it wander."
        return Finding(name, "warning", f"It wanders by {wobble:,.0f} counts.", advice)
    if not counter:
        return Finding(name, "warning", "It is not calibrated. Choose Calibrate bowls in Set-up.")
    count, noise = counter.memory.count, wobble / abs(counter.memory.token)
    return Finding(name, "ok", f"It holds {count}, steady to {noise:.0%} of a token.")


def examine_speaker(voice: Voice) -> Finding:
    """It is optional, so nothing here is worse than a warning."""
    speaker = voice.speaker
    if speaker is None:
        return Finding(_SPEAKER, "absent", "The settings leave it out.")
    if not isinstance(speaker, AlsaSpeaker):
        return Finding(_SPEAKER, "ok", "It is simulated; the table view can play its sound.")
    if not speaker.device:
        advice = "For a Pi's jack or HDMI, set voice.device to a name that `aplay -L` lists."
        return Finding(_SPEAKER, "absent", "None is plugged in. Play goes on without.", advice)
    if not speaker.present:
        advice = "Install it with `sudo apt install alsa-utils`."
        return Finding(_SPEAKER, "warning", "There is no aplay to play with.", advice)
    if speaker.refusal:
        advice = "Plug in a USB speaker, or set voice.device to one that `aplay -L` lists."
        return Finding(_SPEAKER, "warning", f"It does not play: {speaker.refusal}.", advice)
    if voice.book and not voice.book.model.exists():
        advice = f"Run `fatebox voice get {voice.settings.piper}`."
        return Finding(_SPEAKER, "warning", "The Piper voice is missing; espeak-ng speaks.", advice)
    if voice.settings.mode == "full" and not espeak.is_installed():
        return Finding(_SPEAKER, "warning", "There is no espeak-ng to speak.", espeak.INSTALL)
    return Finding(_SPEAKER, "ok", f"It is {speaker.device}.", "Try it in Set-up, under Voice.")


def examine_wifi(wifi: Wifi, open_to_phones: bool) -> Finding:
    status = wifi.status
    if not open_to_phones:
        advice = "Run `fatebox settings set page.network true`, and start the box again."
        text = "The page is closed to phones, so the box makes no network."
        return Finding(wifi.name, "warning", text, advice)
    if status.failure:
        return Finding(wifi.name, "warning", f"{status.failure} {status.in_words}")
    if status.link == "none" and status.mode == "off":
        advice = "To have it make its own, choose Automatic in Set-up, under Wi-Fi."
        return Finding(wifi.name, "warning", status.in_words, advice)
    advice = {
        "none": "It makes its own after half a minute.",
        "own": "If an Android phone joins and no page opens, switch its mobile data off.",
        "joined": "If phones on it cannot reach the box, it keeps guests apart: use the box's own.",
    }.get(status.link, "")
    return Finding(wifi.name, "ok", status.in_words, advice)
