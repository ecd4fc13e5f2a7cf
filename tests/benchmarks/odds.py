"""Exact odds in every game, beside playing every throw, in CPU time.

The time is the whole typed line: reading it, checking the move, and the odds.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.host import Host
from tests.rules.every_throw import share_of_throws

TARGET_MS = 20
REPEATS = 25
LUCKY = "attributes=3,3,3,3,3"  # the largest pool

# A table, a routine check that brute force can finish, then the heaviest checks.
GAMES = {
    "dread-fate": (
        "seat Ann",
        "check Ann death",
        "check Ann turn=3",
        "check Ann turn=10 death sanity cthulhu",
    ),
    "fate": (
        "seat Ann skills=fight:4; seat Bob skills=athletics:3",
        "overcome Ann skill=fight against=3",
        "attack Ann skill=fight target=Bob defence=athletics",
    ),
    "fate-and-doom": (
        f"seat Ann soul=human {LUCKY}; seat Dem soul=demonic {LUCKY};"
        f"seat Imm soul=immortal {LUCKY}; option skill-dice=20d20",
        "check Ann tn=10 luck=1",
        "check Ann tn=10 luck=8 bless=Dem:8 curse=Imm:8",
        "check Ann skill tn=99 luck=8 bless=Dem:8 curse=Imm:8",
    ),
    "five-dice-of-fate": (
        "seat Ann life=4 armor=2 skill=hurt level=5 spells=fire:5; seat Orc npc life=40 armor=20",
        "roll Ann dice=4",
        "roll Ann dice=5",
        "damage Ann target=Orc spell=fire extra=10",
    ),
    "scrolls-of-fate": (
        "seat Ann spirit=1,2,3,4; seat Bob spirit=1,2,3,4",
        "attack Ann target=Bob",
        "check Ann dice=5 difficulty=18",
        "attack Ann target=Bob dice=5 defence-dice=5",
    ),
}


def timed(job, *args):
    start = time.process_time()
    return job(*args), 1000 * (time.process_time() - start)


def measure(host, line, with_baseline):
    """Prints a row, and returns the slowest call."""
    runs = [timed(host.odds, line) for _ in range(REPEATS)]
    odds, times = runs[0][0], [ms for _, ms in runs]
    assert odds, host.session.send(f"odds {line}").error
    baseline = ""
    if with_baseline:
        share, ms = timed(share_of_throws, host, line)
        assert share == odds.success, f"{line}: {odds.success}, but {share} by brute force"
        baseline = f"{ms:.0f}"
    print(f"  {line:54}{statistics.median(times):7.2f}{max(times):9.2f}{baseline:>13}")
    return max(times)


def main():
    print(f"{'milliseconds':56}{'median':>7}{'slowest':>9}{'brute force':>13}")
    slowest = 0
    with tempfile.TemporaryDirectory() as folder, Host(Path(folder)) as host:
        for game, (seats, *lines) in GAMES.items():
            print(game)
            host(f"game {game}; {seats}")
            slowest = max(slowest, *(measure(host, line, line is lines[0]) for line in lines))
    print(f"slowest of all: {slowest:.1f} ms (target: under {TARGET_MS} ms)")
    return slowest >= TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
