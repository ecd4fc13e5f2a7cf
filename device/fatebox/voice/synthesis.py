"""From an utterance to its sound."""

import wave
from contextlib import suppress
from itertools import groupby

import numpy as np

from fatebox.voice import ear, espeak
from fatebox.voice.audio import Samples, brightened, from_wav, silence, trimmed
from fatebox.voice.lines import Utterance
from fatebox.voice.phrasebook import Phrasebook
from fatebox.voice.sounds import sound

_AFTER_SOUND_S, _BETWEEN_PHRASES_S, _BETWEEN_SENTENCES_S = 0.15, 0.06, 0.3


def synthesize(utterance: Utterance, book: Phrasebook | None) -> Samples:
    """A sentence that is not prepared is left to espeak-ng, or left out where that is missing."""
    parts = [sound(utterance.sound), silence(_AFTER_SOUND_S)]
    found = [(text, _prepared(text, utterance, book)) for text in utterance.sentences]
    for is_live, run in groupby(found, lambda each: each[1] is None):
        if not is_live:
            parts += [samples for _, samples in run if samples is not None]
        elif espeak.is_installed():
            parts.append(brightened(from_wav(espeak.speak(" ".join(text for text, _ in run)))))
    return np.concatenate(parts)


def _prepared(sentence: str, utterance: Utterance, book: Phrasebook | None) -> Samples | None:
    if not book:
        return None
    parts = []
    for phrase in ear.phrases(sentence, utterance.names):
        if not (clips := book.clips(phrase)):
            return None
        for clip in clips:
            with suppress(wave.Error, EOFError, ValueError):  # damage costs only its own words
                parts += [trimmed(from_wav(clip.read_bytes())), silence(_BETWEEN_PHRASES_S)]
    return np.concatenate([*parts, silence(_BETWEEN_SENTENCES_S)])
