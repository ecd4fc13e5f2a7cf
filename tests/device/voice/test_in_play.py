"""The voice in a whole box: the speaker, the panel and the page."""

import subprocess
import sys
import wave
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest

from fatebox.app import fingers
from fatebox.app.rig import Rig
from fatebox.doctor.health import examine_speaker
from fatebox.errors import FateboxError
from fatebox.page.sources import PageSources
from fatebox.panel.keys import KNOB, MIDDLE
from fatebox.settings.file import load_settings
from fatebox.voice import audio, espeak, piper
from fatebox.voice.lines import Utterance
from fatebox.voice.phrasebook import Phrasebook
from fatebox.voice.sounds import sound
from fatebox.voice.speaker import AlsaSpeaker
from fatebox.voice.synthesis import synthesize
from tests.device.page.running import bare_box
from tests.device.panel.conftest import KNOB_ONLY

speaking = pytest.mark.skipif(not espeak.is_installed(), reason="needs espeak-ng")


@pytest.fixture
def rig(host, tmp_path):
    host("game dread-fate; seat Ann").referee.close()
    with Rig(host.folder, KNOB_ONLY) as rig:
        rig.hardware.speaker.folder = tmp_path / "heard"
        rig.wait(2)
        yield rig


def samples(rig, number):
    return audio.from_wav((rig.hardware.speaker.folder / f"{number:03}.wav").read_bytes())


@speaking
def test_it_speaks_after_a_press_and_stops_at_the_next(rig):
    speaker = rig.hardware.speaker
    rig.press(MIDDLE)
    assert (speaker.heard, speaker.playing) == (["Death. Ann, throw 3 dice."], True)
    assert 1 < len(samples(rig, 1)) / audio.RATE < 5
    assert (speaker.folder / "001.txt").read_text() == "Death. Ann, throw 3 dice.\n"
    rig.press(KNOB)
    assert (speaker.playing, rig.box.state.speech) == (False, None)


@speaking
def test_the_panel_sets_the_volume_and_the_mode_and_they_are_kept(rig):
    def pick(*labels):
        for label in labels:
            rig.turn(rig.box.state.prompt.options.index(label))
            rig.press(KNOB)
            while "Saving" in str(rig.box.state.prompt):
                rig.wait(0.1)
            rig.wait(0.2)

    rig.hold(KNOB)
    fingers.pick(rig, "Set-up", "Voice")
    pick("Louder", "Softer", "Softer")
    assert np.abs(samples(rig, 3)).max() < 0.7 * np.abs(samples(rig, 1)).max()
    pick("Sounds only", "Done")
    voice = load_settings(rig.box.referee.folder).voice
    assert (voice.mode, voice.volume) == ("sounds", 6)
    rig.box.referee.move("check", {"who": "Ann", "death": True})
    rig.box.referee.answer(rig.view.seq, "dice", [1, 2, 3])
    rig.wait(0.2)
    assert (rig.box.state.speech.sound, rig.box.state.speech.words) == ("taken", "")


def test_a_box_is_put_together_without_what_is_slow_to_load():
    slow = "{'cv2', 'numpy', 'fastapi'} & set(sys.modules)"
    script = f"import sys, fatebox.app.run; sys.exit(str({slow} or '') or 0)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_with_no_speaker_there_is_no_fault(host):
    host("game dread-fate; seat Ann").referee.close()
    with Rig(host.folder, KNOB_ONLY.changed(voice={"part": "real"})) as rig:
        voice = next(part for part in rig.parts if part.name == "voice")
        voice.speaker = AlsaSpeaker(alsa=host.folder / "no cards")
        rig.wait(2)
        rig.press(MIDDLE)
        assert (rig.view.question.label, rig.box.state.faults) == ("Death", {})
        assert examine_speaker(voice).state == "absent"


def test_each_sound_is_its_own_and_the_everyday_ones_are_short_and_soft():
    sounds = {name: sound(name) for name in ("taken", "doubt", "grave", "death", "legendary")}
    assert len({each.tobytes() for each in sounds.values()}) == 5
    assert len(sounds["taken"]) < 0.2 * audio.RATE
    assert np.abs(sounds["taken"]).max() < np.abs(sounds["death"]).max() / 2
    assert max(abs(each[-1]) for each in sounds.values()) < 0.01  # no click at the end


def test_a_page_gets_the_sound_only_while_it_is_being_said(tmp_path):
    with bare_box(tmp_path, PageSources(speech={7: b"RIFF"}.get)) as box:
        assert box.http.get("speech/7").content == b"RIFF"
        assert box.http.get("speech/6").status_code == 404


@pytest.fixture
def stand_in_piper(monkeypatch):
    """A voice that hums a hundredth of a second for each letter."""

    def synthesize_wav(text, file):
        with wave.open(BytesIO(audio.as_wav(audio.silence(len(text) / 100) + 0.5))) as hum:
            file.setparams(hum.getparams())
            file.writeframes(hum.readframes(10**6))

    loaded = SimpleNamespace(synthesize_wav=synthesize_wav)
    module = SimpleNamespace(PiperVoice=SimpleNamespace(load=lambda model: loaded), __spec__=1)
    monkeypatch.setitem(sys.modules, "piper", module)


def test_a_piper_voice_from_a_folder_speaks_from_prepared_pieces(
    tmp_path, stand_in_piper, monkeypatch
):
    for name in ("my voice.onnx", "my voice.onnx.json"):
        (tmp_path / name).write_text("{}")
    book = piper.get_voice(tmp_path / "data", str(tmp_path))
    assert book == Phrasebook.named(tmp_path / "data", "my_voice")
    list(piper.prepare(book, ["mary ann", "loses", "2", "fate"]))
    live = []
    monkeypatch.setattr(espeak, "is_installed", lambda: True)
    monkeypatch.setattr(
        espeak, "speak", lambda text: live.append(text) or audio.as_wav(audio.silence(1))
    )
    spoken = synthesize(Utterance("", ("Mary Ann loses 2 fate.", "Bob dies."), ("Mary Ann",)), book)
    assert np.count_nonzero(spoken) / audio.RATE == pytest.approx(0.22, abs=0.01)
    assert live == ["Bob dies."]
    with pytest.raises(FateboxError, match="neither a folder nor a Piper voice"):
        piper.get_voice(tmp_path / "data", "john")
