"""Brute force: play a move with every throw that it could get, declining all offers."""

from fractions import Fraction
from itertools import product

from fatebox.typed.lines import arguments, split
from fatebox_rules import replay

WINS = ("success", "success-with-style")


def share_of_throws(host, line):
    """The share that succeeds, for a typed move at the host's table."""
    view = host.referee.playing
    name, *words = split(line)
    move = view.game.move(name)
    call = move.call(view.table, arguments(move, words))

    def share(steps):
        progress = replay(view.game, view.table, call, steps)
        if not (question := progress.question):
            return Fraction(progress.result.outcome in WINS)
        if question.optional:
            answers = [None]
        elif question.kind == "dice":
            answers = list(product(range(1, question.sides + 1), repeat=question.count))
        else:
            answers = list(question.options)
        shares = (share((*steps, question.read(question.kind, answer))) for answer in answers)
        return sum(shares) / len(answers)

    return share(())
