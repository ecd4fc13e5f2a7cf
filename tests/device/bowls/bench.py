"""The real driver on a board, simulated or in simavr, with time in the test's hands."""

from fatebox.bowls.driver import Driver
from fatebox.bowls.protocol import Sample


class Bench:
    def __init__(self, *boards):
        self.boards = boards
        self.board = boards[0]
        self.driver = Driver(lambda: [path for board in boards for path in board.ports()])
        self.ticks = 0

    def wait(self, seconds):
        news = []
        for _ in range(round(seconds * 10)):
            for board in self.boards:
                board.step(self.ticks / 10)
            news += self.driver.poll(self.ticks / 10)
            self.ticks += 1
        return news

    def close(self):
        self.driver.close()
        for board in self.boards:
            board.close()


def samples(news, bowl):
    return [each for each in news if isinstance(each, Sample) and each.bowl == bowl]
