"""A box with nothing but its bowls, on simulated time."""

from fatebox.bowls.part import Bowls
from fatebox.box.loop import Box
from fatebox.box.parts import SimulatedClock, Stepper
from fatebox.referee.referee import Referee
from fatebox.settings.sections import BowlSettings
from fatebox.sim.bowls import SimulatedBowls

FATE, SANITY = 0, 1


class Table:
    def __init__(self, folder, game="dread-fate", holding=(1, 1), calibrated=True):
        self.folder, self.clock = folder, SimulatedClock()
        self.sim = SimulatedBowls(self.clock, seed=1, holding=holding)
        with Referee(folder) as referee:
            referee.start(game)
            for name in ("Ann", "Bob"):
                referee.move("seat", {"who": name})
        self.switch_on(calibrated)

    def switch_on(self, calibrated=False):
        """Unless calibrated, these are bowls as the real box has them, with their file."""
        self.box = Box(Referee(self.folder), self.clock)
        if calibrated:
            self.bowls = self.sim.fit(self.box, BowlSettings())
        else:
            self.bowls = Bowls(self.box, BowlSettings(), self.sim.ports, self.folder)
        self.wait = Stepper(self.box, [self.sim, self.bowls], self.clock).run
        self.wait(5)

    def switch_off(self):
        self.bowls.close()
        self.box.close()
        self.sim.step()

    def do(self, job, *args):
        self.box.post(lambda: job(*args))
        self.wait(0.2)

    def move(self, name, **args):
        self.do(self.box.referee.move, name, args)

    def hand(self, bowl, tokens):
        self.wait(self.sim.move(bowl, tokens) + 3)

    def choose(self, *options):
        for option in options:
            assert self.wait(20, until=lambda: self.box.state.prompt.options)
            self.do(self.box.choose_in_guide, option)
            self.wait(20, until=lambda: not (step := self.box.state.prompt) or step.options)

    def calibrate(self):
        self.do(self.box.start_tool, "calibrate-bowls")
        for bowl in (FATE, SANITY):
            self.hand(bowl, -18)
            self.choose("Done")
            self.hand(bowl, 10)
            self.choose("Done")
        self.choose("Done")

    @property
    def chores(self):
        return ["✓ " * chore.done + chore.text for chore in self.box.state.chores]

    @property
    def notice(self):
        return self.box.state.notice

    @property
    def pools(self):
        return tuple(self.box.state.view.table.pools.values())
