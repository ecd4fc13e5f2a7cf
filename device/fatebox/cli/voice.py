"""`fatebox voice`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from fatebox.app.repertoire import repertoire
from fatebox.cli.common import DEFAULT_DATA, Data, voice
from fatebox.errors import FateboxError
from fatebox.files import write_whole
from fatebox.settings.file import change_setting, load_settings
from fatebox.voice import ear, espeak
from fatebox.voice.audio import as_wav, at_volume
from fatebox.voice.lines import Utterance
from fatebox.voice.phrasebook import Phrasebook
from fatebox.voice.piper import get_voice, prepare
from fatebox.voice.speaker import AlsaSpeaker
from fatebox.voice.synthesis import synthesize

_ESPEAK = "espeak"


@voice.command()
def get(
    source: Annotated[
        str,
        typer.Argument(
            metavar="NAME_OR_DIR",
            help=f"A Piper voice such as en_US-john-medium, a folder with one, or {_ESPEAK}.",
        ),
    ],
    data: Data = DEFAULT_DATA,
) -> None:
    """Fetch a Piper voice or take one from a folder, prepare its phrases, and speak with it."""

    name = ""
    if source.lower() not in (_ESPEAK, f"{_ESPEAK}-ng"):
        book = get_voice(data, source)
        name = book.folder.name
        lacking = [phrase for phrase in repertoire() if not book.clip(phrase).exists()]
        for _ in track(prepare(book, lacking), "Preparing phrases", total=len(lacking)):
            pass
    change_setting(data, "voice.piper", name)
    print(f"The box speaks with {name or 'espeak-ng'} from its next start.")


@voice.command()
def say(
    words: Annotated[str, typer.Argument(metavar="TEXT")] = "The Tower. Ann, turn another card.",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save it as a WAV file instead.")
    ] = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Say something through the speaker, as the box would."""
    settings = load_settings(data).voice
    book = Phrasebook.named(data, settings.piper) if settings.piper else None
    if len(words) > 1000:
        raise FateboxError("That is over the limit of 1,000 characters. Say less.")
    if not (book or espeak.is_installed()):
        raise FateboxError(f"There is no {espeak.PROGRAM} to speak with. {espeak.INSTALL}")
    samples = synthesize(Utterance("taken", (ear.sentence(words),)), book)
    if out:
        write_whole(out, as_wav(samples))
        return
    if not (speaker := AlsaSpeaker(settings.device)).present:
        raise FateboxError("No speaker, or no aplay to play on it. Plug one in, or use --out.")
    speaker.play(as_wav(at_volume(samples, settings.volume)), words)
    if refusal := speaker.wait():
        raise FateboxError(f"{speaker.device} does not play: {refusal}. Set voice.device.")
