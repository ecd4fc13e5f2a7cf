"""Flip a byte or cut the tail of each file of a data folder in turn, and start the box on it.

Every time it must come up, and either have everything or list a fault. Where it offers a way out,
that is taken, and the same must hold after it. No story may ever hold a move that was not played.
"""

import argparse
import logging
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from fatebox.errors import FateboxError
from fatebox.settings.file import load_settings
from fatebox.upkeep.recovery import RESTORE, SALVAGE
from tests.soak.stored import Started, fill


def flip(data, rng):
    """Half the time at a byte that is not padding, since most of a small database is."""
    used = [place for place, byte in enumerate(data) if byte] if rng.random() < 0.5 else None
    place = rng.choice(used) if used else rng.randrange(len(data))
    changed = data[place] ^ rng.choice([1 << rng.randrange(8), 0xFF])
    return data[:place] + bytes([changed]) + data[place + 1 :]


def cut(data, rng):
    return data[: rng.choice([0, len(data) // 2, len(data) - 1, rng.randrange(len(data))])]


def trial(folder, whole):
    """Returns how it went."""
    with Started(folder) as box:
        assert box.is_lit, "the OLED is dark"
        outcome = _judge(box, whole)
        if (prompt := box.box.state.prompt) and (way := {RESTORE, SALVAGE} & {*prompt.options}):
            box.choose(way.pop())
            assert not box.box.state.prompt, f"still damaged: {box.box.state.message}"
            outcome = f"repaired, then {_judge(box, whole)}"
        if "store.newer" not in box.faults:
            _plays_on(box)
        return outcome


def _judge(box, whole):
    has = box.has
    lacks = [name for name in whole if has[name] != whole[name]]
    if lacks == ["settings"] and _is_valid_toml(box.folder):
        return "read as an edit"  # the file is for editing by hand, and so has no checksum
    assert not lacks or box.faults, f"lacks {lacks}, and lists nothing"
    if "store.damaged" not in box.faults:
        played = {move.id: move for story in whole["stories"].values() for move in story}
        for move in (move for story in (has["stories"] or {}).values() for move in story):
            assert move.move == "lost" or move == played.get(move.id, move), f"invented: {move}"
    return "said what it lacks" if lacks else "has everything"


def _is_valid_toml(folder):
    try:
        return bool(load_settings(folder))
    except FateboxError:
        return False


def _plays_on(box):
    referee = box.box.referee
    if not referee.view:
        referee.start("fate")
    referee.move("note", {"text": "Play goes on"})
    box.wait(0.5)
    assert "backup.failed" not in box.faults, box.faults


def run(rounds, seed, only="", database_rounds=None):
    """Each round damages each file in each way."""
    tally = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        sound, copy = fill(Path(scratch, "sound")), Path(scratch, "copy")
        with Started(shutil.copytree(sound, copy)) as box:
            whole = box.has
            assert not box.faults, box.faults
        files = sorted(path for path in sound.rglob(f"{only}*") if path.is_file())
        for path, harm in ((path, harm) for path in files for harm in (flip, cut)):
            name = path.relative_to(sound)
            for number in range((name.suffix == ".sqlite" and database_rounds) or rounds):
                shutil.rmtree(copy)
                shutil.copytree(sound, copy)
                rng = Random(f"{seed} {name} {harm.__name__} {number}")
                (copy / name).write_bytes(harm(path.read_bytes(), rng))
                try:
                    tally[str(name), trial(copy, whole)] += 1
                except Exception as error:
                    error.add_note(f"{harm.__name__} {number} of {name}, seed {seed}")
                    raise
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="Only the files whose names start so.")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    results = run(options.rounds, options.seed, options.only, 10 * options.rounds)
    for (file, outcome), times in sorted(results.items()):
        print(f"{file:28}{times:5}  {outcome}")
    print(f"{results.total()} damaged files: the box came up, and lacked nothing unsaid")
