"""What the voice is likely to say, found by playing each game at random."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from fatebox.app.random_play import open_sample_table, random_step
from fatebox.games.catalogue import all_games
from fatebox.referee.referee import Referee
from fatebox.referee.view import View
from fatebox.voice import ear
from fatebox.voice.lines import Utterance, of_change
from fatebox_rules import tarot

_STEPS = 400
_COMMON = 3  # a phrase heard this often is prepared whole, and not only around its numbers
_HIGHEST_NUMBER = 100


def random_evening(game: str, steps: int, seed: int = 0) -> Iterator[tuple[View, Utterance]]:
    rng = Random(seed)
    with tempfile.TemporaryDirectory() as scratch, Referee(Path(scratch)) as referee:
        open_sample_table(referee, game, rng)
        for _ in range(steps):
            if random_step(referee, rng, leave_out=("unseat", "end-session")):
                yield referee.playing, of_change(referee.playing) or Utterance()


def repertoire(steps: int = _STEPS) -> list[str]:
    """The commonest first, so that a preparation that is cut short has the most useful."""
    heard = Counter(
        phrase
        for game in all_games()
        for _, utterance in random_evening(game.id, steps)
        for sentence in utterance.sentences
        for phrase in ear.phrases(sentence, utterance.names)
    )
    phrases = [str(number) for number in range(_HIGHEST_NUMBER + 1)]
    for phrase, times in heard.most_common():
        phrases += [phrase] if times >= _COMMON else []
        phrases += ear.around_numbers(phrase)
    phrases += (piece for card in tarot.CARDS for piece in ear.phrases(tarot.title(card), ()))
    return list(dict.fromkeys(phrases))
