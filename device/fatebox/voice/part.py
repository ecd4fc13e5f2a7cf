"""The voice as a part of the box. The referee's thread picks the words; all else is done here."""

import threading
from pathlib import Path

from fatebox.box.loop import Box
from fatebox.box.state import Proposal, Speech
from fatebox.errors import FateboxError
from fatebox.referee.view import View
from fatebox.settings.sections import VoiceSettings
from fatebox.voice import ear
from fatebox.voice.lines import Utterance, of_change, of_doubt
from fatebox.voice.phrasebook import Phrasebook, Preparer
from fatebox.voice.speaker import Speaker

_POLL_S, _IDLE_S = 0.01, 1.0


class Voice:
    name = "voice"

    def __init__(
        self, box: Box, settings: VoiceSettings, folder: Path, speaker: Speaker | None
    ) -> None:
        self.settings, self.speaker = settings, speaker
        self.book = Phrasebook.named(folder, settings.piper) if settings.piper else None
        self._box = box
        self._preparer = Preparer(self.book) if self.book else None
        self._report = box.reporter(self.name, "voice.failed")
        self._latest = (0, Utterance())  # numbered, so that the same words can be said again
        self._played = 0
        self._doubted: object = None
        self._wav = (0, b"")
        self._making = threading.Lock()
        self._present, self._look_at = False, 0.0
        box.on_change(self._follow)
        box.every_tick(self._note_doubt)

    def say(self, utterance: Utterance) -> None:
        """In place of whatever is being said. For the referee's thread."""
        if self.settings.mode == "off":
            utterance = Utterance()
        elif self.settings.mode == "sounds":
            utterance = Utterance(utterance.sound)
        number, audible = self._latest[0] + 1, bool(utterance.sound or utterance.sentences)
        self._latest = (number, utterance if audible else Utterance())
        self._box.speech = Speech(number, utterance.sound, utterance.words) if audible else None

    def hush(self) -> None:
        self.say(Utterance())

    def wav(self, number: int) -> bytes | None:
        """What is being said, if it still has this number. Made once, on the caller's thread."""
        from fatebox.voice.audio import as_wav
        from fatebox.voice.synthesis import synthesize

        latest, utterance = self._latest
        if number != latest or utterance == Utterance():
            return None
        with self._making:
            if self._wav[0] != number:
                self._wav = (number, as_wav(synthesize(utterance, self.book)))
            return self._wav[1]

    def step(self) -> float:
        if self._box.clock() >= self._look_at:
            self._look_at = self._box.clock() + _IDLE_S
            self._look_round()
        number, utterance = self._latest
        if number != self._played:
            self._played = number
            self._play(number, utterance)
        return _POLL_S if self._present else _IDLE_S

    def close(self) -> None:
        if self.speaker:
            self.speaker.stop()
        if self._preparer:
            self._preparer.close()

    def _follow(self, view: View) -> None:
        if (utterance := of_change(view, self._box.phones)) is not None:
            self.say(utterance)

    def _note_doubt(self) -> None:
        view, proposal = self._box.state.view, self._box.state.proposal
        doubt = proposal and (proposal.values, proposal.why)
        is_new, self._doubted = doubt != self._doubted, doubt
        if is_new and view and proposal and not _was_taken_back(view, proposal):
            self.say(of_doubt(view, proposal))

    def _look_round(self) -> None:
        was_present, self._present = self._present, bool(self.speaker and self.speaker.present)
        if self._present and not was_present:
            import fatebox.voice.synthesis  # noqa: F401  (now, so that no verdict waits for NumPy)
        if self._preparer and (view := self._box.state.view):
            names = [sheet.name for sheet in view.table.seats]
            self._preparer.want(piece for name in names for piece in ear.phrases(name, names))
            self._preparer.work()

    def _play(self, number: int, utterance: Utterance) -> None:
        if self._preparer:
            for sentence in utterance.sentences:
                self._preparer.want(ear.phrases(sentence, utterance.names))
        if not (self.speaker and self._present):
            return
        from fatebox.voice.audio import as_wav, at_volume, from_wav

        self.speaker.stop()
        try:
            wav = self.wav(number)
        except FateboxError as error:
            self._report(str(error))
            return
        if wav and number == self._latest[0]:
            softened = at_volume(from_wav(wav), self.settings.volume)
            self.speaker.play(as_wav(softened), utterance.words)
            self._report(None)


def _was_taken_back(view: View, proposal: Proposal) -> bool:
    """After an undo the camera offers the same dice or card again, which is no news."""
    offered = sorted(map(str, proposal.values))
    return any(offered == sorted(answer.values) for answer in view.change.withdrawn_answers)
