"""How often the camera has asked, and how often it was corrected."""

from pathlib import Path

from pydantic import BaseModel, NonNegativeInt

from fatebox.errors import FateboxError
from fatebox.files import KEPT
from fatebox.small_file import SmallFile
from fatebox_rules import counted


class Tally(BaseModel, frozen=True):
    format: int = 1
    seen: NonNegativeInt = 0  # throws and cards
    asked: NonNegativeInt = 0
    corrected: NonNegativeInt = 0
    sure_and_wrong: NonNegativeInt = 0  # of those corrected, the ones that it had not asked about

    def plus(self, **more: int) -> "Tally":
        counts = {name: max(0, getattr(self, name) + count) for name, count in more.items()}
        return self.model_copy(update=counts)

    @property
    def in_words(self) -> str:
        if not self.seen:
            return "The camera has read nothing yet."
        unasked = f", {self.sure_and_wrong:,} of them when sure" if self.sure_and_wrong else ""
        return (
            f"Of {counted(self.seen, 'reading')}, it asked about {self.asked:,} "
            f"({self.asked / self.seen:.0%}) and was corrected on {self.corrected:,}{unasked}."
        )


TALLY_FILE = SmallFile("tally.json", Tally, "Counting starts again.")


def load_tally(data: Path) -> Tally:
    try:
        return TALLY_FILE.load(data / KEPT)
    except FateboxError:
        return Tally()
